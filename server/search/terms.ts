// Text to search terms, the same on write and on query. Changing this needs a migration that rebuilds the indexes.
import { stemmer } from 'stemmer';
import { remembering } from '../text/remembering.ts';
import { fold, identifierParts, STOP_WORDS, splitWords } from '../text/words.ts';

const MOST_REMEMBERED_WORDS = 20_000;

/** Stemming is most of the cost, and a project's words repeat. */
const termsOfWord = remembering(MOST_REMEMBERED_WORDS, (word) =>
  [word, ...identifierParts(word)]
    .map(fold)
    .filter((part) => !STOP_WORDS.has(part))
    .map(stemmer),
);

/** Stemmed, in order, with repeats and without stop words. An identifier counts as itself and as its parts. */
export function searchTerms(text: string): string[] {
  const terms: string[] = [];
  for (const word of splitWords(text)) {
    for (const term of termsOfWord(word)) terms.push(term);
  }
  return terms;
}
