// What a database holds, read from the database itself, so that erasing and merging cannot miss a table.
import type { Database } from './database.ts';

export interface Column {
  name: string;
  type: string;
  /** Its place in the primary key, from 1; 0 for any other column. */
  pk: number;
}

/** Without SQLite's own, and without those in which FTS5 keeps its data. */
export function tablesOf(db: Database): string[] {
  return namesFrom(
    db,
    "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*'",
  );
}

export function searchIndexesOf(db: Database): string[] {
  return namesFrom(db, "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5 (%'");
}

export function emptySearchIndexes(db: Database): void {
  for (const index of searchIndexesOf(db)) db.exec(`INSERT INTO ${index} (${index}) VALUES ('delete-all')`);
}

/** Without generated ones. */
export function columnsOf(db: Database, table: string): Column[] {
  return db.all<Column>('SELECT name, type, pk FROM pragma_table_info(?)', table);
}

function namesFrom(db: Database, sql: string): string[] {
  return db.all<{ name: string }>(sql).map(({ name }) => name);
}
