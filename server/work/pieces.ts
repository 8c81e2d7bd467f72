// A piece of work is what one session does for one request: its task, files, commits and runs. It is stored from its
// first run, so that a failure from before its changes is known, but leaves an outcome only once it has changed a file.
import type { Context } from '../context.ts';
import type { OutcomeDetails } from '../memory/entry.ts';
import { headCommit, taskInBranchName } from '../repo/branch.ts';
import { headOf, type Snapshot, uncommittedIn } from '../repo/content.ts';
import { isDocumentation } from '../repo/content-kinds.ts';
import { currentBranch } from '../repo/project.ts';
import type { Database, Parameter } from '../store/database.ts';
import { randomId, shortHash } from '../text/hash.ts';
import type { Suite } from './checks.ts';
import { noteRepository, ownerOf, sessionState, takeRequest, updateSession } from './session-state.ts';

export interface Work {
  id: string;
  owner: string;
  /** Work with a plan stays `planned` until its report, and the plan says whether it is in hand. */
  state: 'open' | 'planned' | 'ended' | 'reported';
  /** Set by the first change. */
  outcomeId?: string;
  task: string;
  worktree: string;
  branch?: string;
  /** The commit on which it began. */
  base?: string;
  startedAt: number;
  commits: string[];
  committedAt?: number;
  reply?: string;
  /** The tests that its changes call for, as last read from the manifests. */
  suites?: Suite[];
  /** Whether something happened that is usually worth a note. */
  marksLesson?: boolean;
  /** Work whose report, earlier in the same turn, left something to mend. */
  continues?: string;
  /** It comes from an old transcript. */
  isReplayed?: boolean;
  /** Handed down by plans/, and not stored. */
  plan?: PlanFacts;
}

export interface PlanFacts {
  pack?: string;
  /** The commands that its card names. */
  checks: string[];
  steps: Pick<OutcomeDetails, 'steps_closed' | 'steps_total' | 'tailored_steps'>;
}

export interface Edit {
  worktree: string;
  file: string;
  editedAt: number;
}

export function newWork(context: Context): Work {
  const { project, sessionProject } = context;
  // A subagent may make the first change, in a worktree that is soon gone.
  const home = context.agent && project.key === sessionProject.key ? sessionProject : project;
  return {
    id: randomId(12),
    owner: ownerOf(context),
    state: 'open',
    task: '',
    worktree: home.root,
    branch: currentBranch(home),
    base: headCommit(home),
    startedAt: context.now(),
    commits: [],
    isReplayed: context.replaying || undefined,
  };
}

export function saveWork(context: Context, work: Work): Work {
  const { id, owner, state, outcomeId, plan: _, ...details } = work;
  const sql = 'INSERT OR REPLACE INTO works VALUES (?, ?, ?, ?, ?, ?)';
  context.db().run(sql, id, owner, state, outcomeId, details, context.now());
  return work;
}

/** Applies `changes` to the work as it is stored now, since another event may have come in while this one waited. */
export function updateWork(context: Context, work: Work, changes: Partial<Work>): Work {
  return context.db().transaction(() => {
    const stored = findWork(context.db(), work.id) ?? work;
    return saveWork(context, {
      ...stored,
      ...(work.plan && { plan: work.plan, owner: work.owner, worktree: work.worktree }),
      ...changes,
    });
  });
}

export function findWork(db: Database, id: string): Work | undefined {
  return selectWork(db, 'id = ?', id);
}

/** The owner's work in hand, when it has no plan. */
export function openWork(context: Context): Work | undefined {
  return selectWork(context.db(), "owner = ? AND state = 'open'", ownerOf(context));
}

/** The owner's latest work without a plan that is over and has left an outcome. */
export function lastWork(context: Context): Work | undefined {
  const condition = 'owner = ? AND outcome_id IS NOT NULL AND id NOT IN (SELECT id FROM plans)';
  return selectWork(context.db(), `${condition} AND state != 'open'`, ownerOf(context));
}

export function lastReported(context: Context): Work | undefined {
  return selectWork(context.db(), "owner = ? AND state = 'reported'", ownerOf(context));
}

/** The latest live work without a plan that has changed this worktree and has no report, whoever owns it. */
export function unreportedWork({ db, project }: Context): Work | undefined {
  const condition = "state IN ('open', 'ended') AND outcome_id IS NOT NULL AND details ->> 'worktree' = ?";
  return selectWork(db(), `${condition} AND details ->> 'isReplayed' IS NULL`, project.root);
}

function selectWork(db: Database, condition: string, ...parameters: Parameter[]): Work | undefined {
  const row = db.get<Pick<Work, 'id' | 'owner' | 'state'> & { outcomeId: string | null; details: string }>(
    `SELECT id, owner, state, outcome_id AS outcomeId, details FROM works WHERE ${condition}
     ORDER BY updated_at DESC, rowid DESC LIMIT 1`,
    ...parameters,
  );
  if (!row) return undefined;
  const { id, owner, state, outcomeId, details } = row;
  return { ...JSON.parse(details), id, owner, state, outcomeId: outcomeId ?? undefined };
}

/**
 * Credits the work with files of the context's worktree. The outcome's id comes from the session and `callId`, the
 * host's id for the first change, so that reading a transcript again finds the same outcome.
 */
export function recordChanges(context: Context, work: Work, files: string[], callId: string): Work {
  const { project } = context;
  const db = context.db();
  const branch = currentBranch(project);
  return db.transaction(() => {
    for (const file of files) {
      const sql = 'INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?)';
      db.run(sql, work.owner, work.id, project.root, file, branch, context.now());
    }
    const { turnChanged, hasNews, idleTurns } = sessionState(context);
    const isCode = turnChanged === 'code' || !files.every(isDocumentation);
    if (turnChanged !== 'code' || !hasNews || idleTurns) {
      updateSession(context, { turnChanged: isCode ? 'code' : 'documentation', hasNews: true, idleTurns: 0 });
    }
    noteRepository(context);
    if (work.outcomeId) return work;
    const request = takeRequest(context);
    const task = work.task || request || (branch && taskInBranchName(branch)) || `Change ${files[0]}`;
    return updateWork(context, work, { task, outcomeId: shortHash(`${work.owner} ${callId || work.id}`) });
  });
}

/** Newest first. */
export function editsOf(db: Database, work: string): Edit[] {
  const sql = `SELECT worktree, file, max(edited_at) AS editedAt FROM edits WHERE work = ?
    GROUP BY worktree, file ORDER BY editedAt DESC`;
  return db.all<Edit>(sql, work);
}

export function codeEditsOf(db: Database, work: string): Edit[] {
  return editsOf(db, work).filter(({ file }) => !isDocumentation(file));
}

/** Files of a worktree that other work has changed since `time`. */
export function editedByOthers(db: Database, work: string, worktree: string, time: number): Set<string> {
  const sql = 'SELECT file FROM edits WHERE worktree = ? AND edited_at >= ? AND work != ?';
  return new Set(db.all<{ file: string }>(sql, worktree, time, work).map(({ file }) => file));
}

export function isAllCommitted(db: Database, { id, committedAt }: Work): boolean {
  return committedAt !== undefined && editsOf(db, id).every(({ editedAt }) => editedAt <= committedAt);
}

/** False before the first change to code, and when all of it has been undone or stashed. */
export function hasChangedCode(db: Database, work: Work, snapshot: Snapshot | undefined): boolean {
  const edits = codeEditsOf(db, work.id);
  if (!snapshot || headOf(snapshot) !== work.base) return edits.length > 0;
  const uncommitted = new Set(uncommittedIn(snapshot));
  const isInSubmodule = (file: string): boolean =>
    snapshot.trees.some(({ prefix }) => prefix && file.startsWith(prefix));
  return edits.some(({ worktree, file }) => worktree !== work.worktree || uncommitted.has(file) || isInSubmodule(file));
}

/** Gives `to` the edits and runs of `from`, which keeps its own. */
export function copyRecords(db: Database, from: string, to: Work): void {
  const edits = 'SELECT ?, ?, worktree, file, branch, edited_at FROM edits WHERE work = ?';
  db.run(`INSERT OR REPLACE INTO edits ${edits}`, to.owner, to.id, from);
  const runs = 'SELECT ?, worktree, content, details, ran_at FROM runs WHERE work = ? ORDER BY id';
  db.run(`INSERT INTO runs (work, worktree, content, details, ran_at) ${runs}`, to.id, from);
}

/** Makes `from` part of `to`. */
export function mergeWork(db: Database, from: string, to: Work): void {
  db.transaction(() => {
    db.run('UPDATE OR REPLACE edits SET work = ? WHERE work = ?', to.id, from);
    db.run('UPDATE runs SET work = ? WHERE work = ?', to.id, from);
    db.run('DELETE FROM works WHERE id = ?', from);
  });
}

export function isBranchWorkedOn({ db, project }: Context): boolean {
  return db().get('SELECT 1 FROM edits WHERE branch = ? LIMIT 1', currentBranch(project)) !== undefined;
}
