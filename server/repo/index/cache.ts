// The SQLite file that holds one worktree's searchable commits and files. It is only a cache: it may be deleted at any
// moment, so each use looks for it again, and a damaged one is replaced.
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../errors.ts';
import { affordableTerms, type FullTextIndex, matchAny } from '../../search/full-text.ts';
import { searchTerms } from '../../search/terms.ts';
import type { Database } from '../../store/database.ts';
import { openDatabase } from '../../store/open.ts';
import { filesUnder } from '../../text/files.ts';
import { shortHash } from '../../text/hash.ts';

const TERMS_ONLY = `content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#'"`;

const SCHEMA = `
  CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);

  -- Every commit that HEAD reaches. Its subject is null until it has been read.
  CREATE TABLE commits (
    id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, time INTEGER NOT NULL, date TEXT, subject TEXT, files TEXT
  );
  CREATE INDEX commits_by_time ON commits (time);
  CREATE INDEX unread_commits ON commits (time) WHERE subject IS NULL;
  CREATE TABLE reverts (by_commit INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE, hash TEXT, subject TEXT);
  CREATE INDEX reverts_by_commit ON reverts (by_commit);
  CREATE VIRTUAL TABLE commit_terms USING fts5 (subject, body, paths, ${TERMS_ONLY});
  CREATE VIRTUAL TABLE commit_term_counts USING fts5vocab (commit_terms, row);
  CREATE TRIGGER commit_gone AFTER DELETE ON commits BEGIN DELETE FROM commit_terms WHERE rowid = old.id; END;

  CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL);
  CREATE VIRTUAL TABLE file_terms USING fts5 (path, text, ${TERMS_ONLY});
  CREATE VIRTUAL TABLE file_term_counts USING fts5vocab (file_terms, row);
  CREATE TRIGGER file_gone AFTER DELETE ON files BEGIN DELETE FROM file_terms WHERE rowid = old.id; END;
`;

const UNUSABLE = /It is damaged|another program's database|written by a newer forgent/;

/** Windows deletes no file that is open. */
const IDLE_MS = 3000;

interface Connection {
  db: Database;
  inode: number;
  users: number;
  closing?: NodeJS.Timeout;
}

const connections = new Map<string, Connection>();

export async function withCache<Result>(
  home: string,
  root: string,
  use: (db: Database) => Promise<Result>,
): Promise<Result> {
  const file = join(home, 'cache', `history-${shortHash(root)}.db`);
  if (!existsSync(file)) removeOrphanedCaches(home);
  try {
    return await useFile(file, root, use);
  } catch (error) {
    if (!UNUSABLE.test(messageOf(error))) throw error;
    remove(file);
    return useFile(file, root, use);
  }
}

async function useFile<Result>(file: string, root: string, use: (db: Database) => Promise<Result>): Promise<Result> {
  const connection = connectionTo(file);
  clearTimeout(connection.closing);
  connection.users++;
  try {
    if (!stateOf(connection.db, 'root')) setState(connection.db, 'root', root);
    return await use(connection.db);
  } finally {
    if (--connection.users === 0) connection.closing = setTimeout(close, IDLE_MS, connection).unref();
  }
}

function connectionTo(file: string): Connection {
  const known = connections.get(file);
  if (known && known.inode === statSync(file, { throwIfNoEntry: false })?.ino) return known;
  const db = openDatabase(file, [SCHEMA]);
  const connection = { db, inode: statSync(file).ino, users: 0 };
  connections.set(file, connection);
  return connection;
}

function close(connection: Connection): void {
  if (connections.get(connection.db.file) === connection) connections.delete(connection.db.file);
  connection.db.close();
}

/** Worktrees come and go, and each would leave its cache behind. */
function removeOrphanedCaches(home: string): void {
  for (const file of filesUnder(home, 'cache', /^history-.*\.db$/)) {
    if (isOrphaned(file)) remove(file);
  }
}

function isOrphaned(file: string): boolean {
  let db: Database | undefined;
  try {
    db = openDatabase(file, [SCHEMA]);
    const root = stateOf(db, 'root');
    return root !== undefined && !existsSync(root);
  } catch (error) {
    return UNUSABLE.test(messageOf(error));
  } finally {
    db?.close();
  }
}

function remove(file: string): void {
  const connection = connections.get(file);
  if (connection?.users === 0) {
    clearTimeout(connection.closing);
    close(connection);
  }
  for (const ending of ['', '-wal', '-shm']) rmSync(file + ending, { force: true });
}

export function stateOf(db: Database, name: string): string | undefined {
  return db.get<{ value: string }>('SELECT value FROM state WHERE name = ?', name)?.value;
}

export function setState(db: Database, name: string, value: string): void {
  db.run('INSERT OR REPLACE INTO state VALUES (?, ?)', name, value);
}

/** What a column of either full-text table holds. */
export function termsOf(text: string): string {
  return searchTerms(text).join(' ');
}

/** The MATCH expression for a task; undefined when it has no word to ask for. */
export function matchFor(db: Database, index: FullTextIndex, task: string): string | undefined {
  const terms = affordableTerms(db, index, searchTerms(task));
  return terms.length > 0 ? matchAny(terms) : undefined;
}
