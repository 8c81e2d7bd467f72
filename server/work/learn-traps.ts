// Keeps the traps up to date from each finished command: it meets an error, shows the working form of one that was just
// met, or proves that one is gone. Events may arrive twice or out of order, since old transcripts are replayed.
import { homedir } from 'node:os';
import type { Context } from '../context.ts';
import { commandIn } from '../repo/checks.ts';
import { pathWithin } from '../repo/files.ts';
import { shortHash } from '../text/hash.ts';
import { redact } from '../text/redact.ts';
import { gitArguments } from '../verdicts/commands.ts';
import { judge } from '../verdicts/judge.ts';
import { resolveFolder, type SimpleCommand, simpleCommands } from '../verdicts/shell.ts';
import type { BashResult, Dialect } from '../verdicts/types.ts';
import { type ErrorKind, hasUnquoted, type MachineError, machineErrorsIn, uses } from './machine-errors.ts';
import { listTraps, openErrors, type Trap } from './traps.ts';
import { type Failure, invocationOf, openingOf, setsUpShell, subjectIn, workingFormOf } from './working-form.ts';

/** A failure whose conversation may still find the working form. */
interface Pending extends Failure {
  conversation: string;
  commandsLeft: number;
}

/** The model often looks around before it tries again. */
const COMMANDS_TO_FIND_FORM = 4;
/** One commit that passes says little about a hook, least of all in a session that was warned of it. */
const PASSES_THAT_RETIRE_A_HOOK = 20;
const COMPLAINT = /\b(?:error|fatal|usage):|not found|no such|illegal|invalid option|unknown (?:option|flag)/i;
const MOST_SESSIONS_KEPT = 50;
const LONGEST_KEPT = 1000;

/** A call as it was typed, and as it parses. */
interface Call {
  command: string;
  parts: SimpleCommand[];
}

/** Returns the errors that it recorded. `context.cwd` is where the call began. */
export function learnFromCommand(context: Context, result: BashResult): MachineError[] {
  if (!context.session || result.background || result.exitCode === undefined) return [];
  const call = { command: result.command, parts: simpleCommands(result.command, result.dialect) };
  const errors = machineErrorsIn(result, call.parts);
  const open = openErrors(context.db()).filter(({ metAt }) => metAt <= context.now());
  const worked = open.length > 0 && errors.length === 0 ? partsThatWorked(result, call.parts) : [];
  const pending = pendingFailures(context);
  for (const trap of open) {
    const failure = pending.get(trap.id);
    if (worked.some((part) => disproves(context, trap, part, call))) clear(context, trap);
    else if (failure) lookForForm(context, trap, failure, worked, call);
  }
  for (const error of errors) recordError(context, error);
  return errors;
}

/** The traps in force that this command is about to meet. */
export function trapsAt(context: Context, command: string, dialect?: Dialect): Trap[] {
  const traps = listTraps(context.db());
  const parts = traps.length > 0 ? simpleCommands(command, dialect) : [];
  return traps.filter((trap) => parts.some((part) => repeats(context, trap, part, { command, parts })));
}

function recordError(context: Context, { kind, part, ...found }: MachineError): void {
  const folder = kind === 'folder' ? folderOf(context, part) : '';
  const kept = storedPart(context, part);
  if (folder === undefined || !kept) return;
  const culprit = stored(context, found.culprit);
  const message = stored(context, found.message);
  const program = kind === 'shell' || kind === 'hook' ? '' : invocationOf(kept.words, culprit);
  const id = shortHash([kind, program, folder, causeOf(kind, culprit, message)].join('\n'));
  const conversation = conversationOf(context);
  const pending: Pending = {
    kind,
    culprit,
    message,
    words: kept.words,
    conversation,
    commandsLeft: COMMANDS_TO_FIND_FORM,
  };

  const db = context.db();
  const now = context.now();
  db.transaction(() => {
    const sql = 'INSERT OR IGNORE INTO traps (id, kind, program, folder, command, met_at) VALUES (?, ?, ?, ?, ?, ?)';
    db.run(sql, id, kind, program, folder, '', now);
    const sessions = new Set([...sessionsOf(context, id), context.session]);
    db.run(
      'UPDATE traps SET sessions = ?, worked_at = NULL WHERE id = ? AND coalesce(worked_at, 0) <= ?',
      [...sessions].slice(-MOST_SESSIONS_KEPT),
      id,
      now,
    );
    db.run(
      `UPDATE traps SET culprit = ?, command = ?, error = ?, pending = ?, passes = 0, met_at = ?
       WHERE id = ? AND met_at <= ? AND worked_at IS NULL`,
      culprit,
      exampleOf(kind, kept),
      message,
      pending,
      now,
      id,
      now,
    );
    // A remedy that has itself gone missing is none.
    const forget = "UPDATE traps SET working_form = NULL WHERE instr(working_form || ' ', ? || ' ') = 1";
    if (kind === 'program') db.run(forget, culprit);
  });
}

/** What makes two errors one trap. The shell refuses many words for one reason, and a hook names files and counts. */
function causeOf(kind: ErrorKind, culprit: string, message: string): string {
  if (kind === 'shell') return message.replace(culprit, '');
  if (kind !== 'hook') return culprit;
  const plainWords = message.split(/\s+/).filter((word) => !/[\d/"'`]|\.\w/.test(word));
  return [culprit, ...plainWords].join(' ');
}

function exampleOf(kind: ErrorKind, part: SimpleCommand): string {
  if (kind === 'program') return part.words[0] ?? '';
  const subject = kind === 'hook' ? subjectIn(part.words) : undefined;
  return subject ?? openingOf(part);
}

function clear(context: Context, { id }: Trap): void {
  context.db().run("UPDATE traps SET worked_at = ?, sessions = '[]', pending = NULL WHERE id = ?", context.now(), id);
}

function lookForForm(context: Context, trap: Trap, failure: Pending, worked: SimpleCommand[], { parts }: Call): void {
  const formOf = (part: SimpleCommand): string | undefined => {
    const kept = storedPart(context, part);
    const form = kept && workingFormOf(failure, kept, parts.slice(0, parts.indexOf(part)));
    const folder = trap.kind === 'folder' ? folderOf(context, part) : '.';
    return form && folder && stored(context, commandIn(folder, form));
  };
  const form = worked.map(formOf).find(Boolean);
  const commandsLeft = form ? 0 : failure.commandsLeft - 1;
  const pending = commandsLeft > 0 ? { ...failure, commandsLeft } : null;
  const sql = 'UPDATE traps SET working_form = coalesce(?, working_form), pending = ? WHERE id = ?';
  context.db().run(sql, form, pending, trap.id);
}

/** Whether the success of this part shows that the trap is gone. */
function disproves(context: Context, trap: Trap, part: SimpleCommand, call: Call): boolean {
  if (trap.kind !== 'hook') return repeats(context, trap, part, call);
  const hasPassedHook = gitArguments(part)[0] === trap.culprit && !part.words.includes('--no-verify');
  // A session that was refused gets through in the end, by giving the hook what it wants.
  if (!hasPassedHook || sessionsOf(context, trap.id).includes(context.session ?? '')) return false;
  const db = context.db();
  db.run('UPDATE traps SET passes = passes + 1 WHERE id = ?', trap.id);
  const isOutgrown = db.get('SELECT 1 FROM traps WHERE id = ? AND passes >= ?', trap.id, PASSES_THAT_RETIRE_A_HOOK);
  return isOutgrown !== undefined || subjectIn(part.words) === trap.command;
}

/** Whether this part is the form that failed, in a shell as fresh as the one in which it failed. */
function repeats(context: Context, trap: Trap, part: SimpleCommand, { command, parts }: Call): boolean {
  const { kind, program, culprit, folder } = trap;
  if (kind === 'hook') return false;
  if (kind === 'shell') return hasUnquoted(command, culprit);
  const before = parts.slice(0, parts.indexOf(part));
  if (kind === 'command') {
    const whole = [...before, part].filter(({ words }) => words[0] !== 'cd').map(({ text }) => text);
    return commandIn(folderOf(context, part) ?? '', whole.join(' && ')) === trap.command;
  }
  const words = part.words.map((word) => withoutRoot(context, word));
  if (invocationOf(words, culprit) !== program || !uses({ ...part, words }, kind, culprit)) return false;
  if (before.some(setsUpShell) || /^(?:PYTHON)?PATH=/.test(part.text)) return false;
  return kind !== 'folder' || folderOf(context, part) === folder;
}

function sessionsOf(context: Context, id: string): string[] {
  const row = context.db().get<{ sessions: string }>('SELECT sessions FROM traps WHERE id = ?', id);
  return JSON.parse(row?.sessions ?? '[]');
}

/** Those that surely ran and were understood. A test run that goes red was understood, too. */
function partsThatWorked(result: BashResult, parts: SimpleCommand[]): SimpleCommand[] {
  const isHeard = ({ redirections }: SimpleCommand): boolean =>
    !redirections.some(({ operator }) => /^[2&]>>?$/.test(operator));
  // Behind a pipe or a semicolon a part can fail unseen, so there only silence speaks for it.
  const isSilent = !COMPLAINT.test(result.output);
  const hasWorked = (part: SimpleCommand): boolean => part.vouched || (isSilent && !part.optional && isHeard(part));
  const ran = result.exitCode === 0 ? parts.filter(hasWorked) : [];
  if (ran.length === parts.length) return ran;
  const checks = judge(result).checks.filter(({ started, counts }) => started && counts);
  return parts.filter((part) => ran.includes(part) || checks.some(({ command }) => command === part.text));
}

function pendingFailures(context: Context): Map<string, Pending> {
  const sql = "SELECT id, pending FROM traps WHERE json_extract(pending, '$.conversation') = ?";
  const rows = context.db().all<{ id: string; pending: string }>(sql, conversationOf(context));
  return new Map(rows.map(({ id, pending }) => [id, JSON.parse(pending)]));
}

function conversationOf({ session, agent = '' }: Context): string {
  return `${session}:${agent}`;
}

/** From the worktree's top. Undefined outside it. */
function folderOf({ project, cwd, env }: Context, { folder }: SimpleCommand): string | undefined {
  return folder && pathWithin(project.root, resolveFolder(folder, cwd, env.HOME || homedir()));
}

/** The part as it may be kept. It is redacted whole, since a secret is often known only by the word before it. */
function storedPart(context: Context, { text }: SimpleCommand): SimpleCommand | undefined {
  return simpleCommands(stored(context, text)).find(({ captured }) => !captured);
}

function stored(context: Context, text: string): string {
  return withoutRoot(context, redact(text).slice(0, LONGEST_KEPT));
}

/** The next session may work in another worktree. */
function withoutRoot({ project }: Context, text: string): string {
  return text.replaceAll(`${project.root}/`, './');
}
