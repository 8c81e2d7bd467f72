// Everything that a report shows, read from memory, the repository and the pack folders.

import type { Context } from '../context.ts';
import { terminalCommand } from '../install/launcher.ts';
import { withoutRepeats } from '../memory/describe.ts';
import { selectEntries } from '../memory/entries.ts';
import { type Entry, type Evidence, isRetired } from '../memory/entry.ts';
import { sharedLessons } from '../memory/team-lessons.ts';
import { missingFiles } from '../memory/view.ts';
import { loadLibrary } from '../packs/library.ts';
import type { Pack } from '../packs/pack.ts';
import type { Plan } from '../plans/card.ts';
import { evidenceFor } from '../plans/live.ts';
import { selectPlans } from '../plans/store.ts';
import { findProject } from '../repo/project.ts';
import type { Database } from '../store/database.ts';
import { shellWord } from '../text/display.ts';
import { isFolder } from '../text/files.ts';
import { redactedJson } from '../text/redact.ts';
import { outcomeOf } from '../work/outcomes.ts';
import { isRecurring, listTraps, type Trap } from '../work/traps.ts';
import { look } from '../work/worktrees.ts';
import { type Tallies, tallyOutcomes } from './tally.ts';

/** The newest items, and how many there are in all. */
export interface Selection<Item> {
  items: Item[];
  total: number;
}

export interface PlanRecord extends Plan {
  outcome: Entry | undefined;
  evidence: Evidence[];
}

export interface LessonRecord extends Entry {
  /** The files that it names and that no longer exist. */
  gone: string[];
}

export type Lesson = LessonRecord | Trap;

export interface Contents {
  project: string;
  /** Runs forgent in this project, from any folder. A plugin's user has no `forgent` on the PATH. */
  cli: string;
  madeAt: number;
  tallies: Tallies;
  plans: Selection<PlanRecord>;
  outcomes: Selection<Entry>;
  lessons: Selection<Lesson>;
  packs: Selection<Pack>;
  warnings: string[];
}

const MOST_PLANS = 2000;
const MOST_OUTCOMES = 5000;
/** Of each kind, so that a flood of one cannot push out the others. */
const MOST_LESSONS = 2500;

export async function gatherContents(context: Context): Promise<Contents> {
  const [db, madeAt] = [context.db(), Date.now()];
  const [shared, library, plans] = await Promise.all([sharedLessons(context), loadLibrary(context), plansOf(context)]);
  const packs = library.packs.filter(({ origin }) => origin !== 'built-in');
  return {
    project: context.project.name,
    cli: `cd ${shellWord(context.project.root)} && ${terminalCommand(context.settings)}`,
    madeAt,
    tallies: tallyOutcomes(db, madeAt),
    plans,
    outcomes: newestEntries(db, "type = 'outcome'", MOST_OUTCOMES),
    lessons: lessonsOf(context, shared.entries),
    packs: fromFiles(packs),
    warnings: fromFiles([...shared.warnings, ...library.warnings]).items,
  };
}

async function plansOf(context: Context): Promise<Selection<PlanRecord>> {
  const db = context.db();
  const newest = `SELECT id FROM plans ORDER BY state = 'active' DESC, updated_at DESC LIMIT ?`;
  const plans = selectPlans(db, `WHERE id IN (${newest}) ORDER BY state = 'active' DESC, updated_at DESC`, MOST_PLANS);
  const worktrees = new Set(plans.filter(({ state }) => state !== 'closed').map(({ worktree }) => worktree));
  for (const worktree of worktrees) if (isFolder(worktree)) await look(context, findProject(worktree));
  return { items: plans.map((plan) => recordOf(context, plan)), total: countOf(db, 'plans') };
}

/** Raw runs are pruned, and later work would be taken for a closed plan's own, so its outcome speaks for it. */
function recordOf(context: Context, plan: Plan): PlanRecord {
  const outcome = outcomeOf(context, plan.id);
  const kept = outcome?.details.outcome?.evidence;
  if (plan.state === 'closed') return { ...plan, outcome, evidence: kept ?? [] };
  const live = evidenceFor(context.db(), plan);
  return { ...plan, outcome, evidence: live.every(({ state }) => state === 'unrun') ? (kept ?? live) : live };
}

/** Errors that were met only once, and retired lessons, come last. Of a repeated text, the shared copy stays. */
function lessonsOf(context: Context, shared: Entry[]): Selection<Lesson> {
  const { db, userDb } = context;
  const kinds = [
    { items: shared, total: shared.length },
    newestEntries(db(), "type IN ('note', 'decision')", MOST_LESSONS),
    newestEntries(userDb(), "type = 'note'", MOST_LESSONS),
    newestEntries(db(), "type = 'outcome' AND content != ''", MOST_LESSONS),
  ];
  const entries = kinds.flatMap((kind) => kind.items);
  const withGoneFiles = (entry: Entry): LessonRecord => ({ ...entry, gone: missingFiles(context, entry) });
  const live = withoutRepeats(entries.filter((entry) => !isRetired(entry))).map(withGoneFiles);
  const retired = withoutRepeats(entries.filter(isRetired)).map(withGoneFiles);
  const traps = listTraps(db());
  const metOnce = traps.filter((trap) => !isRecurring(trap));
  const items = [[...live, ...traps.filter(isRecurring)], metOnce, retired].flatMap(newestFirst);
  const unread = kinds.reduce((sum, kind) => sum + kind.total - kind.items.length, 0);
  return { items, total: items.length + unread };
}

function newestFirst(lessons: Lesson[]): Lesson[] {
  const timeOf = (lesson: Lesson): number => ('metAt' in lesson ? lesson.metAt : lesson.createdAt);
  return lessons.sort((a, b) => timeOf(b) - timeOf(a));
}

function newestEntries(db: Database, condition: string, limit: number): Selection<Entry> {
  return {
    items: selectEntries(db, `WHERE ${condition} ORDER BY created_at DESC, seq DESC LIMIT ?`, limit),
    total: countOf(db, `entries WHERE ${condition}`),
  };
}

/** What is read from files has not passed the database's redaction. */
function fromFiles<Item>(items: Item[]): Selection<Item> {
  return { items: JSON.parse(redactedJson(items)), total: items.length };
}

function countOf(db: Database, rows: string): number {
  return db.get<{ total: number }>(`SELECT count(*) AS total FROM ${rows}`)?.total ?? 0;
}
