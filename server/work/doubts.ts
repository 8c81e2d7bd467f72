// What can be wrong with a full pass that neither its command nor its output shows.
import { dirname, join } from 'node:path/posix';
import { topFolder } from '../repo/folder.ts';
import { git } from '../repo/git.ts';
import { count } from '../text/display.ts';
import { peekText } from '../text/files.ts';
import { languageOfFile } from '../verdicts/languages.ts';
import { covers, type Suite } from './checks.ts';
import type { Site } from './evidence.ts';
import type { Run } from './runs.ts';

const MOST_FILES = 200;
const LONGEST_LINE = 200;
const TEST =
  /^\s*(?:(?:async )?def test|func [tT]est|(?:public )?function test|[xf]?(?:it|test|specify)(?:\.\w+)?[ (]+["'`]|Deno\.test|@Test\b|#\[(?:\w+::)?test\b|\[(?:Fact|Theory|Test|TestMethod)\b|TEST(?:_[FP]|_CASE)?\()/;
const SWITCHED_OFF =
  /\b(?:it|test|describe|suite|mark|unittest|pytest)\.(?:skip|only|todo|fixme|xfail|expectedFailure)\b|^\s*(?:x(?:it|test|describe|context)\b|@(?:Disabled|Ignore|skip|tag :skip)\b|#\[ignore|\[Ignore|(?:skip|pending)(?:$|[ (]["']))|\bt\.Skip|\b(?:skipTest|markTestSkipped|XCTSkip|GTEST_SKIP)\(|\bSkip ?= ?"|[{,] ?skip: (?:true|["'])/;
const CONDITION = /\b(?:if|unless|except|catch)\b/;
const TEST_SETTINGS =
  /(?:^|\/)(?:package\.json|(?:pytest|tox)\.ini|pyproject\.toml|conftest\.py|(?:jest|vitest)\.config\.\w+)$/;
const EXCLUSION = /--(?:exclude|ignore|deselect)[ =]|testPathIgnorePatterns|collect_ignore|\bexclude:/;
const BUILDS_NOTHING = /^ctest\b| --no-build\b| test-without-building\b/;
const TEST_FOLDER_NAMED =
  /(?:pytest|vitest|jest|rspec|discover|--test)\b.{0,200}? (?:\.\/)?(tests?|spec|__tests__)(?:\/\S{0,100})?(?: |$)/;
const HOLDS_TESTS = /^(?:tests?|__tests__|tests\.py|test_\w+\.py)$|[._](?:test|spec)\.\w+$/;
/** Runners that often share a package and its language with another, and how their test files are known. */
const OWN_TESTS: [runner: string, file: RegExp, text: RegExp][] = [
  ['rspec', /_spec\.rb$/, /\bRSpec\b|\b(?:rails|spec)_helper\b/],
  ['minitest', /_test\.rb$/, /\bMinitest\b|\btest_helper\b/],
  ['playwright', /\.(?:spec|test)\.[cm]?[jt]s$/, /["']@playwright\/test["']/],
];

/** The end of a sentence that begins "It passed, but". `base` is the commit on which the work began. */
export async function doubtAbout(
  pass: Run,
  site: Site,
  suite: Suite,
  base: string | undefined,
): Promise<string | undefined> {
  const gap = oldBuild(pass, site) ?? testsElsewhere(pass, site, suite) ?? otherRunnersTest(pass, site);
  return gap ?? (await silencedTests(pass, site, base));
}

/** Those on the same content. */
function passesBeside(pass: Run, runs: Run[]): Run[] {
  return runs.filter(({ verdict, content }) => verdict === 'pass' && content === pass.content);
}

function oldBuild(pass: Run, { runs }: Site): string | undefined {
  if (!BUILDS_NOTHING.test(pass.command)) return undefined;
  const builds = ({ kind, command }: Run) => kind === 'build' || (kind === 'test' && !BUILDS_NOTHING.test(command));
  return passesBeside(pass, runs).some(builds) ? undefined : 'no build has passed since the last change';
}

/** `pytest tests/` is the whole suite, unless the changed code keeps tests beside it. */
function testsElsewhere(pass: Run, { root, files }: Site, { tests, language }: Suite): string | undefined {
  const named = TEST_FOLDER_NAMED.exec(pass.command)?.[1];
  if (!named || tests.some(({ command }) => TEST_FOLDER_NAMED.test(command))) return undefined;
  const changed = files.filter(
    (file) => languageOfFile(file) === language && !file.startsWith(join(pass.folder, named, '/')),
  );
  const top = topFolder(root);
  const around = [...new Set(changed.map(dirname))].flatMap((path) => top.at(path)?.upwards() ?? []);
  const beside = around.find(
    ({ path, names }) => path.length > pass.folder.length && names.some((name) => HOLDS_TESTS.test(name)),
  );
  return beside && `left out the tests under ${beside.path}/`;
}

function otherRunnersTest(pass: Run, { root, files, runs }: Site): string | undefined {
  const passes = passesBeside(pass, runs);
  for (const [runner, name, text] of OWN_TESTS) {
    if (!pass.runner || passes.some((run) => run.runner === runner)) continue;
    const file = files.find((path) => name.test(path) && text.test(peekText(join(root, path)) ?? ''));
    if (file) return `${file} is a test for ${runner}, which has not passed`;
  }
  return undefined;
}

/**
 * Counts cannot show that a red test was switched off or deleted when the failing run was of one file, or the runner
 * prints none. So the work's files are compared with those that it began on.
 */
async function silencedTests(pass: Run, { root, files, runs }: Site, base = ''): Promise<string | undefined> {
  const failures = runs.filter((run) => run.kind === 'test' && run.verdict === 'fail' && run.content !== pass.content);
  if (!base || failures.length === 0) return undefined;

  const settingsFiles = files.filter((file) => TEST_SETTINGS.test(file));
  const settings = await versionsOf(root, base, settingsFiles);
  const code = await versionsOf(root, base, files.filter(languageOfFile));
  const [before, now] = [testsIn(code.before), testsIn(code.now)];
  const isExcluded = settings.now.split(EXCLUSION).length > settings.before.split(EXCLUSION).length;
  if (now.off > before.off || isExcluded) return 'a test was switched off after one had failed';

  // Where counts compare they know better, since several tests may have become one with a table of cases.
  const isCounted = pass.counts && failures.some((failure) => failure.counts && covers(failure, pass));
  if (isCounted || now.all >= before.all) return undefined;
  return `the work removed ${count(before.all - now.all, 'test')} after one had failed`;
}

/** The files' text, one after the other, at `base` and as it is. */
async function versionsOf(root: string, base: string, all: string[]): Promise<{ before: string; now: string }> {
  const files = all.slice(0, MOST_FILES);
  const input = files.map((file) => `${base}:${file}\n`).join('');
  const before = input && (await git(root, ['cat-file', '--batch'], { input }));
  return { before: before ?? '', now: files.map((file) => peekText(join(root, file)) ?? '').join('\n') };
}

/** A test that skips itself on a condition, such as a missing database, is not switched off. */
function testsIn(text: string): { all: number; off: number } {
  const lines = text.split(/\r?\n/).map((line) => line.slice(0, LONGEST_LINE));
  const isOff = (line: string, index: number): boolean => {
    const code = `${lines[index - 1] ?? ''} ${line}`.replace(/(["'`]).*?\1/g, '');
    return SWITCHED_OFF.test(line) && !CONDITION.test(code);
  };
  return { all: lines.filter((line) => TEST.test(line)).length, off: lines.filter(isOff).length };
}
