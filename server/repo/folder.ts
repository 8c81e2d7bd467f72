// One folder of a worktree, as the readers of manifests and CI files see it. What is worked out from a folder is kept
// until any file or listing that was looked at in that worktree changes.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, normalize, relative } from 'node:path/posix';
import { entriesOf } from '../text/files.ts';
import { stampOf } from '../text/stamp.ts';

const MAX_FILE_BYTES = 2 * 2 ** 20;
const MOST_FOLDERS = 500;

interface Worktree {
  root: string;
  folders: Map<string, Folder>;
  /** By absolute path, as each was when it was read. */
  stamps: Map<string, string>;
}

const worktrees = new Map<string, Worktree>();

export function topFolder(root: string): Folder {
  let worktree = worktrees.get(root);
  if (!worktree || worktree.folders.size > MOST_FOLDERS || hasChanged(worktree)) {
    worktree = { root, folders: new Map(), stamps: new Map() };
    worktrees.set(root, worktree);
  }
  return folderAt(worktree, '.');
}

function hasChanged({ stamps }: Worktree): boolean {
  return [...stamps].some(([path, stamp]) => stampOf(path) !== stamp);
}

function folderAt(worktree: Worktree, path: string): Folder {
  const folder = worktree.folders.get(path) ?? new Folder(worktree, path);
  worktree.folders.set(path, folder);
  return folder;
}

/** Wraps `read` so that it runs once for each folder. */
export function perFolder<Value>(read: (folder: Folder) => Value): (folder: Folder) => Value {
  const values = new WeakMap<Folder, Value>();
  return (folder) => {
    const value = values.get(folder) ?? read(folder);
    values.set(folder, value);
    return value;
  };
}

export class Folder {
  /** Empty for a folder that does not exist. */
  readonly names: string[];
  readonly #subfolders: string[];
  readonly #byLowerCase: Map<string, string>;
  readonly #worktree: Worktree;

  /** `path` is relative to the worktree's top; '.' for the top itself. */
  constructor(
    worktree: Worktree,
    readonly path: string,
  ) {
    this.#worktree = worktree;
    const entries = entriesOf(this.#watched('.'));
    this.names = entries.map(({ name }) => name);
    this.#subfolders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    this.#byLowerCase = new Map(this.names.map((name) => [name.toLowerCase(), name]));
  }

  get top(): Folder {
    return folderAt(this.#worktree, '.');
  }

  /** Whether it has any of these entries, whatever their letter case. */
  has(...names: string[]): boolean {
    return names.some((name) => this.#byLowerCase.has(name.toLowerCase()));
  }

  /** The first of these files that is there. A name may be a relative path. */
  read(...names: string[]): string | undefined {
    for (const name of names) {
      const folder = this.at(dirname(name));
      if (!folder) continue;
      const actual = folder.#byLowerCase.get(basename(name).toLowerCase());
      const text = actual && readLeniently(folder.#watched(actual));
      if (text !== undefined) return text;
    }
    return undefined;
  }

  /** Undefined for a path that is absolute or leads out of the worktree. */
  at(way: string): Folder | undefined {
    const path = normalize(join(this.path, way)).replace(/\/$/, '');
    const isOutside = /^(?:[/~]|[a-z]:)/i.test(way) || path === '..' || path.startsWith('../');
    return isOutside ? undefined : folderAt(this.#worktree, path);
  }

  /** How this folder would name a path that is given from the top. */
  pathTo(path: string): string {
    return relative(`/${this.path}`, `/${path}`);
  }

  /** The subfolders that are not hidden and whose names are wanted. */
  children(isWanted: (name: string) => boolean = () => true): Folder[] {
    const names = this.#subfolders.filter((name) => !name.startsWith('.') && isWanted(name));
    return names.map((name) => folderAt(this.#worktree, join(this.path, name)));
  }

  /** This folder and those above it, up to the worktree's top. */
  upwards(): Folder[] {
    return this.path === '.' ? [this] : [this, ...folderAt(this.#worktree, dirname(this.path)).upwards()];
  }

  #watched(name: string): string {
    const path = join(this.#worktree.root, this.path, name);
    if (!this.#worktree.stamps.has(path)) this.#worktree.stamps.set(path, stampOf(path));
    return path;
  }
}

/** Windows PowerShell saves UTF-16, and an old comment may be Latin-1. Neither should cost a project its checks. */
function readLeniently(file: string): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const bytes = readFileSync(file);
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    return undefined;
  }
}
