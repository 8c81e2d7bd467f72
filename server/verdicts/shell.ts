// The simple commands of a call, in order, each with where it runs, where its output goes and what its status means.

import { posix, win32 } from 'node:path';
import { remembering } from '../text/remembering.ts';
import { captureLength, posixWords, withChains } from './powershell.ts';
import { invocationsOf } from './scripts.ts';
import { type Command, type Pipeline, parse, type Redirection, type Word } from './syntax.ts';
import type { Invocation } from './tools.ts';
import type { Dialect } from './types.ts';
import { moveTo, type Program, programOf } from './wrappers.ts';

/** A command's place in the call. */
interface Position {
  /** The commands that its output is piped through. */
  pipedTo: string[][];
  /** Its own and those of the groups around it. */
  redirections: Redirection[];
  /** It reads a pipe. */
  isFilter: boolean;
  /** Its output becomes part of another command. */
  captured: boolean;
  background: boolean;
  /** The call can only succeed if this did. */
  vouched: boolean;
  /** Its failure can be the call's exit status. */
  canFailCall: boolean;
  /** It may be skipped whatever `needs` did: it follows `||` or sits in a branch. */
  optional: boolean;
  /** The command before `&&`, whose success lets this one run. */
  needs?: SimpleCommand;
  /** The command before `||`, whose failure lets this one run. */
  rescues?: SimpleCommand;
  /** The command whose status is `$?` when this one starts. */
  follows?: SimpleCommand;
  /** The launcher that was handed this as a script, as in `docker exec web sh -c "pytest"`. */
  enclosing?: SimpleCommand;
}

export interface SimpleCommand extends Position {
  /** The words without quotes, leading assignments or redirections. */
  words: string[];
  /** As typed, with assignments and without redirections. */
  text: string;
  program: Program;
  /** The checks that the program runs. */
  invocations: Invocation[];
  /** The shell's folder when it starts. */
  folder: string | undefined;
  /** Names of the variables that the call has set for it. */
  variables: string[];
}

/** The state of one shell, which a subshell copies. All of them add to the same `found`. */
interface Shell {
  dialect: Dialect;
  nesting: number;
  folder: string | undefined;
  previous: string | undefined;
  pushed: (string | undefined)[];
  exported: string[];
  pipefail: boolean;
  found: SimpleCommand[];
}

type Fate = Pick<Position, 'vouched' | 'canFailCall' | 'background'>;

/** Longer commands are scripts or files in transit, and only their start is read. */
const MAX_COMMAND_CHARACTERS = 100_000;
const MAX_COMMANDS = 200;
/** Each command of a group copies the group's. */
const MAX_REDIRECTIONS = 100;
const MAX_NESTED_SHELLS = 3;
const ASSIGNMENT = /^(\w+)\+?=/;

/** One call is asked about several times, and a plan's checks at every event. */
const REMEMBERED_COMMANDS = 100;
const commandsInBash = remembering(REMEMBERED_COMMANDS, (command) => readCommands(command, 'bash'));

export function simpleCommands(command: string, dialect: Dialect = 'bash'): SimpleCommand[] {
  return dialect === 'bash' ? commandsInBash(command) : readCommands(command, dialect);
}

function readCommands(command: string, dialect: Dialect): SimpleCommand[] {
  const shell: Shell = {
    dialect,
    nesting: 0,
    folder: '.',
    previous: undefined,
    pushed: [],
    exported: [],
    pipefail: false,
    found: [],
  };
  walkScript(command.slice(0, MAX_COMMAND_CHARACTERS), shell, {
    pipedTo: [],
    redirections: [],
    isFilter: false,
    captured: false,
    background: false,
    vouched: command.length <= MAX_COMMAND_CHARACTERS,
    canFailCall: true,
    optional: false,
  });
  return shell.found;
}

/** The absolute path of a check's `folder`, for a call that started in `cwd`. */
export function resolveFolder(folder: string, cwd: string, home: string): string {
  const isWindows = /^(?:[A-Za-z]:|\\\\)/.test(cwd);
  const paths = isWindows ? win32 : posix;
  if (/^~(?:\/|$)/.test(folder)) return paths.resolve(home, folder.slice(2));
  // Git Bash writes C:\shop as /c/shop.
  const drive = isWindows ? /^\/([A-Za-z])(?:\/|$)/.exec(folder)?.[1] : undefined;
  return paths.resolve(cwd, drive ? `${drive.toUpperCase()}:/${folder.slice(3)}` : folder);
}

function walkScript(text: string, shell: Shell, outer: Position): void {
  walkList(parse(shell.dialect === 'powershell' ? withChains(text) : text, shell.dialect), shell, outer);
}

function walkList(list: Pipeline[], shell: Shell, outer: Position): void {
  const fates = fatesOf(list);
  let { needs, follows, optional } = outer;
  for (const [index, pipeline] of list.entries()) {
    const fate = fates[index];
    if (!fate || shell.found.length >= MAX_COMMANDS) return;
    const isAlternative = list[index - 1]?.joiner === '||';
    walkPipeline(pipeline, fate.background ? copyOf(shell) : shell, {
      ...outer,
      background: outer.background || fate.background,
      vouched: outer.vouched && fate.vouched,
      // PowerShell ends with the status of its last program, whichever cmdlets follow.
      canFailCall: outer.canFailCall && (fate.canFailCall || shell.dialect === 'powershell'),
      optional,
      needs,
      rescues: isAlternative ? follows : undefined,
      follows,
    });
    const isPlain = !pipeline.negated && !pipeline.stages.at(-1)?.group;
    follows = isPlain ? shell.found.at(-1) : undefined;
    if (pipeline.joiner === '&&') {
      // After `a || b && c`, c says nothing of b.
      needs = isAlternative ? undefined : follows;
      optional = outer.optional || !isPlain || (optional && !isAlternative);
    } else {
      needs = outer.needs;
      optional = outer.optional || pipeline.joiner === '||';
    }
  }
}

function walkPipeline({ stages, negated }: Pipeline, shell: Shell, outer: Position): void {
  const read = stages.slice(0, MAX_COMMANDS);
  const words = read.map((stage) => wordsOf(stage, shell).map(({ value }) => value));
  const isCaptured = shell.dialect === 'powershell' && read.some(captureLength);
  for (const [index, stage] of read.entries()) {
    const isHeard = !negated && !outer.background;
    const givesStatus = shell.pipefail || index === stages.length - 1;
    walkCommand(stage, stages.length > 1 ? copyOf(shell) : shell, {
      ...outer,
      pipedTo: [...words.slice(index + 1), ...outer.pipedTo],
      redirections: [...outer.redirections, ...stage.redirections].slice(-MAX_REDIRECTIONS),
      isFilter: outer.isFilter || index > 0,
      captured: outer.captured || isCaptured,
      vouched: outer.vouched && isHeard && givesStatus,
      canFailCall: outer.canFailCall && isHeard && (givesStatus || shell.dialect === 'powershell'),
    });
  }
}

/** `set -e` counts for nothing here: a shell ignores it when its caller tests the call's status. */
function fatesOf(list: Pipeline[]): Fate[] {
  const fates: Fate[] = [];
  const fate = { vouched: true, canFailCall: true, background: false };
  // An early `exit 0` skips what follows it.
  const earlyExit = list.findIndex((pipeline) => lastWords(pipeline)[0] === 'exit' && !exitsWithFailure(pipeline));
  for (let index = list.length - 1; index >= 0; index--) {
    const joiner = list[index]?.joiner;
    const next = list[index + 1];
    if (joiner === '&' || joiner === ';') fate.background = joiner === '&';
    if (next && joiner !== '&&') {
      const endsCall = joiner === '||' && exitsWithFailure(next);
      fate.vouched = endsCall;
      fate.canFailCall = endsCall || (joiner === '||' && fate.canFailCall && !isHarmless(next));
    }
    const mayBeSkipped = list[index - 1]?.joiner === '||' || (earlyExit >= 0 && index > earlyExit);
    fates[index] = { ...fate, vouched: fate.vouched && !mayBeSkipped };
  }
  return fates;
}

function lastWords(pipeline: Pipeline | undefined): string[] {
  const stage = pipeline?.stages.at(-1);
  if (stage?.group?.type === 'braces') return lastWords(stage.group.body.at(-1));
  return stage?.words.slice(0, 2).map(({ value }) => value) ?? [];
}

function exitsWithFailure(pipeline: Pipeline): boolean {
  return /^exit [1-9]\d?$/.test(lastWords(pipeline).join(' '));
}

function isHarmless(pipeline: Pipeline): boolean {
  return ['true', ':', 'echo'].includes(lastWords(pipeline)[0] ?? '');
}

function walkCommand(command: Command, shell: Shell, position: Position): void {
  const unheard = { ...position, vouched: false, canFailCall: false };
  for (const body of command.substitutions) walkList(body, copyOf(shell), { ...unheard, captured: true });
  if (command.group) {
    const { type, body } = command.group;
    const inner = type === 'subshell' ? copyOf(shell) : shell;
    walkList(body, inner, type === 'branch' ? { ...unheard, optional: true } : position);
    return;
  }
  if (command.words.length === 0) return;
  const all = wordsOf(command, shell);
  const start = all.findIndex(({ raw }) => !ASSIGNMENT.test(raw));
  const words = start < 0 ? [] : all.slice(start);
  const program = programOf(words, (candidate) => invocationsOf(candidate).length > 0);
  const assignments = [...all.slice(0, start).map(({ value }) => value), ...program.launcher];
  const typed = command.words.slice(shell.dialect === 'powershell' ? captureLength(command) : 0);
  const part: SimpleCommand = {
    ...position,
    words: words.map(({ value }) => value),
    text: typed.map(({ raw }) => raw).join(' '),
    program,
    invocations: invocationsOf(program),
    folder: shell.folder,
    variables: [...shell.exported, ...namesAssignedIn(assignments)],
  };
  if (program.script && shell.nesting < MAX_NESTED_SHELLS) {
    const { text, dialect } = program.script;
    const inner = { ...copyOf(shell), dialect, nesting: shell.nesting + 1, exported: part.variables, pipefail: false };
    walkScript(text, inner, { ...position, enclosing: position.enclosing ?? (program.guessed ? part : undefined) });
    return;
  }
  shell.found.push(part);
  applyBuiltin(shell, words);
}

function wordsOf(command: Command, { dialect }: Shell): Word[] {
  if (dialect === 'bash') return command.words;
  return posixWords({ ...command, words: command.words.slice(captureLength(command)) });
}

function namesAssignedIn(words: string[]): string[] {
  return words.flatMap((word) => ASSIGNMENT.exec(word)?.[1] ?? []);
}

function applyBuiltin(shell: Shell, [name, ...rest]: Word[]): void {
  const { folder } = shell;
  const values = rest.map(({ value }) => value);
  if (name?.value === 'set' && values.includes('pipefail')) {
    shell.pipefail = !values.some((value) => value.startsWith('+'));
  } else if (name?.value === 'export') {
    shell.exported = [...shell.exported, ...namesAssignedIn(values)].slice(0, MAX_COMMANDS);
  } else if (name?.value === 'popd') {
    shell.folder = shell.pushed.pop();
  } else if (name?.value === 'cd' || name?.value === 'pushd') {
    const target = rest.find(({ value }) => !/^-./.test(value));
    if (name.value === 'pushd') shell.pushed.push(folder);
    if (!target) shell.folder = '~';
    else shell.folder = target.value === '-' ? shell.previous : moveTo(folder, target);
    shell.previous = folder;
  }
}

function copyOf(shell: Shell): Shell {
  return { ...shell, pushed: [...shell.pushed] };
}
