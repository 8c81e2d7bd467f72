// How the files of this folder describe a language's tools: the commands that are checks, and what they print.

import type { CheckKind, Language } from '../types.ts';

export interface Toolchain {
  /** Undefined for tools that serve any language. */
  language?: Language;
  extensions?: string;
  /** Programs that run the project's own tasks, or the names of their runners. The tasks are taken to be in this language. */
  taskRunners?: string;
  /** By program, or by program and subcommand. A key may list several, with commas. */
  tools: Record<string, Tool>;
  /** A function, since their patterns take milliseconds to make and most processes judge no output. */
  runners(): Runner[];
}

/** A command that is a check. Its lists of arguments are separated by blanks. */
export interface Tool {
  kind: CheckKind;
  /** The name of the runner that reads its output, if that is not the program's own. */
  runner?: string;
  /** It is a check only with one of these. */
  only?: string;
  /** It is no check with one of these. */
  never?: string;
  /** With one of these it only lists or plans. */
  dry?: string;
  /** With one of these it only compiles. */
  compiles?: string;
  /** Options whose value is a word of its own, and no file to check. */
  valued?: string;
  /** Options that pick part of the project, with a value. */
  filters?: string;
  /** Options that pick part of the project, without a value. */
  narrows?: string;
  /** Options that pick a package of a workspace. */
  packages?: string;
  /** Options that leave tests out. */
  excludes?: string;
  /** With one of these, or always, it may change the files that it checks. */
  rewrites?: string | true;
  /** What it covers unless it has one of these arguments. */
  byDefault?: { covers: string; unless: string };
  /** Its operands are outputs or settings, not a selection. */
  anyOperands?: boolean;
  /** It prints nothing on success and always something on failure. */
  silent?: boolean;
}

/** What a tool prints. The patterns see lines without colour or task prefixes, and of bounded length. */
export interface Runner {
  name: string;
  /** That of its toolchain. */
  language?: Language;
  /** Undefined for a build tool or task runner, which speaks for any kind. */
  kind?: CheckKind;
  /** Its own statement that the run failed. */
  failed: RegExp;
  /** Lines that each name a failure. A passing run may quote them, so a true status outranks them. */
  clue?: RegExp;
  /** Its statement that the run passed. */
  passed?: RegExp;
  /** Nothing was checked, unless `tested` (by default `passed`) shows that something else was. */
  empty?: RegExp;
  tested?: RegExp;
  /** The text that holds its counts, in words that `countsIn` knows. Several matches add up. */
  tally?: RegExp;
  /** The last line of a run, which separates two runs in one output. */
  ends?: RegExp;
  /** A grep must let all of these through for what it leaves to show a pass. Empty if `passed` says it all. */
  alarms?: string[];
  /** Other runners that print its words as their own. */
  inside?: string[];
  /** It reports part by part with no total. If it also `goesOn` after a failure, its last lines prove nothing. */
  byPart?: 'stops' | 'goesOn';
  /** A failure would show on the line before `passed`, so that line must be in view. */
  failsAbove?: boolean;
  /** Captures a rule id. */
  rule?: RegExp;
}

/** One pattern for several, in which `^` and `$` are the ends of a line. */
export function lines(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'm');
}
