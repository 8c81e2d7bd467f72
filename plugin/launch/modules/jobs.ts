// The child process that the jobs scheduler starts when a firing is due. It ends when none is left, or with its parent.
import { explain } from '../../../server/errors.ts';
import { createContext } from '../../../server/projects/open.ts';
import { drain } from '../../../server/runner/jobs/drain.ts';
import type { Report } from '../../../server/runner/jobs/scheduler.ts';

const [onlyRun] = process.argv.slice(2).map(Number);
const stopping = new AbortController();
for (const event of ['message', 'disconnect', 'SIGTERM']) process.on(event, () => stopping.abort());
// A terminal sends these to the parent too, which then says how the runs end.
for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => {});
if (!process.connected) stopping.abort();

let lastReport = Promise.resolve<unknown>(undefined);
function report(message: Report): void {
  lastReport = new Promise((resolve) => process.send?.(message, resolve));
}

try {
  const context = createContext(process.env, process.cwd());
  await drain(context, {
    coreTools: async () => (await import('../../../server/mcp/core/toolset.ts')).coreToolset.tools,
    signal: stopping.signal,
    onlyRun,
    onFinish: (job, id) => report({ job, id }),
  });
  context.close();
} catch (error) {
  report({ fault: explain(error) });
}
await lastReport;
// Idle sockets would otherwise keep it from its successor.
process.exit();
