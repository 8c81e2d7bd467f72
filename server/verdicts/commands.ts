// What a command is, by its text alone.

import { languagesOfTool } from './languages.ts';
import { type SimpleCommand, simpleCommands } from './shell.ts';
import type { Invocation } from './tools.ts';
import type { CheckCommand, Dialect } from './types.ts';
import { moveTo } from './wrappers.ts';

export interface Check extends Invocation {
  part: SimpleCommand;
}

/** Runners also take files and filters from the environment. */
const NARROWING_VARIABLE =
  /\b(?:(?:TEST|SPEC)=\S{1,200}\.rb|(?:PYTEST_ADDOPTS|GOFLAGS|SPEC_OPTS)=.{0,200}?-(?:k|m|run|skip|deselect|ignore|tag)\b)/;

/** The checks that a command would run. A dry run is none. */
export function checksIn(command: string, dialect?: Dialect): CheckCommand[] {
  const checks = simpleCommands(command, dialect).flatMap(checksOf);
  const real = checks.filter(({ dry }) => !dry);
  return real.flatMap((check) => (check.alsoTests ? [check, asTests(check)] : check)).map(describe);
}

/** One for each kind: `make test test-e2e` is one test run, whole if any of its tasks is. */
export function checksOf(part: SimpleCommand): Check[] {
  const widestFirst = part.invocations.toSorted((a, b) => a.scope.length - b.scope.length);
  return widestFirst
    .filter(({ kind }, index) => widestFirst.findIndex((other) => other.kind === kind) === index)
    .map((invocation) => ({ ...invocation, part }));
}

export function asTests(build: Check): Check {
  return { ...build, kind: 'test' };
}

export function describe(check: Check): CheckCommand {
  const { kind, runner, part, rewrites } = check;
  const { program, enclosing } = part;
  const folder = program.moves.reduce(moveTo, part.folder);
  const packages = [...program.packages, ...check.packages];
  const limits = [
    ...check.scope,
    ...(part.text.match(NARROWING_VARIABLE) ?? []).filter((each) => !check.scope.includes(each)),
  ];
  if (program.launcher.includes('xargs')) limits.push('the files piped to it');
  // A launcher's script may run in a container, whose folders are not the project's.
  if (enclosing && folder !== enclosing.folder) limits.push(`the folder ${folder ?? 'that it moved to'}`);
  const scope = [...packages.map((name) => `the package ${name}`), ...limits];
  return {
    kind,
    command: (enclosing ?? part).text,
    folder: enclosing ? enclosing.folder : folder,
    partial: scope.length > 0,
    scope,
    workspace: scope.length === 1 ? packages[0] : undefined,
    variables: [...new Set([...part.variables, ...settingsOf(check)])],
    languages: languagesOfTool(runner ?? program.name),
    rewrites,
  };
}

/** make and rake take variables as arguments. */
function settingsOf({ runner, part }: Check): string[] {
  return runner ? [] : part.program.args.flatMap((arg) => /^([A-Z_]+)=/.exec(arg)?.[1] ?? []);
}

/** The words of every launcher in front of a command, as one text. */
export function launcherOf({ program, enclosing }: SimpleCommand): string {
  return [...(enclosing?.program.launcher ?? []), ...program.launcher].join(' ');
}

export function makesCommit(parts: SimpleCommand[]): boolean {
  return parts.map(gitArguments).some(([verb, ...args]) => {
    return verb === 'commit' && !args.some((arg) => /^(?:--dry-run|--help|-h)$/.test(arg));
  });
}

/** Git's subcommand and what follows it; empty for another program. */
export function gitArguments({ program: { name, args } }: SimpleCommand): string[] {
  if (name !== 'git') return [];
  const isValue = (index: number) => /^(?:-[cC]|--git-dir|--work-tree)$/.test(args[index - 1] ?? '');
  const verb = args.findIndex((arg, index) => !arg.startsWith('-') && !isValue(index));
  return verb < 0 ? [] : args.slice(verb);
}
