// A plan's states: active, parked and closed. A session has at most one active plan, which is then its work in hand.
import type { Context } from '../context.ts';
import { InputError } from '../errors.ts';
import { addEntry } from '../memory/entries.ts';
import { currentBranch } from '../repo/project.ts';
import { emitSignal, type Signal } from '../store/signals.ts';
import { oneLine } from '../text/display.ts';
import { randomId } from '../text/hash.ts';
import { discardOutcome, endWork, saveOutcome } from '../work/outcomes.ts';
import { mergeWork, newWork, openWork, saveWork } from '../work/pieces.ts';
import { isLive, noteRepository, ownerOf, repositoriesOf, takeRequest, updateSession } from '../work/session-state.ts';
import { type Card, NO_PACK, type Plan } from './card.ts';
import { workOfPlan } from './live.ts';
import { savePlan, selectPlans } from './store.ts';

export function start(context: Context, card: Card): Plan {
  const db = context.db();
  return db.transaction(() => {
    let id = randomId(8);
    while (db.get('SELECT 1 FROM plans WHERE id = ?', id)) id = randomId(8);
    const now = context.now();
    saveWork(context, { ...newWork(context), id, state: 'planned', task: card.task });
    const plan = { id, session: ownerOf(context), ...placeOf(context), card, createdAt: now, updatedAt: now };
    const active = activate(context, { ...plan, state: 'parked' });
    takeRequest(context);
    remember(context, active);
    return active;
  });
}

/**
 * Makes the plan active, and ends its owner's other work. A plan that another live session is working on stays with
 * that session unless `takeOver` is asked for.
 */
export function activate(context: Context, plan: Plan, takeOver = false): Plan {
  if (plan.state === 'closed') {
    throw new InputError(`Plan ${plan.id} is closed. Ask for a new plan to go on with the work.`);
  }
  const db = context.db();
  return db.transaction(() => {
    const isBusyElsewhere = plan.state === 'active' && isLive(context, plan.session);
    const session = context.session && (takeOver || !isBusyElsewhere) ? context.session : plan.session;
    const isTakenUp = session !== plan.session || plan.state !== 'active';
    const isOurs = session === context.session;
    const place = isTakenUp && isOurs ? placeOf(context) : {};
    const active = savePlan(db, { ...plan, ...place, session, state: 'active', updatedAt: context.now() });
    if (isTakenUp) makeWayFor({ ...context, session }, active);
    if (isOurs) {
      updateSession(context, { idleTurns: 0, ...(isTakenUp && { reported: undefined }) });
      noteRepository(context);
    }
    return active;
  });
}

export function park(context: Context, plan: Plan): void {
  context.db().run("UPDATE plans SET state = 'parked' WHERE id = ? AND state = 'active'", plan.id);
  saveOutcome(context, workOfPlan(context.db(), plan));
}

export function close(context: Context, plan: Plan): Plan {
  return context.db().transaction(() => {
    const closed = savePlan(context.db(), { ...plan, state: 'closed', updatedAt: context.now() });
    if (plan.state !== 'closed') signalPlan(context, 'after_archive', closed);
    return closed;
  });
}

/** Closes a plan that should leave no outcome. */
export function dropPlan(context: Context, plan: Plan): Plan {
  discardOutcome(context, workOfPlan(context.db(), plan));
  return close(context, plan);
}

/** Runs from before any change are the plan's baseline. Work that has changed something is a piece of its own. */
function makeWayFor(owner: Context, plan: Plan): void {
  for (const context of repositoriesOf(owner)) {
    const db = context.db();
    const others = selectPlans(db, "WHERE session = ? AND state = 'active' AND id != ?", plan.session, plan.id);
    for (const other of others) park(context, other);
    const work = openWork(context);
    if (!work) continue;
    if (work.outcomeId || db !== owner.db()) endWork(context, work);
    else mergeWork(db, work.id, workOfPlan(db, plan));
  }
}

function placeOf({ project }: Context): Pick<Plan, 'worktree' | 'branch'> {
  return { worktree: project.root, branch: currentBranch(project) ?? null };
}

export function signalPlan({ db, actor }: Context, signal: Signal['signal'], { id, state, card }: Plan): void {
  const data = {
    state,
    task: card.task,
    pack: card.pack,
    steps: card.steps.map(({ title, status }) => ({ title, status })),
  };
  emitSignal(db(), { signal, contentType: 'Plan', id, title: oneLine(card.task, 120), actor, data });
}

export function rememberSteps({ db }: Context, { id, card }: Plan, heading: string): void {
  const steps = card.steps.slice(0, 30).map(({ title }, index) => `${index + 1}. ${title}`);
  addEntry(db(), {
    type: 'plan',
    folder: `/plans/${card.pack ?? NO_PACK}/`,
    content: [heading, ...steps].join('\n'),
    planId: id,
  });
}

/** Leaves a new plan in memory: its task, its routing and its steps. */
function remember(context: Context, plan: Plan): void {
  const { task, pack = NO_PACK, supporting, reason } = plan.card;
  const inSession = { folder: `/sessions/${plan.id}/`, planId: plan.id };
  const helpers = supporting.length > 0 ? ` with ${supporting.join(', ')}` : '';
  addEntry(context.db(), { ...inSession, type: 'task', content: task });
  addEntry(context.db(), {
    ...inSession,
    type: 'routing',
    content: `"${oneLine(task, 120)}" went to ${pack}${helpers}: ${reason}`,
  });
  rememberSteps(context, plan, `Plan ${plan.id}: ${oneLine(task, 120)}`);
  signalPlan(context, 'after_create', plan);
}
