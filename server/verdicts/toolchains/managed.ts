// The JVM's languages, .NET and Dart. The tasks of Maven, Gradle and sbt are read in scripts.ts.

import { lines, type Toolchain } from './toolchain.ts';

export const JVM: Toolchain = {
  language: 'jvm',
  taskRunners: 'maven gradle sbt',
  extensions: 'java kt scala groovy',
  tools: {
    'scala-cli test, scala test': { kind: 'test', filters: '--test-only' },
    'scala-cli compile, scala compile': { kind: 'build' },
    scalafmt: { kind: 'lint', only: '--check --test' },
    ktlint: { kind: 'lint', rewrites: '-F --format' },
  },
  runners: () => [
    {
      name: 'maven',
      failed: lines(
        /^\[ERROR\] Tests run: \d+, Failures: .*/,
        /^\[INFO\] BUILD FAILURE/,
        /^\[ERROR\] (?:Failed to execute goal|COMPILATION ERROR).*/,
      ),
      clue: lines(/^\[ERROR\] (?:-> )?\[Help 1\].*/, /^\[ERROR\] {3}\w+[.>]\S+/, /^\[ERROR\] \S+\.(?:java|kt):.*/),
      passed: /^\[INFO\] BUILD SUCCESS/m,
      empty: /^\[INFO\] (?:No tests to run|Tests are skipped|Tests run: 0,).*/m,
      tested: /Tests run: [1-9]/m,
      tally: /(?<=^\[\w+\] )Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$/m,
      ends: /^\[INFO\] BUILD \w+$/m,
      alarms: [],
      byPart: 'stops',
    },
    {
      name: 'gradle',
      failed: lines(/^\d+ tests? completed, [1-9]\d* failed.*/, /^BUILD FAILED.*/, /^FAILURE: Build .*/),
      clue: lines(/^> Task \S+ FAILED$/, /^\S+ > .* FAILED$/),
      passed: /^BUILD SUCCESSFUL.*/m,
      empty: /^> Task \S*:test (?:NO-SOURCE|SKIPPED)$/m,
      tested: /^> Task \S*:\w*[tT]est(?: UP-TO-DATE| FROM-CACHE)?$/m,
      tally: /^\d+ tests? completed, .*/m,
      ends: /^BUILD (?:SUCCESSFUL|FAILED).*/m,
      alarms: [],
    },
    {
      name: 'sbt',
      failed: lines(
        /^\[error\] (?:Failed|Error): Total \d.*/,
        /^\[error\] .*(?:TestsFailedException|Compilation failed).*/,
        /^\[error\] (?:Total|elapsed) time: .*/,
      ),
      clue: lines(/^\[info\] .* \*\*\* FAILED \*\*\*/, /^\[error\] \S+\.scala:\d+.*/),
      passed: /^\[success\] (?:Total|elapsed) time: .*/m,
      empty: /^\[info\] (?:No tests to run for|No tests were executed).*/m,
      tested: lines(/^\[info\] Passed: Total [1-9]/, /^\[info\] Tests: succeeded [1-9]/),
      // sbt's own total repeats ScalaTest's when it follows it.
      tally: lines(
        /(?<=^\[info\] Tests: )succeeded .*/,
        /(?<=^(?<!Tests: succeeded .*\n.*\n)\[\w+\] (?:Passed|Failed): )Total \d.*/,
      ),
      alarms: ['[error] Total time: 1 s'],
      byPart: 'stops',
    },
  ],
};

const DOTNET_OPTIONS = { valued: '-c -v --verbosity -l --logger -f --framework -o -r --collect' };

export const DOTNET: Toolchain = {
  language: 'dotnet',
  extensions: 'cs fs vb razor',
  tools: {
    'dotnet test': { kind: 'test', runner: 'dotnet test', ...DOTNET_OPTIONS },
    'dotnet build': { kind: 'build', runner: 'dotnet build', ...DOTNET_OPTIONS },
    'dotnet format': { kind: 'lint', only: '--verify-no-changes', ...DOTNET_OPTIONS },
  },
  runners: () => [
    {
      name: 'dotnet test',
      kind: 'test',
      failed: lines(
        /^Failed! +- Failed: .*/,
        /^Test Run (?:Failed|Aborted)\./,
        /^Test summary: total: \d+, failed: [1-9].*/,
        /^Test run summary: Failed!.*/,
      ),
      clue: /^ {2}Failed \S+(?= \[.*\]$)/m,
      passed: lines(
        /^Passed! +- Failed: +0, Passed: +[1-9].*/,
        /^Test Run Successful\./,
        /^Test summary: total: \d+, failed: 0, succeeded: [1-9].*/,
        /^Test run summary: Passed!.*/,
      ),
      // With no test project, it only restores.
      empty: lines(
        /^No test (?:is available|matches the given).*/,
        /^Test run summary: Zero tests ran.*/,
        /up-to-date for restore\.$(?![\s\S])/,
      ),
      tally: lines(/Failed: +\d+, Passed: +\d+, Skipped: +\d+/, /failed: \d+, succeeded: \d+, skipped: \d+/),
      alarms: ['Failed!  - Failed:     1, Passed:     1', 'A.cs(1,1): error CS1002'],
      byPart: 'goesOn',
    },
    {
      name: 'dotnet build',
      kind: 'build',
      failed: lines(/^Build (?:FAILED\.|failed with .*)/, /^ *[1-9]\d* Error\(s\)/),
      clue: /^.*: error (?:CS|MSB|NU|NETSDK|FS|BC)\d+: .*/m,
      passed: lines(/^Build succeeded.*/, /^ *0 Error\(s\)/),
      alarms: [],
      inside: ['dotnet test'],
    },
  ],
};

export const DART: Toolchain = {
  language: 'dart',
  extensions: 'dart',
  taskRunners: 'melos',
  tools: {
    'dart test, flutter test': {
      kind: 'test',
      runner: 'dart test',
      valued: '-r -p -d',
      filters: '-n -N --name --plain-name --tags',
      excludes: '-x',
      rewrites: '--update-goldens',
    },
    'dart analyze, flutter analyze': { kind: 'types', runner: 'dart analyze' },
    'dart format': { kind: 'lint', runner: 'dart format', only: '--set-exit-if-changed', valued: '-o --output' },
    'flutter build, dart compile': { kind: 'build', anyOperands: true },
  },
  runners: () => [
    {
      name: 'dart test',
      kind: 'test',
      failed: /^\d+:\d\d \+\d+.*: Some tests failed\./m,
      clue: /(?<=^\d+:\d\d \+\d+[ ~\d]* -\d+: ).* \[E\]$/m,
      passed: /^\d+:\d\d \+\d+.*: All (?:other )?tests passed!/m,
      empty: lines(/^\d+:\d\d \+0.*: All tests skipped\./, /^No tests (?:ran|were found|match).*/),
      tally: /\+\d+(?: ~\d+)?(?: -\d+)?(?=: (?:All (?:other )?tests|Some tests))/m,
      alarms: [],
    },
    {
      name: 'dart format',
      kind: 'lint',
      failed: /^Formatted \d+ files? \([1-9]\d* changed\).*/m,
      passed: /^Formatted \d+ files? \(0 changed\).*/m,
      alarms: [],
    },
    {
      name: 'dart analyze',
      kind: 'types',
      // Whether a mere hint fails the run depends on the program and its options, so only errors count here.
      failed: /^ *error [-•] .* [-•] \w+$/m,
      clue: /^ *(?:error|warning) [-•] .* [-•] \w+$/m,
      passed: /^No issues found!.*/m,
      alarms: [],
    },
  ],
};
