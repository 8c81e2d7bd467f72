// Asks an FTS5 table whose rows hold `searchTerms(text).join(' ')`, at a cost that does not grow with the table.
import type { Database } from '../store/database.ts';
import { rarity } from './bm25.ts';

/** The names of an FTS5 table with `tokenize = "ascii tokenchars '+#'"`, and of its `fts5vocab (…, row)` table. */
export interface FullTextIndex {
  terms: string;
  counts: string;
}

/** What a large index says about a query's terms. */
export interface Survey {
  /** Estimated, for a common term. */
  frequencies: Map<string, number>;
  /** The rows that hold the most and the rarest of the terms come first, and the newer of two that hold the same. */
  rows: number[];
}

/** How many rows one search may score. A small table never reaches it. */
const ROW_BUDGET = 6000;
const SMALL_INDEX = 1000;
/** With 300 rows of each term, a duplicate bug report among 37,000 notes is missed noticeably more often. */
const LEAST_DEPTH = 500;
/** A pasted log has thousands of terms, and each costs a look-up. */
const MOST_TERMS = 100;

/** A MATCH expression in which every term is text, never syntax. It needs at least one term. */
export function matchAny(terms: string[]): string {
  return terms.map((term) => `"${term.replaceAll('"', '""')}"`).join(' OR ');
}

/** Past `exactUpTo` rows it is an estimate. FTS5 keeps a small row of sizes for each of its own. */
export function sizeOf(db: Database, index: FullTextIndex, exactUpTo: number): number {
  const sizes = `${index.terms}_docsize`;
  const older = db.get<{ id: number }>(`SELECT id FROM ${sizes} ORDER BY id DESC LIMIT 1 OFFSET ?`, exactUpTo);
  if (older) return extrapolated(exactUpTo + 1, older.id, lastRowOf(db, index));
  return db.get<{ size: number }>(`SELECT count(*) AS size FROM ${sizes}`)?.size ?? 0;
}

/** How many rows hold each term, for the first hundred terms that any row does. */
export function termFrequencies(db: Database, index: FullTextIndex, terms: Iterable<string>): Map<string, number> {
  const frequencies = new Map<string, number>();
  for (const term of new Set(terms)) {
    const rows = db.get<{ doc: number }>(`SELECT doc FROM ${index.counts} WHERE term = ?`, term)?.doc;
    if (rows) frequencies.set(term, rows);
    if (frequencies.size === MOST_TERMS) break;
  }
  return frequencies;
}

/** The terms worth asking for: the rarest, for as long as their rows fit the budget, and at least one. */
export function rarestTerms(frequencies: Map<string, number>, budget = ROW_BUDGET): string[] {
  const chosen: string[] = [];
  let rows = 0;
  for (const [term, frequency] of [...frequencies].sort(([, a], [, b]) => a - b)) {
    rows += frequency;
    if (rows > budget && chosen.length > 0) break;
    chosen.push(term);
  }
  return chosen;
}

/** As `rarestTerms`. In a small index all of them fit the budget, and counting would cost more than the search. */
export function affordableTerms(db: Database, index: FullTextIndex, terms: string[]): string[] {
  const all = [...new Set(terms)];
  const allFit = all.length <= MOST_TERMS && all.length * sizeOf(db, index, SMALL_INDEX) <= ROW_BUDGET;
  return allFit ? all : rarestTerms(termFrequencies(db, index, all));
}

/**
 * Reads the newest rows of each term, about `budget` in all. Listing a row costs a twentieth of what FTS5's own ranking of it does, so
 * every term can be asked for, however common.
 */
export function survey(db: Database, index: FullTextIndex, size: number, terms: string[], budget: number): Survey {
  const distinct = new Set(terms);
  const depth = Math.max(LEAST_DEPTH, Math.ceil(budget / distinct.size));
  const frequencies = new Map<string, number>();
  const scores = new Map<number, number>();
  const lastRow = lastRowOf(db, index);
  for (const term of distinct) {
    const rows = newestRows(db, index, term, depth);
    if (rows.length === 0) continue;
    const frequency =
      rows.length < depth ? rows.length : Math.min(size, extrapolated(depth, rows.at(-1) ?? 0, lastRow));
    frequencies.set(term, frequency);
    addToEach(scores, rows, rarity(frequency, size));
    if (frequencies.size === MOST_TERMS) break;
  }
  return { frequencies, rows: bestFirst(scores) };
}

function lastRowOf(db: Database, index: FullTextIndex): number {
  return db.get<{ id: number }>(`SELECT max(id) AS id FROM ${index.terms}_docsize`)?.id ?? 0;
}

/** How many rows there are in all, if the older ones lie as densely as the `rows` between these two. */
function extrapolated(rows: number, oldest: number, last: number): number {
  return Math.round((rows * last) / (last - oldest + 1));
}

function newestRows(db: Database, index: FullTextIndex, term: string, most: number): number[] {
  const newest = `SELECT rowid FROM ${index.terms}(?) ORDER BY rowid DESC LIMIT ?`;
  // One text, since the driver is slow to make an object of each row.
  const found = db.get<{ rows: string }>(
    `SELECT json_group_array(rowid) AS rows FROM (${newest})`,
    matchAny([term]),
    most,
  );
  return JSON.parse(found?.rows ?? '[]');
}

function addToEach(scores: Map<number, number>, rows: number[], score: number): void {
  for (const row of rows) scores.set(row, (scores.get(row) ?? 0) + score);
}

/** Rows with the same terms have the same score, so there are far fewer scores to sort than rows. */
function bestFirst(scores: Map<number, number>): number[] {
  const rowsByScore = new Map<number, number[]>();
  scores.forEach((score, row) => {
    const rows = rowsByScore.get(score);
    if (rows) rows.push(row);
    else rowsByScore.set(score, [row]);
  });
  const groups = [...rowsByScore].sort(([a], [b]) => b - a).map(([, rows]) => rows);
  return ([] as number[]).concat(...groups);
}
