// Whether the evidence bears a claim out. It takes a new look at the content, since "verified" is a promise.
import { join } from 'node:path';
import type { Context } from '../context.ts';
import type { Standing } from '../memory/entry.ts';
import { commandIn } from '../repo/checks.ts';
import { committedBetween, headOf, type Snapshot, statOf, uncommittedIn } from '../repo/content.ts';
import { findProject } from '../repo/project.ts';
import { oneLine } from '../text/display.ts';
import { isFolder } from '../text/files.ts';
import { checksFor, KNOWN_KINDS, type Result, type Suite } from './checks.ts';
import { doubtAbout } from './doubts.ts';
import { commandOf, resultOfSuite, resultsOf, type Site, sitesOf } from './evidence.ts';
import { editedByOthers, hasChangedCode, recordChanges, updateWork, type Work } from './pieces.ts';
import { suitesFor } from './suites.ts';
import { look, type View } from './worktrees.ts';

export interface Assessment {
  work: Work;
  sites: Site[];
  results: Result[];
  /** Checks that fail on this content, and did not fail in that way before the work. */
  broken: Result[];
  /** What keeps the work from being verified, each as a sentence. */
  missing: string[];
}

export async function assess(context: Context, given: Work): Promise<Assessment> {
  const db = context.db();
  const views = new Map<string, View>();
  const suites: Suite[] = [];
  for (const site of sitesOf(db, given)) {
    const isEmpty = site.files.length === 0 && site.runs.length === 0;
    if (!isEmpty && isFolder(site.root)) views.set(site.root, await look(context, findProject(site.root)));
    const snapshot = site.root === given.worktree ? views.get(site.root)?.snapshot : undefined;
    suites.push(...(await suitesFor(site.root, await stillChanged(site, given.base, snapshot))));
  }
  const work = given.outcomeId ? updateWork(context, given, { suites }) : { ...given, suites };
  const sites = sitesOf(db, work);
  const results = resultsOf(work, sites);
  const isAsItWas = ({ runs, content }: Site): boolean => runs.some((run) => run.isBaseline && run.content === content);
  if (!hasChangedCode(db, work, views.get(work.worktree)?.snapshot) || sites.every(isAsItWas)) {
    return { work, sites, results, broken: [], missing: ['The work changed no code.'] };
  }

  const failing = results.filter(({ state }) => state === 'failing');
  const isSeen = sites.every(({ root, content }) => views.get(root)?.snapshot?.fingerprint === content);
  const gaps = sites.flatMap((site) => site.suites.map((suite) => gapInSuite(site, suite, work.base)));
  const missing = [
    ...failing.map(describeGap),
    ...(await Promise.all(gaps)).flatMap((gap) => gap ?? []),
    ...results.filter((result) => isPlansOwn(work, result) && result.state !== 'passing').map(describeGap),
    ...(isSeen ? [] : ['The files could not be compared with what the checks saw: git failed, or there are too many.']),
  ];
  const broken = failing.filter(({ isInherited }) => !isInherited);
  return { work, sites, results, broken, missing: [...new Set(missing)] };
}

export function standingOfSuccess({ broken, missing }: Assessment): Standing {
  if (broken.length > 0) return 'contradicted';
  return missing.length > 0 ? 'unverified' : 'verified';
}

/** With no hooks to tell of edits, as in the CLI, the work gets the files that were written since it began. */
export async function creditUnseenChanges(context: Context, work: Work): Promise<Work> {
  const project = findProject(work.worktree);
  const { snapshot } = await look(context, project);
  if (!snapshot) return work;
  const commits = work.base ? await committedBetween(project.root, '', work.base, headOf(snapshot)) : [];
  // A session's model may be the one that is using the CLI, and its edits are then the plan's too.
  const others = context.session ? editedByOthers(context.db(), work.id, project.root, work.startedAt) : new Set();
  const files = [...uncommittedIn(snapshot), ...(commits ?? []).map(({ path }) => path)].filter(
    (file) => !others.has(file) && (statOf(join(project.root, file))?.ctimeMs ?? 0) > work.startedAt,
  );
  return files.length > 0 ? recordChanges({ ...context, project }, work, files, '') : work;
}

/** A scratch file that was removed again, or a change that was undone, calls for no test. */
async function stillChanged(
  { root, files }: Site,
  base: string | undefined,
  snapshot: Snapshot | undefined,
): Promise<string[]> {
  const commits = snapshot && base && (await committedBetween(root, '', base, headOf(snapshot)));
  if (!commits || snapshot.trees.length > 1) return files;
  const changed = new Set([...uncommittedIn(snapshot), ...commits.map(({ path }) => path)]);
  const left = files.filter((file) => changed.has(file));
  return left.length > 0 ? left : files;
}

async function gapInSuite(site: Site, suite: Suite, base: string | undefined): Promise<string | undefined> {
  const result = resultOfSuite(site, suite);
  if (!result) return `No test that ran is known to cover ${oneLine(suite.file, 120)}.`;
  if (result.state !== 'passing' || !result.run) return describeGap(result);
  const remark = await doubtAbout(result.run, site, suite, base);
  return remark && describeGap({ ...result, check: result.run, remark });
}

/** A check that the plan adds to the repository's, such as a smoke script or one more suite. */
function isPlansOwn({ plan }: Work, { check }: Result): boolean {
  const isAdded = !KNOWN_KINDS.includes(check.kind) || (check.kind === 'test' && check.partial);
  return isAdded && (plan?.checks.flatMap(checksFor).some(({ command }) => command === check.command) ?? false);
}

export function describeGap(result: Result): string {
  const { check, state, run, remark } = result;
  const ran = `\`${oneLine(commandOf(result), 160)}\``;
  const wanted = `\`${oneLine(commandIn(check.folder, check.command), 160)}\``;
  if (!run) return `${wanted} has not run.`;
  const summary = oneLine(run.summary, 120).replace(/\.$/, '');
  if (run.verdict === 'unknown') return `${ran} was not counted: ${summary}. ${run.remedy ?? ''}`.trim();
  if (state === 'failing') return `${ran} fails${remark ? `, ${remark}` : ''} (${summary}).`;
  if (state === 'stale') return `Files changed after ${ran} ${run.verdict === 'pass' ? 'passed' : 'failed'}.`;
  return `${ran} passed, but ${oneLine(remark ?? '', 160)}${wanted === ran ? '' : `; ${wanted} has not run`}.`;
}
