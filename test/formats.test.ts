// What users stored with a release must open whole in every later one. A released fixture is never made again.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { recall } from '../server/memory/recall.ts';
import { databaseNameFor, inProjectsFolder } from '../server/projects/locate.ts';
import { MIGRATIONS } from '../server/store/migrations.ts';
import { openDatabase } from '../server/store/open.ts';
import { host } from './support/host.ts';
import { checkout, sandbox } from './support/sandbox.ts';

const FORMATS = join(checkout, 'test/fixtures/formats');
const ownDatabaseFile = (settings, project) => inProjectsFolder(settings, databaseNameFor(project));
const parsed = (text) => text.trim().split('\n').map(JSON.parse);

function expectWhole(restored, exportFile) {
  const exported = parsed(readFileSync(exportFile, 'utf8'));
  expect(parsed(restored.run(['memory', 'export']).stdout)).toMatchObject(exported);
  expect(sandbox().json(['memory', 'import', exportFile])).toMatchObject({ imported: exported.length, skipped: 0 });
}

test('every format has a fixture', () => {
  expect(readdirSync(FORMATS)).toEqual(MIGRATIONS.map((_, index) => `${index + 1}`));
});

test("a project's database keeps its name", () => {
  expect(ownDatabaseFile({ home: '/data' }, { key: '/home/dev/shop/.git' })).toBe(
    '/data/projects/shop-84270973549eca45.db',
  );
});

describe('format 1', () => {
  const stored = (name) => join(FORMATS, '1', name);
  const exported = () => parsed(readFileSync(stored('export.jsonl'), 'utf8'));

  function restored() {
    const box = sandbox();
    const { settings, project } = box.context();
    cpSync(stored('project.db'), ownDatabaseFile(settings, project));
    for (const name of ['user.db', 'packs']) cpSync(stored(name), join(settings.home, name), { recursive: true });
    cpSync(stored('lessons'), join(box.cwd, '.forgent/lessons'), { recursive: true });
    return box;
  }

  test('gives back every entry and plan, and so does its export', () =>
    expectWhole(restored(), stored('export.jsonl')));

  test('is searched through an index that is built anew', () => {
    const box = restored();
    for (const query of ['回调', 'refund totals'])
      expect(box.json(['memory', 'recall', query])[0].path).toMatch(/^\/notes\/billing\//);
    expect(box.json(['memory', 'recall', 'committing'])[0].content).toBe('Prefer small commits.');
  });

  test('keeps its open plans, traps, lessons and packs in use', async () => {
    const box = restored();
    const { plan_id } = exported().find(({ plan }) => plan?.card.task.includes('disputes'));
    expect(box.run(['status', plan_id]).stdout).toMatch(/2\. \[blocked\] .*"no test keys"/);
    expect(await host(box, 'later').before('python seed.py')).toContain('`python3 seed.py` worked');
    expect(box.json(['memory', 'view', '.forgent/lessons']).entries).toMatchObject([
      { outcome: { claim: 'failure' }, about: ['src/app.ts'] },
    ]);
    expect(box.json(['route', 'retry an outgoing webhook with svix']).primary).toBe('webhook-sender');
    expect(box.json(['doctor']).ok).toBe(true);
  });

  test('is migrated while a server of that format has it open, which then sees that it may not write', async () => {
    const box = restored();
    const { settings, project } = box.context();
    const older = openDatabase(ownDatabaseFile(settings, project), MIGRATIONS.slice(0, 1));
    const write = (id) =>
      older.run("INSERT INTO entries VALUES (NULL, ?, 'note', '/notes/a/', 'Tacos', NULL, '{}', 1)", id);
    write('11111111');
    expect(await recall(box.context(), 'tacos')).toMatchObject([{ id: '11111111' }]);
    expect(() => write('22222222')).toThrow('newer forgent');
    older.close();
  });

  test('keeps its jobs', () => {
    const box = restored();
    box.run(['jobs', 'create', 'digest', '--trigger', 'after_create', '--system-prompt', 'To be replaced.']);
    const jobs = join(box.home, '.forgent/jobs');
    cpSync(stored('digest.json'), join(jobs, readdirSync(jobs)[0], 'digest.json'));
    expect(box.run(['jobs', 'get', 'digest']).stdout).toMatch(/0 9 \* \* 1.*Sum up the week\./s);
  });
});

describe('format 2', () => {
  const stored = (name) => join(FORMATS, '2', name);
  const exported = () => parsed(readFileSync(stored('export.jsonl'), 'utf8'));

  /** A new clone, which only its remote ties to the stored memory. */
  function restored() {
    const box = sandbox();
    box.git('remote', 'add', 'origin', 'git@git.example:acme/shop');
    const home = join(box.home, '.forgent');
    cpSync(stored('project.db'), join(home, 'projects/shop-a4c84f4353ed1f47.db'));
    for (const name of ['user.db', 'checkouts.db']) cpSync(stored(name), join(home, name));
    return box;
  }

  test('gives back every entry and plan, and so does its export', () =>
    expectWhole(restored(), stored('export.jsonl')));

  test('keeps titles, retirements, traps, closing replies and open plans in use', async () => {
    const box = restored();
    const claude = host(box, 'later');
    expect((await claude.start()).context).toContain('python3');
    const brief = await claude.prompt('attach a PDF to the invoices');
    expect(brief).toContain('Invoices are sent at once');
    expect(brief).not.toContain('Mondays');
    expect((await recall(box.context(), 'comment'))[0].details.outcome.reply).toMatch(/The comment is in/);
    const { plan_id } = exported().find(({ plan }) => plan);
    expect(box.json(['status', plan_id])).toMatchObject({ state: 'active', checks: [{ command: 'npm test' }] });
  });

  test('keeps its shared lessons', () => {
    const box = sandbox();
    cpSync(stored('lessons'), join(box.cwd, '.forgent/lessons'), { recursive: true });
    expect(box.json(['memory', 'view', '.forgent/lessons']).entries).toMatchObject([
      { title: 'Totals are whole cents', applies_to: ['change a price'], outcome: { standing: 'verified' } },
    ]);
  });
});
