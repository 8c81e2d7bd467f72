// What the memory tools and commands do with a path, which may name a lesson or a trap, and what the person is told.
// A session that began above several repositories reaches the memory of each one that it has worked in.
import { dirname, join } from 'node:path';
import { markShown } from '../brief/shown.ts';
import { type Context, movedTo } from '../context.ts';
import { InputError } from '../errors.ts';
import { terminalCommand } from '../install/launcher.ts';
import { checkedNote } from '../limits.ts';
import { withoutRepeats } from '../memory/describe.ts';
import { type Entry, isRetired, pathOf, shortId, titleOf } from '../memory/entry.ts';
import { findEntry } from '../memory/find.ts';
import { type NoteOptions, type SavedLesson, saveLesson } from '../memory/notes.ts';
import { folderOf, reachesFar, reachOf } from '../memory/paths.ts';
import { recall } from '../memory/recall.ts';
import { filesToChange, lessonWithRepeats, restore, retire } from '../memory/retire.ts';
import { openedLesson, renderView, type View, viewMemory } from '../memory/view.ts';
import { namedPaths } from '../repo/files.ts';
import { count, oneLine } from '../text/display.ts';
import { noteRepository, repositoriesOf } from '../work/session-state.ts';
import { describeTrap, findTrap, listTraps, renderTrap, restoreTrap, retireTrap, trapPath } from '../work/traps.ts';

/** A lesson or a trap that was retired or restored. */
export interface Correction {
  path: string;
  title: string;
  /** How many entries and files said it. */
  repeats: number;
  /** The team's files that say it. */
  files: string[];
  message: string;
}

const TRAPS = '/traps/';
const INVITATION = 'If a lesson is wrong or out of date, correct it: memory_write with `replaces`, or memory_forget.';

export async function viewPath(context: Context, path = '/', limit?: number): Promise<View> {
  const trap = findTrap(context.db(), path);
  if (trap) return { path: trapPath(trap), subpaths: [], entries: [], text: renderTrap(trap) };
  const folder = folderOf(path);
  if (folder !== TRAPS && folder !== '/') return viewMemory(context, path, limit);
  const traps = listTraps(context.db()).map((each) => ({ path: trapPath(each), label: describeTrap(each) }));
  if (folder === TRAPS) return { path: TRAPS, subpaths: traps, entries: [] };
  const top = await viewMemory(context, path, limit);
  return traps.length > 0 ? { ...top, subpaths: [...top.subpaths, { path: TRAPS, count: traps.length }] } : top;
}

/** For the model. A path that cannot be opened costs only itself. */
export async function openPaths(context: Context, paths: string[], limit?: number): Promise<string> {
  const views: View[] = [];
  const sections: string[] = [];
  for (const path of new Set(paths)) {
    try {
      const view = await viewPath(await holderOf(context, path), path, limit);
      views.push(view);
      sections.push(renderView(view));
    } catch (error) {
      if (paths.length === 1 || !(error instanceof InputError)) throw error;
      sections.push(error.message);
    }
  }
  const seen = views.flatMap(({ entries }) => entries).filter((entry) => !isRetired(entry));
  markShown(context, seen);
  const opened = views.flatMap((view) => openedLesson(view) ?? []);
  const [first] = opened;
  if (!first) return sections.join('\n\n');
  const others = opened.length > 1 ? ` and ${count(opened.length - 1, 'more lesson')}` : '';
  context.notify(`forgent: opened ${shortId(first)} "${titleOf(first)}"${others}`);
  return [...sections, INVITATION].join('\n\n');
}

export async function recallEverywhere(context: Context, query: string, limit = 5, type?: string): Promise<Entry[]> {
  const lists: Entry[][] = [];
  for (const place of repositoriesOf(context)) lists.push(await recall(place, query, limit, type));
  // The scores of two searches do not compare, so they take turns.
  const inTurn = lists.flatMap((list) => list.map((entry, rank) => ({ entry, rank }))).sort((a, b) => a.rank - b.rank);
  const hits = withoutRepeats(inTurn.map(({ entry }) => entry)).slice(0, limit);
  markShown(context, hits);
  return hits;
}

export async function saveAtPath(
  caller: Context,
  path: string,
  text: string,
  options: NoteOptions & { replaces?: string },
): Promise<SavedLesson> {
  const context = options.replaces ? await holderOf(caller, options.replaces) : await homeOf(caller, path, text);
  const trap = findTrap(context.db(), options.replaces ?? '');
  const saved = await saveLesson(context, path, text, trap ? { ...options, replaces: undefined } : options);
  if (trap) retireTrap(context.db(), trap, context.now());
  const { entry, replaced } = saved;
  markShown(context, [entry]);
  noteRepository(context);
  const reach = reachesFar(entry.folder) ? ` ${reachOf(entry.folder)}` : '';
  const old = trap ? describeTrap(trap) : replaced && titleOf(replaced.lesson);
  const inPlaceOf = old ? `, and retired "${oneLine(old, 80)}"` : '';
  context.notify(`forgent: saved ${shortId(entry)} "${titleOf(entry)}"${reach}${inPlaceOf}`);
  return saved;
}

export async function retirePath(context: Context, path: string, reason?: string): Promise<Correction> {
  const correction = await correct(await holderOf(context, path), path, 'Retired', reason);
  const forgent = context.env.FORGENT_PLUGIN ? terminalCommand(context.settings) : 'forgent';
  context.notify(`forgent: retired "${correction.title}". To undo: ${forgent} memory restore ${correction.path}`);
  return correction;
}

export function restorePath(context: Context, path: string): Promise<Correction> {
  return correct(context, path, 'Restored');
}

async function correct(
  context: Context,
  reference: string,
  action: 'Retired' | 'Restored',
  reason?: string,
): Promise<Correction> {
  const trap = findTrap(context.db(), reference);
  if (trap) {
    if (action === 'Retired') retireTrap(context.db(), trap, context.now());
    else restoreTrap(context.db(), trap);
    const [path, title] = [trapPath(trap), describeTrap(trap)];
    return { path, title, repeats: 1, files: [], message: `${action} ${path}: ${title}` };
  }

  const repeats = await lessonWithRepeats(context, reference);
  if (action === 'Retired') retire(repeats, { reason });
  else restore(repeats);
  const { lesson, stored, teamFiles } = repeats;
  const [path, title] = [oneLine(pathOf(lesson)), titleOf(lesson)];
  const withRepeats = stored.length > 1 ? `, with ${count(stored.length - 1, 'repeat')}` : '';
  const lines = [`${action} ${path}${withRepeats}: "${title}"`];
  if (action === 'Retired') lines.push(...filesToChange(repeats));
  const total = stored.length + teamFiles.length;
  return { path, title, repeats: total, files: teamFiles.map(pathOf), message: lines.join('\n') };
}

/** The repository whose memory has what the path names. */
async function holderOf(context: Context, path: string): Promise<Context> {
  for (const place of repositoriesOf(context).slice(1)) {
    if (findTrap(place.db(), path) ?? (await findEntry(place, path))) return place;
  }
  return context;
}

/** The repository whose file a note names, or else the one last worked in. A standing note is for where it was made. */
async function homeOf(context: Context, path: string, text: string): Promise<Context> {
  if (context.project.gitFolder || reachesFar(folderOf(path))) return context;
  const [file] = await namedPaths(context, checkedNote(text));
  if (file) return movedTo(context, dirname(join(context.project.root, file)));
  return repositoriesOf(context)[1] ?? context;
}
