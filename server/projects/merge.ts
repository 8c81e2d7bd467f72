// Brings what one project database holds into another. Each step is safe to repeat, so a crash part-way loses nothing.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { realPath } from '../repo/project.ts';
import { reportFileOf, type Settings } from '../settings.ts';
import type { Database, Parameter } from '../store/database.ts';
import { openDatabase } from '../store/open.ts';
import { type Column, columnsOf, emptySearchIndexes, tablesOf } from '../store/tables.ts';
import { shortHash } from '../text/hash.ts';

/** These are filled again from the entries and the worktree. */
const DERIVED_TABLES = ['unindexed_entries', 'team_lessons'];
const JOB_TABLES = ['job_triggers', 'job_runs'];

/** Jobs belong to the database whose signals they hear. */
export function jobsFolder({ home }: Settings, databaseFile: string): string {
  return join(home, 'jobs', shortHash(relative(realPath(home), realPath(databaseFile))));
}

/** Moves everything, jobs too, and removes the emptied file. */
export function mergeInto(settings: Settings, targetFile: string, sourceFile: string): void {
  const [target, source] = [openDatabase(targetFile), openDatabase(sourceFile)];
  try {
    // Under the source's write lock, so that no running session adds to it what would then be lost.
    source.transaction(() => {
      copyTables(target, source, DERIVED_TABLES);
      target.exec('PRAGMA wal_checkpoint(FULL)');
      moveJobs(jobsFolder(settings, targetFile), jobsFolder(settings, sourceFile));
      discard(source);
    });
  } finally {
    target.close();
    source.close();
  }
  // The report page would keep a copy of what is later erased.
  rmSync(reportFileOf(settings, sourceFile), { force: true });
}

/** Leaves the jobs behind, since two copies of one would both run. */
export function copyInto(targetFile: string, sourceFile: string): void {
  const [target, source] = [openDatabase(targetFile), openDatabase(sourceFile)];
  try {
    copyTables(target, source, [...DERIVED_TABLES, ...JOB_TABLES]);
  } finally {
    target.close();
    source.close();
  }
}

/** Open plans and their work name their worktree by its path. */
export function followMove(file: string, from: string, to: string): void {
  const db = openDatabase(file);
  try {
    db.transaction(() => {
      for (const table of tablesExcept(db, DERIVED_TABLES)) {
        if (!columnsOf(db, table).some(({ name }) => name === 'worktree')) continue;
        const sql = `UPDATE OR IGNORE ${table} SET worktree = ? || substr(worktree, length(?) + 1)
          WHERE instr(worktree || ?, ?) = 1`;
        db.run(sql, to, from, sep, from + sep);
      }
    });
  } finally {
    db.close();
  }
}

function copyTables(target: Database, source: Database, except: string[]): void {
  target.transaction(() => {
    const lastEntry = target.get<{ seq: number | null }>('SELECT max(seq) AS seq FROM entries')?.seq ?? 0;
    for (const table of tablesExcept(source, except)) copyRows(target, source, table);
    target.run('INSERT OR IGNORE INTO unindexed_entries SELECT seq FROM entries WHERE seq > ?', lastEntry);
  });
}

function copyRows(target: Database, source: Database, table: string): void {
  // A row's number means nothing in another database.
  const isRowNumber = ({ pk, type }: Column): boolean => pk > 0 && type === 'INTEGER';
  const columns = columnsOf(source, table).flatMap((column) => (isRowNumber(column) ? [] : column.name));
  const rowsOf = (db: Database): Parameter[][] =>
    db.all<Record<string, Parameter>>(`SELECT ${columns} FROM ${table}`).map(Object.values);
  // Where a row's number is its only key, a repeat is told by its values.
  const isKeyed = source.get('SELECT 1 FROM pragma_index_list(?) WHERE "unique"', table) !== undefined;
  const present = new Set(isKeyed ? [] : rowsOf(target).map((row) => JSON.stringify(row)));
  const insert = `INSERT OR IGNORE INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`;
  for (const row of rowsOf(source)) {
    if (isKeyed || !present.has(JSON.stringify(row))) target.run(insert, ...row);
  }
}

function tablesExcept(db: Database, except: string[]): string[] {
  return tablesOf(db).filter((table) => !except.includes(table));
}

/** A renamed file keeps its seal, so a published job stays published. One whose name is taken arrives as a draft. */
function moveJobs(target: string, source: string): void {
  if (!existsSync(source)) return;
  mkdirSync(target, { recursive: true, mode: 0o700 });
  for (const file of readdirSync(source)) {
    let name = file;
    for (let copy = 2; existsSync(join(target, name)); copy++) name = `${basename(file, '.json')}-${copy}.json`;
    renameSync(join(source, file), join(target, name));
  }
  rmSync(source, { recursive: true });
}

/** Windows removes no file that is open. There it stays, emptied, and what a session still adds to it is merged later. */
function discard(db: Database): void {
  try {
    for (const suffix of ['', '-wal', '-shm']) rmSync(db.file + suffix, { force: true });
  } catch {
    emptySearchIndexes(db);
    for (const table of tablesOf(db)) db.exec(`DELETE FROM ${table}`);
  }
}
