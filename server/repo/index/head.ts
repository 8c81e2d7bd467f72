// Where a worktree's history starts and ends. Every prompt asks, so git is started only when its files have changed.
import { join, resolve } from 'node:path';
import { peekText } from '../../text/files.ts';
import { stampOf } from '../../text/stamp.ts';
import { git } from '../git.ts';
import type { Project } from '../project.ts';

export interface Head {
  hash: string;
  /** The commits at which a shallow clone is cut off. Each looks as if it had added every file. */
  boundary: string;
}

let last: { refs: string; hash: string } | undefined;

/** Undefined outside git, and before the first commit. */
export async function headOf({ root, gitFolder }: Project): Promise<Head | undefined> {
  if (!gitFolder) return undefined;
  const common = resolve(gitFolder, peekText(join(gitFolder, 'commondir'))?.trim() ?? '.');
  const boundary = peekText(join(common, 'shallow')) ?? '';

  const pointer = peekText(join(gitFolder, 'HEAD'))?.trim() ?? '';
  const target = pointer.startsWith('ref: ') ? peekText(join(common, pointer.slice(5)))?.trim() : pointer;
  if (target && /^[0-9a-f]{40,64}$/.test(target)) return { hash: target, boundary };

  const tables = [gitFolder, common].map((folder) => peekText(join(folder, 'reftable/tables.list')));
  const refs = [root, pointer, stampOf(join(common, 'packed-refs')), ...tables].join('\n');
  // A branch that points to another branch can move with none of these files changing.
  if (target || last?.refs !== refs) {
    const hash = (await git(root, ['rev-parse', '--verify', '--quiet', 'HEAD']))?.trim();
    if (!hash) return undefined;
    last = { refs, hash };
  }
  return { hash: last.hash, boundary };
}
