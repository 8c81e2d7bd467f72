// Picks the SQLite driver. With positional parameters that are strings, numbers or null, the two behave alike.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { messageOf, SetupError } from '../errors.ts';
import { packageRoot } from '../install/package.ts';
import { shellWord } from '../text/display.ts';
import { isFile, isFolder } from '../text/files.ts';

export type SqlValue = string | number | null;

export interface Statement {
  run(...values: SqlValue[]): { changes: number | bigint; lastInsertRowid: number | bigint };
  all(...values: SqlValue[]): unknown[];
}

export interface Connection {
  prepare(sql: string): Statement;
  exec(sql: string): unknown;
  close(): unknown;
}

interface Driver {
  name: string;
  connect(file: string, readOnly: boolean): Connection;
}

export const BUSY_TIMEOUT_MS = 10_000;
const load = createRequire(import.meta.url);
let chosen: Driver | undefined;

export function driver(): Driver {
  chosen ??= betterSqlite() ?? portableSqlite();
  return chosen;
}

function betterSqlite(): Driver | undefined {
  // Below N-API 10, loading it is a segmentation fault that nothing can catch.
  if (Number(process.versions.napi) < 10) return undefined;
  try {
    const Database: typeof import('better-sqlite3') = load(folderOf('better-sqlite3'));
    // The addon loads with the first connection, and throws on a glibc before 2.34.
    new Database(':memory:').close();
    return {
      name: 'better-sqlite3',
      connect: (file, readonly) => new Database(file, { readonly, timeout: BUSY_TIMEOUT_MS }),
    };
  } catch {
    return undefined;
  }
}

/** Loaded by its name, a package's `exports` have Node load its resolver for ES modules: a tenth of a start. */
function folderOf(name: string): string {
  const folders = load.resolve.paths(name)?.map((modules) => join(modules, name));
  return folders?.find(isFolder) ?? name;
}

/** The package adds nothing that is used here, and takes a fifth of a status line's work to find this file. package.json pins its layout. */
function addonIn(folder: string): string {
  const libc = isFile('/etc/alpine-release') ? 'musl' : 'glibc';
  const addon = join(folder, `prebuilds/${process.platform}-${process.arch}/@photostructure+sqlite.${libc}.node`);
  return isFile(addon) ? addon : folder;
}

function portableSqlite(): Driver {
  try {
    const { DatabaseSync }: typeof import('@photostructure/sqlite') = load(addonIn(folderOf('@photostructure/sqlite')));
    return {
      name: '@photostructure/sqlite',
      connect: (file, readOnly) => new DatabaseSync(file, { readOnly, timeout: BUSY_TIMEOUT_MS }),
    };
  } catch (error) {
    // A tarball has no lockfile.
    const command = isFile(join(packageRoot, 'package-lock.json')) ? 'ci' : 'install';
    throw new SetupError(
      `forgent's SQLite packages do not load (${messageOf(error).split('\n')[0]}). ` +
        `Run: npm ${command} --ignore-scripts --prefix ${shellWord(packageRoot)}`,
    );
  }
}
