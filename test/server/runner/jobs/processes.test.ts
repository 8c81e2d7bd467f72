// Real servers and real signals to them.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { logFile } from '../../../../server/log.ts';
import { archiveJob } from '../../../../server/runner/jobs/lifecycle.ts';
import { peekText } from '../../../../server/text/files.ts';
import { DISTANT_HOUR, jobsBox } from '../../../support/jobs.ts';
import { until } from '../../../support/waiting.ts';

/** A server looks for work once a second. A slow machine can only make it miss its chance to do wrong. */
const twoMoreLooks = () => sleep(2500);

test('four servers take each firing once', async () => {
  const { box, model, webhook, publish, emit, comeDue, ended, runs } = await jobsBox(
    (body) => JSON.parse(body.messages[0].content).id ?? 'schedule',
  );
  await Promise.all([1, 2, 3, 4].map(() => box.connect()));
  publish('yearly', { trigger: `0 ${DISTANT_HOUR} 1 1 *`, webhook_url: webhook.url });
  publish('posts', { webhook_url: webhook.url });
  comeDue('yearly', 3 * 366 * 86_400_000);
  for (const id of ['a', 'b', 'c', 'd', 'e']) emit({ id });
  await Promise.all([ended('yearly'), ended('posts', 5)]);
  await twoMoreLooks();
  expect(webhook.requests.map(({ text }) => text).sort()).toEqual(['a', 'b', 'c', 'd', 'e', 'schedule']);
  expect([model.requests.length, runs('yearly').length]).toEqual([6, 1]);
});

test('a run cut off by SIGKILL is interrupted, keeps what it did, and is not repeated', async () => {
  const script = [];
  const { box, model, webhook, publish, emit, ended } = await jobsBox(script);
  script.push({ tools: [{ name: 'http_post', input: { url: webhook.url, body: 'Half' } }] }, { hang: true }, 'Second');
  publish('posts', { webhook_url: webhook.url });
  emit({ id: 'first' });
  emit({ id: 'second' });
  const { pid } = await box.connect();
  await until(() => model.requests.length === 2);
  process.kill(pid, 'SIGKILL');
  await box.connect();
  await until(() => webhook.requests.length === 2);
  expect(await ended('posts', 2)).toMatchObject([
    {
      status: 'interrupted',
      input_tokens: expect.toSatisfy((tokens) => tokens > 100),
      tool_calls: [{ name: 'http_post', result: 'HTTP 200\nok' }],
    },
    { status: 'succeeded', trigger: { id: 'second' } },
  ]);
  expect(webhook.requests.map(({ text }) => text)).toEqual(['Half', 'Second']);
  expect(model.requests).toHaveLength(3);
});

test('a job whose own process is killed leaves the server answering, and the fault in the log', async () => {
  const { box, context, model, publish, emit } = await jobsBox([{ hang: true }]);
  publish('posts');
  emit();
  const server = await box.connect();
  await until(() => model.requests.length === 1);
  process.kill(context.db().get('SELECT pid FROM job_runs').pid, 'SIGKILL');
  await until(() => peekText(logFile(context.settings))?.includes('ended with SIGKILL'));
  expect(await server.call('list_agent_jobs')).toContain('posts');
});

test('Ctrl+C, which reaches both processes of `jobs run`, cancels the run', async () => {
  const { box, context, model, publish, runs } = await jobsBox([{ hang: true }]);
  publish('posts');
  const command = box.start(['jobs', 'run', 'posts']);
  await until(() => model.requests.length === 1);
  process.kill(context.db().get('SELECT pid FROM job_runs').pid, 'SIGINT');
  await sleep(300);
  command.kill('SIGINT');
  await command.finished;
  expect(runs('posts')).toMatchObject([{ status: 'cancelled' }]);
});

test('`jobs serve` cancels the run of an archived job, and records the one that SIGTERM stops', async () => {
  const { box, context, model, publish, emit, runs } = await jobsBox(() => ({ hang: true }));
  publish('archived');
  publish('stopped');
  emit();
  const serve = box.start(['jobs', 'serve']);
  await until(() => model.requests.length === 2);
  archiveJob(context, 'archived');
  await until(() => serve.output.stdout.includes('archived: Run 1 cancelled'));
  serve.kill('SIGTERM');
  expect((await serve.finished).status).toBe(0);
  expect(runs('stopped')).toMatchObject([{ status: 'interrupted', error: expect.stringContaining('told to stop') }]);
});

test('a server without the key or the toolset leaves the firing to one that has both', async () => {
  const { box, publish, emit, ended, runs } = await jobsBox(['Done']);
  publish('posts');
  emit();
  await Promise.all([box.connect({ ANTHROPIC_API_KEY: '' }), box.connect({ FORGENT_TOOLSETS: 'core' })]);
  await twoMoreLooks();
  expect(runs('posts')).toMatchObject([{ status: 'queued' }]);
  await box.connect();
  expect(await ended('posts')).toMatchObject([{ status: 'succeeded' }]);
});
