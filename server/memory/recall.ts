// An explicit search, over the project's memory, the user's own notes and the team's lessons.
import type { Context } from '../context.ts';
import { InputError } from '../errors.ts';
import { checkedTask } from '../limits.ts';
import { bm25, overlap, queryOf, termBag } from '../search/bm25.ts';
import { headAndTail, oneLine } from '../text/display.ts';
import { splitWords } from '../text/words.ts';
import { withoutRepeats } from './describe.ts';
import { catchUpIndex } from './entries.ts';
import { ENTRY_TYPES, type Entry, type EntryType, isLesson, isRetired } from './entry.ts';
import { fieldsOf, subjectOf } from './index-terms.ts';
import { type Effort, entriesIn, liveLessonsIn, ofType, QUICK_ROWS, type Source, shortlist } from './shortlist.ts';
import { teamSource } from './team-lessons.ts';

interface Hit {
  entry: Entry;
  score: number;
}

const SPARE_CANDIDATES = 50;
const THOROUGH_ROWS = 8000;
const TASK_CHARACTERS = 4000;
/** Reading further into a long text adds nothing to its likeness to a short query. */
const SPELLING_CHARACTERS = 300;
const SPELLING_WEIGHT = 1.5;

/** Best first. An entry that shares no word with the query is never returned. */
export async function recall(context: Context, query: string, limit = 5, type?: string): Promise<Entry[]> {
  const text = checkedTask(query, 'query');
  const databases = [context.db(), context.userDb()];
  for (const db of databases) catchUpIndex(db);
  const sources = [...databases.map((db) => entriesIn(db)), await teamSource(context)];
  const effort = { entries: limit + SPARE_CANDIDATES, rows: THOROUGH_ROWS };
  if (type) {
    const typed = sources.map((source) => ofType(source, entryType(type)));
    return bestOf(search(typed, text, queryOf(text), effort), limit);
  }
  // Every session leaves an outcome and many a plan. However many of them match, a lesson that does comes first.
  const hits = search([...sources, liveLessonsIn(context.db())], text, queryOf(text), effort);
  const leastScore = (hits[0]?.score ?? 0) / 3;
  const lessons = hits.filter(({ entry, score }) => isLesson(entry) && !isRetired(entry) && score >= leastScore);
  return bestOf([...lessons, ...hits], limit);
}

/** Earlier work here whose task, closing reply, notes or files are like the text, best first. */
export function similarOutcomes(context: Context, text: string, limit = 3): Entry[] {
  const task = headAndTail(text, TASK_CHARACTERS);
  const outcomes = ofType(entriesIn(context.db()), 'outcome');
  return bestOf(search([outcomes], task, subjectOf(task), { entries: 2 * limit, rows: QUICK_ROWS }), limit);
}

/** BM25, and likeness letter by letter, which catches what stemming misses: "config" and "configuration". */
function search(sources: Source[], text: string, query: Map<string, number>, effort: Effort): Hit[] {
  const { entries, corpus } = shortlist(sources, [...query.keys()], effort);
  const bags = entries.map((entry) => termBag(fieldsOf(entry), query));
  const wordScores = bm25(query, bags, { corpus });
  const bestWordScore = Math.max(...wordScores) || 1;
  const spelling = trigrams(text);
  const hits = entries.map((entry, index) => {
    const opening = [entry.details.title, entry.details.outcome?.task, entry.content].join(' ');
    const byWords = (wordScores[index] ?? 0) / bestWordScore;
    return { entry, score: byWords + SPELLING_WEIGHT * overlap(spelling, trigrams(opening)) };
  });
  return hits.sort((a, b) => b.score - a.score);
}

function bestOf(hits: Hit[], limit: number): Entry[] {
  return withoutRepeats(hits.map(({ entry }) => entry)).slice(0, limit);
}

function trigrams(text: string): Set<string> {
  const letters = ` ${splitWords(text.slice(0, SPELLING_CHARACTERS)).join(' ').toLowerCase()} `;
  const found = new Set<string>();
  for (let start = 0; start + 3 <= letters.length; start++) found.add(letters.slice(start, start + 3));
  return found;
}

function entryType(name: string): EntryType {
  const type = ENTRY_TYPES.find((candidate) => candidate === name.trim().toLowerCase());
  if (!type)
    throw new InputError(`There is no memory type "${oneLine(name, 40)}". Choose from: ${ENTRY_TYPES.join(', ')}.`);
  return type;
}
