import { expect, test } from 'vitest';
import { bm25, overlap, queryOf, termBag } from '../../../server/search/bm25.ts';
import { rarestTerms } from '../../../server/search/full-text.ts';
import { searchTerms } from '../../../server/search/terms.ts';

const scores = (query, ...documents) =>
  bm25(
    queryOf(query),
    documents.map((fields) => termBag(fields)),
  );

test('typeset punctuation gives the same terms, with or without a letter that is not ASCII', () => {
  const text = 'retries—“parseInvoice” → c++ ≥ 2…';
  expect(searchTerms(text)).toEqual(['retri', 'parseinvoic', 'pars', 'invoic', 'c++', '2']);
  expect(searchTerms(`${text} café`)).toEqual([...searchTerms(text), 'cafe']);
});

test('a rare word counts for more than a common one, and no shared word for nothing', () => {
  const [rare, common, , none] = scores('queue lock', [['lock', 1]], [['queue', 1]], [['queue', 1]], [['cache', 1]]);
  expect(rare).toBeGreaterThan(common);
  expect(none).toBe(0);
});

test('a word that every document has still counts, in a heavier field for more', () => {
  const fields = (title, text) => [
    [title, 3],
    [text, 1],
  ];
  const [inTitle, inText] = scores('queue', fields('queue', 'cache'), fields('cache', 'queue'));
  expect(inTitle).toBeGreaterThan(inText);
  expect(inText).toBeGreaterThan(0);
});

test('the commonest terms are dropped to fit the budget, but never the last', () => {
  const frequencies = new Map(Object.entries({ common: 90, rare: 2, middling: 20 }));
  expect(rarestTerms(frequencies, 50)).toEqual(['rare', 'middling']);
  expect(rarestTerms(frequencies, 1)).toEqual(['rare']);
});

test('an empty set overlaps nothing', () => {
  expect([overlap(new Set(), new Set('ab')), overlap(new Set('ab'), new Set('ab'))]).toEqual([0, 1]);
});
