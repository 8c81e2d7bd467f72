// Runs firings until none is left. This is the work of the jobs' child process.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../../context.ts';
import { explain } from '../../errors.ts';
import { logFault } from '../../log.ts';
import type { Tool } from '../../tool.ts';
import { type Claim, claimRun } from './claim.ts';
import { closeAbandonedRuns, finishRun, statusOf } from './runs.ts';

export interface DrainOptions {
  /** Loaded only by the process that wins a firing. */
  coreTools(): Promise<Tool[]>;
  /** Takes no more firings, and interrupts those under way. */
  signal: AbortSignal;
  onlyRun?: number;
  onFinish?(job: string, id: number): void;
}

const MAX_PARALLEL_RUNS = 4;
const LOOK_EVERY_MS = 1000;

export async function drain(context: Context, options: DrainOptions): Promise<void> {
  const active = new Map<number, { cancel: AbortController; done: Promise<unknown> }>();
  const look = () => {
    closeAbandonedRuns(context.db());
    for (const [id, { cancel }] of active) if (statusOf(context.db(), id) !== 'running') cancel.abort();
    while (!options.signal.aborted && active.size < MAX_PARALLEL_RUNS) {
      const claim = claimRun(context, Date.now(), options.onlyRun);
      if (!claim) return;
      const cancel = new AbortController();
      const done = run(context, claim, options, AbortSignal.any([options.signal, cancel.signal]));
      active.set(claim.id, { cancel, done: done.finally(() => active.delete(claim.id)) });
    }
  };
  // With nothing under way, a fault ends the process, and the scheduler waits before it tries again.
  look();
  while (active.size > 0) {
    await Promise.race([sleep(LOOK_EVERY_MS), ...[...active.values()].map(({ done }) => done)]);
    try {
      look();
    } catch (error) {
      logFault(context.settings, 'jobs', error);
    }
  }
}

async function run(context: Context, claim: Claim, options: DrainOptions, signal: AbortSignal): Promise<void> {
  const ending = await import('./execute.ts')
    .then(async ({ execute }) => execute(context, claim, await options.coreTools(), signal))
    .catch((error: unknown) => ({ status: 'failed' as const, error: explain(error) }));
  try {
    finishRun(context.db(), claim.id, ending);
    options.onFinish?.(claim.job.name, claim.id);
  } catch (error) {
    logFault(context.settings, `job ${claim.job.name}`, error);
  }
}
