// Asks an FTS5 table whose rows hold `searchTerms(text).join(' ')`. The cost of a search is bounded by the query's
// rarest terms, not by the size of the table.
import type { Database } from '../store/database.ts';

/** The names of an FTS5 table with `tokenize = "ascii tokenchars '+#'"`, and of its `fts5vocab (…, row)` table. */
export interface FullTextIndex {
  terms: string;
  counts: string;
}

/** How many rows one search may score. A small table never reaches it. */
const ROW_BUDGET = 6000;
/** A pasted log has thousands of terms, and each costs a look-up. */
const MOST_TERMS = 100;

/** A MATCH expression in which every term is text, never syntax. It needs at least one term. */
export function matchAny(terms: string[]): string {
  return terms.map((term) => `"${term.replaceAll('"', '""')}"`).join(' OR ');
}

/** FTS5 keeps a row of sizes for each of its own, and counting those reads far less than counting the index. */
export function sizeOf(db: Database, index: FullTextIndex): number {
  return db.get<{ size: number }>(`SELECT count(*) AS size FROM ${index.terms}_docsize`)?.size ?? 0;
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
  const allFit = all.length <= MOST_TERMS && all.length * sizeOf(db, index) <= ROW_BUDGET;
  return allFit ? all : rarestTerms(termFrequencies(db, index, all));
}
