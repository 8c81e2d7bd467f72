// Which lessons to offer: for a task, for a file, for a command and at a session's start. A lesson is a note, an
// outcome's notes or one of the team's files. Retired ones are never offered, and repeats are offered once.
import type { Context } from '../context.ts';
import { pathMentions } from '../repo/files.ts';
import { bm25, type Corpus, termBag } from '../search/bm25.ts';
import { headAndTail } from '../text/display.ts';
import { withoutRepeats } from './describe.ts';
import { entriesUnder } from './entries.ts';
import { type Entry, isFailure, newestFirst, titleOf } from './entry.ts';
import { openingOf } from './excerpts.ts';
import { commandKeys, fieldsOf, fileKey, subjectOf } from './index-terms.ts';
import { STANDING_NOTES, USER_STANDING_NOTES } from './paths.ts';
import {
  bestTiedTo,
  distinct,
  failuresOf,
  liveLessonsIn,
  narrowestTiedTo,
  newestIn,
  newestTiedTo,
  QUICK_ROWS,
  type Source,
  shortlist,
} from './shortlist.ts';
import { recentTeamSource, standingTeamLessons, teamSource } from './team-lessons.ts';

export interface LessonQuery {
  text: string;
  /** Files that the work is known to concern, from the worktree's top. */
  files?: string[];
}

/** What the indexes give for a task's words. */
interface Search {
  task: string;
  query: Map<string, number>;
  corpus: Corpus;
  /** Best first. */
  matches: Map<Source, Entry[]>;
}

/** How many lessons of each source are scored: its best matches, those tied to the task's files, and its newest. */
interface Candidates {
  matches: number;
  tied: number;
  newest: number;
}

interface Scored {
  entry: Entry;
  score: number;
  sharesFile: boolean;
}

const QUERY_CHARACTERS = 4000;
const LESSON_CHARACTERS = 800;
const FOR_A_LONG_LIST: Candidates = { matches: 40, tied: 20, newest: 20 };
const FOR_A_SHORT_LIST: Candidates = { matches: 20, tied: 8, newest: 10 };
const FOR_QUOTING: Candidates = { matches: 8, tied: 20, newest: 0 };
const LONGEST_SHORT_LIST = 15;
const BM25_OPTIONS = { k1: 1.6, b: 0.5 };
/** Added to the score for words, which is 1 for the best match. */
const SHARED_FILE_BONUS = 0.3;
const NEWEST_BONUS = 0.35;
/** Age is counted in newer lessons, not in days, so that it means the same in a busy project and a quiet one. */
const HALF_LIFE_IN_LESSONS = 8;

/** What makes a match must be in the part that is quoted. */
const QUOTED_CHARACTERS = 300;
/** Beside a lesson that is much more to the point, the rest are mostly its neighbours. */
const LEAST_SHARE_OF_BEST = 0.4;

const MOST_STANDING_NOTES = 50;
const MOST_QUOTING_A_COMMAND = 20;
/** A lesson that names more files than this is about none of them in particular. */
const ABOUT_A_FILE = { files: 3, entries: 6 };

/** The likeliest first. There is no threshold: the reader chooses from the titles, of which it has `room` characters. */
export async function rankLessons(
  context: Context,
  { text, files = [] }: LessonQuery,
  limit: number,
  room?: number,
): Promise<Entry[]> {
  const sources = [...ownLessons(context), await teamSource(context)];
  return likeliest(searchFor(text, sources, limit), sources, files, limit, room);
}

/**
 * From one search: the few lessons that match well enough to be quoted unasked, failures first, and the list that
 * `rankLessons` gives. A guess at the files may lift a title, but is too little to quote a lesson for.
 */
export async function quoteAndRankLessons(
  context: Context,
  { text, files = [], likelyFiles = [] }: LessonQuery & { likelyFiles?: string[] },
  most: { quoted: number; ranked: number },
): Promise<{ quoted: Entry[]; ranked: Entry[] }> {
  const sources = [...ownLessons(context), await teamSource(context)];
  // Failures are searched apart, so that no run of newer successes pushes one out.
  const withFailures = [...sources, failuresOf(liveLessonsIn(context.db()))];
  const search = searchFor(text, withFailures, most.ranked);
  return {
    quoted: quotable(search, withFailures, files, most.quoted),
    ranked: likeliest(search, sources, [...files, ...likelyFiles], most.ranked),
  };
}

/** The newest that are about this file in particular, beginning with the ones that are tied to the fewest others. */
export async function lessonsAbout(context: Context, file: string): Promise<Entry[]> {
  const lessons = (await unaskedSources(context)).flatMap((source) =>
    narrowestTiedTo(source, fileKey(file), ABOUT_A_FILE),
  );
  const tiedFiles = ({ details }: Entry): number => details.about?.length ?? 0;
  return withoutRepeats(lessons.sort((a, b) => tiedFiles(a) - tiedFiles(b) || newestFirst(a, b)));
}

/** Those that have one of the line's commands in backticks, or the start of one. Newest first. */
export async function lessonsQuoting(context: Context, commandLine: string): Promise<Entry[]> {
  const keys = commandKeys(commandLine);
  const lessons = (await unaskedSources(context)).flatMap((source) => bestTiedTo(source, keys, MOST_QUOTING_A_COMMAND));
  return withoutRepeats(lessons.sort(newestFirst));
}

export async function standingNotes(context: Context): Promise<Entry[]> {
  return withoutRepeats([
    ...entriesUnder(context.db(), STANDING_NOTES, MOST_STANDING_NOTES),
    ...entriesUnder(context.userDb(), USER_STANDING_NOTES, MOST_STANDING_NOTES),
    ...(context.settings.auto ? await standingTeamLessons(context) : []),
  ]);
}

async function unaskedSources(context: Context): Promise<Source[]> {
  return context.settings.auto ? [...ownLessons(context), await recentTeamSource(context)] : ownLessons(context);
}

function ownLessons({ db, userDb }: Context): Source[] {
  return [liveLessonsIn(db()), liveLessonsIn(userDb())];
}

function candidatesFor(limit: number): Candidates {
  return limit > LONGEST_SHORT_LIST ? FOR_A_LONG_LIST : FOR_A_SHORT_LIST;
}

function searchFor(text: string, sources: Source[], limit: number): Search {
  const task = headAndTail(text, QUERY_CHARACTERS);
  // A request's first sentence says what it is about, and the rest how.
  const query = termBag([
    [task, 1],
    [openingOf(task), 1],
  ]).counts;
  const { bySource, corpus } = shortlist(sources, [...query.keys()], {
    entries: candidatesFor(limit).matches,
    rows: QUICK_ROWS,
  });
  return { task, query, corpus, matches: new Map(sources.map((source, index) => [source, bySource[index] ?? []])) };
}

function likeliest(
  search: Search,
  sources: Source[],
  files: string[],
  limit: number,
  room = Number.POSITIVE_INFINITY,
): Entry[] {
  const ranked = withoutRepeats(scoreLessons(search, sources, files, candidatesFor(limit)).map(({ entry }) => entry));
  if (ranked.length >= limit || ranked.map(titleOf).join().length >= room) return ranked.slice(0, limit);
  // What shares no word with the task follows, newest first, so that a small memory is listed whole.
  const others = sources.flatMap((source) => newestIn(source, limit));
  return withoutRepeats(distinct([...ranked, ...others.sort(newestFirst)])).slice(0, limit);
}

function quotable(search: Search, sources: Source[], files: string[], limit: number): Entry[] {
  const terms = subjectOf(search.task);
  const scored = scoreLessons(search, sources, files, FOR_QUOTING);
  const close = scored.filter(({ entry, sharesFile }) => sharesFile || sharesEnough(terms, entry));
  const best = close[0]?.score ?? 0;
  const matches = close.filter(({ score }) => score >= best * LEAST_SHARE_OF_BEST).map(({ entry }) => entry);
  return withoutRepeats([...matches.filter(isFailure), ...matches]).slice(0, limit);
}

/** Best first. */
function scoreLessons(search: Search, sources: Source[], files: string[], most: Candidates): Scored[] {
  const { task, query, corpus, matches } = search;
  const paths = new Set([...files, ...pathMentions(task)]);
  const fileKeys = Array.from(paths, fileKey);
  const entries = sources.flatMap((source) => matches.get(source)?.slice(0, most.matches) ?? []);
  for (const source of sources) {
    entries.push(...newestTiedTo(source, fileKeys, most.tied));
    if (most.newest > 0) entries.push(...newestIn(source, most.newest));
  }
  const lessons = distinct(entries);
  lessons.sort(newestFirst);

  const bags = lessons.map((entry) => termBag(fieldsOf(entry, LESSON_CHARACTERS), query));
  const wordScores = bm25(query, bags, { ...BM25_OPTIONS, corpus });
  const bestWordScore = Math.max(...wordScores) || 1;
  const dates = lessons.map(({ createdAt }) => createdAt);
  const scored = lessons.map((entry, index) => {
    const sharesFile = entry.details.about?.some((file) => paths.has(file)) ?? false;
    const recency = 0.5 ** (dates.indexOf(entry.createdAt) / HALF_LIFE_IN_LESSONS);
    const byWords = (wordScores[index] ?? 0) / bestWordScore;
    const score = byWords + (sharesFile ? SHARED_FILE_BONUS : 0) + NEWEST_BONUS * recency;
    return { entry, score, sharesFile };
  });
  return scored.sort((a, b) => b.score - a.score);
}

/** A longer task shares more words by chance. A word that the lesson only has in passing counts half. */
function sharesEnough(task: Map<string, number>, lesson: Entry): boolean {
  const { counts } = termBag(fieldsOf(lesson, QUOTED_CHARACTERS), task);
  let shared = 0;
  for (const term of task.keys()) shared += Math.min((counts.get(term) ?? 0) / 2, 1);
  return shared > 0 && shared >= Math.sqrt(task.size) / 2;
}
