// What a conversation has been shown, so that nothing is said to it twice. A subagent has a conversation of its own.
// The CLI has none, and is shown everything.
import type { Context } from '../context.ts';
import type { Entry } from '../memory/entry.ts';
import { isMarked, markAll, markedAmong, markOnce } from '../store/marks.ts';
import { shortHash } from '../text/hash.ts';

export function wasShown(context: Context, key: string): boolean {
  const { session } = context;
  return session !== undefined && isMarked(context.sessionDb(), session, prefixOf(context) + key);
}

/** Records it as shown. True if it had not been. */
export function showOnce(context: Context, key: string): boolean {
  const { session } = context;
  if (session === undefined) return true;
  // Reading first spares a routine event the write lock.
  return !wasShown(context, key) && markOnce(context.sessionDb(), session, prefixOf(context) + key);
}

export function unshown<Lesson extends Entry>(context: Context, lessons: Lesson[]): Lesson[] {
  if (context.session === undefined || lessons.length === 0) return lessons;
  const names = namesOf(context, lessons);
  const shown = markedAmong(context.sessionDb(), context.session, names);
  return lessons.filter((_, index) => !shown.has(names[index] ?? ''));
}

export function markShown(context: Context, lessons: Entry[]): void {
  if (context.session === undefined || lessons.length === 0) return;
  const names = namesOf(context, lessons);
  markAll(context.sessionDb(), context.session, names);
}

/** All that `show` records costs one write. */
export function showingTogether<Result>(context: Context, show: () => Result): Result {
  return context.session === undefined ? show() : context.sessionDb().transaction(show);
}

/** Compaction takes the titles out of the conversation, so they may be shown again. */
export function forgetShown(context: Context): void {
  const sql = 'DELETE FROM marks WHERE scope = ? AND instr(name, ?) = 1';
  if (context.session !== undefined) context.sessionDb().run(sql, context.session, prefixOf(context));
}

function namesOf(context: Context, lessons: Entry[]): string[] {
  return lessons.map((lesson) => prefixOf(context) + keyOf(lesson));
}

function prefixOf({ agent = '' }: Context): string {
  return `shown:${agent}:`;
}

/** A lesson is known by its text, so that a repeat of it, or its copy in the team's files, counts as shown too. */
function keyOf({ id, content }: Entry): string {
  const text = content.trim() || id;
  return shortHash(`${text.length} ${text.slice(0, 100)} ${text.slice(-100)}`);
}
