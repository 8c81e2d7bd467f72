// The server's side of the hooks module: one tool, which Claude Code keeps from the model.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Context } from '../server/context.ts';
import { latestPlan } from '../server/plans/store.ts';
import { uncommittedIn } from '../server/repo/content.ts';
import { isDocumentation } from '../server/repo/content-kinds.ts';
import { describePlan, describeWorkInHand } from '../server/session/status.ts';
import { randomId } from '../server/text/hash.ts';
import { defineTool } from '../server/tool.ts';
import { checksIn } from '../server/verdicts/commands.ts';
import { look } from '../server/work/worktrees.ts';
import { progressOf } from '../statusline/progress.ts';
import { readEvent } from './event.ts';
import { contextOf, handleHook } from './handle.ts';

/** A `!` command, as the two rows that Claude Code adds to the conversation for it. */
const ownRun = z.object({ input: z.string(), output: z.string(), started_at: z.number() });

export const moduleTool = defineTool({
  name: 'module',
  description: "For forgent's hooks module.",
  effect: 'writes',
  moduleOnly: true,
  input: {
    question: z.enum(['row', 'status', 'run']),
    session_id: z.string(),
    cwd: z.string(),
    run: ownRun.optional(),
  },
  async run({ question, session_id, cwd, run }, base) {
    const context = contextOf(base, readEvent({ session_id, cwd }));
    if (question === 'status') return statusFor(context);
    if (!context.settings.hooks) return '{}';
    if (question === 'row') return JSON.stringify({ progress: progressOf(context) });
    if (run) await recordOwnRun(context, run);
    return '{}';
  },
});

/** What `show_plan` tells the model, without its advice on tools. */
async function statusFor(context: Context): Promise<string> {
  const unplanned = await describeWorkInHand(context);
  if (unplanned) return unplanned;
  const plan = latestPlan(context);
  if (!plan) return 'This session has no plan and has changed no code. /forgent-plan TASK makes a plan.';
  return describePlan(context, plan, '');
}

/** Only a check is recorded: the person's slips at the shell are no traps for the model. */
async function recordOwnRun(context: Context, { input, output, started_at }: z.output<typeof ownRun>): Promise<void> {
  const command = between(input, '<bash-input>', '</bash-input>');
  if (checksIn(command).length === 0 || (await hasChangedSince(context, started_at))) return;
  await handleHook(context, {
    session_id: context.session,
    tool_name: 'Bash',
    tool_use_id: `own-${randomId(8)}`,
    tool_input: { command },
    ...resultIn(output),
  });
}

/** No exit status is given. A command that succeeded has text in stdout, if only a notice, and one that failed has none. */
function resultIn(output: string): object {
  const stream = (name: string): string =>
    between(output, `<bash-${name}>`, `</bash-${name}>`)
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>')
      .replaceAll('&amp;', '&');
  const stdout = stream('stdout');
  if (!stdout) return { hook_event_name: 'PostToolUseFailure', error: `Exit code 1\n${stream('stderr')}` };
  const persistedOutputPath = /^<persisted-output>\n.{0,80}saved to: (.+)/.exec(stdout)?.[1];
  return { hook_event_name: 'PostToolUse', tool_response: { stdout, persistedOutputPath } };
}

/** Nobody saw the content before this run, so it can be tied to the content of now only if no code changed meanwhile. */
async function hasChangedSince(context: Context, time: number): Promise<boolean> {
  const { snapshot } = await look(context, context.project, { isOptional: false });
  const code = snapshot ? uncommittedIn(snapshot).filter((file) => !isDocumentation(file)) : [];
  const timeOf = (file: string): number =>
    statSync(join(context.project.root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return code.some((file) => timeOf(file) > time);
}

function between(text: string, opening: string, closing: string): string {
  return text.slice(text.indexOf(opening) + opening.length, text.lastIndexOf(closing));
}
