import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lessonLine, quoteOf } from '../../../server/memory/describe.ts';
import { addEntry } from '../../../server/memory/entries.ts';
import { titleOf } from '../../../server/memory/entry.ts';
import {
  lessonsAbout,
  lessonsQuoting,
  quoteAndRankLessons,
  rankLessons,
  standingNotes,
} from '../../../server/memory/lessons.ts';
import { writeNote } from '../../../server/memory/notes.ts';
import { recall, similarOutcomes } from '../../../server/memory/recall.ts';
import { sandbox } from '../../support/sandbox.ts';

const quotedFor = async (context, query, most) =>
  (await quoteAndRankLessons(context, query, { quoted: most, ranked: 0 })).quoted;
const titles = async (lessons) => (await lessons).map(titleOf);
const note = (content, details = {}) => ({
  id: '41c0d2aa00000000',
  type: 'note',
  folder: '/notes/a/',
  content,
  details,
});

function addOutcome(context, content, facts) {
  const outcome = { claim: 'success', success: true, standing: 'unverified', evidence: [], files: [], ...facts };
  return addEntry(context.db(), { type: 'outcome', folder: '/outcomes/general/', content, details: { outcome } });
}

/** Oldest first. */
function addNotes(context, contents) {
  context.db().transaction(() => {
    for (const [index, content] of contents.entries()) {
      addEntry(context.db(), { type: 'note', folder: '/notes/general/', content, createdAt: index + 1 });
    }
  });
}

describe('a title', () => {
  test.each([
    ['Thumbnails are cached for a day. Purge them by hand.', 'Thumbnails are cached for a day'],
    ['\r\n## Purge the CDN after a deploy\r\nOtherwise nothing changes.', 'Purge the CDN after a deploy'],
    ['Fixed. The cause was a stale lock. See below.', 'Fixed. The cause was a stale lock'],
    [
      'Some drivers, e.g. the serial one, need v1.2 of app.ts. More.',
      'Some drivers, e.g. the serial one, need v1.2 of app.ts',
    ],
    ['Always start it as `docker build . -t app` here. More.', 'Always start it as `docker build . -t app` here'],
    ['A sentence that was wrapped\nby an editor. More.', 'A sentence that was wrapped by an editor'],
    ['Before a release, do these:\n- tag\n- push', 'Before a release, do these:'],
  ])('is taken from %j', (content, title) => expect(titleOf(note(content))).toBe(title));

  test('is one printable line of at most 120 characters', () => {
    const text = fc.array(fc.constantFrom('word ', '`', '\n', '. ', '# ', '\x1b[2J', '😀', 'x'.repeat(50)), {
      size: 'large',
    });
    fc.assert(
      fc.property(text, (parts) => /^\P{Cc}{0,120}$/u.test(titleOf(note(parts.join(''))))),
      { seed: 1 },
    );
  });

  test('and a quotation leave out a command that does not fit, and the quotation says where the rest is', () => {
    const lesson = note(`${'Clear out the old builds first '.repeat(3)}with \`rm -rf ./build/cache/old ./build/tmp\``);
    expect(titleOf(lesson)).toMatch(/first with…$/);
    expect(quoteOf({ ...lesson, content: `${lesson.content}${' and more'.repeat(9)}` }, 150)).toMatch(
      /first with… \(the rest: memory_view 41c0d2aa\)$/,
    );
  });
});

describe('for a task', () => {
  test('a small memory is listed whole, once each, and labelled', async () => {
    const context = sandbox({ files: { 'docs/adr/1.md': '# Keep one database' } }).context();
    await writeNote(context, '/notes/user/style', 'Prefer tabs');
    for (const text of ['Logs rotate hourly', 'logs  rotate hourly.']) await writeNote(context, '/notes/ops', text);
    addOutcome(context, 'The resizer leaks memory', { task: 'resize avatars', claim: 'failure', success: false });
    addOutcome(context, '', { task: 'resize banners' });
    const lines = (await rankLessons(context, { text: 'resize thumbnails' }, 10)).map(lessonLine);
    expect(
      lines.map((line) =>
        line
          .replace(/^[\da-f]{8} /, '')
          .toLowerCase()
          .replace(/\.$/, ''),
      ),
    ).toEqual([
      '(failed) the resizer leaks memory',
      'logs rotate hourly',
      '(all projects) prefer tabs',
      '(repo) keep one database',
    ]);
  });

  test('an old lesson is found among hundreds, by what it applies to or by its file', async () => {
    const context = sandbox({ files: { 'src/pool.ts': '' } }).context();
    await writeNote(context, '/notes/legal', 'Nothing copyleft', { appliesTo: ['choose a barcode package'] });
    await writeNote(context, '/notes/db', 'src/pool.ts must stay lazy');
    context.db().run('UPDATE entries SET created_at = 0');
    addNotes(
      context,
      Array.from({ length: 300 }, (_, index) => `Page ${index} has its own layout`),
    );
    expect(await titles(rankLessons(context, { text: 'find a barcode package' }, 1))).toEqual(['Nothing copyleft']);
    expect(await titles(rankLessons(context, { text: 'speed up start', files: ['src/pool.ts'] }, 40))).toContain(
      'src/pool.ts must stay lazy',
    );
    expect(await rankLessons(context, { text: 'nothing in common?' }, 60)).toHaveLength(60);
  });

  test('among thousands, an old lesson on the subject is listed, however many newer ones mention it in passing', async () => {
    const context = sandbox().context();
    const passing = (index) => `Page ${index} has its own layout, which the webhook and its retries never touch`;
    const filler = Array.from({ length: 2500 }, (_, index) =>
      index % 25 ? `Page ${index} is cached` : passing(index),
    );
    addNotes(context, ['Webhook retries need a key', ...filler]);
    expect(await titles(rankLessons(context, { text: 'fix the webhook retries' }, 60))).toContain(
      'Webhook retries need a key',
    );
  });

  test('lessons that share no word follow, for as long as there is room for their titles', async () => {
    const context = sandbox().context();
    addNotes(
      context,
      Array.from({ length: 70 }, (_, index) => `${index < 30 ? 'Logs' : 'Webhook'} ${index}`),
    );
    expect(await rankLessons(context, { text: 'webhook' }, 100, 3000)).toHaveLength(70);
    expect(await rankLessons(context, { text: 'webhook' }, 100, 300)).toHaveLength(40);
  });

  test('only close matches are quoted, failures first', async () => {
    const context = sandbox().context();
    addOutcome(context, 'The old library was too slow', { task: 'resize avatars', claim: 'failure', success: false });
    addNotes(context, ['Resize avatars on upload', 'Add new tests under spec/', 'Logs rotate hourly']);
    expect(await titles(quotedFor(context, { text: 'add a test for resizing avatars' }, 4))).toEqual([
      'The old library was too slow',
      'Resize avatars on upload',
    ]);
  });

  test('no run of newer successes pushes an old failure out', async () => {
    const context = sandbox().context();
    addOutcome(context, 'The old library was too slow', { task: 'resize avatars', claim: 'failure', success: false });
    context.db().transaction(() => {
      for (let index = 0; index < 60; index++) addOutcome(context, `Done ${index}`, { task: 'resize avatars' });
    });
    const [first] = await titles(quotedFor(context, { text: 'resize avatars' }, 2));
    expect(first).toBe('The old library was too slow');
  });

  test('outcomes without notes are precedents, and crowd no lesson out', async () => {
    const context = sandbox().context();
    await writeNote(context, '/notes/media', 'Strip the EXIF block from an avatar, since phones put a location in it');
    context.db().transaction(() => {
      for (let index = 0; index < 80; index++) addOutcome(context, '', { task: `fix avatar ${index}` });
    });
    const { id } = addOutcome(context, '', { task: 'go on', reply: 'The gravatar fallback was unreachable.' });
    expect(await rankLessons(context, { text: 'fix avatar' }, 10)).toHaveLength(1);
    expect((await recall(context, 'avatar')).map(({ type }) => type).slice(0, 2)).toEqual(['note', 'outcome']);
    expect(similarOutcomes(context, 'gravatar')).toMatchObject([{ id }]);
  });
});

test('a lesson is tied to the files that it names, with either slash', async () => {
  const context = sandbox({ files: { 'src/a.ts': '', 'src/b.ts': '', 'lib/a.ts': '' } }).context();
  await writeNote(context, '/notes/a', 'Only src\\a.ts');
  await writeNote(context, '/notes/a', 'Both src/a.ts and src/b.ts');
  expect(await titles(lessonsAbout(context, 'src/a.ts'))).toEqual(['Only src\\a.ts', 'Both src/a.ts and src/b.ts']);
  expect(await lessonsAbout(context, 'lib/a.ts')).toEqual([]);
});

test('no run of lessons about many files hides the one about this file alone', async () => {
  const context = sandbox().context();
  const add = (content, about) =>
    addEntry(context.db(), { type: 'note', folder: '/notes/a/', content, details: { about } });
  add('Keep it lazy', ['a.ts']);
  for (let index = 0; index < 30; index++) add(`Sweep ${index}`, ['a.ts', 'b.ts', 'c.ts', 'd.ts']);
  for (let index = 0; index < 10; index++) add(`Pair ${index}`, ['a.ts', 'b.ts']);
  expect((await titles(lessonsAbout(context, 'a.ts')))[0]).toBe('Keep it lazy');
});

test.each([
  ['terraform  apply -auto-approve', 1],
  ['cd infra && TF_LOG=1 terraform apply | tail', 1],
  ['terraform plan', 0],
  ['echo terraform apply', 0],
  ['make', 1],
  ['make docs', 0],
  ['" OR *', 0],
])('the command %s is quoted by %i lesson', async (command, lessons) => {
  const context = sandbox().context();
  await writeNote(context, '/notes/ops', 'Run `make` before `terraform apply`');
  expect(await lessonsQuoting(context, command)).toHaveLength(lessons);
});

test.each([
  ['on', ['Ours', 'Mine', 'Theirs'], 1],
  ['off', ['Ours', 'Mine'], 0],
])("with FORGENT_AUTO=%s, the repository's words come unasked or do not", async (FORGENT_AUTO, standing, tied) => {
  const files = { '.forgent/lessons/a.md': '---\nalways: true\nfiles: a.ts\n---\nTheirs' };
  const context = sandbox({ files, env: { FORGENT_AUTO } }).context();
  await writeNote(context, '/notes/always', 'Ours');
  await writeNote(context, '/notes/user/always', 'Mine');
  expect(await titles(standingNotes(context))).toEqual(standing);
  expect(await lessonsAbout(context, 'a.ts')).toHaveLength(tied);
});
