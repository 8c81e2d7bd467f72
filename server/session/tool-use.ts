// What an edit means for the work in hand, and which of forgent's own tools go unprompted.
import { dirname, resolve } from 'node:path';
import { atFirstEdit, takeFirstEdit } from '../brief/reminders.ts';
import { type Context, movedTo } from '../context.ts';
import { needsConsent } from '../memory/notes.ts';
import { followEdit } from '../plans/progress.ts';
import { isDocumentation } from '../repo/content-kinds.ts';
import { pathWithin } from '../repo/files.ts';
import { realPath } from '../repo/project.ts';
import { recordChanges } from '../work/pieces.ts';
import { repositoriesOf, updateSession } from '../work/session-state.ts';
import { contentKey, noteChange } from '../work/worktrees.ts';
import { asOwner, takeInHandHere } from './in-hand.ts';

const LONGEST_PATH = 4096;

/** These touch only forgent's own memory. Forging, inspecting and jobs are left to the user's permission rules. */
export const APPROVED_TOOLS = [
  ...['advise_task', 'show_plan', 'update_step', 'revise_plan', 'report_outcome', 'route_only'],
  ...['memory_view', 'memory_write', 'memory_forget', 'recall_memory', 'memory_stats'],
  ...['list_agents', 'search_agents', 'show_agent', 'plan', 'validate'],
];

export function isApproved(context: Context, tool: string, input: Record<string, unknown>): boolean {
  const mayForge = !['', 'false', 'null'].includes(String(input.auto_forge ?? ''));
  const changesMemory = tool === 'memory_write' || tool === 'memory_forget';
  const reachesFar = changesMemory && repositoriesOf(context).some((place) => needsConsent(place, input));
  return APPROVED_TOOLS.includes(tool) && !mayForge && !reachesFar;
}

/** Someone who has just written a note is not asked for one. */
export function beforeNote(context: Context): void {
  updateSession(context, { notedAt: context.now() });
}

/** Returns what the model should be told. It starts no git process. */
export async function afterEdit(base: Context, path: string, callId: string): Promise<string> {
  if (!path || path.length > LONGEST_PATH) return '';
  const absolute = realPath(resolve(base.cwd, path));
  const context = movedTo(base, dirname(absolute));
  const file = pathWithin(context.project.root, absolute);
  if (!file || file === '.' || file.startsWith('.git/')) return '';

  const owner = asOwner(context);
  const isFirst = context.db().transaction(() => {
    const { work, plan } = takeInHandHere(owner);
    recordChanges(owner, work, [file], callId);
    if (!isDocumentation(file)) noteChange(context.db(), contentKey(context.project.root, context.replaying));
    if (plan) followEdit(owner, plan, file);
    return takeFirstEdit(context, file);
  });
  return isFirst ? atFirstEdit(context, file) : '';
}
