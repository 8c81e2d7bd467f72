// Writing a note, which may take the place of an older lesson.
import type { Context } from '../context.ts';
import { InputError } from '../errors.ts';
import { checkedAppliesTo, checkedNote } from '../limits.ts';
import { namedPaths } from '../repo/files.ts';
import { overlap } from '../search/bm25.ts';
import { searchTerms } from '../search/terms.ts';
import type { Database } from '../store/database.ts';
import { emitSignal, type Signal } from '../store/signals.ts';
import { oneLine } from '../text/display.ts';
import { redact, redactionNotice } from '../text/redact.ts';
import { lessonLine } from './describe.ts';
import { addEntry, entryAt } from './entries.ts';
import { type Entry, pathOf, shortId, titleOf } from './entry.ts';
import { databaseFor, folderOf, reachesFar, reachOf, USER_NOTES } from './paths.ts';
import { filesToChange, lessonWithRepeats, type Repeats, retire, storedRepeats } from './retire.ts';
import { liveLessonsIn, QUICK_ROWS, shortlist } from './shortlist.ts';
import { recentTeamSource } from './team-lessons.ts';

export interface NoteOptions {
  title?: string;
  appliesTo?: string[];
  planId?: string;
}

export interface SavedLesson {
  entry: Entry;
  replaced?: Repeats;
  /** An older lesson that says much the same, or the opposite. */
  close?: Entry;
  redaction?: string;
}

const MAX_TITLE_CHARACTERS = 500;
const COMPARED_CHARACTERS = 600;
const LEAST_CLOSE_OVERLAP = 0.3;

export async function writeNote(
  context: Context,
  path: string,
  text: string,
  options: NoteOptions = {},
): Promise<Entry> {
  const folder = notesFolder(path);
  const content = checkedNote(text);
  if (!content) throw new InputError('The note is empty. Give the fact to remember.');
  const title = checkedTitle(options.title);
  const applies_to = checkedAppliesTo(options.appliesTo);
  const files = folder.startsWith(USER_NOTES) ? [] : await namedPaths(context, `${title ?? ''}\n${content}`);
  const details = { title, about: files.length > 0 ? files : undefined, applies_to };
  const db = databaseFor(context, folder);
  return db.transaction(() => {
    const entry = addEntry(db, { type: 'note', folder, content, planId: options.planId, details });
    signalEntry(context, db, 'after_create', entry);
    return entry;
  });
}

/** Writes a note and retires the lesson that it `replaces`, or else looks for one that it might. */
export async function saveLesson(
  context: Context,
  path: string,
  text: string,
  options: NoteOptions & { replaces?: string },
): Promise<SavedLesson> {
  const replaced = options.replaces?.trim() ? await lessonWithRepeats(context, options.replaces) : undefined;
  const entry = await writeNote(context, path, text, options);
  if (replaced) retire(replaced, { replaced_by: entry.id });
  const close = replaced ? undefined : await closestLesson(context, entry);
  return {
    entry,
    replaced,
    close,
    redaction: redactionNotice(path, text, options.title, ...(options.appliesTo ?? [])),
  };
}

export function renderSaved({ entry, replaced, close, redaction }: SavedLesson, howToRetire = 'memory_forget'): string {
  const lines = [`Stored at ${pathOf(entry)}.`];
  if (reachesFar(entry.folder)) lines.push(`It holds ${reachOf(entry.folder)}.`);
  if (redaction) lines.push(redaction);
  if (replaced) lines.push(`It replaces "${titleOf(replaced.lesson)}", which is retired.`, ...filesToChange(replaced));
  if (close) {
    lines.push(`An older lesson is close to it: ${lessonLine(close)}`);
    lines.push(`If ${shortId(entry)} corrects or repeats that one, retire the older with ${howToRetire}.`);
  }
  return lines.join('\n');
}

/** On one line; undefined when there is none. Lists show its first 120 characters. */
export function checkedTitle(title = ''): string | undefined {
  if (title.length > MAX_TITLE_CHARACTERS) {
    throw new InputError(
      'The title is longer than the limit of 500 characters. Nothing was stored; give one sentence.',
    );
  }
  return title.replace(/\s+/g, ' ').trim() || undefined;
}

/** Whether a call of memory_write or memory_forget changes what every session, or every project, is told. */
export function needsConsent(context: Context, input: unknown): boolean {
  const fields: { path?: unknown; replaces?: unknown } = typeof input === 'object' && input !== null ? input : {};
  try {
    return [fields.path, fields.replaces].some((path) => {
      if (typeof path !== 'string') return false;
      const folder = folderOf(path);
      const named = entryAt([context.db(), context.userDb()], folder);
      const changed = named ? [named, ...storedRepeats(context, named)] : [];
      return reachesFar(folder) || changed.some((entry) => reachesFar(entry.folder));
    });
  } catch {
    return true;
  }
}

export function signalEntry({ actor }: Context, db: Database, signal: Signal['signal'], entry: Entry): void {
  const { id, type, content, planId, details } = entry;
  if (type !== 'note' && type !== 'outcome') return;
  const text = details.outcome ? { ...details.outcome, notes: content } : { content };
  emitSignal(db, {
    signal,
    contentType: type === 'note' ? 'Note' : 'Outcome',
    id,
    title: oneLine(details.outcome?.task ?? details.title ?? content, 120),
    actor,
    data: { path: pathOf(entry), plan_id: planId, ...text },
  });
}

function notesFolder(path: string): string {
  const folder = folderOf(redact(path));
  if (/^\/notes\/./.test(folder)) return folder;
  throw new InputError(`Cannot write to "${oneLine(path)}". Notes go under /notes/<topic>, such as /notes/billing.`);
}

async function closestLesson(context: Context, note: Entry): Promise<Entry | undefined> {
  const termsOf = (entry: Entry): Set<string> =>
    new Set(searchTerms(`${entry.details.title ?? ''}\n${entry.content.slice(0, COMPARED_CHARACTERS)}`));
  const terms = termsOf(note);
  const sources = [liveLessonsIn(databaseFor(context, note.folder)), await recentTeamSource(context)];
  const others = shortlist(sources, [...terms], { entries: 8, rows: QUICK_ROWS }).entries.filter(
    ({ id }) => id !== note.id,
  );
  const [closest] = others
    .map((entry) => ({ entry, likeness: overlap(terms, termsOf(entry)) }))
    .sort((a, b) => b.likeness - a.likeness);
  return closest && closest.likeness >= LEAST_CLOSE_OVERLAP ? closest.entry : undefined;
}
