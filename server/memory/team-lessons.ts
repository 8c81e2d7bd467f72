// The lessons that a team keeps as markdown, read where they lie, so that a pull or a deletion takes effect at once.
// What was read is kept in the project's database, so that even a short process parses only the files that changed.
import { resolve, sep } from 'node:path';
import type { Context } from '../context.ts';
import { pathWithin } from '../repo/files.ts';
import type { Database } from '../store/database.ts';
import { filesUnder, isFolder } from '../text/files.ts';
import { stampOf } from '../text/stamp.ts';
import { type Entry, pathOf, type Retirement, shortId } from './entry.ts';
import type { LessonFile } from './lesson-file.ts';
import { LESSONS_FOLDER, prefixRange } from './paths.ts';
import { type Source, selectFrom } from './shortlist.ts';

const USUAL_FOLDERS = [LESSONS_FOLDER, 'docs/solutions', 'docs/adr', 'docs/decisions'];
/** Not a file that describes the folder, or is a form to fill in. */
const LESSON_NAME =
  /^(?!(?:readme|_?index|(?:\d+-)?(?:(?:m?adr|decision|solution|lesson)?[-_])?template)\.md$).*\.md$/i;

/** Looking at more files than this would be felt on every edit and command. */
const MANY_FILES = 20;
const LARGE_SCAN_LASTS_MS = 60_000;
const largeScans = new Map<string, number>();

const DETAILS = `coalesce((SELECT json_set(details, '$.retirement', json(retirement)) FROM retired_files
  WHERE retired_files.digest = team_lessons.digest), details)`;

/** Few enough that other sessions never wait long, and that a process which is cut off has got somewhere. */
const BATCH = 100;

/** The team's live lessons as the files are now. */
export async function teamSource(context: Context): Promise<Source> {
  const { project, settings } = context;
  const files = await refresh(context, [...USUAL_FOLDERS, ...settings.lessonFolders], '');
  if (files > MANY_FILES) largeScans.set(project.root, Date.now());
  return lastRead(context);
}

/** For the hooks of tool calls. With many files, the last prompt's look at them stands for a minute. */
export async function recentTeamSource(context: Context): Promise<Source> {
  const scannedAt = largeScans.get(context.project.root) ?? 0;
  return Date.now() - scannedAt < LARGE_SCAN_LASTS_MS ? lastRead(context) : teamSource(context);
}

export async function standingTeamLessons(context: Context): Promise<Entry[]> {
  await refresh(context, [LESSONS_FOLDER], LESSONS_FOLDER);
  return selectFrom(lastRead(context), 'AND is_standing ORDER BY file');
}

/** Every one, retired or not, and why any file was skipped. */
export async function sharedLessons(context: Context): Promise<{ entries: Entry[]; warnings: string[] }> {
  const source = withRetired(await teamSource(context));
  const warnings = source.db.all<{ warning: string }>(
    'SELECT warning FROM team_lessons WHERE worktree = ? AND warning IS NOT NULL ORDER BY file',
    context.project.root,
  );
  return { entries: selectFrom(source, 'ORDER BY file'), warnings: warnings.map(({ warning }) => warning) };
}

export function withRetired(source: Source): Source {
  return { ...source, condition: 'worktree = ? AND id IS NOT NULL' };
}

/** Stops offering the file on this machine for as long as its text stays the same, or offers it again. */
export function setRetiredHere({ db, project }: Context, { file }: Entry, retirement: Retirement | undefined): void {
  const digest = '(SELECT digest FROM team_lessons WHERE worktree = ? AND file = ?)';
  db().run(`DELETE FROM retired_files WHERE digest = ${digest}`, project.root, file);
  if (retirement) db().run(`INSERT INTO retired_files VALUES (${digest}, ?)`, project.root, file, retirement);
}

/** Of a long document only the opening is kept, so this reads the rest. */
export async function wholeLesson({ project }: Context, lesson: Entry): Promise<Entry> {
  const { readLessonFile } = await import('./lesson-file.ts');
  const { entry } = readLessonFile(project.root, pathOf(lesson), Number.POSITIVE_INFINITY);
  return { ...lesson, content: entry?.content ?? lesson.content };
}

/** Whether `forgent share` wrote this file for that entry. */
export function isCopyOf(lesson: Entry, entry: Entry): boolean {
  return lesson.folder.startsWith(LESSONS_FOLDER) && pathOf(lesson).endsWith(`${shortId(entry)}.md`);
}

function lastRead({ db, project }: Context): Source {
  return {
    db: db(),
    index: { terms: 'team_terms', counts: 'team_term_counts' },
    table: 'team_lessons',
    columns: `id, type, folder, content, NULL AS planId, ${DETAILS} AS details, created_at AS createdAt, file`,
    condition: `worktree = ? AND digest NOT IN (SELECT digest FROM retired_files)
      AND id IS NOT NULL AND details ->> '$.retirement' IS NULL`,
    parameters: [project.root],
  };
}

/** Brings the copy of the files whose names begin with `prefix` in line with `folders`. Returns how many there are. */
async function refresh(context: Context, folders: string[], prefix: string): Promise<number> {
  const { root } = context.project;
  const db = context.db();
  const stamps = stampsOfFiles(root, folders);
  const known = db.all<{ file: string; stamp: string }>(
    'SELECT file, stamp FROM team_lessons INDEXED BY team_stamps WHERE worktree = ? AND file >= ? AND file < ?',
    root,
    ...prefixRange(prefix),
  );
  const changed = new Map(stamps);
  for (const { file, stamp } of known) if (stamps.get(file) === stamp) changed.delete(file);
  const gone = known.filter(({ file }) => !stamps.has(file));
  if (changed.size === 0 && gone.length === 0) return stamps.size;

  db.transaction(() => {
    forgetGoneWorktrees(db);
    for (const { file } of gone) forgetFiles(db, 'worktree = ? AND file = ?', root, file);
  });
  const { readLessonFile } = await import('./lesson-file.ts');
  const waiting = [...changed];
  while (waiting.length > 0) {
    const batch = waiting.splice(0, BATCH).map(([file, stamp]) => ({ file, stamp, ...readLessonFile(root, file) }));
    db.transaction(() => {
      for (const reading of batch) keep(db, root, reading);
    });
  }
  return stamps.size;
}

/** By path from `root`. Only the user's own setting can name a folder outside it, whose files keep their whole paths. */
function stampsOfFiles(root: string, folders: string[]): Map<string, string> {
  const stamps = new Map<string, string>();
  for (const folder of folders) {
    const top = resolve(root, folder);
    if (!isFolder(top)) continue;
    const inside = pathWithin(root, top);
    const shownAs = inside === '.' ? '' : `${inside ?? top}/`;
    for (const path of filesUnder(inside ? root : top, top, LESSON_NAME)) {
      const file = (shownAs + path.slice(top.length + 1)).replaceAll(sep, '/');
      stamps.set(file, stampOf(path));
    }
  }
  return stamps;
}

function keep(db: Database, worktree: string, reading: LessonFile & { file: string; stamp: string }): void {
  const { file, stamp, entry, terms, digest, isStanding, warning } = reading;
  forgetFiles(db, 'worktree = ? AND file = ?', worktree, file);
  const { rowId } = db.run(
    `INSERT INTO team_lessons
       (worktree, file, stamp, warning, digest, is_standing, id, type, folder, created_at, details, content)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[worktree, file, stamp, warning, digest, isStanding],
    ...[entry?.id, entry?.type, entry?.folder, entry?.createdAt, entry?.details, entry?.content],
  );
  if (terms) db.run('INSERT INTO team_terms (rowid, terms) VALUES (CAST(? AS INTEGER), ?)', rowId, terms);
}

function forgetGoneWorktrees(db: Database): void {
  for (const { worktree } of db.all<{ worktree: string }>('SELECT DISTINCT worktree FROM team_lessons')) {
    if (!isFolder(worktree)) forgetFiles(db, 'worktree = ?', worktree);
  }
}

function forgetFiles(db: Database, condition: string, ...parameters: string[]): void {
  db.run(`DELETE FROM team_terms WHERE rowid IN (SELECT seq FROM team_lessons WHERE ${condition})`, ...parameters);
  db.run(`DELETE FROM team_lessons WHERE ${condition}`, ...parameters);
}
