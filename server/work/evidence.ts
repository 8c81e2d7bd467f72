// The checks of a piece of work, each in its state on the content that was last seen. Reading them asks git nothing.
import { join } from 'node:path';
import type { CheckState, Evidence } from '../memory/entry.ts';
import { commandIn } from '../repo/checks.ts';
import { statOf } from '../repo/content.ts';
import type { Database } from '../store/database.ts';
import { isFolder, peekText } from '../text/files.ts';
import {
  type Check,
  checksFor,
  covers,
  overlaps,
  type Result,
  resultOf,
  runsSuite,
  type Suite,
  worstState,
} from './checks.ts';
import { codeEditsOf, type Edit, type Work } from './pieces.ts';
import { type Run, runsOf } from './runs.ts';
import { contentKey, viewOf } from './worktrees.ts';

/** A worktree in which the work's code is checked. */
export interface Site {
  root: string;
  content: string;
  /** The work's changed code there. */
  files: string[];
  runs: Run[];
  suites: Suite[];
}

/** The one that was changed last comes first. With no change to code, it is the work's own. */
export function sitesOf(db: Database, work: Work): Site[] {
  const edits = codeEditsOf(db, work.id).map((edit) => ({ ...edit, root: placeOf(edit, work.worktree) }));
  const runs = runsOf(db, work.id);
  const roots = edits.length > 0 ? [...new Set(edits.map(({ root }) => root))] : [work.worktree];
  return roots.map((root) => ({
    root,
    content: viewOf(db, contentKey(root, work.isReplayed)).content,
    files: edits.filter((edit) => edit.root === root).map(({ file }) => file),
    runs: runs.filter(({ worktree }) => worktree === root),
    suites: work.suites?.filter(({ worktree }) => worktree === root) ?? [],
  }));
}

/** The plan's checks, the tests that the changes call for, and then whatever else has run. */
export function resultsOf(work: Work, sites: Site[]): Result[] {
  const planned = work.plan?.checks.flatMap(checksFor) ?? [];
  const all = sites.flatMap((site, index) => resultsAt(site, index === 0 ? planned : []));
  // One package's whole run is only part of a wider check, and is not listed twice.
  const proofs = all.filter(({ state }) => state === 'passing').map(({ run }) => run);
  const results = all.map((result) =>
    result.state === 'partial' && proofs.includes(result.run) ? { ...result, run: undefined } : result,
  );
  const keys = results.map((result) => `${result.check.kind} ${result.state} ${commandOf(result)}`);
  return results.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
}

export function evidenceOf(db: Database, work: Work): Evidence[] {
  return resultsOf(work, sitesOf(db, work)).map(asEvidence);
}

/** For a command that chains several checks, the worst of them. */
export function stateOfCommand([site]: Site[], command: string): CheckState {
  return worstState(site ? checksFor(command).map((check) => resultAt(site, check).state) : []);
}

/** Undefined when no test is known to cover the suite's code, and none has run. */
export function resultOfSuite(site: Site, suite: Suite): Result | undefined {
  const check = site.runs.find((run) => !run.neverStarted && runsSuite(run, suite)) ?? suite.tests[0];
  return check && resultOf(check, site.runs, site.content, (run) => runsSuite(run, suite));
}

export function asEvidence(result: Result): Evidence {
  const { check, state, run, remark } = result;
  const summary = [remark, run?.summary].filter(Boolean).join(': ');
  return { command: commandOf(result), kind: check.kind, state, summary: summary || undefined, ...run?.counts };
}

/** The command that really ran, if one did. */
export function commandOf({ check, run }: Result): string {
  const { folder, command } = run ?? check;
  return commandIn(folder, command);
}

function resultsAt(site: Site, planned: Check[]): Result[] {
  const results = [
    ...planned.map((check) => resultAt(site, check)),
    ...site.suites.flatMap((suite) => resultOfSuite(site, suite) ?? []),
  ];
  // A mistyped command is no check of its own.
  const started = site.runs.filter((run) => !run.neverStarted);
  for (const run of [...started.filter(({ partial }) => !partial), ...started]) {
    if (results.some((result) => result.run === run || overlaps(run, result.check))) continue;
    results.push(resultOf(run, site.runs, site.content, (other) => !other.partial && covers(other, run)));
  }
  return results;
}

/** A package's tests may also be run from the top of its workspace. */
function resultAt({ runs, content, suites }: Site, check: Check): Result {
  const own = suites.filter(({ tests }) => tests.some((test) => covers(test, check) && covers(check, test)));
  const isWhole = (run: Run): boolean => covers(run, check) || own.some((suite) => runsSuite(run, suite));
  return resultOf(check, runs, content, isWhole);
}

/** A change that was made in another worktree is checked there, until it has been brought home. */
function placeOf({ worktree, file, editedAt }: Edit, home: string): string {
  if (worktree === home || (statOf(join(home, file))?.ctimeMs ?? 0) < editedAt) return worktree;
  const isMerged = !isFolder(worktree) || peekText(join(worktree, file)) === peekText(join(home, file));
  return isMerged ? home : worktree;
}
