// Decides which check printed what, when a call holds several.

import { changedAfter } from './changes.ts';
import { type Check, describe } from './commands.ts';
import { matches, type Output, type Reading, readingsOf, splitRuns } from './output.ts';
import type { SimpleCommand } from './shell.ts';
import { noteStarted, type Statuses } from './statuses.ts';
import { allRunners, TASK_RUNNER } from './toolchains/all.ts';
import type { Runner } from './toolchains/toolchain.ts';
import { type View, viewOf } from './view.ts';

export interface Evidence {
  check: Check;
  view: View | undefined;
  /** What this check printed. */
  readings: Reading[];
  /** A failure that may be its own, or another check's. */
  doubt?: string;
}

const RUNNERS = allRunners();
const PACKAGE_MANAGER = /^(?:np[mx]|pnp[mx]|yarn|bunx?)$/;

export function attribute(checks: Check[], parts: SimpleCommand[], output: Output, statuses: Statuses): Evidence[] {
  const all = checks.map((check): Evidence => ({ check, view: viewOf(check.part, parts, output), readings: [] }));
  const possible = RUNNERS.filter((runner) => checks.some((check) => closeness(check, runner) > 0));
  for (const reading of readingsOf(possible, output.text)) {
    const sources = all.filter(({ check }) => closeness(check, reading.runner) > 0);
    const visible = sources.filter(({ view }) => view);
    const likeliest = closest(visible, reading);
    // Only the first part that could have printed it is sure to have started.
    const first = sources.find(({ check }) => !isFarFetched(check, reading));
    if (first && visible.includes(first)) noteStarted(first.check.part, statuses);
    if (shareOut(reading, likeliest, statuses)) continue;
    if (reading.failure) blame(reading, visible, parts, statuses);
    else credit(reading, likeliest, visible);
  }
  return all;
}

/** How likely the check is to have printed this; 0 if it cannot have. */
function closeness(check: Check, runner: Runner): number {
  if (check.runner === runner.name) return 4;
  if (check.runner && runner === TASK_RUNNER) return PACKAGE_MANAGER.test(check.part.words[0] ?? '') ? 1 : 0;
  if (check.runner) return runner.inside?.includes(check.runner) ? 2 : 0;
  if (check.aggregate ? runner.kind : check.kind === runner.kind) return 3;
  return runner.kind === 'types' && check.kind === 'build' ? 2 : 1;
}

/** Test and build scripts often lint or compile first; other scripts seldom run tests, and a type check seldom lints. */
function isFarFetched(check: Check, { runner }: Reading): boolean {
  if (check.runner || check.aggregate) return false;
  return runner.kind === 'test' ? check.kind !== 'test' : runner.kind === 'lint' && check.kind === 'types';
}

function closest(candidates: Evidence[], reading: Reading): Evidence[] {
  // A script of the same kind is as likely a source as the tool itself.
  const rank = ({ check }: Evidence) => Math.min(closeness(check, reading.runner), 3);
  const best = Math.max(...candidates.map(rank));
  return candidates.filter((candidate) => rank(candidate) === best);
}

/** Gives several runs of one runner a summary each, in order, if the numbers agree. */
function shareOut(reading: Reading, owners: Evidence[], statuses: Statuses): boolean {
  if (owners.length < 2) return false;
  const runs = splitRuns(reading);
  const stoppedEarly =
    runs.at(-1)?.failure && owners[runs.length]?.check.part.needs === owners[runs.length - 1]?.check.part;
  if (runs.length !== owners.length && !stoppedEarly) return false;
  for (const [index, run] of runs.entries()) {
    const owner = owners[index];
    owner?.readings.push(run);
    if (owner) noteStarted(owner.check.part, statuses);
  }
  return true;
}

/** A summary goes to the runner's own commands before any script, and never to more checks than it has passes. */
function credit(reading: Reading, likeliest: Evidence[], candidates: Evidence[]): void {
  const direct = likeliest.filter(({ check }) => check.runner);
  const owners = direct.length > 0 ? direct : likeliest;
  const passes = matches(reading.runner.passed, reading.text).length;
  if (owners.length > Math.max(passes, 1) && !reading.empty) return;
  // A linter sums up a run in one line, so it has spoken for each of its runs if the numbers agree.
  const hasLineForEach = reading.runner.kind === 'lint' && !reading.runner.byPart && passes === likeliest.length;
  const isContested = likeliest.length > 1 && !hasLineForEach;
  for (const owner of owners) {
    const compiles = candidates.some((other) => other !== owner && closeness(other.check, reading.runner) > 1);
    const counts = likeliest.length > 1 ? undefined : reading.counts;
    if (isContested) owner.readings.push({ ...reading, counts, rival: 'alike' });
    else
      owner.readings.push({ ...reading, counts, rival: compiles && likeliest.length === 1 ? 'compiles' : undefined });
  }
}

function blame(reading: Reading, candidates: Evidence[], parts: SimpleCommand[], statuses: Statuses): void {
  const unproven = candidates.filter(({ check }) => statuses.get(check.part) !== 0);
  const suspects = closest(unproven.length > 0 ? unproven : candidates, reading);
  const secondary = reading.runner === TASK_RUNNER || reading.runner.inside;
  const failing = secondary ? unproven.find(({ readings }) => readings.some(({ failure }) => failure)) : undefined;
  const culprit = failing ?? (areAlike(suspects, parts) ? suspects.at(-1) : undefined);
  culprit?.readings.push(reading);
  if (failing && reading.runner === TASK_RUNNER) return;
  for (const suspect of suspects) if (suspect !== culprit) suspect.doubt ??= reading.failure;
}

/** Whichever of these failed, the same kind of check fails on the same files. */
function areAlike(suspects: Evidence[], parts: SimpleCommand[]): boolean {
  const keys = suspects.map(({ check }) =>
    [check.kind, describe(check).folder, changedAfter(check.part, parts)].join(),
  );
  return new Set(keys).size === 1;
}
