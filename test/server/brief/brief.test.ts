import { expect, test } from 'vitest';
import { briefForPrompt } from '../../../server/brief/brief.ts';
import { beforeCommand, briefForBranch, openingContext } from '../../../server/brief/reminders.ts';
import { forgetShown } from '../../../server/brief/shown.ts';
import { coreToolset } from '../../../server/mcp/core/toolset.ts';
import { addEntry } from '../../../server/memory/entries.ts';
import { afterEdit } from '../../../server/session/tool-use.ts';
import { learnFromCommand } from '../../../server/work/learn-traps.ts';
import { sandbox } from '../../support/sandbox.ts';

const TASK = 'add a Stripe webhook for refunds';
const LATER_TASK = 'now add a CSV export of the ledger, with one row for each invoice line and a header';

function project(options = {}) {
  const box = sandbox({ ...options, files: { 'src/app.ts': '', ...options.files } });
  box.commit('Start');
  const context = box.context('session');
  let notes = 0;
  const note = (content, { folder = '/notes/general/', db = context.db(), type = 'note', ...details } = {}) => {
    const id = `${(++notes).toString(16).padStart(8, '0')}00000000`;
    return addEntry(db, { id, type, folder, content, details, createdAt: Date.UTC(2026, 2, 2, 12) + notes });
  };
  const outcome = (task, content, fields) => {
    const details = { task, claim: null, success: null, standing: 'unreported', evidence: [], files: [], ...fields };
    return note(content, { type: 'outcome', folder: '/outcomes/general/', outcome: details });
  };
  const brief = (prompt, fields = {}) => briefForPrompt({ ...context, ...fields }, prompt, { isFollowUp: false });
  const call = (name, input) => coreToolset.tools.find((tool) => tool.name === name).call(input, context);
  return { box, context, note, outcome, brief, call };
}

test('a first brief lists lessons, precedents and recipes, and no steps', async () => {
  const { box, note, outcome, brief } = project();
  box.write({ 'src/hooks.ts': '1', 'src/routes.ts': '1', 'src/secrets.ts': '1' });
  box.git('add', '-A');
  box.git('commit', '-qm', 'Add a webhook for payouts');
  note('Refunds round down. The bank keeps the half cent.');
  note('Staging shares its database with QA');
  outcome('verify the Stripe webhook', 'express.json() breaks signature checks', { claim: 'failure', success: false });
  outcome('list Stripe refunds on the dashboard', '', { files: ['src/dashboard.ts'] });
  outcome('add a footer', '');
  const [commit, date] = box.git('log', '-1', '--format=%h %as').trim().split(' ');
  const said = await brief(TASK);
  expect(said.replace(commit, 'COMMIT').replace(date, 'TODAY')).toMatchInlineSnapshot(`
    "forgent: lessons from this project, likeliest first. Most will not apply; open those that do with memory_view.
    - 00000003 (failed) express.json() breaks signature checks
    - 00000001 Refunds round down
    - 00000002 Staging shares its database with QA
    Done before: COMMIT Add a webhook for payouts (TODAY; hooks.ts, routes.ts, +1)
    Done before: outcome 00000004 "list Stripe refunds on the dashboard" (2026-03-02; dashboard.ts)
    Recipes that may fit, through advise_task: "Receive payment webhooks""
  `);
});

test('a question gets titles alone, and assent nothing', async () => {
  const { note, outcome, brief } = project();
  note('Refunds round down');
  outcome('list refunds on the dashboard', '');
  expect(await brief('yes, go ahead')).toBe('');
  expect((await brief('why are refunds a cent short?')).split('\n').slice(1)).toEqual([
    '- 00000001 Refunds round down',
  ]);
});

test('the first brief fills its budget, a later one adds a few, and one subject is not listed over and over', async () => {
  const { context, note, brief } = project();
  context.db().transaction(() => {
    for (let screen = 0; screen < 150; screen++) {
      note(`Ledger export ${screen} keeps its CSV header in a file of its own, beside the invoice template`);
      note(`Stripe sends webhook ${screen} twice when refunds overlap, so the handler keeps the event's id`);
    }
  });
  const first = await brief(TASK);
  const titles = first.split('\n').filter((line) => line.startsWith('- '));
  expect(first.length).toBeLessThanOrEqual(3600);
  expect(titles.join('\n').length).toBeGreaterThan(2850);
  expect(titles.join('\n').length).toBeLessThanOrEqual(3000);
  expect(await brief(TASK)).toBe('');

  const later = await brief(LATER_TASK);
  expect(later).toContain('Ledger export');
  expect(later.length).toBeLessThanOrEqual(800);
});

test('a long conversation stops getting precedents', async () => {
  const { outcome, brief } = project();
  const said = [];
  for (const name of ['walnut', 'cherry', 'maple', 'birch', 'cedar']) {
    outcome(`${name} ${name}wood`, '');
    said.push((await brief(`replace the ${name} ${name}wood shelf`)).includes(name));
  }
  expect(said).toEqual([true, true, true, true, false]);
});

test('a lesson that quotes a pasted error comes first', async () => {
  const { note, brief } = project();
  note('EADDRINUSE means that a watcher survived');
  note('Refunds round down');
  expect((await brief('the server dies again\n\nError: listen EADDRINUSE :::3000')).split('\n')[1]).toContain(
    'watcher',
  );
});

test.each([
  ['a brief', ({ brief }) => brief('explain the release process')],
  ['an edit', ({ context }) => afterEdit(context, 'src/app.ts', '')],
  ['a command', ({ context }) => beforeCommand(context, 'make release 2>&1 | tail')],
  ['a card', ({ call }) => call('advise_task', { task: 'mend make release' })],
  ['opening it', ({ call }) => call('memory_view', { path: '00000001' })],
])('a lesson shown by %s is not shown again until compaction, except to a subagent', async (_, show) => {
  const made = project();
  const { context, note, brief } = made;
  note('`make release` needs a clean tree', { about: ['src/app.ts'] });
  expect(await show(made)).toContain('clean tree');
  const again = [
    await brief(TASK),
    await afterEdit(context, 'src/app.ts', ''),
    await beforeCommand(context, 'make release'),
  ];
  expect(again.join()).not.toContain('clean tree');
  expect(await afterEdit({ ...context, agent: 'helper' }, 'src/app.ts', '')).toContain('clean tree');
  forgetShown(context);
  expect(await brief(TASK)).toContain('clean tree');
});

test('a lesson that the session wrote is news only to another', async () => {
  const { brief, call } = project();
  await call('memory_write', { path: '/notes/money', content: 'Refunds round down' });
  expect(await brief(TASK)).not.toContain('round down');
  expect(await brief(TASK, { session: 'next' })).toContain('round down');
});

test('an edit and a command bring the lessons that are about just them', async () => {
  const { context, note } = project();
  note('Routes are matched in order', { about: ['src/app.ts'] });
  note('The big rename is done', { about: ['src/app.ts', 'a.ts', 'b.ts', 'c.ts'] });
  note('`make release` needs a clean tree');
  expect(await afterEdit(context, 'src/app.ts', '')).toMatchInlineSnapshot(`
    "forgent: lessons about src/app.ts (memory_view opens them):
    - 00000001 Routes are matched in order"
  `);
  expect(await beforeCommand(context, 'make test')).toBe('');
  expect(await beforeCommand(context, 'make release')).toMatchInlineSnapshot(`
    "forgent: lessons that quote this command (memory_view opens them):
    - 00000003 \`make release\` needs a clean tree"
  `);
});

function meetMissingPython(context, sessions) {
  for (const session of sessions) {
    const run = (command, output, exitCode) =>
      learnFromCommand({ ...context, session }, { command, output, exitCode, background: false });
    run('python a.py', 'bash: python: command not found', 127);
    run('python3 a.py', '', 0);
  }
}

test('a conversation opens with standing notes under their sources, and the traps that recur', async () => {
  const { context, note, brief } = project({
    files: { '.forgent/lessons/tabs.md': '---\nalways: true\n---\nUse tabs.' },
  });
  note('Never edit the generated client', { folder: '/notes/always/' });
  note('Keep commits small', { folder: '/notes/user/always/', db: context.userDb() });
  meetMissingPython(context, ['one', 'two']);
  expect(await openingContext(context)).toMatchInlineSnapshot(`
    "forgent: standing notes saved for this project:
    - 00000001 "Never edit the generated client"
    forgent: standing notes saved for all of the user's projects:
    - 00000002 "Keep commits small"
    forgent: standing notes in this repository's files, in their own words:
    - .forgent/lessons/tabs.md "Use tabs."
    forgent: errors that earlier sessions kept meeting on this machine:
    - 3f5e7f01 \`python\` fails with "python: command not found"; \`python3\` worked."
  `);
  expect(await brief('explain the generated client')).toBe('');
  expect(await beforeCommand(context, 'python b.py')).toBe('');
});

test('a trap that one session met waits for its command', async () => {
  const { context } = project();
  meetMissingPython(context, ['one']);
  expect(await openingContext(context)).toBe('');
  expect(await beforeCommand(context, 'python b.py')).toContain('`python3` worked');
  expect(await beforeCommand(context, 'python c.py')).toBe('');
});

test('standing notes past the budget leave room for traps, and say where the rest are', async () => {
  const { context, note } = project();
  for (let rule = 0; rule < 20; rule++) note(`Rule ${rule} ${'is long '.repeat(20)}`, { folder: '/notes/always/' });
  meetMissingPython(context, ['one', 'two']);
  const said = await openingContext(context);
  expect(said.length).toBeLessThanOrEqual(1500);
  expect(said).toMatch(/\(\d+ more standing notes: memory_view \/notes\/always\/\)[\s\S]*python3/);
});

test('a branch whose name is a task is briefed once', async () => {
  const { box, context, note } = project();
  note('Refunds round down');
  expect(await briefForBranch(context, 1500)).toBe('');
  box.git('switch', '-qc', 'fix/PAY-12-refund-rounding');
  expect(await briefForBranch(context, 1500)).toContain('round down');
  expect(await briefForBranch({ ...context, session: 'next' }, 1500)).toBe('');
});

test('with FORGENT_AUTO=off only the standing notes are said', async () => {
  const { context, note, brief } = project({ env: { FORGENT_AUTO: 'off' } });
  note('`python a.py` seeds the refunds', { about: ['src/app.ts'] });
  note('Never edit the generated client', { folder: '/notes/always/' });
  meetMissingPython(context, ['one', 'two']);
  const said = [
    await brief(TASK),
    await afterEdit(context, 'src/app.ts', ''),
    await beforeCommand(context, 'python a.py'),
  ];
  expect(said).toEqual(['', '', '']);
  expect((await openingContext(context)).split('\n').slice(1)).toEqual([
    '- 00000002 "Never edit the generated client"',
  ]);
});

test("a standing note is quoted with its title, and a title that is the text's own opening only once", async () => {
  const { note, context } = project();
  note('npm rewrites the lockfile.', { folder: '/notes/always/', title: 'Install with pnpm' });
  note('Deploy on Tuesdays. QA is away on Mondays.', { folder: '/notes/always/', title: 'Deploy on Tuesdays' });
  const said = await openingContext(context);
  expect(said).toContain('"Install with pnpm. npm rewrites the lockfile."');
  expect(said).toContain('"Deploy on Tuesdays. QA is away on Mondays."');
});
