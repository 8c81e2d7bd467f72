// What the status line shows, as plain data. The rendered line is cached on it.
import type { Context } from '../server/context.ts';
import type { Evidence } from '../server/memory/entry.ts';
import type { Plan } from '../server/plans/card.ts';
import { workOfPlan } from '../server/plans/live.ts';
import { currentStep } from '../server/plans/steps.ts';
import { latestPlan } from '../server/plans/store.ts';
import { type InHand, storedInHand, workById } from '../server/session/in-hand.ts';
import { oneLine } from '../server/text/display.ts';
import { worstState } from '../server/work/checks.ts';
import { evidenceOf } from '../server/work/evidence.ts';
import { outcomeOfWork } from '../server/work/outcomes.ts';
import { codeEditsOf, type Work } from '../server/work/pieces.ts';
import { repositoriesOf, sessionState } from '../server/work/session-state.ts';
import type { Progress } from './row.ts';

/** Undefined when this session has no plan and has changed no code. */
export function progressOf(session: Context): Progress | undefined {
  const held = repositoriesOf(session).flatMap((context) => {
    const found = heldIn(context);
    return found && (found.plan || found.work.outcomeId) ? [{ ...found, context }] : [];
  });
  const checks = checksOf(held.flatMap(({ context, work }) => shownEvidence(context, work)));
  const plan = held.find((found) => found.plan)?.plan;
  if (plan) return { ...stepsOf(plan), checks };
  if (held[0] && checks.length > 0) return { statuses: [], task: titleFrom(held[0].work.task), checks };
  return endingOf(session);
}

function heldIn(context: Context): InHand | undefined {
  if (context.session) return storedInHand(context);
  const plan = latestPlan(context);
  return plan && { plan, work: workOfPlan(context.db(), plan) };
}

/** Until the turn ends, the manifests have not been read for the tests that a change calls for. */
function shownEvidence({ db }: Context, work: Work): Evidence[] {
  const evidence = evidenceOf(db(), work);
  const awaitsTests = !work.plan && !work.suites?.length && codeEditsOf(db(), work.id).length > 0;
  const hasTests = evidence.some(({ kind }) => kind === 'test');
  return awaitsTests && !hasTests ? [{ kind: 'test', command: '', state: 'unrun' }, ...evidence] : evidence;
}

function stepsOf({ card: { steps } }: Plan): Pick<Progress, 'statuses' | 'current'> {
  const step = currentStep(steps);
  const current = step && { number: step.number, title: titleFrom(step.title), isBlocked: step.status === 'blocked' };
  return { statuses: steps.map(({ status }) => status), current };
}

function endingOf(session: Context): Progress | undefined {
  const { reported } = sessionState(session);
  for (const context of reported ? repositoriesOf(session) : []) {
    const work = workById(context, reported?.work)?.work;
    const outcome = work && outcomeOfWork(context, work)?.details.outcome;
    if (!outcome || outcome.standing === 'unreported') continue;
    const ending = outcome.claim === 'failure' ? 'failed' : outcome.standing;
    return { statuses: [], task: titleFrom(outcome.task), ending, checks: checksOf(outcome.evidence) };
  }
  return undefined;
}

function checksOf(evidence: Evidence[]): Progress['checks'] {
  const nameOf = ({ kind }: Evidence): string => (/^\w{1,8}$/.test(kind) ? kind : 'check');
  return [...new Set(evidence.map(nameOf))].map((name) => ({
    name,
    state: worstState(evidence.filter((check) => nameOf(check) === name).map(({ state }) => state)),
  }));
}

function titleFrom(text: string): string {
  return oneLine(text, 200).replaceAll('`', '');
}
