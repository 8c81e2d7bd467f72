import { type Command, Option } from 'commander';
import type { Installation, Scope } from '../../statusline/install.ts';
import type { Progress } from '../../statusline/row.ts';
import { renderLine } from '../launch/load-module.ts';
import { cliContext, type JsonFlag, print } from './io.ts';
import { jsonOption } from './options.ts';

const SAMPLE: Progress = {
  statuses: ['done', 'done', 'doing', 'todo', 'todo'],
  current: { number: 3, title: 'A sample step, since no plan is open here', isBlocked: false },
  checks: [
    { name: 'test', state: 'failing' },
    { name: 'lint', state: 'passing' },
  ],
};

export function addSetupCommands(program: Command): void {
  program
    .command('doctor')
    .description('check the set-up, and say how to mend it')
    .addOption(jsonOption())
    .action(async (options: JsonFlag) => {
      const findings = await (await import('../doctor.ts')).diagnose(cliContext());
      const ok = findings.every(({ status }) => status !== 'problem');
      print(
        options,
        { ok, findings },
        findings.map(({ name, status, detail }) => `${status.padEnd(8)}${name}: ${detail}`).join('\n'),
      );
      if (!ok) process.exitCode = 1;
    });

  addStatusLineCommands(
    program.command('statusline').description("print the status line from the host's JSON on stdin, or set it up"),
  );

  program
    .command('setup-ide')
    .description('print MCP configuration that serves this project in another client')
    .argument('<editor>', 'claude-desktop, cursor, zed, cline, roo, continue or claude-code')
    .addOption(jsonOption())
    .action(async (editor: string, options: JsonFlag, command: Command) => {
      const { EDITOR_NAMES, editorSetup } = await import('../editors.ts');
      const setup = editorSetup(cliContext(), editor);
      if (!setup) return command.error(`error: unknown editor. Choose from ${EDITOR_NAMES.join(', ')}.`);
      if (!options.json) console.error(`Merge this into ${setup.where}:\n`);
      print({ json: true }, setup.config, '');
    });

  // Without options, the launcher sends these two straight to their own entries.
  program.command('mcp').description('serve MCP over standard input and output');

  program
    .command('hook')
    .description('answer one Claude Code hook event, given as JSON on stdin')
    .option('--explain', 'print what forgent makes of a prompt or a Bash result, and store nothing')
    .option('--follow-up', "with --explain: take a prompt as a later one, not a session's first")
    .addOption(jsonOption().hideHelp())
    .action(async (options: { explain?: boolean; followUp?: boolean }, command: Command) => {
      if (!options.explain) command.error('error: these options go with --explain');
      const { explainInput } = await import('../../hooks/explain.ts');
      const { readStandardInput } = await import('../../server/text/stdio.ts');
      print({ json: true }, explainInput(readStandardInput(), options.followUp ?? false), '');
    });
}

function addStatusLineCommands(statusline: Command): void {
  const actions = {
    enable: "add it to Claude Code's settings, below any status line that you have",
    disable: 'put back what was there',
  };
  for (const action of ['enable', 'disable'] as const) {
    statusline
      .command(action)
      .description(actions[action])
      .addOption(new Option('--scope <scope>', 'whose settings').choices(['user', 'project']).default('user'))
      .addOption(jsonOption())
      .action(async (options: JsonFlag & { scope: Scope }) => {
        const result = (await import('../../statusline/install.ts'))[action](cliContext(), options.scope);
        print(options, result, describe(result));
      });
  }

  statusline
    .command('preview')
    .description("show the line for this worktree's latest plan, or a sample")
    .action(async () => {
      const [{ lineFor }, { progressOf }] = await Promise.all([
        import('../../statusline/line.ts'),
        import('../../statusline/progress.ts'),
      ]);
      const context = cliContext();
      const env = { COLUMNS: String(process.stdout.columns), ...context.env };
      console.log(await lineFor({ ...context, env }, progressOf(context) ?? SAMPLE, renderLine));
    });
}

function describe({ settings, enabled, changed, backup, above }: Installation): string {
  return [
    `forgent's status line is ${changed ? 'now' : 'already'} ${enabled ? 'on' : 'off'} in ${settings}.`,
    enabled && 'It shows once a session has a plan or has changed code.',
    changed &&
      above &&
      (enabled ? 'Your own status line goes on running above it.' : 'Your own status line is back as it was.'),
    backup && `The earlier settings are in ${backup}.`,
  ]
    .filter(Boolean)
    .join('\n');
}
