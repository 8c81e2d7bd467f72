// The brief: what a task is told unasked. It lists the titles of lessons and, when work starts, precedents and the names
// of recipes. The model chooses among them, so there is no threshold, and there are never steps.
import type { Context } from '../context.ts';
import { rankLessons } from '../memory/lessons.ts';
import { loadLibrary } from '../packs/library.ts';
import { recipesOffered } from '../packs/recipes.ts';
import { stackOf } from '../repo/facts.ts';
import { precedentsFor } from '../repo/history.ts';
import { headAndTail, oneLine } from '../text/display.ts';
import { fitting, lengthOf, titleLine } from './lines.ts';
import { errorsIn, taskIn } from './own-words.ts';
import { type Precedent, precedentLine, precedents } from './precedents.ts';
import { gatePrompt, hasSubstance } from './prompt-gate.ts';
import { markShown, showingTogether, showOnce, unshown, wasShown } from './shown.ts';

export interface Task {
  text: string;
  startsWork: boolean;
  /** Lines of a pasted log, which a lesson may quote. */
  errors?: string[];
}

/** How much is said, and how far down the ranking it looks. */
interface Size {
  budget: number;
  depth: number;
  precedents: number;
  heading: string;
}

const FIRST: Size = {
  budget: 3600,
  depth: 100,
  precedents: 3,
  heading:
    'forgent: lessons from this project, likeliest first. Most will not apply; open those that do with memory_view.',
};
/** A later brief looks only at the top, so that prompts on one subject do not walk through the whole memory. */
const LATER: Size = {
  budget: 800,
  depth: 12,
  precedents: 2,
  heading: 'forgent: more lessons that may apply (memory_view opens them).',
};
const STEERING: Size = { ...LATER, depth: 3 };
/** In a long conversation most prompts that look like new work only go on with the old, which has had its precedents. */
const LATER_BRIEFS_WITH_PRECEDENTS = 3;
const TITLES_BUDGET = 3000;
const LEADS_HEADING = 'forgent: leads for this task, which may not apply.';
const TASK_CHARACTERS = 4000;

/** Empty for a prompt without substance, and when there is nothing new to say. */
export async function briefForPrompt(
  context: Context,
  prompt: string,
  { isFollowUp, hasPlan = false }: { isFollowUp: boolean; hasPlan?: boolean },
): Promise<string> {
  if (!context.settings.auto || !hasSubstance(prompt)) return '';
  const task: Task = {
    text: headAndTail(taskIn(prompt), TASK_CHARACTERS),
    startsWork: !hasPlan && gatePrompt(prompt, isFollowUp).plan,
    errors: errorsIn(prompt),
  };
  if (wasShown(context, 'brief')) return render(context, task, laterSize(context, task));
  const brief = await render(context, task, FIRST);
  if (brief) showOnce(context, 'brief');
  return brief;
}

/** For a task that no prompt has stated, such as a branch's name. The first prompt still gets a full brief. */
export function briefFor(context: Context, task: Task, budget: number): Promise<string> {
  return render(context, task, { ...FIRST, budget });
}

/** For a task that is about to get a card, which has the rest of a brief. The first call can then name the recipe. */
export async function briefBeforeCard(context: Context, task: string): Promise<string> {
  if (!context.settings.auto) return '';
  const offer = recipeOffer(context, await recipeTitles(context, headAndTail(task, TASK_CHARACTERS)), LATER.budget);
  return offer.length > 0 ? [LEADS_HEADING, ...offer].join('\n') : '';
}

function laterSize(context: Context, { startsWork }: Task): Size {
  if (!startsWork) return STEERING;
  for (let turn = 0; turn < LATER_BRIEFS_WITH_PRECEDENTS; turn++) {
    if (showOnce(context, `precedents:${turn}`)) return LATER;
  }
  return { ...LATER, precedents: 0 };
}

async function render(context: Context, task: Task, size: Size): Promise<string> {
  const { budget, depth, heading } = size;
  const text = [task.text, ...(task.errors ?? [])].join('\n');
  const lessons = unshown(context, await rankLessons(context, { text }, depth, FIRST.budget));
  const room = budget - lengthOf([heading]);
  // Half of the room is the titles' own, and they may have whatever the leads leave.
  const reserved = fitting(lessons, titleLine, room / 2);
  // Marked at once, so that an outcome which is listed as a lesson is not a precedent too.
  markShown(context, reserved);
  const forLeads = { ...size, budget: room - lengthOf(reserved.map(titleLine)) };
  const leads = task.startsWork ? await leadLines(context, task.text, forLeads) : [];
  const listed = fitting(lessons, titleLine, Math.min(TITLES_BUDGET, room - lengthOf(leads)));
  markShown(context, listed.slice(reserved.length));

  if (listed.length > 0) return [heading, ...listed.map(titleLine), ...leads].join('\n');
  return leads.length > 0 ? [LEADS_HEADING, ...leads].join('\n') : '';
}

async function leadLines(context: Context, task: string, { budget, precedents: most }: Size): Promise<string[]> {
  const [commits, recipes] = await Promise.all([precedentsFor(context, task), recipeTitles(context, task)]);
  const best = precedents(context, task, commits).slice(0, most);
  return showingTogether(context, () => {
    const offered = recipeOffer(context, recipes, budget);
    const unseen = best.filter((precedent) => !wasShown(context, idOf(precedent)));
    const listed = fitting(unseen, doneBefore, budget - lengthOf(offered));
    for (const precedent of listed) showOnce(context, idOf(precedent));
    return [...listed.map(doneBefore), ...offered];
  });
}

function doneBefore(precedent: Precedent): string {
  return `Done before: ${precedentLine(precedent)}`;
}

function idOf(precedent: Precedent): string {
  return 'commit' in precedent ? precedent.commit : precedent.outcome;
}

async function recipeTitles(context: Context, task: string): Promise<string[]> {
  const [{ packs }, stack] = await Promise.all([loadLibrary(context), stackOf(context)]);
  return recipesOffered(packs, { task, stack }).map(({ recipe }) => `"${oneLine(recipe.title, 120)}"`);
}

/** One line with the recipes that were not yet offered, or none. */
function recipeOffer(context: Context, titles: string[], budget: number): string[] {
  const unseen = titles.filter((title) => !wasShown(context, title));
  const line = `Recipes that may fit, through advise_task: ${unseen.join(', ')}`;
  if (unseen.length === 0 || lengthOf([line]) > budget) return [];
  for (const title of unseen) showOnce(context, title);
  return [line];
}
