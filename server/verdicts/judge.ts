// A shell call and its output to a verdict on each check in it. Nothing here runs a command or opens a file.

import { oneLine } from '../text/display.ts';
import { attribute, type Evidence } from './attribution.ts';
import { changedAfter, changedBefore } from './changes.ts';
import { asTests, type Check, checksOf, describe, launcherOf } from './commands.ts';
import { signatureOf } from './failures.ts';
import { cleanOutput, lintRulesOf, type Output } from './output.ts';
import { type SimpleCommand, simpleCommands } from './shell.ts';
import { cannotFail, printsNothing, type Statuses, statusesOf, surelyStarted } from './statuses.ts';
import { TASK_RUNNER } from './toolchains/all.ts';
import type { BashResult, CheckRun, Counts, Judgement } from './types.ts';
import {
  echoedChecks,
  idle,
  needsWholeOutput,
  RUN_ALONE,
  showsFailureOfScript,
  unknown,
  type Verdict,
  verdictOf,
} from './verdict.ts';
import { isWhole, printsLogOf } from './view.ts';

type Judged = Evidence & Verdict;

interface Call {
  parts: SimpleCommand[];
  checks: Check[];
  output: Output;
  exitCode: number | undefined;
}

const MAX_SUMMARY_CHARACTERS = 120;
const MAX_CHECKS = 32;
const LINES_OF_AN_ENDING = 10;
/** In the words of a runner that forgent does not know, or of yarn when no package has the script. */
const SAYS_NO_TEST = /(?:^|\n) {0,8}(?:(?:0|no) tests\b|1\.\.0\b|\S{1,40}: SKIP \()|^Done in .*$/i;
const DETACHES = /(?:^| )(?:-[it]*d[itmS]*|--detach|setsid|Start-Process|Start-Job|send-keys)(?: |$)/i;
/** An image or a cluster has its own copy of the code, unless this tree is mounted into it. */
const RUNS_ELSEWHERE = /^(?:sudo )?(?:kubectl |(?:docker|podman) run (?!(?:.* )?(?:-v|--volume|--mount)\b))/;

export function judge(result: BashResult): Judgement {
  const parts = simpleCommands(result.command, result.dialect);
  const checks = parts.flatMap(checksOf).slice(0, MAX_CHECKS);
  const call = {
    parts,
    checks,
    output: cleanOutput(checks.length > 0 ? result.output : ''),
    exitCode: result.exitCode,
  };
  const { judged, stray } = judgeAll(call, result);
  const runs = judged.flatMap((each) => byKind(each, call.output)).map((run) => runOf(run, call));

  const real = judged.filter(({ check }) => !check.dry);
  const first = (verdict: Verdict['verdict']) => real.find((each) => each.verdict === verdict);
  const decisive = first('fail') ?? first('unknown') ?? real.at(-1);
  if (!decisive) return { verdict: 'not-a-check', why: 'no test, build, type or lint command', checks: runs, parts };
  if (stray !== undefined && decisive.verdict !== 'fail') {
    return { verdict: 'fail', why: `one of the checks failed: ${tidy(stray)}`, checks: runs, parts };
  }
  const command = oneLine(describe(decisive.check).command, MAX_SUMMARY_CHARACTERS);
  return { verdict: decisive.verdict, why: `${command}: ${tidy(decisive.summary)}`, checks: runs, parts };
}

/** `stray` is a failure that belongs to one of the checks, without telling which. */
function judgeAll(
  call: Call,
  { exitCode, background, statusInDoubt }: BashResult,
): { judged: Judged[]; stray?: string } {
  const { parts, checks, output } = call;
  if (exitCode === undefined || background || checks.length === 0) {
    const verdict = background
      ? unknown('it runs in the background', 'Wait for it to end, or run it in the foreground.')
      : unknown('the call was rejected, timed out or was interrupted', 'Run it again, with time to finish.');
    return { judged: checks.map((check) => ({ check, view: undefined, readings: [], ...verdict })) };
  }
  const byStatus = judgeFinished(call, statusesOf(parts, exitCode, output), exitCode);
  if (!statusInDoubt) return byStatus;
  const byOutput = judgeFinished(call, statusesOf(parts, undefined, output), 0);
  return { judged: byStatus.judged.map((each, index) => reconciled(each, byOutput.judged[index])) };
}

/** A reported status gives way to a failure in the output, and cannot fail a run whose output shows a pass. */
function reconciled(byStatus: Judged, byOutput: Judged | undefined): Judged {
  if (byOutput?.verdict === 'fail') return byOutput;
  const showsPass = byOutput?.verdict === 'pass' && byOutput.readings.some(({ passed }) => passed);
  if (!showsPass || byStatus.verdict !== 'fail') return byStatus;
  return { ...byStatus, ...unknown('its reported status and its output disagree', 'Run it in the foreground.') };
}

function judgeFinished(call: Call, statuses: Statuses, exitCode: number): { judged: Judged[]; stray?: string } {
  const { parts, checks, output } = call;
  const evidence = attribute(checks, parts, output, statuses);
  const failing = evidence.filter(({ readings }) => readings.some(({ failure }) => failure));
  const failingParts = failing.map(({ check }) => check.part);
  const unexplained = exitCode === 0 ? [] : placeExitCode(call, exitCode, statuses, failingParts);
  const isCheck = (part: SimpleCommand) => checks.some((check) => check.part === part);
  const speakers = parts.filter((part) => !printsNothing(part) && !checks.some((each) => printsLogOf(each.part, part)));

  const judged = evidence.map((each): Judged => {
    const { part } = each.check;
    const verdict =
      withoutRunning(each.check) ??
      verdictOf(each, {
        output,
        status: statuses.get(part),
        started: surelyStarted(part, statuses, output),
        alone: speakers.every((other) => other === part),
        said: echoedStarts(parts),
        mayQuote: !speakers.every(isCheck),
        otherFailed: failingParts.some((other) => other !== part),
      });
    const mayHaveFailed = verdict.verdict === 'pass' && unexplained.includes(part);
    return { ...each, ...(mayHaveFailed ? unknown(`exit status ${exitCode} may be its own`, RUN_ALONE) : verdict) };
  });
  const doubt = evidence.find(({ check, doubt }) => doubt && statuses.get(check.part) !== 0)?.doubt;
  const isOneOfThem = unexplained.length > 0 && unexplained.every(isCheck) && exitCode < 124;
  return { judged, stray: doubt ?? (isOneOfThem ? `exit status ${exitCode}` : undefined) };
}

/** Gives a failing status to the only part that can have caused it. Returns the suspects if nothing explains it. */
function placeExitCode(call: Call, exitCode: number, statuses: Statuses, failing: SimpleCommand[]): SimpleCommand[] {
  const { parts, checks, output } = call;
  const suspects = parts.filter((part) => part.canFailCall && statuses.get(part) !== 0 && !cannotFail(part, output));
  const [only, second] = suspects;
  if (only && !second && checks.filter(({ part }) => part === only).length === 1) statuses.set(only, exitCode);
  return suspects.some((part) => failing.includes(part) || statuses.has(part)) ? [] : suspects;
}

/** The fixed start of each line that the call echoes. */
function echoedStarts(parts: SimpleCommand[]): string[] {
  const messages = parts.filter(({ words }) => words[0] === 'echo').map(({ words }) => words.slice(1).join(' '));
  return messages.map((message) => message.replace(/\$.*/s, '').trim()).filter(Boolean);
}

/** The verdict that the command settles by itself. */
function withoutRunning({ dry, part }: Check): Verdict | undefined {
  if (dry) return idle(`with ${dry} it runs nothing`, `Run it without ${dry}.`);
  if (part.background || DETACHES.test(launcherOf(part))) {
    return idle('it was detached, so the call did not wait for its result', 'Run it in the foreground.');
  }
  return undefined;
}

/** A script such as `ci` stands for the kinds of check that show in its output, and a build for the tests it ran. */
function byKind(whole: Judged, output: Output): Judged[] {
  if (whole.check.alsoTests) {
    const showsTests = whole.readings.some(({ runner, text }) => runner.tested?.test(text) || runner.tally?.test(text));
    return showsTests ? [whole, { ...whole, check: asTests(whole.check) }] : [whole];
  }
  if (!whole.check.aggregate) return [whole];
  const shown = whole.readings.map(({ runner }) => ({ kind: runner.kind, runner: runner.name }));
  const echoed = whole.verdict === 'pass' ? echoedChecks(output).filter(({ runner }) => runner) : [];
  const found = [...shown, ...echoed];
  return found.flatMap(({ kind, runner }, index): Judged[] => {
    if (!kind || found.findIndex((other) => other.kind === kind) !== index) return [];
    const readings = whole.readings.filter((reading) => reading.runner.kind === kind);
    const part = { ...whole, check: { ...whole.check, kind, runner }, readings };
    const failure = readings.find((reading) => reading.failure)?.failure;
    const passed = readings.find((reading) => reading.passed && !reading.empty)?.passed;
    if (whole.verdict === 'fail' && failure) return [{ ...part, summary: failure }];
    if (whole.verdict === 'pass' && (passed || kind !== 'test')) return [{ ...part, summary: passed ?? whole.summary }];
    return [{ ...part, ...unknown('its script did not show a pass', 'Run this kind of check by itself.') }];
  });
}

function runOf(judged: Judged, { parts, output, exitCode }: Call): CheckRun {
  const { check, readings, view, verdict, summary, remedy } = judged;
  const described = describe(check);
  const speakers = readings.map(({ runner }) => runner).filter((runner) => runner !== TASK_RUNNER);
  const ofKind = speakers.filter(({ kind }) => kind === check.kind);
  const heardLanguages = [...new Set(ofKind.flatMap(({ language }) => language ?? []))];
  const counts = check.kind === 'test' ? countsOf(judged) : undefined;
  const hasFailed = verdict === 'fail';
  return {
    ...described,
    // A script is in the language of the tools that spoke in it, whichever task runner started it.
    languages: !check.runner && heardLanguages.length > 0 ? heardLanguages : described.languages,
    verdict,
    runner: check.runner ?? (ofKind[0] ?? speakers[0])?.name,
    masked: hasFailed && exitCode === 0,
    summary: tidy(summary),
    remedy,
    counts,
    started: !judged.neverStarted,
    provesNothing: judged.idle ? tidy(summary) : verdict === 'pass' ? weaknessOf(judged, counts, output) : undefined,
    unseen: verdict === 'pass' && judged.byOutput ? unseenIn(judged) : undefined,
    signature: hasFailed ? signatureOf(readings, output, isWhole(view)) : undefined,
    lintRules: hasFailed && check.kind === 'lint' ? readings.flatMap(lintRulesOf) : [],
    changedBefore: changedBefore(check.part, parts),
    changedAfter: changedAfter(check.part, parts),
  };
}

/** Undefined where the output may hold only some of the totals. */
function countsOf({ check, readings, view }: Judged): Counts | undefined {
  const counted = readings.filter(({ counts }) => counts);
  const hasParts = needsWholeOutput(check) || counted.some(({ runner }) => runner.byPart);
  if (counted.length === 0 || (hasParts && !isWhole(view))) return undefined;
  const sum = (what: keyof Counts) => counted.reduce((total, { counts }) => total + (counts?.[what] ?? 0), 0);
  return { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') };
}

function unseenIn({ check, view }: Judged): CheckRun['unseen'] {
  if (view?.greps.length === 0 && showsFailureOfScript(check, view)) return undefined;
  const showsEnding = view?.end && view.greps.length === 0 && (view.start || view.fewestLines >= LINES_OF_AN_ENDING);
  return showsEnding ? 'status' : 'status and ending';
}

/** Why a pass is no proof. */
function weaknessOf(judged: Judged, counts: Counts | undefined, output: Output): string | undefined {
  const { kind, exclusions, scope, part } = judged.check;
  if (exclusions.length > 0) return tidy(`tests were left out with ${exclusions.join(' ')}`);
  if (RUNS_ELSEWHERE.test(launcherOf(part))) return 'it ran in a container that need not hold this code';
  if (kind === 'test' && mayHaveRunNoTest(judged, output)) {
    return 'its output shows no test that ran; run it with its summary, and with no filter or quiet option';
  }
  // Some runners count as skipped whatever a filter did not pick, which the scope already tells.
  const isFiltered = scope.some((each) => each.startsWith('-'));
  if (!counts || isFiltered || counts.skipped <= counts.passed) return undefined;
  return `${counts.skipped} skipped and only ${counts.passed} passed`;
}

/** A build tool succeeds with or without tests, and a status says nothing of tests that were skipped out of view. */
function mayHaveRunNoTest({ check, readings, view }: Judged, { text }: Output): boolean {
  const heard = readings.filter(({ runner }) => runner !== TASK_RUNNER && (runner.kind ?? 'test') === 'test');
  if (heard.some(({ runner, text, passed }) => runner.tested?.test(text) ?? passed)) return false;
  return heard.length > 0 || check.silent === true || !isWhole(view) || SAYS_NO_TEST.test(text);
}

function tidy(summary: string): string {
  return oneLine(summary.replace(/={3,}|⎯{3,}|\.{4,}/g, ' ').replace(/\n+/g, '; '), MAX_SUMMARY_CHARACTERS);
}
