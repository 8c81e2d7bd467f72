// Every toolchain in one place, with the tools that serve any language.

import { JAVASCRIPT } from './javascript.ts';
import { DART, DOTNET, JVM } from './managed.ts';
import { C, GO, RUST, SWIFT, ZIG } from './native.ts';
import { ELIXIR, PHP, PYTHON, RUBY } from './scripting.ts';
import { lines, type Runner, type Tool, type Toolchain } from './toolchain.ts';

/** The words with which npm, pnpm, yarn, bun, make, just, mise, rake, turbo, Nx and Task end a script. */
export const TASK_RUNNER: Runner = {
  name: 'task runner',
  failed: lines(
    /^npm (?:ERR!|error) (?!A complete log).*/,
    /^.{0,2}(?:ELIFECYCLE|ERR_PNPM_).*/,
    /^error Command (?:failed|".*" not found).*/,
    /^error: (?:script ".*" exited|Script not found|[Rr]ecipe .* failed|[Jj]ustfile does not contain|No justfile).*/,
    /^g?make(?:\[\d+\])?: \*\*\* .*/,
    /^(?:mise )?ERROR (?:task failed|no tasks?\b).*/,
    /^mise ERROR .*/,
    /^rake aborted!/,
    /^ ?ERROR +run failed.*/,
    /^ *NX +Running targets? .* failed$/,
    /^task: Failed to run task.*/,
    /^Script .* returned with error code \d+/,
  ),
  clue: /^npm (?:ERR!|error) .*/m,
  passed: lines(
    /^(?:Finished|Done) in [\d.]+(?:ms|s|m).{0,8}$/,
    /^ ?Tasks: +(?<tasks>[1-9]\d*) successful, \k<tasks> total/,
    /^ *NX +Successfully ran targets? .*/,
  ),
  empty: lines(
    /^g?make: (?:.\S+. is up to date|Nothing to be done for).*/,
    /^ ?Tasks: +0 successful, 0 total/,
    /^ *NX +No tasks were run/,
    /^(?:No projects matched the filters|None of the selected packages has).*/,
    /^lerna .*No packages found with the lifecycle script.*/,
    /^task: Task ".*" is up to date/,
  ),
  ends: lines(/^Done in [\d.]+s\.$/, /^error Command failed.*/),
};

const ANY_LANGUAGE: Toolchain = {
  tools: {
    'pre-commit run, prek run, prek': {
      kind: 'lint',
      runner: 'pre-commit',
      never: 'install uninstall list autoupdate auto-update cache clean self validate-config',
      valued: '--hook-stage',
      byDefault: { covers: 'the staged files', unless: '--all-files -a' },
      rewrites: true,
    },
    'bazel test, bazelisk test, bazel coverage': {
      kind: 'test',
      runner: 'bazel',
      dry: '--nobuild --check_tests_up_to_date',
      filters: '--test_filter --test_tag_filters --test_size_filters',
    },
    'bazel build, bazelisk build': { kind: 'build', runner: 'bazel', dry: '--nobuild' },
    bats: { kind: 'test' },
    'shellcheck, actionlint, yamllint, markdownlint, markdownlint-cli, hadolint': { kind: 'lint', silent: true },
    'markdownlint-cli2': { kind: 'lint' },
  },
  runners: () => [
    {
      name: 'pre-commit',
      kind: 'lint',
      failed: /^\S.*\.{3}Failed$/m,
      clue: lines(/^- hook id: .*/, /^- files were modified by this hook/),
      passed: /^\S.*\.{3}Passed$/m,
      empty: /^\S.*\.{3}(?:\(.*\))?Skipped$/m,
      alarms: ['a hook...Failed'],
      byPart: 'goesOn',
    },
    { name: 'shellcheck', kind: 'lint', failed: /^In \S+ line \d+:$/m },
    {
      name: 'markdownlint',
      kind: 'lint',
      failed: /^\S+:\d+(?::\d+)? (?:error )?MD\d+\/.*/m,
      inside: ['markdownlint-cli', 'markdownlint-cli2'],
    },
    {
      name: 'bazel',
      failed: lines(
        /^Executed \d+ out of \d+ tests?: .*\d+ (?:fails?|(?:was|were) skipped).*/,
        /^(?:FAILED|ERROR): Build did NOT complete successfully/,
        /^INFO: Build completed, \d+ tests? FAILED.*/,
      ),
      clue: /^\/\/\S+ +(?:FAILED|TIMEOUT)/m,
      passed: lines(
        /^Executed \d+ out of \d+ tests?: \d+ tests? pass(?:es)?\.$/,
        /^INFO: Build completed successfully.*/,
      ),
      empty: /^ERROR: No test targets were found.*/m,
      tested: /^Executed \d+ out of [1-9]/m,
      tally: /(?<=^Executed \d+ out of \d+ tests?: ).*/m,
      alarms: [],
    },
  ],
};

/** Program text whose tools forgent does not know. Another language's tests do not cover it. */
const OTHER: Toolchain = {
  language: 'other',
  extensions: 'lua hs ml clj cljs erl pl pm r jl nim cr elm gleam sol gd f90',
  tools: {},
  runners: () => [],
};

export const TOOLCHAINS = [
  JAVASCRIPT,
  PYTHON,
  GO,
  RUST,
  RUBY,
  PHP,
  JVM,
  DOTNET,
  SWIFT,
  DART,
  ELIXIR,
  ZIG,
  C,
  OTHER,
  ANY_LANGUAGE,
];

/** Test runners and linters come before compilers, whose errors may be part of their failure. */
const ORDER = ['test', 'lint', undefined, 'types', 'build'];

export function allRunners(): Runner[] {
  return TOOLCHAINS.flatMap(({ language, runners }) => runners().map((runner): Runner => ({ ...runner, language })))
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
    .concat(TASK_RUNNER);
}

/** By program, or by program and subcommands. */
export const TOOLS = new Map<string, Tool>();
for (const [commands, tool] of TOOLCHAINS.flatMap(({ tools }) => Object.entries(tools))) {
  for (const command of commands.split(', ')) TOOLS.set(command, tool);
}
