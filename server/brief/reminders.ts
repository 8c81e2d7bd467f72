// What is said apart from a prompt: when a conversation opens, at a file's first edit, and at a command. Each text is
// empty when the conversation already has all of it.
import type { Context } from '../context.ts';
import { quoteOf } from '../memory/describe.ts';
import { type Entry, isShared, pathOf, shortId } from '../memory/entry.ts';
import { lessonsAbout, lessonsQuoting, standingNotes } from '../memory/lessons.ts';
import { STANDING_NOTES, USER_NOTES } from '../memory/paths.ts';
import { taskInBranchName } from '../repo/branch.ts';
import { currentBranch } from '../repo/project.ts';
import { markOnce, PROJECT_SCOPE } from '../store/marks.ts';
import { oneLine } from '../text/display.ts';
import type { Dialect } from '../verdicts/types.ts';
import { sessionState } from '../work/session-state.ts';
import { isRecurring, listTraps, type Trap, trapLine } from '../work/traps.ts';
import { fitting, lengthOf, titleLine } from './lines.ts';
import { markShown, showOnce, unshown, wasShown } from './shown.ts';

export const OPENING_BUDGET = 1500;
const MOST_TRAPS = 5;
const TRAPS_HEADING = 'forgent: errors that earlier sessions kept meeting on this machine:';
const LEAST_ROOM_FOR_A_BRIEF = 400;
const MOST_REMINDERS = 2;

/** Standing notes and traps, for a session or a subagent. */
export async function openingContext(context: Context, budget = OPENING_BUDGET): Promise<string> {
  const notes = unshown(context, await standingNotes(context));
  const traps = trapLines(context, notes.length > 0 ? budget * 0.4 : budget);
  return [...standingLines(context, notes, budget - lengthOf(traps)), ...traps].join('\n');
}

/** The brief for a branch whose name is a task, the first time that a session starts on it. */
export async function briefForBranch(context: Context, budget: number): Promise<string> {
  const branch = currentBranch(context.project);
  const task = branch && taskInBranchName(branch);
  if (!context.settings.auto || !task || budget < LEAST_ROOM_FOR_A_BRIEF) return '';
  if (!markOnce(context.db(), PROJECT_SCOPE, `branch:${branch}`)) return '';
  // Most starts need neither the packs nor the history.
  const { briefFor } = await import('./brief.ts');
  return briefFor(context, { text: task, startsWork: true }, budget);
}

/** True once for each file in a conversation. `file` is given from the worktree's top. */
export function takeFirstEdit(context: Context, file: string): boolean {
  return context.settings.auto && showOnce(context, `${context.project.root}/${file}`);
}

export async function atFirstEdit(context: Context, file: string): Promise<string> {
  const reminder = remind(context, await lessonsAbout(context, file), `about ${oneLine(file, 200)}`);
  return [...reminder, await briefForRepository(context)].filter(Boolean).join('\n');
}

/** A session that began above several repositories has heard nothing from the memory of one until it works there. */
async function briefForRepository(context: Context): Promise<string> {
  const { project, sessionProject } = context;
  if (project.key === sessionProject.key || !showOnce(context, project.key)) return '';
  const opening = await openingContext(context);
  const text = sessionState(context).request?.text ?? '';
  const { briefFor } = await import('./brief.ts');
  const brief = await briefFor(context, { text, startsWork: false }, OPENING_BUDGET - opening.length);
  const told = [opening, brief].filter(Boolean);
  return told.length > 0 ? [`forgent: what follows is about ${oneLine(project.name, 80)}.`, ...told].join('\n') : '';
}

export async function beforeCommand(context: Context, command: string, dialect?: Dialect): Promise<string> {
  if (!context.settings.auto) return '';
  const lessons = remind(context, await lessonsQuoting(context, command), 'that quote this command');
  // A session's start has no command to parse.
  const { trapsAt } = await import('../work/learn-traps.ts');
  // The model is about to see the error for itself. Only the form that worked is news.
  const traps = trapsAt(context, command, dialect).filter(
    ({ id, workingForm }) => workingForm && showOnce(context, id),
  );
  return [...lessons, ...traps.map((trap) => `forgent: trap ${trapLine(trap)}`)].join('\n');
}

function remind(context: Context, lessons: Entry[], which: string): string[] {
  const listed = unshown(context, lessons).slice(0, MOST_REMINDERS);
  if (listed.length === 0) return [];
  markShown(context, listed);
  return [`forgent: lessons ${which} (memory_view opens them):`, ...listed.map(titleLine)];
}

function trapLines(context: Context, budget: number): string[] {
  if (!context.settings.auto) return [];
  const lineOf = (trap: Trap): string => `- ${trapLine(trap)}`;
  const recurring = listTraps(context.db()).filter((trap) => isRecurring(trap) && !wasShown(context, trap.id));
  const stated = fitting(recurring.slice(0, MOST_TRAPS), lineOf, budget - lengthOf([TRAPS_HEADING]));
  for (const { id } of stated) showOnce(context, id);
  return stated.length > 0 ? [TRAPS_HEADING, ...stated.map(lineOf)] : [];
}

/** Notes come grouped by their source, and the first of each group brings its heading. */
function standingLines(context: Context, notes: Entry[], budget: number): string[] {
  const lineOf = (note: Entry): string => {
    const line = `- ${isShared(note) ? oneLine(pathOf(note), 120) : shortId(note)} "${quoteOf(note)}"`;
    const opensGroup = notes.find((other) => headingOf(other) === headingOf(note)) === note;
    return opensGroup ? `${headingOf(note)}\n${line}` : line;
  };
  const rest = (left: Entry[]): string => {
    const folders = new Set(left.map(folderOf));
    return `(${left.length} more standing notes: memory_view ${oneLine([...folders].join(', '), 120)})`;
  };
  const isWhole = lengthOf(notes.map(lineOf)) <= budget;
  const room = isWhole ? budget : budget - lengthOf([rest(notes)]);
  if (room < 0) return [];
  const quoted = fitting(notes, lineOf, room);
  markShown(context, quoted);
  const lines = quoted.map(lineOf);
  return isWhole ? lines : [...lines, rest(notes.slice(quoted.length))];
}

function headingOf(note: Entry): string {
  if (isShared(note)) return "forgent: standing notes in this repository's files, in their own words:";
  if (note.folder.startsWith(USER_NOTES)) return "forgent: standing notes saved for all of the user's projects:";
  return 'forgent: standing notes saved for this project:';
}

function folderOf({ folder }: Entry): string {
  return folder.startsWith(STANDING_NOTES) ? STANDING_NOTES : folder;
}
