// The child process that the jobs scheduler starts when a firing is due. It ends when none is left, or with its parent.
import { explain } from '../../../server/errors.ts';
import { createContext } from '../../../server/projects/open.ts';
import { drain } from '../../../server/runner/jobs/drain.ts';
import type { Report } from '../../../server/runner/jobs/scheduler.ts';

const [onlyRun] = process.argv.slice(2).map(Number);
const stopping = new AbortController();
// Ctrl+C reaches the whole group of processes.
for (const event of ['message', 'disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, () => stopping.abort());
if (!process.connected) stopping.abort();

let lastReport = Promise.resolve<unknown>(undefined);
function report(message: Report): void {
  lastReport = new Promise((resolve) => process.send?.(message, resolve));
}

const context = createContext(process.env, process.cwd());
try {
  await drain(context, {
    coreTools: async () => (await import('../../../server/mcp/core/toolset.ts')).coreToolset.tools,
    signal: stopping.signal,
    onlyRun,
    onFinish: (job, id) => report({ job, id }),
  });
} catch (error) {
  report({ fault: explain(error) });
}
context.close();
await lastReport;
// Idle sockets would otherwise keep it from its successor.
process.exit();
