// Times a hook on a server that is idle, and on one whose jobs keep it busy; and how soon a signal is taken.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, scratchProject, timed } from './rig.js';

const FIRINGS = 9;

async function timesUntil(end, work) {
  const times = [];
  let isOver = false;
  end.then(() => (isOver = true));
  while (!isOver) {
    times.push(await timed(work));
    await sleep(5);
  }
  return times;
}

export async function measure() {
  // A refusal ends each run, once it has started its process and loaded the SDKs: the part that could delay a server.
  const model = createServer((_, response) => response.writeHead(400).end('{}')).unref();
  await once(model.listen(0, '127.0.0.1'), 'listening');
  const { bare, forgent, connect } = scratchProject({
    FORGENT_TOOLSETS: 'core,jobs',
    ANTHROPIC_API_KEY: 'bench',
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${model.address().port}`,
  });
  const { call, megabytes, close } = await connect();
  await call('create_agent_job', { name: 'job', trigger: 'after_create', system_prompt: 'Reply.' });
  await call('publish_agent_job', { name: 'job' });
  const event = { hook_event_name: 'PostToolUse', session_id: 'bench', tool_name: 'Bash' };
  const hook = () => call('hook', { ...event, tool_input: { command: 'ls' }, tool_response: { stdout: '' } });

  const start = median(await timesUntil(sleep(1000), bare));
  const idle = await timesUntil(sleep(2000), hook);
  const busy = [];
  for (let firing = 0; firing < FIRINGS; firing++) {
    busy.push(...(await timesUntil(call('run_agent_job', { name: 'job' }), hook)));
    await sleep(200);
  }
  for (let firing = 0; firing < FIRINGS; firing++) {
    forgent(['jobs', 'emit', 'after_create', 'Bench']);
    await sleep(1500);
  }
  const runs = JSON.parse(forgent(['jobs', 'history', 'job', '--json'])).slice(0, FIRINGS);
  const waits = runs.map((run) => Date.parse(run.started_at) - Date.parse(run.queued_at));
  const peak = megabytes();
  await close();
  return [
    { name: 'Plain Bash event, jobs idle', value: median(idle) / start, unit: '×', budget: 0.06 },
    { name: 'Plain Bash event, while a job runs', value: median(busy) / start, unit: '×', budget: 0.06 },
    { name: 'From a signal to its run', value: median(waits), unit: ' ms', budget: 2000 },
    { name: 'Server memory, peak while jobs run', value: peak, unit: ' MB', budget: 100 },
  ];
}
