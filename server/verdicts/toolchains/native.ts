// Go, Rust, Zig, Swift and C.

import { lines, type Toolchain } from './toolchain.ts';

const GO_OPTIONS = {
  valued: '-o -p -tags --tags -timeout -count -parallel -cpu -coverprofile -covermode -coverpkg -ldflags -mod -shuffle',
  filters: '-run --run -test.run -bench',
  narrows: '-short',
  excludes: '-skip',
  dry: '-list -n',
  byDefault: { covers: 'the package in its folder', unless: './... ...' },
};
const GO_ERROR = /\S+\.go:\d+:\d+: (?!.* \([a-z\d_]+\)$).*/.source;

export const GO: Toolchain = {
  language: 'go',
  extensions: 'go',
  tools: {
    'go test': { kind: 'test', runner: 'go test', compiles: '-c', rewrites: '-update', ...GO_OPTIONS },
    gotestsum: { kind: 'test', runner: 'go test', ...GO_OPTIONS, byDefault: undefined },
    'go build': { kind: 'build', runner: 'go build', silent: true, ...GO_OPTIONS },
    'go vet': { kind: 'lint', runner: 'go vet', silent: true, ...GO_OPTIONS },
    'golangci-lint run': {
      kind: 'lint',
      valued: '-E -D --enable --build-tags',
      filters: '--enable-only',
      silent: true,
    },
    staticcheck: { kind: 'lint', silent: true },
  },
  runners: () => [
    {
      name: 'go test',
      kind: 'test',
      failed: lines(
        /^FAIL(?:\t.*| {2,}\S+ +(?:[\d.]+s|\[\w+ failed\]))?$/,
        /^\{"Time".*"Action":"fail".*/,
        /^DONE \d+ tests.*(?:failure|error).*/,
      ),
      clue: lines(/^ *--- FAIL: .*/, /^panic: .*/, /^FAIL\t.*/),
      passed: lines(
        /^ok\s+\S+\s+(?:\(cached\)|[\d.]+s)(?!.*no tests to run).*/,
        /^--- PASS: .*/,
        /^DONE [1-9]\d* tests(?:, \d+ skipped)? in .*/,
      ),
      empty: lines(
        /^(?:ok|\?)\s.*\[no test(?:s to run| files)\]/,
        /^testing: warning: no tests to run/,
        /^\t?\S+\t\tcoverage: 0\.0%.*/,
      ),
      tally: /^--- (?:PASS|FAIL|SKIP)(?=:)/m,
      alarms: ['FAIL'],
      byPart: 'stops',
    },
    {
      name: 'golangci-lint',
      kind: 'lint',
      failed: lines(/^[1-9]\d* issues:$/, /^level=error msg=.*/),
      clue: lines(/^\S+\.go:\d+(?::\d+)?: .* \([a-z\d_]+\)$/, /^\* [a-z\d_]+: \d+$/),
      passed: /^0 issues\.$/m,
      alarms: [],
      rule: lines(/^\S+\.go:\d+(?::\d+)?: .* \((?!typecheck)([a-z\d_]+)\)$/, /^\* (?!typecheck)([a-z\d_]+): \d+$/),
    },
    {
      name: 'go build',
      kind: 'build',
      failed: new RegExp(`^(?<=^# [^[\\n].*\\n)${GO_ERROR}`, 'm'),
      clue: lines(
        /^go: (?:cannot|go\.mod|updates|errors).*/,
        /^(?:no Go files in|pattern \S+: |stat \S+: directory not found|package \S+ is not in ).*/,
      ),
      inside: ['go vet', 'go test', 'golangci-lint'],
    },
    {
      name: 'go vet',
      kind: 'lint',
      failed: new RegExp(`^(?:vet: )?${GO_ERROR}`, 'm'),
      inside: ['go build', 'go test', 'golangci-lint', 'staticcheck'],
    },
  ],
};

const CARGO_OPTIONS = {
  valued: '--features -F --target --profile -j --jobs --target-dir --test-threads -D -W -A',
  filters: '--test --bin --example -E',
  narrows: '--lib --doc --bins --examples --benches --ignored',
  packages: '-p --package',
  compiles: '--no-run',
};

export const RUST: Toolchain = {
  language: 'rust',
  extensions: 'rs',
  tools: {
    'cargo test, cargo t, cargo llvm-cov': { kind: 'test', runner: 'cargo test', never: 'report', ...CARGO_OPTIONS },
    'cargo nextest': { kind: 'test', runner: 'nextest', only: 'run', ...CARGO_OPTIONS },
    'cargo build': { kind: 'build', runner: 'cargo', silent: true, ...CARGO_OPTIONS },
    'cargo check': { kind: 'types', runner: 'cargo', silent: true, ...CARGO_OPTIONS },
    'cargo clippy': { kind: 'lint', runner: 'clippy', silent: true, ...CARGO_OPTIONS },
    'cargo fmt, rustfmt': { kind: 'lint', runner: 'rustfmt', only: '--check', silent: true, ...CARGO_OPTIONS },
  },
  runners: () => [
    {
      name: 'cargo test',
      kind: 'test',
      failed: lines(/^test result: FAILED.*/, /^error: (?:test failed|doctest failed|\d+ targets? failed).*/),
      clue: lines(/^test \S+ \.\.\. FAILED$/, /^---- \S+ stdout ----$/),
      passed: /^test result: ok\. [1-9]\d* passed.*/m,
      empty: /^test result: ok\. 0 passed.*/m,
      tally: /(?<=^test result: \w+\. )\d.* ignored/m,
      alarms: ['test result: FAILED. 1 passed; 1 failed; 0 ignored'],
      byPart: 'stops',
    },
    {
      name: 'nextest',
      kind: 'test',
      failed: lines(/^ *Summary \[.*\] .* [1-9]\d* (?:failed|timed out).*/, /^error: test run failed/),
      clue: /^ +FAIL \[ *[\d.]+s\] .*/m,
      passed: /^ *Summary \[.*\] \d+ tests? run: [1-9]\d* passed(?!.*(?:failed|timed out)).*/m,
      empty: /^error: no tests to run.*/m,
      tally: /(?<= tests? run: )\d+ passed.*/m,
      alarms: [],
    },
    { name: 'rustfmt', kind: 'lint', failed: /^Diff in \S+(?::\d+| at line \d+):$/m },
    {
      name: 'cargo',
      kind: 'build',
      failed: lines(
        /^error: (?:could not compile|could not find `Cargo|failed to (?:parse|run|select|get|load|open|download)).*/,
        /^warning: build failed.*/,
      ),
      clue: lines(
        /^error(?:\[E\d+\])?: .*\n +--> .*/,
        /^error\[E\d+\].*/,
        /^ *(?:= )?help: consider importing .*/,
        /^ +thread .* panicked at build\.rs.*/,
      ),
      passed: /^ *Finished .*target\(s\) in .*/m,
      alarms: [],
      inside: ['cargo test', 'nextest', 'clippy'],
      rule: lines(/index\.html#(\w+)$/, /`(?:#\[deny\(|-D )(?!clippy|warnings)([\w-]+)/),
    },
  ],
};

export const ZIG: Toolchain = {
  language: 'zig',
  extensions: 'zig',
  tools: {
    'zig test, zig build test': { kind: 'test', valued: '--summary -O', filters: '--test-filter', silent: true },
    'zig build': { kind: 'build', never: 'run', valued: '--summary', anyOperands: true, silent: true },
    'zig fmt': { kind: 'lint', only: '--check', silent: true },
  },
  runners: () => [
    {
      name: 'zig',
      failed: lines(/^\d+ passed; \d+ skipped; [1-9]\d* failed\./, /^error: the following (?:\w+ )?command failed.*/),
      clue: lines(/^\S+\.zig:\d+:\d+: error: .*/, /^\d+\/\d+ .*\.\.\.FAIL .*/, /^error: '.*' failed/),
      passed: lines(
        /^All \d+ tests passed\./,
        /^\d+ passed; \d+ skipped; 0 failed\./,
        /^Build Summary: (?<steps>\d+)\/\k<steps> steps succeeded.*/,
      ),
      empty: /^Build Summary: \S+ steps succeeded(?=\ntest success)/m,
      tested: /tests passed/m,
      tally: lines(
        /^All \d+ tests passed/,
        /^\d+ passed; \d+ skipped; \d+ failed/,
        /(?<=^Build Summary: .*; )\d+\/\d+ tests passed.*/,
      ),
      alarms: ['error: the following test command failed with exit code 1:'],
    },
  ],
};

const XCODE_OPTIONS = {
  runner: 'xcodebuild',
  dry: '-list -showBuildSettings -showdestinations -dry-run -enumerate-tests',
  filters: '-only-testing',
  excludes: '-skip-testing',
  anyOperands: true,
};

export const SWIFT: Toolchain = {
  language: 'swift',
  extensions: 'swift m mm',
  tools: {
    'swift test': { kind: 'test', dry: 'list -l', valued: '-Xswiftc' },
    'swift build': { kind: 'build', never: '--show-bin-path', valued: '-Xswiftc', filters: '--target --product' },
    'xcodebuild test, xcodebuild test-without-building': { kind: 'test', ...XCODE_OPTIONS },
    'xcodebuild, xcodebuild build': { kind: 'build', never: '-version -showsdks -exportArchive', ...XCODE_OPTIONS },
    'swiftlint, swiftlint lint': { kind: 'lint', never: 'version rules' },
    swiftformat: { kind: 'lint', only: '--lint' },
  },
  runners: () => [
    {
      name: 'xctest',
      kind: 'test',
      failed: lines(
        /^\s?\s?Executed \d+ tests?, with (?:\d+ tests? skipped and )?[1-9]\d* failures?.*/,
        /^.{0,4}Test run with \d+ tests? .*failed after.*/,
        /^\*\* TEST (?:EXECUTE )?FAILED \*\*/,
      ),
      clue: lines(/^Test [Cc]ase '.*' failed/, /^✘ Test .* failed after/),
      passed: lines(
        /^Test Suite '(?:All|Selected) tests' passed.*\n\s+Executed [1-9].*/,
        /^.{0,4}Test run with [1-9]\d* tests? .*passed after.*/,
        /^\*\* TEST (?:EXECUTE )?SUCCEEDED \*\*/,
      ),
      empty: lines(/^\s?\s?Executed 0 tests.*/, /^warning: No matching test cases were run/),
      tested: lines(/Executed [1-9]/, /Test run with [1-9]/, /^Test [Cc]ase '.*' passed/),
      tally: lines(
        /(?<=^Test Suite '(?:All|Selected) tests' .*\n)\s+Executed \d+ tests?, with .* failures?/,
        /Test run with \d+ tests?(?= .*passed after)/,
      ),
      alarms: ['Executed 2 tests, with 1 failure', '✘ Test run with 2 tests failed after', '** TEST FAILED **'],
      inside: ['swift', 'xcodebuild'],
    },
    {
      name: 'swiftlint',
      kind: 'lint',
      failed: /^Done linting! Found \d+ violations?, [1-9]\d* serious.*/m,
      passed: /^Done linting! Found \d+ violations?, 0 serious.*/m,
      alarms: [],
    },
    {
      name: 'swift build',
      kind: 'build',
      failed: /^\*\* BUILD FAILED \*\*/m,
      clue: /^\S+\.swift:\d+:\d+: error: .*/m,
      passed: lines(/^\*\* BUILD SUCCEEDED \*\*/, /^Build complete!.*/),
      alarms: [],
      inside: ['swift', 'xcodebuild'],
    },
  ],
};

export const C: Toolchain = {
  language: 'c',
  extensions: 'c h cc cpp cxx hpp',
  tools: {
    ctest: {
      kind: 'test',
      dry: '-N --show-only',
      valued: '-C --preset --test-dir',
      filters: '-R -L',
      excludes: '-E -LE',
    },
    'meson test': { kind: 'test', valued: '-C', filters: '--suite' },
    'ninja, meson compile': { kind: 'build', never: '-t clean test install', anyOperands: true },
    cmake: { kind: 'build', only: '--build', anyOperands: true },
  },
  runners: () => [
    {
      name: 'ctest',
      kind: 'test',
      failed: /^\d+% tests passed, [1-9]\d* tests failed out of \d+/m,
      passed: /^100% tests passed.*/m,
      empty: /^No tests were found!!!/m,
      tally: /\d+ tests failed(?= out of)|out of \d+$|(?<=\()Skipped(?=\)$)/m,
      alarms: [],
    },
  ],
};
