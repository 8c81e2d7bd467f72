// A plan as a piece of work, and together with the state of its checks, which is what gets rendered.
import type { Context } from '../context.ts';
import type { CheckState, Evidence } from '../memory/entry.ts';
import type { Database } from '../store/database.ts';
import { checksFor } from '../work/checks.ts';
import { asEvidence, evidenceOf, resultsOf, sitesOf, stateOfCommand } from '../work/evidence.ts';
import { findWork, type Work } from '../work/pieces.ts';
import type { Card, Plan } from './card.ts';
import { isClosed } from './steps.ts';

export interface LivePlan extends Plan {
  evidence: Evidence[];
  /** The part of the evidence that the card does not name, and that has run. */
  others: Evidence[];
  /** By the command as the card spells it. */
  states: Map<string, CheckState>;
}

export function commandsOn({ criteria, steps }: Card): string[] {
  return [...new Set([...criteria, ...steps].flatMap(({ check }) => check ?? []))];
}

/** A plan that was imported, or stored in format 1, has no record of its work until something happens in it. */
export function workOfPlan(db: Database, { id, session, worktree, card, createdAt }: Plan): Work {
  const tailored = card.steps.map(({ title, after, check, undo }) => ({ title, after, check, undo }));
  const steps = {
    steps_closed: card.steps.filter(isClosed).length,
    steps_total: card.steps.length,
    tailored_steps: card.isTailored ? tailored : undefined,
  };
  const stored = findWork(db, id) ?? { id, state: 'planned', startedAt: createdAt, commits: [] };
  const plan = { pack: card.pack, checks: commandsOn(card), steps };
  return { ...stored, owner: session, task: card.task, worktree, plan };
}

/** Every check on the card, and then any other that has run for the plan. */
export function evidenceFor(db: Database, plan: Plan): Evidence[] {
  return evidenceOf(db, workOfPlan(db, plan));
}

export function livePlan({ db }: Context, plan: Plan): LivePlan {
  const work = workOfPlan(db(), plan);
  const sites = sitesOf(db(), work);
  const states = new Map(commandsOn(plan.card).map((command) => [command, stateOfCommand(sites, command)]));
  const results = resultsOf(work, sites);
  const named = [...states.keys()].flatMap(checksFor).map(({ command }) => command);
  const others = results.filter(({ run, check }) => run && !named.includes(check.command));
  return { ...plan, evidence: results.map(asEvidence), others: others.map(asEvidence), states };
}

/** Also looks for changes that no hook has seen, which means asking git. */
export async function freshPlan(context: Context, plan: Plan): Promise<LivePlan> {
  const { assess } = await import('../work/standing.ts');
  await assess(context, workOfPlan(context.db(), plan));
  return livePlan(context, plan);
}
