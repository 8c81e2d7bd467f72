// All the packs in force. The user's and the project's folders are looked at on every call, so a new pack counts at
// once. Parsing is slow: the build does it for the built-in packs, and a cache on disk keeps it for the others.
import { readFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import type { Context } from '../context.ts';
import { InputError, messageOf } from '../errors.ts';
import { buildFolder, buildId, packageRoot } from '../install/package.ts';
import { MAX_PACK_BYTES } from '../limits.ts';
import { oneLine } from '../text/display.ts';
import { filesUnder, readText } from '../text/files.ts';
import { shortHash } from '../text/hash.ts';
import { asciiJson } from '../text/json.ts';
import { redact } from '../text/redact.ts';
import { stampOf } from '../text/stamp.ts';
import { writeWhole } from '../text/write.ts';
import type { Pack, Sections } from './pack.ts';

export interface Library {
  packs: Pack[];
  /** One line for each file that was skipped. */
  warnings: string[];
}

/** A file's pack, or the warning that says why it has none. */
interface ParsedFile {
  file: string;
  stamp: string;
  pack?: Pack;
  warning?: string;
}

export const BUILT_IN_FOLDER = join(packageRoot, 'registry');
export const COMPILED_PACKS = 'packs.jsonl';

let builtIn: Pack[] | undefined;
const parsedByFolder = new Map<string, ParsedFile[]>();

/** On a shared name, the project's pack replaces the user's, and the user's a built-in one. An import replaces none. */
export async function loadLibrary(context: Context): Promise<Library> {
  const parsed = [...(await readFolder(context, 'user')), ...(await readFolder(context, 'project'))];
  const own = parsed.flatMap(({ pack }) => pack ?? []);
  const imports = importFolder(context) + sep;
  const byName = new Map(builtInPacks().map((pack) => [pack.name, pack]));
  for (const pack of own) if (!pack.file.startsWith(imports)) byName.set(pack.name, pack);
  for (const pack of own) if (!byName.has(pack.name)) byName.set(pack.name, pack);
  return { packs: [...byName.values()], warnings: parsed.flatMap(({ warning }) => warning ?? []) };
}

export function packFolder({ settings, project }: Context, origin: 'user' | 'project'): string {
  return origin === 'user' ? join(settings.home, 'packs') : join(project.root, '.forgent', 'packs');
}

export function importFolder(context: Context): string {
  return join(packFolder(context, 'user'), 'imported');
}

/** The regular markdown files at any depth of a folder that really lies in `root`. */
export function packFiles(folder: string, root = folder): string[] {
  return filesUnder(root, folder, /\.md$/i).filter((file) => !/^readme\./i.test(basename(file)));
}

export async function packNamed(context: Context, name: string): Promise<Pack> {
  const { packs } = await loadLibrary(context);
  const pack = packs.find((candidate) => candidate.name === name.trim().toLowerCase());
  if (pack) return pack;
  throw new InputError(`There is no pack named "${oneLine(name, 80)}". Search or list the packs for its name.`);
}

/** The first line holds what routing needs. A task opens few packs, so each one's sections have a line of their own. */
export function compilePacks(packs: Pack[]): string {
  const heads = packs.map(({ recipes, gotchas, file, ...head }) => ({
    ...head,
    file: relative(BUILT_IN_FOLDER, file),
  }));
  const lines = [heads, ...packs.map(({ recipes, gotchas }) => ({ recipes, gotchas }))];
  return lines.map((line) => asciiJson(JSON.stringify(line))).join('\n');
}

export function builtInPacks(): Pack[] {
  if (builtIn) return builtIn;
  const [first = '', ...lines] = readFileSync(join(buildFolder, COMPILED_PACKS), 'latin1').split('\n');
  const heads: Omit<Pack, keyof Sections>[] = JSON.parse(first);
  builtIn = heads.map((head, place) => {
    let parsed: Sections | undefined;
    const sections = (): Sections => {
      const read: Sections = parsed ?? JSON.parse(lines[place] ?? '');
      parsed = read;
      return read;
    };
    return {
      ...head,
      file: BUILT_IN_FOLDER + sep + head.file,
      get recipes() {
        return sections().recipes;
      },
      get gotchas() {
        return sections().gotchas;
      },
    };
  });
  return builtIn;
}

async function readFolder(context: Context, origin: 'user' | 'project'): Promise<ParsedFile[]> {
  const folder = packFolder(context, origin);
  // The user may keep their own folder elsewhere, behind a link. A repository may not.
  const files = packFiles(folder, origin === 'user' ? folder : context.project.root);
  if (files.length === 0) return [];
  const cacheFile = join(context.settings.home, 'cache', `packs-${shortHash(folder)}.json`);
  const before = parsedByFolder.get(folder) ?? readCache(cacheFile);
  const known = new Map(before.map((each) => [each.file, each]));
  const parsed: ParsedFile[] = [];
  for (const file of files) {
    const [stamp, earlier] = [stampOf(file), known.get(file)];
    parsed.push(earlier?.stamp === stamp ? earlier : { file, stamp, ...(await parseFile(file, origin)) });
  }
  const hasChanged = parsed.length !== before.length || parsed.some((each, place) => each !== before[place]);
  if (hasChanged) writeCache(cacheFile, parsed);
  parsedByFolder.set(folder, parsed);
  return parsed;
}

async function parseFile(file: string, origin: Pack['origin']): Promise<{ pack: Pack } | { warning: string }> {
  const { parsePack } = await import('./parse.ts');
  try {
    return { pack: parsePack(readText(file, MAX_PACK_BYTES), file, origin) };
  } catch (error) {
    const reason = redact(messageOf(error).replace(`Cannot read ${file}: `, ''));
    return { warning: `Skipped the pack ${file}: ${oneLine(reason, 200)}` };
  }
}

/** Another build may parse differently, so its cache counts for nothing. */
function readCache(cacheFile: string): ParsedFile[] {
  try {
    const { build, parsed } = JSON.parse(readFileSync(cacheFile, 'latin1'));
    return build === buildId ? parsed : [];
  } catch {
    return [];
  }
}

function writeCache(cacheFile: string, parsed: ParsedFile[]): void {
  try {
    writeWhole(cacheFile, asciiJson(JSON.stringify({ build: buildId, parsed })));
  } catch {
    // Without a place to write, each process parses the packs for itself.
  }
}
