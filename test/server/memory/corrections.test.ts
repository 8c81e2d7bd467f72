// Replacing, retiring, restoring and erasing.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { movedTo } from '../../../server/context.ts';
import { titleOf } from '../../../server/memory/entry.ts';
import { erase, eraseProject } from '../../../server/memory/erase.ts';
import { rankLessons, standingNotes } from '../../../server/memory/lessons.ts';
import { needsConsent, writeNote } from '../../../server/memory/notes.ts';
import { recall } from '../../../server/memory/recall.ts';
import { writeReport } from '../../../server/report/write.ts';
import { restorePath, retirePath } from '../../../server/session/memory-requests.ts';
import { share } from '../../../server/transfer/share.ts';
import { host } from '../../support/host.ts';
import { sandbox } from '../../support/sandbox.ts';
import { SHOP, TASK } from '../../support/shop.ts';

const WRONG = 'Stripe webhook refunds need the zebracorp flag';
const offered = async ({ context }) => (await rankLessons(context, { text: TASK }, 20)).map(titleOf);
const anonymous = (text) => text.replace(/\b[\da-f]{8}\b/g, 'ID').replace(/\d{4}-\d\d-\d\d/g, 'DATE');

/** The files of forgent's own that hold the word, in any letter case. */
function holders(box, word) {
  const home = join(box.home, '.forgent');
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holds = ({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1').toLowerCase().includes(word);
  return files.filter(holds).map(({ name }) => name);
}

async function withWrongLesson(folder = '/notes/billing') {
  const box = sandbox({ files: SHOP });
  const claude = host(box);
  return { box, claude, wrong: await writeNote(claude.context, folder, WRONG) };
}

describe('a wrong lesson', () => {
  test('is named when a close one is written, and can be replaced', async () => {
    const { claude, wrong } = await withWrongLesson();
    const write = (content, replaces) => claude.call('memory_write', { path: '/notes/billing', content, replaces });
    expect(await write('Logs rotate hourly')).toMatch(/^Stored at \S+$/);
    expect(anonymous(await write('Refunds by Stripe webhook need no flag'))).toMatchInlineSnapshot(`
      "Stored at /notes/billing/ID.
      An older lesson is close to it: ID Stripe webhook refunds need the zebracorp flag
      If ID corrects or repeats that one, retire the older with memory_forget."
    `);
    expect(anonymous(await write('The flag is gone', wrong.id.slice(0, 8)))).toMatchInlineSnapshot(`
      "Stored at /notes/billing/ID.
      It replaces "Stripe webhook refunds need the zebracorp flag", which is retired."
    `);
    expect(claude.context.takeNotices().at(-1)).toContain(`retired "${WRONG}"`);
    expect(await offered(claude)).not.toContain(WRONG);
    await expect(write('Never stored', 'ffffffff')).rejects.toThrow('no entry');
    expect(await recall(claude.context, 'stored')).toEqual([]);
  });

  test("is restored by the command that a plugin's user is given", async () => {
    const { claude, wrong } = await withWrongLesson();
    const { context } = claude;
    await retirePath({ ...context, env: { ...context.env, FORGENT_PLUGIN: '1' } }, wrong.id);
    const [, command] = context.takeNotices().at(-1).split('To undo: ');
    execSync(command, { cwd: context.cwd, env: context.env });
    expect(await offered(claude)).toContain(WRONG);
  });

  test('can be replaced by the same text under a better title', async () => {
    const { claude, wrong } = await withWrongLesson();
    await claude.call('memory_write', { path: '/notes/a', content: WRONG, title: 'Set the flag', replaces: wrong.id });
    expect(await offered(claude)).toEqual(['Set the flag']);
  });

  test('is retired with its repeats, from search and the open plan too, and can be restored', async () => {
    const { claude, wrong } = await withWrongLesson();
    await writeNote(claude.context, '/notes/always', `${WRONG.toUpperCase()}.`);
    expect(await claude.call('advise_task', { task: TASK })).toMatch(/zebracorp/i);
    expect(await claude.call('memory_forget', { path: wrong.id, reason: 'Fixed' })).toContain('with 1 repeat');
    expect(claude.context.takeNotices().at(-1)).toContain('forgent memory restore');

    const lists = [offered(claude), standingNotes(claude.context), recall(claude.context, 'zebracorp')];
    expect(await Promise.all(lists)).toEqual([[], [], []]);
    expect((await claude.call('show_plan')) + (await claude.call('memory_view', { path: '/notes' }))).not.toMatch(
      /zebra/i,
    );
    expect(await claude.call('memory_view', { path: '/retired' })).toContain(WRONG);
    expect(await claude.call('memory_view', { path: wrong.id })).toContain('This is retired: "Fixed"');

    await restorePath(claude.context, wrong.id);
    expect([await offered(claude), await standingNotes(claude.context)].flat()).toHaveLength(2);
  });

  test("in an outcome's notes leaves the outcome and its evidence", async () => {
    const claude = host(sandbox({ files: SHOP }));
    await claude.call('report_outcome', { task: TASK, success: false, notes: WRONG });
    const [before] = await recall(claude.context, TASK, 1, 'outcome');
    await claude.call('memory_forget', { path: before.id });
    expect(await offered(claude)).toEqual([]);
    expect(await recall(claude.context, TASK, 1, 'outcome')).toMatchObject([
      { details: { outcome: before.details.outcome } },
    ]);
    expect(await claude.call('recall_memory', { query: TASK })).not.toContain('zebracorp');
  });

  test('that the team has too names the file, which is not offered here until it changes', async () => {
    const { box, claude, wrong } = await withWrongLesson();
    const [{ file }] = await share(claude.context, [wrong]);
    box.write({ [file]: 'Reworded by a reviewer' });
    expect(await claude.call('memory_forget', { path: wrong.id })).toContain(`${file}: change or delete that file`);
    expect(await offered(claude)).toEqual([]);
    box.write({ [file]: 'Put right' });
    expect(await offered(claude)).toEqual(['Put right']);
    await claude.call('memory_forget', { path: file });
    expect(await offered(claude)).toEqual([]);
    await restorePath(claude.context, file);
    expect(await offered(claude)).toEqual(['Put right']);
  });

  test('shows its date and its missing files when opened, and invites a correction', async () => {
    const box = sandbox({ files: { 'src/a.js': '', 'src/b.js': '' } });
    const claude = host(box);
    const { id } = await writeNote(claude.context, '/notes/a', 'src/a.js calls src/b.js', { title: 'Mind the order' });
    box.git('clean', '-fq', 'src/b.js');
    const opened = await claude.call('memory_view', { paths: [id.slice(0, 8), '/notes/../x', 'ffffffff'] });
    expect(anonymous(opened)).toMatchInlineSnapshot(`
      "### /notes/a/ID · note · DATE
      Title: Mind the order
      > src/a.js calls src/b.js
      Files that no longer exist: src/b.js

      The path "/notes/../x" has "." or ".." or a control character. Write it like /notes/billing.

      # /ID/

      Nothing is stored here.

      If a lesson is wrong or out of date, correct it: memory_write with \`replaces\`, or memory_forget."
    `);
  });
});

test("what reaches every session or project needs the person's yes, however it is spelled", async () => {
  const { claude, wrong } = await withWrongLesson('/notes/always');
  const asks = (input) => needsConsent(claude.context, input);
  for (const path of ['/notes/always', 'NOTES\\Always\\x', ' notes // user ', '/notes/a/../always']) {
    expect(asks({ path }), path).toBe(true);
  }
  expect(asks({ path: '/notes/a', replaces: wrong.id.slice(0, 8) })).toBe(true);
  expect(asks({ path: (await writeNote(claude.context, '/notes/a', WRONG)).id })).toBe(true);
  for (const path of ['/notes/users', '/notes/ops/always']) expect(asks({ path }), path).toBe(false);
});

test('above several repositories, a lesson goes to the one it is about, and is corrected there', async () => {
  const box = sandbox({ git: false, files: { 'api/app.js': '', 'web/page.js': '' } });
  for (const name of ['api', 'web']) box.git('init', '-q', name);
  const claude = host(box);
  const write = (content) => claude.call('memory_write', { path: '/notes/a', content });
  const lessonsOf = (name) => offered({ context: movedTo(claude.context, join(box.cwd, name)) });
  const [id] = (await write('api/app.js must stay small')).match(/[\da-f]{8}/);
  await claude.edit('web/page.js');
  await write('Pages are cached');
  expect([await lessonsOf('api'), await lessonsOf('web')]).toEqual([
    ['api/app.js must stay small'],
    ['Pages are cached'],
  ]);
  expect(await claude.call('recall_memory', { query: 'small' })).toContain(id);
  expect(await claude.call('memory_view', { path: id })).toContain('must stay small');
  await claude.call('memory_forget', { path: id });
  expect(await lessonsOf('api')).toEqual([]);
});

describe('erasing leaves no copy', () => {
  test.each(['/notes/billing', '/notes/user/billing'])('of a note in %s, and spares a similar one', async (folder) => {
    const { box, claude, wrong } = await withWrongLesson(folder);
    const similar = WRONG.replace('zebracorp', 'other');
    await writeNote(claude.context, '/notes/billing', similar);
    claude.context.db().run('INSERT INTO job_triggers (job, seal, listens) VALUES (?, ?, ?)', 'j', '', {
      signals: ['after_publish'],
      contentTypes: [],
      data: {},
    });
    await share(claude.context, [wrong]);
    box.git('clean', '-fdq', '.forgent');
    await recall(claude.context, 'anything');
    expect(await claude.call('advise_task', { task: TASK })).toContain('zebracorp');
    await claude.call('revise_plan', { reason: 'fit', steps: [{ title: `Mind that "${WRONG}"` }] });
    await claude.edit('src/refund.js');
    await claude.stop({ last_assistant_message: `I went by this: ${WRONG}. Done.` });
    await writeReport(claude.context);
    expect(holders(box, 'zebracorp').length).toBeGreaterThan(1);

    erase(claude.context, [wrong]);
    expect(holders(box, 'zebracorp')).toEqual([]);
    expect(await claude.call('show_plan')).toContain(similar);
  });

  test("of the user's note in another project's plan", async () => {
    const { box, claude, wrong } = await withWrongLesson('/notes/user/billing');
    const other = sandbox({ files: SHOP, env: { HOME: box.home } });
    expect(await host(other).call('advise_task', { task: TASK })).toContain('zebracorp');
    erase(claude.context, [wrong]);
    expect(holders(box, 'zebracorp')).toEqual([]);
  });

  test('of an outcome, after saying what goes with it', async () => {
    const box = sandbox({ files: SHOP });
    const claude = host(box);
    await claude.prompt('move the zebracorp account to the new billing plan');
    await claude.edit('src/refund.js');
    await claude.stop({ last_assistant_message: 'The zebracorp account is on the new plan.' });
    const [{ id }] = await recall(claude.context, 'zebracorp', 1, 'outcome');
    expect(box.run(['memory', 'forget', id]).stdout).toMatch(/evidence.*memory retire.*\nForgot/);
    expect(holders(box, 'zebracorp')).toEqual([]);
  });

  test('of a whole project, even in a table that came later', async () => {
    const { box, claude } = await withWrongLesson();
    await writeNote(claude.context, '/notes/user/style', 'Prefer tabs');
    await claude.prompt('migrate the zebracorp account');
    await claude.call('advise_task', { task: 'migrate the zebracorp account' });
    await claude.edit('src/zebracorp.js');
    claude.context.db().exec("CREATE TABLE later (text TEXT); INSERT INTO later VALUES ('zebracorp')");
    const { file } = await writeReport(claude.context);
    eraseProject(claude.context);
    expect([holders(box, 'zebracorp'), existsSync(file)]).toEqual([[], false]);
    expect(await offered(claude)).toEqual(['Prefer tabs']);
  });
});
