// Finds a pack's keywords, triggers and needs in a task: whole words, in any letter case and inflection.
import { stemmer } from 'stemmer';
import type { Stack } from '../repo/stack.ts';
import { remembering } from '../text/remembering.ts';
import { meetsBound } from '../text/versions.ts';
import { fold, splitWords } from '../text/words.ts';
import type { Need, Pack, Trigger } from './pack.ts';

/** Every phrase of a text by its key: as it was first written, and where each use starts, counted in words. */
export type Phrases = Map<string, { written: string; places: number[] }>;

const LONGEST_PHRASE = 5;
const [HEAD_CHARACTERS, TAIL_CHARACTERS] = [1800, 500];
const INFLECTION = /^(?:e|.?e?d|.?i?ng|at(?:e|ed|ing|ion)|ion|e?ment)?s?$/;

/** Things that show by the shape of their code, or whose name is also a letter or a verb. */
const SHAPES: [name: string, shape: RegExp][] = [
  ['golang', /(?<=[\w,(] )Go\b(?!-)|^Go:|\w\.go\b|\b(?:in|with|using) go\b(?!-)/],
  ['c language', /\b(?:in|using) C\b(?![#+:-])|#(?:include|define)\b/],
  ['c++', /\b(?:std|boost)::/],
  ['cocoa touch', /\b(?:UI|NS|AV|CG|MK|WK)[A-Z][a-z]{2}/],
  ['react', /\buse[A-Z][a-z]/],
  ['angular', /\bng(?:-[a-z]|[A-Z])/],
];

/** These packages share their names with everyday words. */
const NAME_IN_A_TASK = new Map([
  ['go', 'golang'],
  ['next', 'next.js'],
]);

/** Their keywords, such as "dict", "router" and "pull request", are used in every stack. */
const TIED_CATEGORIES = ['language-specialist', 'meta-orchestration', 'tools'];

const REMEMBERED_PHRASES = 2000;

/** The same for all spellings of a phrase: `Next.js` and "next JS". */
export const phraseKey = remembering(REMEMBERED_PHRASES, (phrase) => wordsIn(phrase).map(keyOf).join(' '));
const keyOf = remembering(REMEMBERED_PHRASES, wordKey);

/** The request is at a task's start or its end. What was pasted lies between. */
export function endsOf(task: string): string {
  if (task.length <= HEAD_CHARACTERS + TAIL_CHARACTERS) return task;
  return `${task.slice(0, HEAD_CHARACTERS)}\n${task.slice(-TAIL_CHARACTERS)}`;
}

export function phrasesIn(text: string): Phrases {
  const phrases: Phrases = new Map();
  const add = (key: string, written: string, place: number): void => {
    const phrase = phrases.get(key) ?? { written, places: [] };
    phrase.places.push(place);
    phrases.set(key, phrase);
  };
  let offset = 0;
  // A phrase does not reach across the end of a clause.
  for (const clause of text.split(/[,;?!\n]|\.\s/)) {
    const words = wordsIn(clause);
    const keys = words.map(keyOf);
    for (const start of keys.keys()) {
      for (let end = start + 1; end <= Math.min(keys.length, start + LONGEST_PHRASE); end++) {
        add(keys.slice(start, end).join(' '), words.slice(start, end).join(' '), offset + start);
      }
    }
    offset += keys.length;
  }
  for (const [name, shape] of SHAPES) if (shape.test(text)) add(phraseKey(name), name, 0);
  return phrases;
}

/** `reach` is how many words apart the parts of `a + b` may start. */
export function triggersMet(triggers: Trigger[], phrases: Phrases, reach: number): Trigger[] {
  const isNear = (part: string, place: number): boolean =>
    phrases.get(part)?.places.some((other) => Math.abs(other - place) <= reach) ?? false;
  return triggers.filter((parts) =>
    phrases.get(parts[0] ?? '')?.places.some((place) => parts.every((part) => isNear(part, place))),
  );
}

export function needsMet(needs: Need[], phrases: Phrases, stack: Stack): boolean {
  const isMet = ({ name, bound }: Need): boolean =>
    bound ? meetsBound(stack.get(name), bound.operator, bound.version) : stack.has(name) || isNamed(name, phrases);
  return needs.length === 0 || needs.some(isMet);
}

/** False for a pack about a stack that the repository lacks and the task does not name. */
export function mayLend(pack: Pack, phrases: Phrases, stack: Stack): boolean {
  const { dependencies, category, origin } = pack;
  if (origin === 'project' || dependencies.length === 0 || dependencies.some((name) => stack.has(name))) return true;
  const isTied = origin === 'built-in' && TIED_CATEGORIES.includes(category);
  if (isTied && stack.size > 0) return isNamed(dependencies[0] ?? '', phrases);
  return hasKeyword(pack, phrases);
}

export function hasKeyword({ keywords }: Pack, phrases: Phrases): boolean {
  return keywords.some((key) => phrases.has(key));
}

function isNamed(dependency: string, phrases: Phrases): boolean {
  return phrases.has(phraseKey(NAME_IN_A_TASK.get(dependency) ?? dependency));
}

function wordsIn(text: string): string[] {
  return splitWords(text.replace(/(?<!\w)\.net\b/gi, ' dotnet'));
}

/** The stemmer also strips endings that make another word, as from "accessibility". Their first letter stays. */
function wordKey(word: string): string {
  const folded = fold(word);
  if (folded.length <= 3) return folded;
  const stem = stemmer(folded.replace(/(?<=.{3})is(?=(?:e[sd]?|ing|ations?)$)/, 'iz'));
  const ending = folded.slice(stem.length);
  return INFLECTION.test(ending) ? stem.replace(/y$/, 'i') : stem + ending.charAt(0);
}
