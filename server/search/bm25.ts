// BM25 over documents held in memory, with weighted fields. A score orders the documents for one query, and does not
// compare across queries.
import { searchTerms } from './terms.ts';

/** A term of this text counts `weight` times. */
export type Field = [text: string, weight: number];

export interface TermBag {
  counts: Map<string, number>;
  length: number;
}

/** What tells a rare term from a common one. */
export interface Corpus {
  size: number;
  /** How many documents hold each term. */
  frequencies: Map<string, number>;
}

export interface Bm25Options {
  /** How slowly the repeats of a term stop adding to the score. */
  k1?: number;
  /** From 0 to 1: how much a long document is marked down. */
  b?: number;
  /** For documents that are a shortlist from a larger collection. By default they are the whole of it. */
  corpus?: Corpus;
}

/** A document, or a query. One that is scored for a single query need count only that query's terms. */
export function termBag(fields: Field[], query?: Map<string, number>): TermBag {
  const counts = new Map<string, number>();
  let length = 0;
  for (const [text, weight] of fields) {
    const terms = text ? searchTerms(text) : [];
    length += weight * terms.length;
    for (const term of terms) {
      if (!query || query.has(term)) counts.set(term, (counts.get(term) ?? 0) + weight);
    }
  }
  return { counts, length };
}

/** One score for each document, in their order: 0 where none of the query's terms occurs. `query` weighs each term. */
export function bm25(query: Map<string, number>, documents: TermBag[], options: Bm25Options = {}): number[] {
  const { k1 = 1.2, b = 0.75, corpus = corpusOf(documents, query.keys()) } = options;
  const averageLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length || 1;
  const terms = Array.from(query, ([term, weight]) => ({ term, weight: weight * rarity(term, corpus) }));
  return documents.map(({ counts, length }) => {
    const damping = k1 * (1 - b + (b * length) / averageLength);
    let score = 0;
    for (const { term, weight } of terms) {
      const count = counts.get(term);
      if (count) score += (weight * count * (k1 + 1)) / (count + damping);
    }
    return score;
  });
}

/** Each distinct term of `text`, with a weight of 1. */
export function queryOf(text: string): Map<string, number> {
  return new Map(searchTerms(text).map((term) => [term, 1]));
}

/** The inverse document frequency, in the form that stays positive in the smallest collection. */
function rarity(term: string, { size, frequencies }: Corpus): number {
  const holders = frequencies.get(term) ?? 0;
  return Math.log(1 + (Math.max(size - holders, 0) + 0.5) / (holders + 0.5));
}

export function corpusOf(documents: TermBag[], terms: Iterable<string>): Corpus {
  const frequencies = new Map<string, number>();
  for (const term of terms) frequencies.set(term, documents.filter(({ counts }) => counts.has(term)).length);
  return { size: documents.length, frequencies };
}

/** From 0 to 1: the cosine of two sets. Unlike a BM25 score, it compares across queries. */
export function overlap(first: Set<string>, second: Set<string>): number {
  let shared = 0;
  for (const member of first) if (second.has(member)) shared++;
  return shared && shared / Math.sqrt(first.size * second.size);
}
