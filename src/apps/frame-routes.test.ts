import { afterAll, expect, test } from 'bun:test';
import fc from 'fast-check';
import { TestCore, until } from '../../testing/core.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { type App, mostStorageKeys, type StorageEntry, storageQuota } from '../protocol/apps.ts';
import { failureResponse } from '../server/failure.ts';
import { CallBudget } from './call-budget.ts';
import { frameRoutes } from './frame-routes.ts';

const t = new TestCore();
const routes = frameRoutes(t.core.apps, t.core.bridge).onError(failureResponse);
afterAll(() => t[Symbol.asyncDispose]());

async function install(id: string, fields: object = {}) {
  const files = { 'manifest.json': JSON.stringify({ id, name: id, ...fields }), 'index.html': '\uFEFF<p>页', 'js/文 件.js': 'let a' };
  const { ticket } = await t.request<App>('POST', '/apps/import', { path: scratchFolder(files) });
  const get = async (file: string, init?: RequestInit): Promise<Response> => routes.request(`/frame/${ticket}/v1/${file}`, init);
  const send = async (call: unknown) => (await get('.bridge', { method: 'POST', body: JSON.stringify(call) })).json();
  return {
    get,
    send,
    write: (order: number, entries: StorageEntry[], page = 'page') => send({ method: 'storage.write', page, order, entries }),
    read: async (): Promise<StorageEntry[]> => (await send({ method: 'storage.read', keys: null })).result,
  };
}

test('files are served confined, and a page starts with the bridge', async () => {
  const app = await install('files');
  expect(await (await app.get('')).text()).toMatch(/^<!doctype html><script src="\/libs\/bridge.js".*<\/script><p>页$/);
  expect((await app.get('js/文 件.js')).headers.get('content-type')).toContain('javascript');
  for (const file of ['', 'js/文 件.js', 'missing']) {
    const policy = (await app.get(file)).headers.get('content-security-policy');
    expect(policy).toContain('sandbox allow-scripts');
    expect(policy).not.toContain('allow-same-origin');
  }
});

test('no address leads out of the app', async () => {
  const app = await install('path');
  await install('path-2');
  const escapes = ['../../protean.db', '..%2f..%2fprotean.db', '%2e%2e%2fpath-2%2findex.html', `/${t.env.PROTEAN_HOME}/protean.db`];
  for (const file of [...escapes, 'index.html%00', 'index.html/a', 'js', 'a'.repeat(5000)])
    expect([file, (await app.get(file)).status]).toEqual([file, 404]);
  expect((await app.get('%E0%A4%A')).status).toBe(400);
});

test('disabling an app voids its ticket for good, and keeps its data', async () => {
  const app = await install('off');
  await app.write(1, [['a', '1']]);
  const { ticket } = await t.request<App>('PATCH', '/apps/off', { enabled: false });
  expect((await routes.request(`/frame/${ticket}/v1/`)).status).toBe(404);
  await t.request('PATCH', '/apps/off', { enabled: true });
  expect((await app.get('')).status).toBe(404);
  expect(await app.write(2, [['a', '2']])).toMatchObject({ error: { code: 'not-found' } });
  expect(await (await install('off')).read()).toEqual([['a', '1']]);
});

test('a write that comes late or twice cannot undo a newer one, and apps share nothing', async () => {
  const [app, other] = [await install('order'), await install('other')];
  await app.write(2, [['a', 'new']]);
  for (const order of [1, 2]) await app.write(order, [['a', 'old']]);
  await app.write(1, [['b', 'second page']], 'page 2');
  await other.write(1, [['a', 'its own']]);
  expect(Object.fromEntries(await app.read())).toEqual({ a: 'new', b: 'second page' });
  expect(await other.read()).toEqual([['a', 'its own']]);

  const swap = (expected: string) => app.send({ method: 'storage.swap', page: 'page', key: 'a', expected, value: 'swapped' });
  expect(await swap('old')).toEqual({ result: { swapped: false, current: 'new' } });
  expect(await swap('new')).toEqual({ result: { swapped: true, current: 'swapped' } });
});

test('a write past the quota is refused whole, and deleting frees the space', async () => {
  const app = await install('quota');
  const tooMuch = Object.entries({ b: '', c: '1' });
  expect(await app.write(1, [['a', 'x'.repeat(storageQuota - 3)]])).toEqual({ result: null });
  expect(await app.write(2, tooMuch)).toMatchObject({ error: { code: 'storage-full' } });
  expect(t.core.bridge.data.get('quota', 'b')).toBeNull();
  await app.write(3, [...tooMuch, ['a', null]]);
  expect(await app.read()).toEqual(tooMuch);
});

test('too many keys are refused, and far too many are not even looked at', async () => {
  const app = await install('keys');
  const keys = (length: number) => Array.from({ length }, (_, index): StorageEntry => [String(index), '']);
  expect(await app.write(1, keys(2 * mostStorageKeys + 1))).toMatchObject({ error: { code: 'bad-request' } });
  expect(await app.write(2, keys(mostStorageKeys + 1))).toMatchObject({ error: { code: 'storage-full' } });
});

test('storage behaves as a map of any strings, and counts its size exactly', async () => {
  await install('map');
  const text = fc.oneof(fc.constantFrom('', '__proto__', '\0', '\uD800', '\uD801'), fc.string({ unit: 'binary', maxLength: 3 }));
  const expected = new Map<string, string>();
  const property = fc.property(fc.array(fc.tuple(text, fc.option(text))), (entries) => {
    t.core.bridge.data.write('map', entries, 'page');
    for (const [key, value] of entries) value === null ? expected.delete(key) : expected.set(key, value);
    expect(t.core.bridge.data.all('map')).toEqual([...expected]);
    expect(t.core.bridge.data.keys('map')).toEqual([...expected.keys()]);
    const size = [...expected].flat().join('').length;
    expect(t.core.store.db.query(`SELECT data_size FROM apps WHERE id = 'map'`).values()).toEqual([[size]]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each([
  [{ method: 'storage.read', keys: null }, 'permission-denied'],
  [{ method: 'toast', text: 'Hi' }, 'permission-denied'],
  [{ method: 'link', url: 'javascript:alert(1)' }, 'bad-address'],
  [{ method: 'shell' }, 'bad-request'],
  [undefined, 'bad-request'],
])('with no permissions, %j gives %s', async (call, code) => {
  expect(await (await install('bare', { permissions: [] })).send(call)).toMatchObject({ error: { code } });
});

test('a dialog waits for the host to answer', async () => {
  const app = await install('dialog');
  const answer = app.send({ method: 'dialog', kind: 'prompt', message: 'Name?', initial: '' });
  const { dialogs } = t.core.bridge;
  await until(() => dialogs.open().length);
  await t.request('POST', `/apps/dialogs/${dialogs.open()[0].request.id}`, { value: 'Ada' });
  expect([await answer, dialogs.open()]).toEqual([{ result: 'Ada' }, []]);
});

test('each app has its own budget of calls, which refills', () => {
  const budget = new CallBudget({ burst: 2, perSecond: 10, mostAheadMs: 200 });
  expect(['a', 'a', 'a', 'a', 'a', 'b'].map((app) => budget.spend(app, 0))).toEqual([0, 0, 100, 200, undefined, 0]);
  expect(budget.spend('a', 300)).toBe(0);
});

test('a long burst of calls is slowed down and not refused, and a toast after it is no flood', async () => {
  await install('burst');
  const channel = { app: t.core.apps.get('burst'), view: 'v1', signal: new AbortController().signal };
  const calls = [
    ...Array.from({ length: 1300 }, () => ({ method: 'about' })),
    { method: 'storage.write', page: 'page', order: 1, entries: [['a', '1']] },
    { method: 'toast', text: 'Imported' },
  ];
  const outcomes = await Promise.allSettled(calls.map((call) => t.core.bridge.handle(call, channel)));
  expect(outcomes.filter(({ status }) => status === 'rejected')).toEqual([]);
});

test('a download whose frame has gone already is let go', async () => {
  const { downloads } = t.core.bridge;
  const ids = [];
  void downloads.offer(new Blob(['x']), (id) => ids.push(id), AbortSignal.abort());
  await Bun.sleep(0);
  expect(ids.map((id) => downloads.take(id))).toEqual([undefined]);
});

test('a burst of downloads is reported as a flood', async () => {
  await install('saver');
  const kinds = new Set();
  const unsubscribe = t.core.store.notices.subscribe((notice) => notice.type === 'frame' && kinds.add(notice.request.kind));
  const gone = new AbortController();
  const channel = { app: t.core.apps.get('saver'), view: 'v1', signal: gone.signal };
  const downloads = Array.from({ length: 500 }, () => t.core.bridge.download('a.txt', new Blob(['x']), channel));
  gone.abort();
  await Promise.allSettled(downloads);
  unsubscribe();
  expect([...kinds]).toEqual(['download', 'flood']);
});
