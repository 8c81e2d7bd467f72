// Looks for work once a second, and hands it to a child process that lives only while there is some. Loading the SDKs,
// waiting for the write lock and running tools all happen there, so a job can neither delay, swell nor crash the server.
import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import type { Context } from '../../context.ts';
import { SetupError } from '../../errors.ts';
import { buildFolder } from '../../install/package.ts';
import { logFault } from '../../log.ts';
import { hasWork } from './due.ts';

export interface SchedulerOptions {
  /** Takes this queued run and no other. */
  onlyRun?: number;
  onFinish?(job: string, id: number): void;
  onFault?(error: unknown): void;
}

export interface Scheduler {
  /** Looks now, without waiting for the next second. */
  wake(): void;
  /** Interrupts the runs of this process, and records that. */
  stop(): Promise<void>;
}

/** What the child sends. */
export type Report = { job: string; id: number } | { fault: string };

const LOOK_EVERY_MS = 1000;
const REST_AFTER_FAULT_MS = 30_000;

export function startScheduler(context: Context, { onlyRun, onFinish, onFault }: SchedulerOptions = {}): Scheduler {
  let child: ChildProcess | undefined;
  let restUntil = 0;
  let isStopping = false;

  function fault(error: unknown): void {
    restUntil = Date.now() + REST_AFTER_FAULT_MS;
    logFault(context.settings, 'jobs', error);
    onFault?.(error);
  }

  function startChild(): ChildProcess {
    // It keeps this process's folder, against which relative paths in the settings were resolved.
    return fork(join(buildFolder, 'jobs.js'), onlyRun === undefined ? [] : [`${onlyRun}`], {
      env: context.env,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
      .on('message', (report: Report) => {
        if ('fault' in report) fault(new SetupError(report.fault));
        else onFinish?.(report.job, report.id);
      })
      .on('error', (error) =>
        fault(new SetupError(`Cannot start the jobs' process (${error.message}). Restart forgent.`)),
      )
      .on('close', (status, signal) => {
        child = undefined;
        // A negative status is that of a start that failed.
        if ((signal || Number(status) > 0) && !isStopping)
          fault(new SetupError(`The jobs' process ended with ${signal ?? `status ${status}`}.`));
      });
  }

  function wake(): void {
    try {
      if (!child && !isStopping && Date.now() >= restUntil && hasWork(context, onlyRun)) child = startChild();
    } catch (error) {
      fault(error);
    }
  }

  const timer = setInterval(wake, LOOK_EVERY_MS);
  return {
    wake,
    async stop() {
      clearInterval(timer);
      isStopping = true;
      const last = child;
      // The callback takes the error of a child that has just ended by itself.
      if (last) await new Promise((resolve) => last.once('close', resolve).send('stop', () => {}));
    },
  };
}
