// The repository's files as a text speaks of them. Paths are relative to the worktree's top, with forward slashes.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { entriesOf } from '../text/files.ts';
import { gitPaths } from './git.ts';
import { type Project, realPath } from './project.ts';

const MOST_MENTIONS = 20;
const MOST_LOOSE_FILES = 1500;

/** Undefined for a path outside `root`; '.' for `root` itself. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, path);
  const isOutside = inside === '..' || inside.startsWith(`..${sep}`) || isAbsolute(inside);
  return isOutside ? undefined : inside.replaceAll(sep, '/') || '.';
}

/** Words that look like a path or a file's name. A call such as `express.json()` does not. */
export function pathMentions(text: string): string[] {
  const words = Array.from(
    text.replaceAll('\\', '/').matchAll(/([\w@.~/[\]\u00c0-\u024f-]+)(\(?)/g),
    ([, word = '', call]) => (call || word.length > 300 ? '' : word.replace(/^[@[]|^\.\/|[.\]]{1,3}$/g, '')),
  );
  const looksLikePath = (word: string): boolean => /\w\/\w|[\w\]]\.[a-z]\w{0,9}$|^\.env|^(Docker|Make)file$/.test(word);
  return [...new Set(words.filter(looksLikePath))].slice(0, MOST_MENTIONS);
}

/** The files and folders that `text` names and that exist. A bare name counts when few files have it. */
export async function namedPaths({ project, cwd }: { project: Project; cwd: string }, text: string): Promise<string[]> {
  const mentions = pathMentions(text);
  const directOf = (mention: string): string | undefined =>
    [cwd, project.root].map((folder) => resolve(folder, mention)).find((path) => existsSync(path));
  const bare = mentions.filter((mention) => SOURCE_FILE.test(mention) && !directOf(mention));
  const patterns = bare.map((name) => `*/${name.replaceAll('[', '?')}`);
  const files = bare.length > 0 ? await listFiles(project, { patterns }) : [];

  const found = mentions.flatMap((mention) => {
    const direct = directOf(mention);
    if (direct) return pathWithin(project.root, direct) ?? '.';
    const matches = files?.filter((file) => file.endsWith(`/${mention}`)) ?? [];
    return matches.length <= 2 ? matches : [];
  });
  return [...new Set(found)].filter((path) => path !== '.');
}

/** Worth asking git about, unlike `user.name` or `Node.js`. */
const SOURCE_FILE =
  /(?<!^(?:node|next|vue|nuxt|react|three|nest))\.([cm]?[jt]sx?|py|go|rs|java|kts?|rb|php|cs|cpp|cc|[ch]|swift|sql|sh|vue|svelte|s?css|html|json|ya?ml|toml|xml|tf|proto|prisma|md|sol|dart|exs?)$/i;

/**
 * The files that git tracks or would; undefined when git fails. `patterns` keep its answer short. Outside git, those of a folder that is small enough to be
 * one project. A home folder is none, even when a repository of settings lies there.
 */
export async function listFiles(
  { root, gitFolder }: Project,
  { patterns = [], timeoutMs }: { patterns?: string[]; timeoutMs?: number },
): Promise<string[] | undefined> {
  if (root === realPath(homedir())) return [];
  if (!gitFolder) return looseFiles(root);
  return gitPaths(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...patterns], {
    timeoutMs,
  });
}

function looseFiles(root: string): string[] {
  const folders = [''];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of entriesOf(join(root, folder))) {
      const path = `${folder}${entry.name}${entry.isDirectory() ? '/' : ''}`;
      if (entry.name.startsWith('.') || isDerived(path)) continue;
      (entry.isDirectory() ? folders : files).push(path);
    }
    if (folders.length + files.length > MOST_LOOSE_FILES) return [];
  }
  return files;
}

const DERIVED_FOLDER = /(?:^|\/)(?:node_modules|vendor|third_party|dist|__pycache__|\.?venv|\.yarn)\//;
const DERIVED_FILE =
  /(?:\.(?:lockb?|(?:git)?keep|min\.js|min\.css|map|pb\.go)|-lock\.(?:json|yaml)|\bgo\.sum|_pb2\.py)$/;

/** Made by a tool or copied from another project, so that nobody would be sent to edit it. */
export function isDerived(path: string): boolean {
  return DERIVED_FOLDER.test(path) || DERIVED_FILE.test(path);
}
