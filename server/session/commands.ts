// What a shell call means for the work in hand. Its verdicts are recorded silently: the model hears only of a failure
// that it could not see.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { beforeCommand } from '../brief/reminders.ts';
import { type Context, movedTo } from '../context.ts';
import type { Plan } from '../plans/card.ts';
import { commandsOn, workOfPlan } from '../plans/live.ts';
import { followEdit, updateStep } from '../plans/progress.ts';
import { currentStep, numbered, stepNaming } from '../plans/steps.ts';
import { activePlan } from '../plans/store.ts';
import { oneLine } from '../text/display.ts';
import { isFile } from '../text/files.ts';
import { redact } from '../text/redact.ts';
import { checksIn } from '../verdicts/commands.ts';
import { judge } from '../verdicts/judge.ts';
import { simpleCommands } from '../verdicts/shell.ts';
import type { BashResult, Dialect, Judgement } from '../verdicts/types.ts';
import {
  type Call,
  commitsMade,
  effectOf,
  filesWritten,
  findCall,
  forgetCall,
  placesReached,
  saveCall,
  targetsWritten,
} from '../work/calls.ts';
import { checksFor } from '../work/checks.ts';
import { sitesOf, stateOfCommand } from '../work/evidence.ts';
import { learnFromCommand } from '../work/learn-traps.ts';
import { ownChecksIn, recordChecks, recordOwnChecks } from '../work/observe.ts';
import { addToOutcome } from '../work/outcomes.ts';
import {
  codeEditsOf,
  type Edit,
  hasChangedCode,
  isAllCommitted,
  lastReported,
  recordChanges,
  updateWork,
  type Work,
} from '../work/pieces.ts';
import type { Run } from '../work/runs.ts';
import { sessionState, updateSession } from '../work/session-state.ts';
import { creditUnseenChanges } from '../work/standing.ts';
import { openErrors } from '../work/traps.ts';
import { look } from '../work/worktrees.ts';
import { asOwner, type InHand, inHand, mendableWork, takeInHand, takeInHandHere, workById } from './in-hand.ts';

export interface ShellCall {
  id: string;
  command: string;
  dialect?: Dialect;
}

const CHANGES_FOLDER = /\b(?:cd|pushd|popd|set-location|sl)\b/i;
const OUTPUT_END_BYTES = 2 ** 20;

export async function beforeShell(context: Context, { id, command, dialect }: ShellCall): Promise<string> {
  const call = await startCall(asOwner(context), { id, command, dialect });
  if (Object.keys(call.before).length > 0 || CHANGES_FOLDER.test(command)) saveCall(context, call);
  return beforeCommand(context, command, dialect);
}

/** `outputFile` holds the whole of an output that the host has cut short. */
export async function afterShell(base: Context, id: string, shown: BashResult, outputFile = ''): Promise<string> {
  const started = findCall(base, id);
  const context = started ? movedTo(base, started.cwd) : base;
  const call = started ?? { id, cwd: context.cwd, startedAt: context.now(), before: {}, ownChecks: [] };
  const { command, dialect } = shown;
  if (shown.background && checksIn(command, dialect).length > 0) {
    saveCall(context, { ...call, background: { command: redact(command), dialect } });
    return '';
  }
  if (started) forgetCall(context, started);

  const whole = readOutput(context, outputFile);
  const result = { ...shown, output: whole ?? shown.output };
  const judgement = judge(result);
  const learnedAt = context.now();
  const errors = learnFromCommand(context, result);
  await endCall(asOwner(context), call, result, judgement);
  if (errors.length > 0) markLesson(asOwner(context), learnedAt);
  return whole ? describeUnseenFailure(result, judgement) : '';
}

/** The host's notice that a run in the background, or under Monitor, has ended. */
export async function afterBackground(
  base: Context,
  id: string,
  outputFile: string,
  exitCode?: number,
): Promise<string> {
  const call = findCall(base, id);
  if (!call?.background) return '';
  const context = movedTo(base, call.cwd);
  forgetCall(context, call);
  const output = readOutput(context, outputFile);
  // The notice's exit status can be wrong, so without the output it proves no pass.
  const status = output === undefined && exitCode === 0 ? undefined : exitCode;
  const result = { ...call.background, output: output ?? '', exitCode: status, background: false, statusInDoubt: true };
  const judgement = judge(result);
  await endCall(context, call, result, judgement);
  return describeUnseenFailure(result, judgement);
}

/** Records a command that forgent itself runs for a plan, at the user's order. */
export async function observeRun(
  context: Context,
  plan: Plan,
  command: string,
  run: () => Promise<Pick<BashResult, 'output' | 'exitCode'>>,
): Promise<Judgement> {
  const work = await creditUnseenChanges(context, workOfPlan(context.db(), plan));
  const call = await startCall(context, { id: '', command }, work);
  const result = { command, background: false, ...(await run()) };
  const judgement = judge(result);
  await endCall(context, call, result, judgement);
  return judgement;
}

/** `given` is the work that the call is for, when that is not the session's work in hand. */
async function startCall(context: Context, { id, command, dialect }: ShellCall, given?: Work): Promise<Call> {
  const planned = given?.plan?.checks ?? plannedChecks(context);
  const ownChecks = ownChecksIn(planned, command, simpleCommands(command, dialect));
  const call: Call = { id, cwd: context.cwd, startedAt: context.now(), before: {}, ownChecks };
  for (const place of placesReached(context, command, dialect, ownChecks.length > 0)) {
    const work = given ?? inHand(place)?.work;
    const isCheck = ownChecks.length > 0 || checksIn(command, dialect).length > 0;
    const view = await look(place, place.project, { isOptional: !isCheck });
    call.before[place.project.root] = { view, work: work?.id };
  }
  return call;
}

async function endCall(context: Context, call: Call, result: BashResult, judgement: Judgement): Promise<void> {
  const { parts, checks } = judgement;
  const { ownChecks } = call;
  const isCheck = ownChecks.length > 0 || checks.length > 0;
  for (const place of placesReached(context, result.command, result.dialect, ownChecks.length > 0)) {
    const started = call.before[place.project.root];
    // Before the look, so that work which this call's checkout ends keeps the evidence of its own branch.
    const current = inHand(place);
    const atStart = started ? workById(place, started.work) : current;
    const targets = targetsWritten(context, place.project.root, judgement, call.startedAt);
    const effect = await effectOf(place, started?.view, judgement, { isCheck, written: targets });
    const hadChanged = atStart !== undefined && hasChangedCode(place.db(), atStart.work, effect.before.snapshot);

    // In the time that a background run takes, anyone may have written anything.
    const files = call.background ? [] : filesWritten(place, effect, parts, call.startedAt, atStart?.work.id);
    const written = creditFiles(place, files, call.id, atStart);
    recordCommits(place, written ?? atStart?.work, commitsMade(effect, parts, result.output));
    if (!isCheck) continue;

    const work = written ?? (atStart ?? takeInHand(place)).work;
    updateSession(place, { hasNews: true });
    const observation = { effect, judgement, hadChanged, ownChecks };
    const runs = await recordChecks(context, place, work, observation);
    runs.push(...recordOwnChecks(place, work, observation, result));
    completeStep(place, work.id, runs);
  }
}

/** The CLI has no work in hand but the plan that it runs checks for. */
function creditFiles(context: Context, files: string[], callId: string, atStart: InHand | undefined): Work | undefined {
  if (files.length === 0) return undefined;
  const { work, plan } = !context.session && atStart ? atStart : takeInHandHere(context);
  const named = plan && files.find((file) => stepNaming(plan.card.steps, file));
  if (plan?.state === 'active' && named) followEdit(context, plan, named);
  return recordChanges(context, work, files, callId);
}

/** A plan's own checks still count while its report is being mended. */
function plannedChecks(context: Context): string[] {
  const plan = activePlan(context);
  return plan ? commandsOn(plan.card) : (mendableWork(context)?.plan?.checks ?? []);
}

/** A commit that follows a report belongs to the work that was reported. */
function recordCommits(context: Context, held: Work | undefined, commits: string[]): void {
  if (commits.length === 0) return;
  const work = held?.outcomeId ? held : lastReported(context);
  if (!work) return;
  // In a later turn, only the commit that the work still lacks.
  if (work !== held && !sessionState(context).reported && isAllCommitted(context.db(), work)) return;
  updateWork(context, work, { commits: [...work.commits, ...commits], committedAt: context.now() });
  addToOutcome(context, work, { commits });
}

/** A step with no check of its own is done once that of the next has passed. A pass before any work is only a baseline. */
function completeStep(context: Context, workId: string, runs: Run[]): void {
  const { work, plan } = workById(context, workId) ?? {};
  const current = plan?.state === 'active' ? currentStep(plan.card.steps) : undefined;
  if (!work || !plan || !current || current.status === 'blocked') return;
  const next = numbered(plan.card.steps)[current.number];
  const isLeadIn = !current.check && current.status === 'doing' && next?.after.includes(current.number);
  const step = isLeadIn && next?.status === 'todo' ? next : current;
  if (!step.check) return;

  const kinds = checksFor(step.check).map(({ kind }) => kind);
  const hasJustPassed = runs.some(({ kind, verdict }) => verdict === 'pass' && kinds.includes(kind));
  const since = plan.card.stepSince ?? plan.createdAt;
  // The edit that makes a step current comes a moment before the step's own time.
  const isForIt = ({ file, editedAt }: Edit): boolean => editedAt >= since || stepNaming([current], file) !== undefined;
  if (!hasJustPassed || !codeEditsOf(context.db(), work.id).some(isForIt)) return;
  if (stateOfCommand(sitesOf(context.db(), work), step.check) !== 'passing') return;
  updateStep(context, plan.id, step.number, 'done');
}

/** A missing program or a git hook's refusal usually means that something had to be found out, but only the first time. */
function markLesson(context: Context, since: number): void {
  const isNew = openErrors(context.db()).some(
    ({ kind, sessions, metAt }) => (kind === 'program' || kind === 'hook') && sessions === 1 && metAt >= since,
  );
  if (isNew) updateWork(context, takeInHand(context).work, { marksLesson: true });
}

function describeUnseenFailure({ exitCode }: BashResult, { checks }: Judgement): string {
  const failed = checks.find(({ verdict, started }) => verdict === 'fail' && started);
  if (!failed || exitCode !== 0) return '';
  return `forgent: the whole output shows that \`${oneLine(failed.command, 80)}\` failed (${oneLine(failed.summary, 140)}).`;
}

/** Both ends of a file of any size. An old transcript's files are long gone, or no longer its own. */
function readOutput({ replaying }: Context, file: string): string | undefined {
  if (replaying || !isAbsolute(file) || !isFile(file)) return undefined;
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const read = (position: number, length: number): string => {
      const bytes = Buffer.alloc(length);
      return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, length, position));
    };
    if (size <= 2 * OUTPUT_END_BYTES) return read(0, size);
    return `${read(0, OUTPUT_END_BYTES)}\n${read(size - OUTPUT_END_BYTES, OUTPUT_END_BYTES)}`;
  } finally {
    closeSync(descriptor);
  }
}
