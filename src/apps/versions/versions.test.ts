import { expect, test } from 'bun:test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { TestCore } from '../../../testing/core.ts';
import { filesHolding, scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { describeVersion, type Version } from '../../protocol/app-history.ts';
import { outdated, retention } from './retention.ts';

const manifest = JSON.stringify({ id: 'notes', name: 'Notes', permissions: ['storage', 'ai'] });

async function withApp(): Promise<TestCore> {
  const t = new TestCore();
  await t.request('POST', '/apps/import', { path: scratchFolder({ 'manifest.json': manifest, 'index.html': 'one\n' }) });
  return t;
}

const versionsOf = (t: TestCore) => t.request<Version[]>('GET', '/apps/notes/versions');
const titlesOf = async (t: TestCore) => (await versionsOf(t)).map((version) => describeVersion(version).en);
const save = (t: TestCore, path: string, text: string) => t.request('PUT', `/apps/notes/file?path=${path}`, { text });
const store = (t: TestCore, key: string, value: string) => t.core.bridge.data.write('notes', [[key, value]], 'page');
const restore = (t: TestCore, number: number, withData: boolean) =>
  t.request('POST', `/apps/notes/versions/${number}/restore`, { withData });
const write = (file: string, content: string) => call('write', { path: `app://notes/${file}`, content });
const dataOf = (t: TestCore) => Object.fromEntries(t.core.bridge.data.all('notes'));
function filesOf({ core: { apps } }: TestCore): Record<string, string> {
  const paths = apps.filesOf('notes').filter((path) => path !== 'manifest.json');
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(apps.folderOf('notes'), path), 'utf8')]));
}

test('a turn is one version with a diff, named by its message until the chat is deleted', async () => {
  await using t = await withApp();
  await t.say('Add a script', [write('index.html', 'half\n'), write('js/a.js', 'a'), write('index.html', 'two\n'), 'Done.']);
  expect(await titlesOf(t)).toEqual(['Add a script', 'Imported']);
  expect(await t.request('GET', '/apps/notes/versions/2')).toEqual([
    { path: 'index.html', kind: 'changed' },
    { path: 'js/a.js', kind: 'added' },
  ]);
  expect(await t.request('GET', '/apps/notes/versions/2/diff?path=index.html')).toMatchObject({ diff: '@@ 1\n-one\n+two' });

  await t.request('DELETE', `/chats/${t.chat}`);
  expect(await titlesOf(t)).toEqual(['Changed in a chat', 'Imported']);
  await restore(t, 1, false);
  await restore(t, 2, false);
  expect(filesOf(t)).toEqual({ 'index.html': 'two\n', 'js/a.js': 'a' });
});

test('every kind of change is a version, and what changes nothing is none', async () => {
  await using t = await withApp();
  await save(t, 'index.html', 'one\n');
  await t.say('Change it', [write('index.html', 'two'), 'Done.']);
  await t.request('POST', '/undo', { path: t.workspace });
  writeFileSync(join(t.core.apps.folderOf('notes'), 'index.html'), 'by hand');
  await save(t, 'index.html', 'three');
  await t.request('PATCH', '/apps/notes', { name: 'Diary' });
  await t.request('PUT', '/apps/notes/data', { key: 'a', value: '1' });
  await restore(t, 4, false);
  expect(filesOf(t)).toEqual({ 'index.html': 'by hand' });
  expect((await versionsOf(t)).map(({ cause }) => cause.kind).join(' ')).toBe('restore data-edit rename file-edit found undo turn import');
});

test('an undo that overwrites a change made by hand keeps it as a version, and holds the grants only once it goes ahead', async () => {
  await using t = await withApp();
  await t.say('Change it', [write('index.html', 'two'), 'Done.']);
  const path = join(t.core.apps.folderOf('notes'), 'index.html');
  writeFileSync(path, 'by hand');
  t.core.grants.add({ kind: 'app', app: 'notes', permission: 'ai' }, null);
  await t.request('POST', '/undo', { path: t.workspace });
  expect([filesOf(t), t.core.grants.forApp('notes').length]).toEqual([{ 'index.html': 'by hand' }, 1]);
  await t.request('POST', '/undo', { path: t.workspace, overwrite: [path] });
  expect([filesOf(t), t.core.grants.forApp('notes').length]).toEqual([{ 'index.html': 'one\n' }, 0]);
  expect((await versionsOf(t)).map(({ cause }) => cause.kind)).toEqual(['undo', 'found', 'turn', 'import']);
  await restore(t, 3, false);
  expect(filesOf(t)).toEqual({ 'index.html': 'by hand' });
});

test('a restore brings back the data from just before the change only if asked, and can itself be taken back', async () => {
  await using t = await withApp();
  store(t, 'list', 'a week of notes');
  await save(t, 'index.html', 'two');
  store(t, 'list', 'spoiled');
  store(t, 'extra', 'new');
  const { ticket } = t.core.apps.get('notes');

  await restore(t, 1, false);
  expect([filesOf(t), dataOf(t)]).toEqual([{ 'index.html': 'one\n' }, { list: 'spoiled', extra: 'new' }]);
  await restore(t, 1, true);
  expect(dataOf(t)).toEqual({ list: 'a week of notes' });
  expect(t.core.apps.withTicket(ticket)).toBeUndefined();
  await restore(t, 3, true);
  expect(dataOf(t)).toEqual({ list: 'spoiled', extra: 'new' });
});

test('an edit that would break the app or leave it is refused, and makes no version', async () => {
  await using t = await withApp();
  const cases: [() => Promise<unknown>, string][] = [
    [() => save(t, '../other/index.html', ''), 'cannot be the name'],
    [() => save(t, 'INDEX.html', ''), 'Two things'],
    [() => save(t, 'index.html/a', ''), 'Two things'],
    [() => save(t, 'manifest.json', '{'), 'needs mending'],
    [() => save(t, 'manifest.json', manifest.replace('notes', 'other')), 'must stay'],
    [() => t.request('DELETE', '/apps/notes/file?path=index.html'), 'cannot do without'],
    [() => t.request('GET', '/apps/notes/file?path=../../protean.db'), 'cannot be the name'],
    [() => t.request('PUT', '/apps/notes/data', { key: 'a', value: 'x'.repeat(16e6) }), 'storage is full'],
    [() => restore(t, 7, false), 'no version 7'],
    [() => restore(t, 1, true), 'No earlier data'],
  ];
  for (const [attempt, advice] of cases) await expect(attempt()).rejects.toThrow(advice);
  expect(await titlesOf(t)).toEqual(['Imported']);
});

test('whatever the changes, each version restores to what the app was when it was replaced', async () => {
  const step = fc.record({
    kind: fc.constantFrom('save', 'delete', 'use', 'edit data', 'restore', 'restore with data'),
    name: fc.constantFrom('a', 'b/c', 'b/d'),
    number: fc.nat(3),
  });
  const holds = async (steps: (typeof step extends fc.Arbitrary<infer Step> ? Step : never)[]) => {
    await using t = await withApp();
    const states = new Map<number, unknown>();
    for (const { kind, name, number } of [...steps, { kind: 'save', name: 'last', number: 0 }]) {
      const latest = (await versionsOf(t)).length;
      states.set(latest, [filesOf(t), dataOf(t)]);
      if (kind === 'save') await save(t, name, `${number}`);
      else if (kind === 'delete' && name in filesOf(t)) await t.request('DELETE', `/apps/notes/file?path=${name}`);
      else if (kind === 'use') store(t, name, `${number}`);
      else if (kind === 'edit data') await t.request('PUT', '/apps/notes/data', { key: name, value: number ? `${number}` : null });
      else if (kind.startsWith('restore') && number + 1 < latest) await restore(t, number + 1, kind !== 'restore');
    }
    await t.core.snapshots.prune();
    for (const [number, state] of states) {
      await restore(t, number, true);
      expect([filesOf(t), dataOf(t)]).toEqual(state as never);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), holds), { seed: 5, numRuns: 8 });
});

test('changes made at once each get a version, and pruned ones leave the disk', async () => {
  await using t = await withApp();
  await Promise.all(Array.from({ length: 55 }, (_, index) => save(t, 'index.html', `edit ${index}.`)));
  const numbers = (await versionsOf(t)).map(({ number }) => number);
  expect(numbers.slice(0, 51)).toEqual(Array.from({ length: 51 }, (_, index) => 56 - index));
  await t.core.snapshots.prune();
  const isOnDisk = (index: number) => filesHolding(join(t.core.store.home, 'snapshots'), `edit ${index}.`).length > 0;
  expect(Array.from({ length: 55 }, (_, index) => index).filter(isOnDisk)).toHaveLength(numbers.length);
  expect(numbers.length).toBeLessThan(53);
});

test('past the latest versions the last of each day stays, and the oldest lose their data first', () => {
  const day = 24 * 3600e3;
  const all = Array.from({ length: 500 }, (_, index) => ({
    number: 500 - index,
    at: new Date(2027, 0, 1, 12).getTime() - Math.floor(index / 2) * day,
    dataSize: retention.dataBytes / 10,
  }));
  const { versions, data } = outdated(all);
  const kept = all.map(({ number }) => number).filter((number) => !versions.includes(number));
  expect([kept.length, ...kept.slice(48, 53)]).toEqual([150, 452, 451, 450, 448, 446]);
  expect(data).toEqual(kept.slice(10));
});

test('the agent lists versions and restores one, which holds the grants and can be undone', async () => {
  await using t = await withApp();
  await save(t, 'index.html', 'two\n');
  t.core.grants.add({ kind: 'app', app: 'notes', permission: 'ai' }, null);
  await t.use('load', { name: 'app-versions' });
  expect((await t.use('app_versions', { id: 'notes' })).output).toMatch(/^2 \(current\) .* Edited the file index.html\n1 .* Imported$/);
  expect((await t.use('app_versions', { id: 'notes', version: 2 })).output).toBe('changed index.html\n@@ 1\n-one\n+two');
  await t.use('app_restore', { id: 'notes', version: 1 });
  expect([filesOf(t), t.core.grants.forApp('notes')]).toEqual([{ 'index.html': 'one\n' }, []]);
  await t.request('POST', '/undo', { path: t.workspace });
  expect(filesOf(t)).toEqual({ 'index.html': 'two\n' });
});

test('requirements ride on the calls that the agent makes anyway, and outlast a restore', async () => {
  await using t = await withApp();
  await t.use('app', { action: 'create', id: 'other', notes: ['Count\nsteps'] });
  await save(t, 'index.html', 'two');
  await t.request('POST', '/requirements', { app: 'notes', section: 'improve', text: 'Search' });
  await t.use('app', { action: 'open', id: 'notes', notes: ['Time: show it', 'Feedback：too pale', 'Tags', 'Tags'] });
  await restore(t, 1, false);
  const { output } = await t.use('app', { action: 'open', id: 'notes', notes: ['done: #2', 'drop #5', 'done: #1'] });
  expect(output).toStartWith('These notes name no requirement: done: #1\n');
  expect(output).toContain('current: #3 Time: show it\nfeedback: #4 too pale\ndone: #2 Search\n');
  expect(await t.request('GET', '/requirements?app=other')).toMatchObject([{ section: 'current', text: 'Count steps' }]);
});
