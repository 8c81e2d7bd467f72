// Gathers the entries worth scoring for a query. They lie in up to three places (the project's database, the user's and
// the copy of the team's files) whose own ranks do not compare, so each gives its best and the caller scores them together.
import type { Corpus } from '../search/bm25.ts';
import { type FullTextIndex, matchAny, rarestTerms, sizeOf, survey, termFrequencies } from '../search/full-text.ts';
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
  /** Where few rows may count: a part of the condition that an index answers, which drops the others before they are ranked. */
  within?: Pick<Source, 'condition' | 'parameters'>;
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
  /** About how many rows of each index FTS5 may rank. A larger index is surveyed instead. */
  rows: number;
  /** About how many rows a survey may read, for all the terms together. */
  surveyed: number;
}

/** What one index says about the terms. */
interface Lookup {
  size: number;
  frequencies: Map<string, number>;
  /** Best first, if it was surveyed. */
  rows?: number[];
}

/** For a search that nobody asked for, and that a prompt is waiting on. */
export const QUICKLY = { rows: 1500, surveyed: 3500 };
/** Bounds a search in which even the rarest term is common. The newest rows are kept. */
const MOST_HITS = 6000;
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

export function namingAtMost(source: Source, files: number): Source {
  return { ...source, condition: `${source.condition} AND json_array_length(details, '$.about') <= ${files}` };
}

/** The condition is that of the index `failed_lessons`. */
export function failuresOf(source: Source): Source {
  const failed = "(NOT details ->> '$.outcome.success' OR details ->> '$.outcome.standing' = 'contradicted')";
  const condition = `${source.condition} AND ${failed}`;
  return { ...source, condition, within: { condition, parameters: source.parameters } };
}

/** The best entries of each source that hold any of the terms, and how common the terms are in all of them. */
export function shortlist(sources: Source[], terms: string[], effort: Effort): Shortlist {
  const lookups = new Map<string, Lookup>();
  const bySource = sources.map((source) => {
    // Two sources may be parts of one index, which is then asked once.
    const key = `${source.db.file} ${source.index.terms}`;
    const lookup = lookups.get(key) ?? lookUp(source, terms, effort);
    lookups.set(key, lookup);
    const { size, frequencies, rows } = lookup;
    if (rows && !source.within) return firstAmong(source, rows.slice(0, effort.rows), effort.entries);
    const asked = size <= effort.rows ? [...frequencies.keys()] : rarestTerms(frequencies, effort.rows);
    return bestHolding(source, asked, effort.entries);
  });
  return { entries: distinct(bySource.flat()), bySource, corpus: corpusOf([...lookups.values()]) };
}

export function distinct(entries: Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
}

/** The entries that hold any of these terms or keys, best first. */
function bestHolding(source: Source, terms: string[], most: number): Entry[] {
  if (terms.length === 0) return [];
  const { db, index, table, columns, condition, parameters, within } = source;
  // The plus keeps SQLite from searching the index once for each of those rows.
  const among = within ? `AND +rowid IN (SELECT seq FROM ${table} WHERE ${within.condition})` : '';
  // Sorted before the join, so that only as many of the table's rows are read as are needed.
  const rows = db.all<EntryRow>(
    `WITH hits AS (SELECT rowid AS hit, bm25(${index.terms}) AS score FROM ${index.terms} WHERE terms MATCH ? ${among}
                   ORDER BY rowid DESC LIMIT ${MOST_HITS}),
          sorted AS (SELECT hit, score FROM hits ORDER BY score, hit DESC LIMIT ${MOST_HITS})
     SELECT ${columns} FROM sorted CROSS JOIN ${table} ON seq = hit WHERE ${condition} ORDER BY score, hit DESC LIMIT ?`,
    matchAny(terms),
    ...(within?.parameters ?? []),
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

function lookUp({ db, index, within }: Source, terms: string[], effort: Effort): Lookup {
  const size = sizeOf(db, index, effort.rows);
  if (size === 0) return { size, frequencies: new Map() };
  if (size <= effort.rows || within) return { size, frequencies: termFrequencies(db, index, terms) };
  return { size, ...survey(db, index, size, terms, effort.surveyed) };
}

function corpusOf(lookups: Lookup[]): Corpus {
  const corpus: Corpus = { size: 0, frequencies: new Map() };
  for (const { size, frequencies } of lookups) {
    corpus.size += size;
    for (const [term, rows] of frequencies) corpus.frequencies.set(term, rows + (corpus.frequencies.get(term) ?? 0));
  }
  return corpus;
}

/** The first of these rows that count, in their order. */
function firstAmong({ db, table, columns, condition, parameters }: Source, rows: number[], most: number): Entry[] {
  const sql = `SELECT ${columns} FROM (SELECT value AS hit FROM json_each(?)) CROSS JOIN ${table} ON seq = hit
    WHERE ${condition} LIMIT ?`;
  return db.all<EntryRow>(sql, rows, ...parameters, most).map(entryOf);
}
