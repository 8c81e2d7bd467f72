import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { InputError, messageOf } from '../errors.ts';

const UTF_8 = new TextDecoder('utf-8', { fatal: true });
const MAX_PEEKED_BYTES = 2 * 2 ** 20;

/** A UTF-8 file that the user named, without its byte-order mark. */
export function readText(file: string, maxBytes = Number.POSITIVE_INFINITY): string {
  try {
    if (statSync(file).size > maxBytes) throw new Error(`it is larger than the limit of ${sizeText(maxBytes)}`);
    return textIn(readFileSync(file), file);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

/** `source` names the bytes in the error. */
export function textIn(bytes: Uint8Array, source: string): string {
  try {
    return UTF_8.decode(bytes);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new InputError(
      `Cannot read ${source}: it is not UTF-8 text. If it was saved as UTF-16 or Latin-1, save it again as UTF-8.`,
    );
  }
}

/** For files that are only looked at in passing, such as manifests: one that cannot be read tells nothing. */
export function peekText(file: string): string | undefined {
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > MAX_PEEKED_BYTES) return undefined;
  try {
    return UTF_8.decode(readFileSync(file));
  } catch {
    return undefined;
  }
}

/**
 * The regular files at any depth of `folder` whose names match, in a fixed order and without hidden ones. A repository
 * can hold a link to a private file or to a pipe, so links in the folder are passed over, and the folder itself must
 * really lie in `root`.
 */
export function filesUnder(root: string, folder: string, name: RegExp): string[] {
  const top = resolve(root, folder);
  return isFolder(top) && liesWithin(root, top) ? walk(top, name).sort() : [];
}

/** Whether `path` exists and, with its links followed, is `root` or lies under it. */
export function liesWithin(root: string, path: string): boolean {
  try {
    return join(realpathSync.native(path), sep).startsWith(join(realpathSync.native(root), sep));
  } catch {
    return false;
  }
}

function walk(folder: string, name: RegExp): string[] {
  return entriesOf(folder).flatMap((entry) => {
    if (entry.name.startsWith('.')) return [];
    const path = `${folder}${sep}${entry.name}`;
    if (entry.isDirectory()) return walk(path, name);
    return entry.isFile() && name.test(entry.name) ? [path] : [];
  });
}

/** Empty for a folder that cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function sizeText(bytes: number): string {
  return bytes >= 2 ** 20 ? `${Math.round(bytes / 2 ** 20)} MB` : `${Math.round(bytes / 1024)} KB`;
}
