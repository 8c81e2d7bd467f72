// The work in hand as a person asks to see it, with or without a plan.
import type { Context } from '../context.ts';
import { describeEvidence, renderEntry } from '../memory/describe.ts';
import type { Evidence } from '../memory/entry.ts';
import type { Plan } from '../plans/card.ts';
import { freshPlan, workOfPlan } from '../plans/live.ts';
import { renderCard } from '../plans/render-card.ts';
import { latestPlan, openPlans } from '../plans/store.ts';
import { oneLine } from '../text/display.ts';
import { asEvidence } from '../work/evidence.ts';
import { outcomeOf, outcomeOfWork } from '../work/outcomes.ts';
import { editsOf, lastWork, unreportedWork, type Work } from '../work/pieces.ts';
import { repositoriesOf } from '../work/session-state.ts';
import { assess } from '../work/standing.ts';
import { type InHand, inHand } from './in-hand.ts';

/** Its fields are public, as `status --json` prints them. */
export interface WorkStatus {
  task: string;
  worktree: string;
  branch: string | null;
  files: string[];
  commits: string[];
  checks: Evidence[];
  /** What keeps it from being verified. */
  missing: string[];
}

const MOST_FILES_SHOWN = 12;

/** What the CLI means when it is given no id: this worktree's open plan, unless later work has gone on without one. */
export function worktreesWork(context: Context): InHand | undefined {
  const [plan] = openPlans(context, 1);
  const work = unreportedWork(context);
  const isPlanLater = plan && (!work || plan.state === 'active' || plan.updatedAt > work.startedAt);
  return isPlanLater ? { plan, work: workOfPlan(context.db(), plan) } : work && { work };
}

/** The session's work without a plan, or else the outcome of its last. Empty when a plan is the thing to show. */
export async function describeWorkInHand(session: Context): Promise<string> {
  const texts: string[] = [];
  for (const context of repositoriesOf(session)) {
    const { work, plan } = inHand(context) ?? {};
    if (plan) return '';
    if (work?.outcomeId) texts.push(renderStatus(await statusOf(context, work)));
  }
  if (texts.length > 0) return texts.join('\n\n');
  const last = lastWork(session);
  const outcome = last && last.startedAt > (latestPlan(session)?.updatedAt ?? 0) && outcomeOfWork(session, last);
  return outcome ? renderEntry(outcome, 300) : '';
}

/** Its card with fresh checks, and under that a closed plan's outcome, or else `footer`. */
export async function describePlan(context: Context, plan: Plan, footer?: string): Promise<string> {
  const outcome = plan.state === 'closed' ? outcomeOf(context, plan.id) : undefined;
  return renderCard(await freshPlan(context, plan), outcome ? renderEntry(outcome, 300) : footer);
}

export async function statusOf(context: Context, work: Work): Promise<WorkStatus> {
  const { results, missing } = await assess(context, work);
  const { task, worktree, branch = null, commits } = work;
  const files = [...new Set(editsOf(context.db(), work.id).map(({ file }) => file))].sort();
  return { task, worktree, branch, files, commits, checks: results.map(asEvidence), missing };
}

export function renderStatus({ task, files, commits, checks, missing }: WorkStatus): string {
  const more = files.length > MOST_FILES_SHOWN ? ` and ${files.length - MOST_FILES_SHOWN} more` : '';
  const lines = [
    `Work in hand, with no plan: ${oneLine(task, 200)}`,
    `Files: ${oneLine(files.slice(0, MOST_FILES_SHOWN).join(', '))}${more}`,
    commits.length > 0 && `Commits: ${commits.join(', ')}`,
    checks.length > 0 && `Checks: ${checks.map(describeEvidence).join(' · ')}`,
    missing.length > 0 ? `Still missing: ${missing.slice(0, 4).join(' ')}` : 'The checks bear out a report of success.',
  ];
  return lines.filter(Boolean).join('\n');
}
