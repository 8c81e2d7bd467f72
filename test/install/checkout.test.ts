// A checkout builds itself, and never runs a build of other sources.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { forgentIn, makeReadOnly, modesEnforced } from '../support/processes.ts';
import { copySources, freshCheckout, replaceIn, setVersion } from '../support/repository.ts';
import { checkout, sandbox } from '../support/sandbox.ts';
import { TASK } from '../support/shop.ts';

const buildIn = (folder) => join(folder, 'dist', readFileSync(join(folder, 'dist/stamp'), 'utf8').split('\n')[0]);

test('a checkout follows every change to its sources', { timeout: 240_000 }, async () => {
  const box = sandbox();
  const { folder, command } = freshCheckout(join(box.root, 'copy'));
  const forgent = forgentIn(box, command);
  const running = await forgent.serve();

  // In place, at the same size, and dated back as a restored backup is.
  const limits = join(folder, 'server/limits.ts');
  const { atime, mtime } = statSync(limits);
  replaceIn(limits, 'is empty', 'is blank');
  utimesSync(limits, atime, new Date(mtime - 5000));
  expect((await forgent.run(['advise', ' '])).stderr).toContain('is blank');

  const pack = readFileSync(join(folder, 'registry/quality-security/debugger.md'), 'utf8');
  box.write({ 'registry/quality-security/sleuth.md': pack.replace('name: debugger', 'name: sleuth') }, folder);
  expect(await forgent.text('agents', 'list')).toContain('sleuth');
  rmSync(join(folder, 'registry/quality-security/sleuth.md'));
  expect(await forgent.text('agents', 'list')).not.toContain('sleuth');

  setVersion(folder, '99.0.0');
  expect(await forgent.text('--version')).toBe('99.0.0\n');

  replaceIn(limits, 'export function', 'export broken function');
  expect(await forgent.run(['--version'])).toMatchObject({ status: 1, stderr: expect.stringMatching(/limits\.ts/) });

  // A server from before all this still finds the parts that it had not yet loaded.
  expect(await running.call('advise_task', { task: TASK })).toMatch(/^# Plan/);
  expect(await running.call('scan_project', { path: 'example' })).toContain('team.py');
});

test('a checkout is built again after a pull of the lock file alone, and after the install that follows', async () => {
  const box = sandbox();
  const { folder, command } = copySources(join(box.root, 'copy'));
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync(join(checkout, 'node_modules'))) {
    const bring = name === '.package-lock.json' ? copyFileSync : symlinkSync;
    bring(join(checkout, 'node_modules', name), join(folder, 'node_modules', name));
  }
  // A hook checks the least.
  async function buildsAfterHook() {
    await forgentIn(box, command).hook({ hook_event_name: 'SessionEnd' });
    return readdirSync(join(folder, 'dist')).filter((name) => name !== 'stamp').length;
  }
  expect([await buildsAfterHook(), await buildsAfterHook()]).toEqual([1, 1]);
  appendFileSync(join(folder, 'package-lock.json'), '\n');
  expect(await buildsAfterHook()).toBe(2);
  appendFileSync(join(folder, 'node_modules/.package-lock.json'), '\n');
  expect(await buildsAfterHook()).toBe(3);
});

test('saved code takes in what later runs need, at growing intervals', async () => {
  const box = sandbox();
  const { folder, command } = freshCheckout(join(box.root, 'copy'));
  const forgent = forgentIn(box, command);
  await forgent.text('--version');
  const build = buildIn(folder);
  const saved = join(build, `cli.cjs.main.node${process.versions.node}`);
  const { size } = statSync(saved);
  const sizeAfterRun = async (builtHoursAgo, savedHoursAgo) => {
    const ago = (hours) => new Date(Date.now() - hours * 3_600_000);
    utimesSync(join(build, 'cli.cjs'), ago(builtHoursAgo), ago(builtHoursAgo));
    utimesSync(saved, ago(savedHoursAgo), ago(savedHoursAgo));
    await forgent.text('route', TASK);
    return statSync(saved).size;
  };
  expect(await sizeAfterRun(10, 1)).toBe(size);
  expect(await sizeAfterRun(10, 9)).toBeGreaterThan(size);
});

test("a long session saves the server's starting code too", async () => {
  // Only collections that V8 starts by itself make code old.
  const collecting = `process.stdin.once('end', () => {
    for (let pass = 0; pass < process.env.PASSES; pass++) Array.from({ length: 500_000 }, (_, index) => ({ index }));
  });`;
  const box = sandbox({ files: { 'collecting.cjs': collecting } });
  const { folder, command } = freshCheckout(join(box.root, 'copy'));
  const [node, launcher] = command;
  const savedAfter = async (PASSES) => {
    const server = spawn(node, ['--max-old-space-size=80', '--require', './collecting.cjs', launcher, 'mcp'], {
      cwd: box.cwd,
      env: { ...box.env, PASSES },
    });
    server.stdin.write('{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n');
    await once(server.stdout, 'data');
    await sleep(1000);
    server.stdin.end();
    await once(server, 'close');
    const saved = join(buildIn(folder), `mcp.cjs.main.node${process.versions.node}`);
    const { size } = statSync(saved);
    rmSync(saved);
    return size;
  };
  expect(await savedAfter('40')).toBeGreaterThan(0.9 * (await savedAfter('0')));
});

test('a read-only copy with no build says what to do', async ({ skip }) => {
  const wrapper = modesEnforced();
  skip(!wrapper, 'root ignores file modes, and setpriv is missing');
  const box = sandbox();
  const { folder, command } = freshCheckout(join(box.root, 'copy'));
  makeReadOnly(folder);
  const { status, stderr } = await forgentIn(box, [...wrapper, ...command]).run(['advise', TASK]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/a user who can write there/) });
});
