// Gathers the entries worth scoring for a query. They lie in up to three places (the project's database, the user's and
// the copy of the team's files) whose own ranks do not compare, so each gives its best and the caller scores them together.
import type { Corpus } from '../search/bm25.ts';
import { type FullTextIndex, matchAny, rarestTerms, sizeOf, termFrequencies } from '../search/full-text.ts';
import type { Database, Parameter } from '../store/database.ts';
import { catchUpIndex, ENTRY_COLUMNS, type EntryRow, entryOf } from './entries.ts';
import type { Entry, EntryType } from './entry.ts';

/** Rows that can be searched. */
export interface Source {
  db: Database;
  index: FullTextIndex;
  /** A table whose `seq` is the index's rowid. */
  table: string;
  /** Those of an `EntryRow`. */
  columns: string;
  /** Which of the table's rows count. */
  condition: string;
  parameters: Parameter[];
  /** Few rows meet the condition and an index lists them, so the others are dropped before they are scored. */
  isSparse?: boolean;
}

export interface Shortlist {
  entries: Entry[];
  /** Each source's own, best first. */
  bySource: Entry[][];
  corpus: Corpus;
}

export interface Effort {
  /** How many entries each source may give. */
  entries: number;
  /** About how many rows of each index may be scored. A smaller index is asked for every term. */
  rows: number;
}

/** For a search that nobody asked for, and that a prompt is waiting on. */
export const QUICK_ROWS = 1500;
/** Bounds a search in which even the rarest term is common. The newest rows are kept. */
const MOST_HITS = 6000;
const MOST_TIED_HITS = 50;
/** After a migration, a huge memory is indexed over several prompts, rather than holding up one. */
const MOST_INDEXED_UNASKED = 10_000;

export function liveLessonsIn(db: Database): Source {
  catchUpIndex(db, MOST_INDEXED_UNASKED);
  const index = { terms: 'lesson_terms', counts: 'lesson_term_counts' };
  return { db, index, table: 'entries', columns: ENTRY_COLUMNS, condition: 'is_live_lesson', parameters: [] };
}

export function entriesIn(db: Database): Source {
  return { ...liveLessonsIn(db), index: { terms: 'entry_terms', counts: 'term_counts' }, condition: 'TRUE' };
}

export function ofType(source: Source, type: EntryType): Source {
  return { ...source, condition: `${source.condition} AND type = ?`, parameters: [...source.parameters, type] };
}

/** The condition is that of the index `failed_lessons`. */
export function failuresOf(source: Source): Source {
  const failed = "(NOT details ->> '$.outcome.success' OR details ->> '$.outcome.standing' = 'contradicted')";
  return { ...source, condition: `${source.condition} AND ${failed}`, isSparse: true };
}

/** The best entries of each source that hold any of the terms, and how common the terms are in all of them. */
export function shortlist(sources: Source[], terms: string[], effort: Effort): Shortlist {
  const corpus: Corpus = { size: 0, frequencies: new Map() };
  const asked = new Map<string, string[]>();
  const bySource = sources.map((source) => {
    // Two sources may be parts of one index, which is then counted once.
    const key = `${source.db.file} ${source.index.terms}`;
    if (!asked.has(key)) asked.set(key, termsToAsk(source, terms, effort, corpus));
    return bestHolding(source, asked.get(key) ?? [], effort.entries);
  });
  return { entries: distinct(bySource.flat()), bySource, corpus };
}

export function distinct(entries: Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
}

/** The entries that hold any of these terms or keys, best first. */
function bestHolding(source: Source, terms: string[], most: number): Entry[] {
  if (terms.length === 0) return [];
  const { db, index, table, columns, condition, parameters, isSparse } = source;
  // The plus keeps SQLite from searching the index once for each of those rows.
  const among = isSparse ? `AND +rowid IN (SELECT seq FROM ${table} WHERE ${condition})` : '';
  // Sorted before the join, so that only as many of the table's rows are read as are needed.
  const rows = db.all<EntryRow>(
    `WITH hits AS (SELECT rowid AS hit, bm25(${index.terms}) AS score FROM ${index.terms} WHERE terms MATCH ? ${among}
                   ORDER BY rowid DESC LIMIT ${MOST_HITS}),
          sorted AS (SELECT hit, score FROM hits ORDER BY score, hit DESC LIMIT ${MOST_HITS})
     SELECT ${columns} FROM sorted CROSS JOIN ${table} ON seq = hit WHERE ${condition} ORDER BY score, hit DESC LIMIT ?`,
    matchAny(terms),
    ...(isSparse ? parameters : []),
    ...parameters,
    most,
  );
  return rows.map(entryOf);
}

/** As `bestHolding`, for the keys of commands. Mostly no row has one, which is far quicker to ask. */
export function bestTiedTo(source: Source, keys: string[], most: number): Entry[] {
  const isHeld = keys.length > 0 && source.db.get(`SELECT 1 FROM ${source.index.terms}(?) LIMIT 1`, matchAny(keys));
  return isHeld ? bestHolding(source, keys, most) : [];
}

/** The last written entries that have any of these keys. Unranked, they cost only their reading. */
export function newestTiedTo(source: Source, keys: string[], most: number): Entry[] {
  if (keys.length === 0) return [];
  const { db, index, table, columns, condition, parameters } = source;
  const sql = `SELECT ${columns} FROM ${index.terms}(?) AS hits CROSS JOIN ${table} ON seq = hits.rowid
    WHERE ${condition} ORDER BY hits.rowid DESC LIMIT ?`;
  return db.all<EntryRow>(sql, matchAny(keys), ...parameters, most).map(entryOf);
}

/** Of the newest entries that have a file's key and name few files, those that name the fewest. */
export function narrowestTiedTo(source: Source, key: string, most: { files: number; entries: number }): Entry[] {
  const { db, index, table, columns, condition, parameters } = source;
  const sql = `WITH tied AS (
      SELECT seq AS hit, json_array_length(details, '$.about') AS files
        FROM ${index.terms}(?) AS hits CROSS JOIN ${table} ON seq = hits.rowid
       WHERE ${condition} AND files <= ? ORDER BY hits.rowid DESC LIMIT ${MOST_TIED_HITS})
    SELECT ${columns} FROM (SELECT hit FROM tied ORDER BY files, hit DESC LIMIT ?) CROSS JOIN ${table} ON seq = hit`;
  return db.all<EntryRow>(sql, matchAny([key]), ...parameters, most.files, most.entries).map(entryOf);
}

export function allHolding(source: Source, key: string): Entry[] {
  catchUpIndex(source.db);
  return selectFrom(
    source,
    `AND seq IN (SELECT rowid FROM ${source.index.terms} WHERE terms MATCH ?)`,
    matchAny([key]),
  );
}

/** `clause` is SQL that follows the source's own condition. */
export function selectFrom(source: Source, clause: string, ...more: Parameter[]): Entry[] {
  const { db, table, columns, condition, parameters } = source;
  const sql = `SELECT ${columns} FROM ${table} WHERE ${condition} ${clause}`;
  return db.all<EntryRow>(sql, ...parameters, ...more).map(entryOf);
}

export function newestIn(source: Source, most: number): Entry[] {
  return selectFrom(source, 'ORDER BY created_at DESC, seq DESC LIMIT ?', most);
}

/** Adds the source's counts to `corpus` on the way. */
function termsToAsk(source: Source, terms: string[], effort: Effort, corpus: Corpus): string[] {
  const size = sizeOf(source.db, source.index);
  if (size === 0) return [];
  const frequencies = termFrequencies(source.db, source.index, terms);
  corpus.size += size;
  for (const [term, rows] of frequencies) corpus.frequencies.set(term, rows + (corpus.frequencies.get(term) ?? 0));
  return size <= effort.rows ? [...frequencies.keys()] : rarestTerms(frequencies, effort.rows);
}
