// Everything that is known about a task before it is planned, by forgent, a model or the caller.
import { fitting, titleLine } from '../brief/lines.ts';
import { type Precedent, precedents } from '../brief/precedents.ts';
import { markShown, showOnce, unshown, wasShown } from '../brief/shown.ts';
import type { Context } from '../context.ts';
import { MAX_TASK_CHARACTERS } from '../limits.ts';
import type { Entry } from '../memory/entry.ts';
import { quoteAndRankLessons } from '../memory/lessons.ts';
import { type Routing, routeOffline } from '../packs/route-task.ts';
import { commandIn, type RepoCheck } from '../repo/checks.ts';
import { factsFor } from '../repo/facts.ts';
import { clip } from '../text/display.ts';
import { checksIn } from '../verdicts/commands.ts';
import { provenCommands } from '../work/runs.ts';
import type { StepDraft } from './card.ts';
import { filesOf } from './steps.ts';

export interface TaskFacts extends Routing {
  checks: RepoCheck[];
  precedents: Precedent[];
  /** Those that the task names come first. */
  likelyFiles: string[];
  namedFiles: string[];
  /** The lessons that match well enough to be quoted, failures first. */
  quoted: Entry[];
  /** The other lessons, likeliest first. */
  lessons: Entry[];
}

const MOST_QUOTED = 2;
export const CLOSEST_LESSONS = 12;
const ALL_TITLES = { lessons: 60, budget: 3000 };
const CLOSEST_TITLES = { lessons: CLOSEST_LESSONS, budget: 800 };

/** The task and the steps are already redacted. Steps that someone wrote say more about the work than its title does. */
export async function gatherFacts(context: Context, task: string, steps: StepDraft[] = []): Promise<TaskFacts> {
  const text = clip([task, ...steps.slice(0, 12).map(({ title }) => title)].join('\n'), MAX_TASK_CHARACTERS);
  const stepFiles = steps.flatMap(filesOf).slice(0, 40);
  const repo = await factsFor(context, text, { wait: context.session === undefined, files: stepFiles });
  const query = { text, files: [...repo.namedFiles, ...stepFiles], likelyFiles: repo.likelyFiles };
  const { lessons: mostRanked } = awaitsBrief(context) ? ALL_TITLES : CLOSEST_TITLES;
  const [routing, { quoted, ranked }] = await Promise.all([
    routeOffline(context, task, repo.stack),
    quoteAndRankLessons(context, query, { quoted: MOST_QUOTED, ranked: mostRanked + MOST_QUOTED }),
  ]);
  const isQuoted = (id: string): boolean => quoted.some((lesson) => lesson.id === id);
  const earlier = precedents(context, task, repo.precedents);
  return {
    ...routing,
    checks: provenChecks(context, repo.checks),
    precedents: earlier.filter((precedent) => 'commit' in precedent || !isQuoted(precedent.outcome)),
    likelyFiles: repo.likelyFiles,
    namedFiles: repo.namedFiles,
    quoted,
    lessons: ranked.filter(({ id }) => !isQuoted(id)),
  };
}

function awaitsBrief(context: Context): boolean {
  return context.session !== undefined && !wasShown(context, 'brief');
}

/** Where no brief came before, the card has as many titles as a first brief would. */
export function showLessons(context: Context, { quoted, lessons }: TaskFacts, room = ALL_TITLES.budget): string[] {
  markShown(context, quoted);
  const hasRoom = context.session !== undefined && lessons.length > 0 && room >= ALL_TITLES.budget;
  const size = hasRoom && showOnce(context, 'brief') ? ALL_TITLES : CLOSEST_TITLES;
  const listed = fitting(unshown(context, lessons.slice(0, size.lessons)), titleLine, Math.min(room, size.budget));
  markShown(context, listed);
  return listed.map(titleLine);
}

/** A command that has passed here in full replaces one that was only read, or tests that were not found. */
function provenChecks({ db }: Context, checks: RepoCheck[]): RepoCheck[] {
  const [provenTest] = checks.some(({ kind }) => kind === 'test') ? [] : provenCommands(db(), '.', 'test');
  const proven = checks.map((check) => {
    const { kind, folder, languages, source } = check;
    // CI's own flags for a linter are worth more than knowing that a looser run passed.
    if (source === 'ci' && kind !== 'test') return check;
    const hasSibling = checks.some((other) => other !== check && other.kind === kind && other.folder === folder);
    const isForSameCode = (command: string): boolean => {
      const covered = checksIn(command).flatMap((run) => run.languages);
      const isUnknown = covered.length === 0 || languages.length === 0;
      return isUnknown ? !hasSibling : covered.some((language) => languages.includes(language));
    };
    const commands = provenCommands(db(), folder, kind)
      .filter(isForSameCode)
      .map((form) => commandIn(folder, form));
    return commands.includes(check.command) ? check : { ...check, command: commands[0] ?? check.command };
  });
  return provenTest
    ? [{ kind: 'test', command: provenTest, folder: '.', languages: [], source: 'manifest' }, ...proven]
    : proven;
}
