// What is remembered. `Details` is stored and exported as it stands, so its fields are public.
import { oneLine } from '../text/display.ts';
import { clipOutsideCode, openingOf } from './excerpts.ts';

export const ENTRY_TYPES = [
  'task',
  'routing',
  'plan',
  'outcome',
  'note',
  'agent_output',
  'decision',
  'agent_doc',
  'artifact',
] as const;
export type EntryType = (typeof ENTRY_TYPES)[number];
/** Those whose text may teach a later task something. The column `is_live_lesson` has the same list. */
const LESSON_TYPES: EntryType[] = ['outcome', 'note', 'decision'];

export const CHECK_STATES = ['unrun', 'failing', 'passing', 'partial', 'stale'] as const;
export type CheckState = (typeof CHECK_STATES)[number];

export const STANDINGS = ['verified', 'unverified', 'contradicted', 'unreported'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface Evidence {
  command: string;
  /** `test`, `types`, `lint` or `build`; for any other check, its command. */
  kind: string;
  state: CheckState;
  /** The runner's own words for its last result, or why that result does not count. */
  summary?: string;
  passed?: number;
  failed?: number;
  skipped?: number;
}

export interface OutcomeDetails {
  task: string;
  /** What was reported; null when nothing was. */
  claim: 'success' | 'failure' | null;
  /** The claim, unless the report asked for the evidence to decide. */
  success: boolean | null;
  standing: Standing;
  evidence: Evidence[];
  files: string[];
  /** The start of the reply that closed the work. */
  reply?: string;
  commits?: string[];
  /** Why it is unverified. */
  missing?: string[];
  steps_closed?: number;
  steps_total?: number;
  /** The plan's steps, when someone who had read the code wrote them. */
  tailored_steps?: { title: string; after: number[]; check?: string; undo?: string }[];
  /** Reports that this one has replaced. */
  earlier?: { claim: 'success' | 'failure'; standing: Standing }[];
}

export interface Retirement {
  /** ISO 8601. */
  at: string;
  reason?: string;
  /** The id of the lesson that took its place. */
  replaced_by?: string;
}

export interface Details {
  /** As its writer gave it. `titleOf` also serves an entry without one. */
  title?: string;
  /** The files that the text is tied to. */
  about?: string[];
  /** Kinds of task that need the text, as its writer foresaw them. */
  applies_to?: string[];
  outcome?: OutcomeDetails;
  /** The text is no longer offered. An outcome's facts still are. */
  retirement?: Retirement;
}

export interface Entry {
  id: string;
  type: EntryType;
  /** A virtual folder such as `/notes/billing/`, or the real one of a team's file. */
  folder: string;
  /** For an outcome, its notes. */
  content: string;
  planId: string | null;
  details: Details;
  /** 0 for a team's file that gives no date. */
  createdAt: number;
  /** For one of the team's lessons, its path from the worktree's top. */
  file?: string;
}

const LONGEST_TITLE = 120;
/** A longer text is repeated only by copying, so it is compared as it is, which is far quicker. */
const LONGEST_RETYPED = 1000;

/** Whether it is a file that the team keeps, and so the repository's words and not this machine's record. */
export function isShared({ file }: Entry): boolean {
  return file !== undefined;
}

export function isLesson({ type, content }: Entry): boolean {
  return content !== '' && LESSON_TYPES.includes(type);
}

export function isRetired({ details }: Entry): boolean {
  return details.retirement !== undefined;
}

export function isFailure({ details: { outcome } }: Entry): boolean {
  return outcome?.success === false || outcome?.standing === 'contradicted';
}

export function newestFirst(a: Entry, b: Entry): number {
  return b.createdAt - a.createdAt;
}

export function shortId({ id }: Entry): string {
  return id.slice(0, 8);
}

export function pathOf(entry: Entry): string {
  return entry.file ?? entry.folder + shortId(entry);
}

/** A brief asks for each title several times: to score it, to measure it and to print it. */
const titles = new WeakMap<Entry, string>();

/** One line that states the lesson: the writer's, or else the text's heading or first sentence. */
export function titleOf(entry: Entry): string {
  const title = titles.get(entry) ?? statedTitle(entry);
  titles.set(entry, title);
  return title;
}

function statedTitle({ content, details }: Entry): string {
  if (details.title) return clipOutsideCode(oneLine(details.title), LONGEST_TITLE);
  return derivedTitle(content || (details.outcome?.task ?? ''));
}

export function derivedTitle(text: string): string {
  return clipOutsideCode(oneLine(openingOf(text)), LONGEST_TITLE);
}

/** The part of a note's folder that its writer chose. */
export function topicOf(entry: Entry): string {
  if (entry.type !== 'note' || isShared(entry)) return '';
  return entry.folder.replace(/^\/notes\/((user|always|general)\/)*/, '');
}

/** Texts that differ only in letter case, spacing or a closing stop are one lesson. */
export function wordingOf({ content }: Entry): string {
  if (content.length > LONGEST_RETYPED) return content;
  return content
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[.!。]$/, '');
}

export function entryJson(entry: Entry) {
  const { id, type, content, planId, details, createdAt } = entry;
  return {
    id,
    type,
    path: pathOf(entry),
    content,
    plan_id: planId,
    created_at: new Date(createdAt).toISOString(),
    ...details,
    title: details.title ?? (isLesson(entry) ? titleOf(entry) : undefined),
    retired: isRetired(entry),
  };
}
