// What a prompt means: it may state the request, carry a plan, leave an old plan behind, or end a background run.
import { isFromUser, ownWords, taskIn } from '../brief/own-words.ts';
import { gatePrompt, hasSubstance } from '../brief/prompt-gate.ts';
import type { Context } from '../context.ts';
import { park } from '../plans/lifecycle.ts';
import { planFileOrderedIn, planInPrompt } from '../plans/plan-files.ts';
import { clip } from '../text/display.ts';
import { redact } from '../text/redact.ts';
import { endWork } from '../work/outcomes.ts';
import { isAllCommitted, openWork, updateWork } from '../work/pieces.ts';
import { repositoriesOf, type SessionState, sessionState, updateSession } from '../work/session-state.ts';
import { adoptApproved } from './approval.ts';
import { inHand } from './in-hand.ts';

const IDLE_TURNS_BEFORE_PARKING = 3;
const LONGEST_REQUEST = 600;
const PLAN_COMMAND = /^\/(?:forgent:)?forgent-plan\s/;

/** Returns what the model should be told. */
export async function onPrompt(context: Context, prompt: string, isPlanMode: boolean): Promise<string> {
  const text = ownWords(prompt);
  if (!isFromUser(text)) {
    if (text.startsWith('/')) beginTurn(context);
    return PLAN_COMMAND.test(text) ? onPlanCommand(context, text.replace(PLAN_COMMAND, '')) : '';
  }
  const { hasPrompted = false, idleTurns = 0, request } = sessionState(context);
  const startsWork = gatePrompt(text, hasPrompted).plan;
  beginTurn(context, { hasPrompted: true, idleTurns: idleTurns + 1, request: nextRequest(request, text) });

  let hasPlan = false;
  for (const place of repositoriesOf(context)) {
    const { plan, work } = inHand(place) ?? {};
    // Work that has begun may go on after a talk, so only a new request leaves it behind.
    const isLeftBehind = idleTurns >= IDLE_TURNS_BEFORE_PARKING && (startsWork || !work?.outcomeId);
    if (plan && isLeftBehind) park(place, plan);
    else if (plan) hasPlan = true;
    else if (work && startsWork && isAllCommitted(place.db(), work)) endWork(place, work);
  }

  const adoption = await adoptFrom(context, text, isPlanMode);
  if (adoption) return adoption;
  const { briefForPrompt } = await import('../brief/brief.ts');
  return briefForPrompt(context, prompt, { isFollowUp: hasPrompted, hasPlan });
}

/** The command's argument is the request, unless it only names a plan. */
async function onPlanCommand(context: Context, task: string): Promise<string> {
  if (!hasSubstance(task)) return '';
  updateSession(context, { request: nextRequest(undefined, task) });
  return (await import('../brief/brief.ts')).briefBeforeCard(context, task);
}

/** From now on the last report is closed, and what followed it is work of its own. */
function beginTurn(context: Context, changes: SessionState = {}): void {
  updateSession(context, { ...changes, turnChanged: undefined, reported: undefined });
  for (const place of repositoriesOf(context)) {
    const work = openWork(place);
    if (work?.continues) updateWork(place, work, { continues: undefined });
  }
}

/** A go-ahead is never the request, and steering does not replace one on which no work has begun. */
function nextRequest(held: SessionState['request'], text: string): SessionState['request'] {
  const startsWork = gatePrompt(text, false).plan;
  const isWaiting = held?.startsWork && !held.isTaken;
  const replaces = !held || startsWork || (hasSubstance(text) && !isWaiting);
  const words = replaces ? clip(requestIn(redact(text)), LONGEST_REQUEST) : '';
  // The number of a choice that an earlier session offered is no request.
  return /\p{L}/u.test(words) ? { text: words, startsWork } : held;
}

/** An approved plan is known by its first line, which is its heading. */
function requestIn(text: string): string {
  const [heading] = planInPrompt(text)?.trim().split('\n') ?? [];
  return heading === undefined ? taskIn(text) : heading.replace(/^#+ *(?:plan: *)?/i, '').trim();
}

async function adoptFrom(context: Context, text: string, isPlanMode: boolean): Promise<string> {
  const approved = planInPrompt(text);
  if (approved) return adoptApproved(context, { markdown: approved });
  const file = context.settings.auto && !isPlanMode && !context.replaying && planFileOrderedIn(context, text);
  return file ? (await import('../plans/adopt.ts')).adoptFile(context, file) : '';
}
