// Erasing leaves no copy: not in another table, a search index, a free page, the write-ahead log, a cache or a report.
// It knows no table by its purpose, so one that is added later is covered too.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../context.ts';
import { SetupError } from '../errors.ts';
import { reportFileOf } from '../settings.ts';
import type { Database } from '../store/database.ts';
import { openDatabase } from '../store/open.ts';
import { columnsOf, emptySearchIndexes, searchIndexesOf, tablesOf } from '../store/tables.ts';
import { filesUnder } from '../text/files.ts';
import { openingsOf, withoutCopies } from './copies.ts';
import { putEntry, removeEntry, selectEntries } from './entries.ts';
import { type Entry, isLesson, shortId } from './entry.ts';
import { signalEntry } from './notes.ts';
import { databaseFor, USER_NOTES } from './paths.ts';

/** Their rows have a search index to keep in step, and another lesson is never a copy. */
const INDEXED_TABLES = ['entries', 'team_lessons'];

export function erase(context: Context, entries: Entry[]): void {
  if (entries.length === 0) return;
  for (const entry of entries) removeEntry(databaseFor(context, entry.folder), entry.id);
  eraseCopies(context.db(), entries);
  if (entries.some(({ folder }) => folder.startsWith(USER_NOTES))) eraseFromOtherDatabases(context, entries);
  for (const { id, type, folder, planId, createdAt } of entries) {
    const emptied = { id, type, folder, planId, createdAt, content: '', details: {} };
    signalEntry(context, databaseFor(context, folder), 'after_archive', emptied);
  }
  removeFilesHolding(context, entries);
  compact(context.db());
}

/** Empties the project's memory. The user's own notes, packs and jobs stay. */
export function eraseProject(context: Context): void {
  const db = context.db();
  db.transaction(() => {
    db.exec('PRAGMA defer_foreign_keys = ON');
    emptySearchIndexes(db);
    for (const table of tablesOf(db)) {
      // Without its mark, a Python forgent's database that FORGENT_DB names would be copied in again.
      if (table === 'marks') db.exec("DELETE FROM marks WHERE name NOT GLOB 'imported:*'");
      else if (table !== 'job_triggers') db.exec(`DELETE FROM ${table}`);
    }
  });
  rmSync(join(context.settings.home, 'cache'), { recursive: true, force: true, maxRetries: 3 });
  rmSync(reportFileOf(context.settings, context.db().file), { force: true });
  compact(db);
}

/** Rewrites the file without what was deleted, and empties its log. */
export function compact(db: Database): void {
  for (const index of searchIndexesOf(db)) db.run(`INSERT INTO ${index} (${index}) VALUES ('optimize')`);
  db.exec('VACUUM');
  if (db.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy) {
    throw new SetupError(
      `It is gone from memory, but another program is reading ${db.file}, whose log keeps a copy until that closes it.`,
    );
  }
}

/** The user's own notes may have been quoted in any project. */
function eraseFromOtherDatabases(context: Context, entries: Entry[]): void {
  eraseCopies(context.userDb(), entries);
  compact(context.userDb());
  for (const file of filesUnder(context.settings.home, 'projects', /\.db$/)) {
    if (file === context.db().file) continue;
    const db = openDatabase(file);
    try {
      if (eraseCopies(db, entries) > 0) compact(db);
    } finally {
      db.close();
    }
  }
}

/** Returns how many rows it changed. */
function eraseCopies(db: Database, entries: Entry[]): number {
  const tables = tablesOf(db).filter((table) => !INDEXED_TABLES.includes(table));
  let changes = 0;
  db.transaction(() => {
    for (const entry of entries) changes += eraseFromRecords(db, entry);
    for (const table of tables) {
      for (const { name } of columnsOf(db, table).filter(({ type }) => type === 'TEXT')) {
        for (const entry of entries) changes += eraseFromColumn(db, table, name, entry);
      }
    }
  });
  return changes;
}

/** A plan's steps or an outcome's closing reply may have quoted it. An outcome's task, notes and evidence are its own. */
function eraseFromRecords(db: Database, erased: Entry): number {
  const clause = `WHERE type != 'note' AND EXISTS (SELECT 1 FROM json_each(?) AS sign
    WHERE instr(content, sign.value) OR instr(details, sign.value))`;
  let changes = 0;
  for (const record of selectEntries(db, clause, signsOf(erased))) {
    const { outcome } = record.details;
    const quoting = JSON.stringify({ reply: outcome?.reply, tailored_steps: outcome?.tailored_steps });
    const cleaned = withoutCopies(quoting, erased);
    const content = isLesson(record) ? record.content : withoutCopies(record.content, erased);
    if (cleaned === quoting && content === record.content) continue;
    const details = { ...record.details, outcome: outcome && { ...outcome, ...JSON.parse(cleaned) } };
    putEntry(db, { ...record, content, details });
    changes++;
  }
  return changes;
}

/** A row that refers to the entry by its whole id is part of it. Any other only loses what it quotes. */
function eraseFromColumn(db: Database, table: string, column: string, entry: Entry): number {
  const refersToEntries = /^(entry|outcome)_id$/.test(column);
  if (refersToEntries) return db.run(`DELETE FROM ${table} WHERE ${column} = ?`, entry.id).changes;
  const holders = db.all<{ value: string }>(
    `SELECT DISTINCT ${table}.${column} AS value FROM ${table}, json_each(?) AS sign WHERE instr(${table}.${column}, sign.value)`,
    signsOf(entry),
  );
  let changes = 0;
  for (const { value } of holders) {
    const cleaned = withoutCopies(value, entry);
    if (cleaned === value) continue;
    changes += db.run(`UPDATE OR REPLACE ${table} SET ${column} = ? WHERE ${column} = ?`, cleaned, value).changes;
  }
  return changes;
}

function removeFilesHolding(context: Context, entries: Entry[]): void {
  const signs = entries.flatMap(signsOf);
  const files = ['cache', 'reports'].flatMap((folder) => filesUnder(context.settings.home, folder, /./));
  for (const file of files) {
    const bytes = readFileSync(file);
    if (signs.some((sign) => bytes.includes(sign))) rmSync(file, { force: true });
  }
  rmSync(reportFileOf(context.settings, context.db().file), { force: true });
}

/** Whatever holds a copy of the entry holds one of these, as they are or as JSON writes them. */
function signsOf(entry: Entry): string[] {
  const openings = openingsOf(entry);
  return [shortId(entry), ...openings, ...openings.map((opening) => JSON.stringify(opening).slice(1, -1))];
}
