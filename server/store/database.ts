// The adapter that every query goes through. It turns SQLite's faults into advice.
import { closeSync, existsSync, fsyncSync, openSync, realpathSync } from 'node:fs';
import { messageOf, SetupError } from '../errors.ts';
import { BUSY_TIMEOUT_MS, type Connection, driver, type SqlValue, type Statement } from './driver.ts';

/** An object or array is stored as JSON. */
export type Parameter = string | number | boolean | null | undefined | object;

interface Options {
  readOnly?: boolean;
  /** Runs each time that the write lock has been taken, and throws to refuse the write. */
  beforeWrite?(db: Database): void;
}

const BRIEF_WAIT_MS = 50;

export class Database {
  readonly #connection: Connection;
  readonly #statements = new Map<string, Statement>();
  readonly #beforeWrite: Options['beforeWrite'];
  #inTransaction = false;
  #mustSync = false;
  #isLockedOut = false;

  constructor(
    readonly file: string,
    { readOnly = false, beforeWrite }: Options = {},
  ) {
    this.#beforeWrite = beforeWrite;
    this.#connection = this.#guarded(() => driver().connect(file, readOnly));
  }

  get isInTransaction(): boolean {
    return this.#inTransaction;
  }

  /** `Row` is the caller's word for what its SQL selects. */
  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#guarded(() => this.#statement(sql).all(...parameters.map(toSql)) as Row[]);
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.all<Row>(sql, ...parameters)[0];
  }

  run(sql: string, ...parameters: Parameter[]): { changes: number; rowId: number } {
    const values = parameters.map(toSql);
    const { changes, lastInsertRowid } = this.transaction(() =>
      this.#guarded(() => this.#statement(sql).run(...values)),
    );
    return { changes: Number(changes), rowId: Number(lastInsertRowid) };
  }

  exec(script: string): void {
    this.#guarded(() => this.#connection.exec(script));
  }

  /** Takes the write lock at once, so that what `work` reads stays true. An inner call joins the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.#inTransaction) return work();
    this.#begin();
    this.#inTransaction = true;
    try {
      this.#beforeWrite?.(this);
      const result = work();
      this.#step('COMMIT');
      if (this.#mustSync) this.#guarded(() => this.#syncLog());
      return result;
    } catch (error) {
      this.#rollBack();
      throw error;
    } finally {
      this.#inTransaction = false;
      this.#mustSync = false;
    }
  }

  /** Makes the transaction in hand outlast a power cut. Others outlast a crash, and spare the wait for the disk. */
  syncOnCommit(): void {
    this.#mustSync = true;
  }

  close(): void {
    this.#connection.close();
  }

  /** A lock that has outlasted one full wait gets only brief ones after it, or every hook would stall on it. */
  #begin(): void {
    try {
      this.#step('BEGIN IMMEDIATE');
      this.#setLockedOut(false);
    } catch (error) {
      this.#setLockedOut(isLocked(error));
      throw error;
    }
  }

  #setLockedOut(isLockedOut: boolean): void {
    if (isLockedOut === this.#isLockedOut) return;
    this.#isLockedOut = isLockedOut;
    this.exec(`PRAGMA busy_timeout = ${isLockedOut ? BRIEF_WAIT_MS : BUSY_TIMEOUT_MS}`);
  }

  /** What `PRAGMA synchronous = FULL` does, which SQLite refuses to switch on inside a transaction. */
  #syncLog(): void {
    const log = `${realpathSync.native(this.file)}-wal`;
    if (!existsSync(log)) return;
    const handle = openSync(log, 'r+');
    try {
      fsyncSync(handle);
    } finally {
      closeSync(handle);
    }
  }

  #rollBack(): void {
    try {
      this.#connection.exec('ROLLBACK');
    } catch {
      // SQLite has already rolled back after a full disk, and that first error is the one to report.
    }
  }

  #step(sql: string): void {
    this.#guarded(() => this.#statement(sql).run());
  }

  #statement(sql: string): Statement {
    const known = this.#statements.get(sql);
    if (known) return known;
    // SQLite plans a statement again for each value of a bare limit, which costs more than most queries.
    const statement = this.#connection.prepare(sql.replaceAll('LIMIT ?', 'LIMIT +?'));
    this.#statements.set(sql, statement);
    return statement;
  }

  #guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw storageFault(this.file, error);
    }
  }
}

const LOCKED = /is locked/i;
const ADVICE: [RegExp, string][] = [
  [
    /malformed|not a database|corrupt|vtable constructor|file format/i,
    'It is damaged, and forgent has not replaced it. Close the sessions that use it, then restore it from a backup, ' +
      'or move it away with its -wal and -shm files to start afresh.',
  ],
  [/disk is full|ENOSPC|EDQUOT|disk I\/O/i, 'The disk may be full. Free some space and try again.'],
  [
    /readonly|unable to open|EACCES|EROFS|EPERM|ENOTDIR|EEXIST|EISDIR|ENOENT|ELOOP/i,
    'It must be a writable file in a writable folder. Mend that, or set FORGENT_HOME to another folder.',
  ],
  [LOCKED, 'Another program is holding it. Try again when that has finished.'],
];

export function isLocked(error: unknown): boolean {
  return LOCKED.test(messageOf(error));
}

export function storageFault(file: string, error: unknown): unknown {
  if (error instanceof SetupError) return error;
  const cause = messageOf(error);
  // A quoted path is no evidence of the cause.
  const advice = ADVICE.find(([pattern]) => pattern.test(cause.replace(/'.*'/s, '')))?.[1];
  return advice ? new SetupError(`Cannot use the database ${file} (${cause}). ${advice}`) : error;
}

function toSql(parameter: Parameter): SqlValue {
  if (parameter === undefined || parameter === null) return null;
  if (typeof parameter === 'string') return parameter;
  return typeof parameter === 'object' ? JSON.stringify(parameter) : Number(parameter);
}
