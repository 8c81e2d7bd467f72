// The one way forgent asks git. It only reads: it takes no lock, fetches nothing, and runs no program that the
// repository names or holds.
import type { ExecFileOptions } from 'node:child_process';
import { createRequire } from 'node:module';
import { onPath } from '../install/user-line.cjs';
import { isFile } from '../text/files.ts';

export interface GitOptions {
  input?: string;
  timeoutMs?: number;
  /**
   * For a command that looks into the worktree's files, such as `status` or `ls-files --modified`. Git would pass them
   * through the repository's filters; this turns those off, for one more short process.
   */
  readsFiles?: boolean;
}

type Setting = [key: string, value: string];
type ProcessOptions = ExecFileOptions & { encoding: 'utf8' };

const TIMEOUT_MS = 3000;
/** For work that no reply waits for. */
export const SLOW_GIT_MS = 120_000;
const MAX_OUTPUT_BYTES = 2 ** 28;
const READ_ONLY = ['--no-pager', '--no-optional-locks'];
const SETTINGS = ['core.fsmonitor=false', 'log.showSignature=false'];
/** A git hook that starts forgent sets these, and they would point git away from the folder. */
const LOCATION_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR'];

/** Standard output, or undefined when git is missing, fails or is too slow. */
export async function git(folder: string, args: string[], options: GitOptions = {}): Promise<string | undefined> {
  const program = gitProgram();
  const filtersOff = options.readsFiles ? await settingsAgainstFilters(folder) : [];
  if (!program || !filtersOff) return undefined;
  const { execFile } = await import('node:child_process');
  return new Promise((resolve) => {
    const conditions = processOptions(folder, options.timeoutMs ?? TIMEOUT_MS, filtersOff);
    const child = execFile(program, commandLine(args), conditions, (error, output) =>
      resolve(error ? undefined : output),
    );
    child.stdin?.on('error', () => {}).end(options.input);
  });
}

/** The paths printed by a command that was given `-z`. */
export async function gitPaths(folder: string, args: string[], options?: GitOptions): Promise<string[] | undefined> {
  return (await git(folder, args, options))?.split('\0').filter(Boolean);
}

/** As `git`, for the rare caller that cannot wait for a promise. */
export function gitSync(folder: string, args: string[]): string | undefined {
  const program = gitProgram();
  if (!program) return undefined;
  const { spawnSync }: typeof import('node:child_process') = createRequire(import.meta.url)('node:child_process');
  const { status, stdout } = spawnSync(program, commandLine(args), processOptions(folder, TIMEOUT_MS, []));
  return status === 0 ? stdout : undefined;
}

let found: { searched: string; program: string | undefined } | undefined;

/** By its full path, because Windows looks for a bare name in the working folder first. So does a relative PATH entry. */
function gitProgram(): string | undefined {
  const searched = process.env.PATH ?? '';
  if (found?.searched !== searched) {
    const name = process.platform === 'win32' ? 'git.exe' : 'git';
    found = { searched, program: onPath(name, searched).find(isFile) };
  }
  return found.program;
}

function commandLine(args: string[]): string[] {
  return [...READ_ONLY, ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args];
}

function processOptions(cwd: string, timeout: number, settings: Setting[]): ProcessOptions {
  // An older git knows no GIT_NO_LAZY_FETCH, but with no protocol allowed its fetch goes nowhere.
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  for (const name of LOCATION_VARIABLES) delete env[name];
  // Unlike `-c`, these variables can set a key with `=` in it. Those that the user has set stay.
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of settings) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count}`] = value;
    env.GIT_CONFIG_COUNT = String(++count);
  }
  return { cwd, env, timeout, encoding: 'utf8', maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
}

/** Git has no one switch for filters, so each that is defined is emptied. */
async function settingsAgainstFilters(folder: string): Promise<Setting[] | undefined> {
  const keys = await gitPaths(folder, ['config', '-z', '--list', '--name-only']);
  return keys
    ?.filter((key) => /^filter\..*\.(?:clean|smudge|process|required)$/s.test(key))
    .map((key) => [key, key.endsWith('.required') ? 'false' : '']);
}
