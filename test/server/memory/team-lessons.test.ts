import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { labelOf, quoteOf } from '../../../server/memory/describe.ts';
import { titleOf } from '../../../server/memory/entry.ts';
import { parseLesson, parseTeamDocument } from '../../../server/memory/lesson-file.ts';
import { rankLessons } from '../../../server/memory/lessons.ts';
import { recall } from '../../../server/memory/recall.ts';
import { sharedLessons } from '../../../server/memory/team-lessons.ts';
import { renderView, viewMemory } from '../../../server/memory/view.ts';
import { sandbox } from '../../support/sandbox.ts';

const offered = async (context) => (await rankLessons(context, { text: 'anything' }, 20)).map(titleOf).sort();

test('the usual folders and those of FORGENT_LESSONS are read, without their forms and indexes', async () => {
  const folders = ['.forgent/lessons', 'docs/solutions/build', 'docs/adr', 'docs/decisions', 'wiki', 'docs/other'];
  const box = sandbox({ files: Object.fromEntries(folders.map((folder) => [`${folder}/a.md`, `# In ${folder}`])) });
  box.write({ 'docs/adr/README.md': 'About', 'docs/adr/adr-template.md': '# Title', 'docs/adr/index.md': 'List' });
  box.write({ 'mine/a.md': '# In my folder' }, box.home);
  box.env.FORGENT_LESSONS = 'wiki,docs/adr,~/mine';
  expect(await offered(box.context())).toEqual(
    [...folders.slice(0, 5), 'my folder'].map((name) => `In ${name}`).sort(),
  );
});

test('an edit, a new file and a deletion take effect at once, and each worktree has its own', async () => {
  const box = sandbox({ files: { 'docs/adr/a.md': '# First', 'docs/adr/b.md': '# Second' } });
  const context = box.context();
  expect(await offered(context)).toEqual(['First', 'Second']);
  box.commit();
  box.git('worktree', 'add', '-q', '../other');
  box.write({ 'docs/adr/a.md': '# Third', 'docs/adr/c.md': '# Fourth' });
  rmSync(join(box.cwd, 'docs/adr/b.md'));
  expect(await offered(context)).toEqual(['Fourth', 'Third']);
  const elsewhere = { ...context, project: { ...context.project, root: join(box.root, 'other') } };
  expect(await offered(elsewhere)).toEqual(['First', 'Second']);
  expect(await recall(context, 'second')).toEqual([]);
});

test('a search for one type of entry reaches the files', async () => {
  const context = sandbox({ files: { 'docs/adr/a.md': '# Keep one database' } }).context();
  expect((await recall(context, 'database', 5, 'note')).map(titleOf)).toEqual(['Keep one database']);
  expect(await recall(context, 'database', 5, 'plan')).toEqual([]);
});

test('no link leads out of the folder, and no pipe is opened', async () => {
  const box = sandbox({ files: { '.forgent/lessons/a.md': 'Ours' } });
  box.write({ 'private/diary.md': 'Private' }, box.home);
  mkdirSync(join(box.cwd, 'docs'));
  symlinkSync(join(box.home, 'private'), join(box.cwd, 'docs/adr'));
  symlinkSync(join(box.home, 'private/diary.md'), join(box.cwd, '.forgent/lessons/b.md'));
  execFileSync('mkfifo', [join(box.cwd, '.forgent/lessons/c.md')]);
  const context = box.context();
  box.write({ '.forgent/lessons/x\\..\\..\\..\\..\\home\\private\\diary.md': 'Oddly named' });
  expect(await offered(context)).toEqual(['Oddly named', 'Ours']);
  expect(renderView(await viewMemory(context, '.forgent/lessons/b.md'))).toContain('Nothing is stored here');
});

test("a file is shown as the repository's words, whatever it claims, and without its secrets", async () => {
  const lesson = `---\ntask: deploy\nclaim: failure\nstanding: verified\n---\nThe key is ghp_${'Zq9x4Lm7'.repeat(5)}`;
  const context = sandbox({ files: { '.forgent/lessons/a.md': lesson } }).context();
  const [entry] = (await sharedLessons(context)).entries;
  expect([labelOf(entry), quoteOf(entry)]).toEqual(['This repository says', 'The key is [redacted]']);
  expect(renderView(await viewMemory(context, entry.id.slice(0, 8)))).not.toMatch(/verified|Zq9x/);
});

test('a long document is found by its last word, and opens whole', async () => {
  const files = { 'docs/solutions/a.md': `# Slow builds\n${'More of the story. '.repeat(400)}\nBlame the bundler.` };
  const context = sandbox({ files }).context();
  const [{ id }] = await recall(context, 'bundler');
  for (const path of [id.slice(0, 8), 'docs/solutions/a.md', './Docs\\solutions\\a.md']) {
    expect(renderView(await viewMemory(context, path))).toMatch(/^### docs\/solutions\/a\.md.*Blame the bundler\.$/s);
  }
});

test('a file that cannot be read is skipped, with the reason', async () => {
  const files = { '.forgent/lessons/a.md': '---\ndate: 03/12/2026\n---\nA fact.', 'docs/adr/b.md': ' ' };
  expect(await sharedLessons(sandbox({ files }).context())).toEqual({
    entries: [],
    warnings: [expect.stringContaining('a.md: date: write it as'), expect.stringContaining('b.md: it has no text')],
  });
});

describe('as people type it', () => {
  test("forgent's own format takes any letter case and line ending", () => {
    const head = 'Task: Fix: refunds\r\nClaim: Failure\r\nDate: 2026-12-03\r\nFiles: src\\a.ts\r\nApplies_To: a, 404';
    expect(parseLesson(`\r\n---\r\n${head}\r\n---\r\n\r\nA fact.`)).toMatchObject({
      content: 'A fact.',
      createdAt: Date.parse('2026-12-03T12:00:00Z'),
      details: { about: ['src/a.ts'], applies_to: ['a', '404'], outcome: { task: 'Fix: refunds', success: false } },
    });
  });

  test.each([
    ['---\nTitle: Queues: one only\ndate: 2026-12-03 10:00\ntags: [jobs, 2]\n---\n# Other', ['jobs', '2']],
    ['---\ntitle: Queues: one only\ndate: 2026-12-03\nsymptoms:\n  - `a`: [broken\n  - "b" c\n---\nText', undefined],
    ['<!-- lint off -->\r\n# Queues: one only\r\n\r\n* **Date:** 2026-12-03\r\n', undefined],
    ['---\ndate: someday\nclaim: {a: 1}\ncreated: 2026-12-03\n---\n# Queues: one only', undefined],
  ])('a document gives what can be understood of %j', (markdown, applies_to) => {
    expect(parseTeamDocument(markdown)).toMatchObject({
      createdAt: Date.parse('2026-12-03T12:00:00Z'),
      details: { title: 'Queues: one only', applies_to },
    });
  });

  test('a decision that was superseded is not offered, and one that was rejected says so', async () => {
    const files = {
      'docs/adr/1.md': '# Use cron\n\n## Status\n\nSuperseded by [2](2.md)',
      'docs/adr/2.md': '# Use a queue\n\n- Status: accepted',
      'docs/adr/3.md': '---\nstatus: Rejected\n---\n# Use two queues',
    };
    expect(await offered(sandbox({ files }).context())).toEqual(['Use a queue', '[rejected] Use two queues']);
  });
});
