import { expect, test } from 'bun:test';
import { chmodSync, cpSync, readdirSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter, type ZipWriterAddDataOptions } from '@zip.js/zip.js';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { TestCore } from '../../../testing/core.ts';
import { filesHolding, scratchFolder } from '../../../testing/scratch.ts';
import { diskPath } from '../../computer/members.ts';
import { findPlaces } from '../../computer/paths.ts';
import { isWithin } from '../../guard/places.ts';
import type { Offer } from '../../protocol/app-packages.ts';
import type { App } from '../../protocol/apps.ts';
import { Problem } from '../../protocol/problem.ts';
import { exportApp } from './export.ts';
import { packageAt } from './sources.ts';

const manifest = (fields: object = {}): string => JSON.stringify({ id: 'notes', name: '笔记', ...fields }, null, 2);
const least = { 'manifest.json': manifest(), 'index.html': 'one' };
const source = (files: Record<string, string | Uint8Array> = {}): string => scratchFolder({ ...least, ...files });
const install = (t: TestCore, path: string, replaceData = false): Promise<App> => t.request('POST', '/apps/import', { path, replaceData });
const fileOf = (content: string | Uint8Array, name = 'app.zip'): string => join(scratchFolder({ [name]: content }), name);
const inFolder = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text]));

async function zipBytes(files: Record<string, string | Uint8Array>, options: ZipWriterAddDataOptions = {}): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false });
  for (const [name, content] of Object.entries(files))
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))), options);
  return zip.close();
}
const zip = async (...given: Parameters<typeof zipBytes>): Promise<string> => fileOf(await zipBytes(...given));
const unmarked = (encoding: string) => ({ useUnicodeFileNames: false, encodeText: (text: string) => iconv.encode(text, encoding) });

test('a folder as Windows saves it is imported, editable and without its private files', async () => {
  await using t = new TestCore();
  const windows = `\uFEFF${manifest({ version: 2, author: 'x' }).replaceAll('\n', '\r\n')}`;
  const path = source({ 'manifest.json': windows, 'js/a.js': '', '.env': '', '.env.local': '', '.git/config': '', 'Thumbs.db': '' });
  chmodSync(join(path, 'index.html'), 0o444);
  expect(await install(t, path)).toMatchObject({ id: 'notes', name: '笔记', version: '2', ready: true, enabled: true });
  const folder = t.core.apps.folderOf('notes');
  expect(readdirSync(folder, { recursive: true }).sort()).toEqual(['index.html', 'js', 'js/a.js', 'manifest.json']);
  expect(statSync(join(folder, 'index.html')).mode & 0o200).toBe(0o200);
});

test.each([
  ['gbk', '<meta charset="gb2312">'],
  ['gbk', ''],
  ['utf-16le', ''],
])('code saved as %s under %j becomes UTF-8, and other files stay as they are', async (encoding, declaration) => {
  await using t = new TestCore();
  const texts = {
    'index.html': `${declaration}<h1>我的记账本</h1>`,
    'a.js': 'alert("今天已经保存了")',
    'manifest.json': manifest({ name: '我的记账本' }),
  };
  const saved = Object.entries({ ...texts, 'old.csv': '日期,金额' }).map(([path, text]) => [
    path,
    iconv.encode(text, encoding, { addBOM: true }),
  ]);
  await install(t, source(Object.fromEntries(saved)));
  for (const [path, text] of Object.entries(texts)) expect(t.core.apps.readText('notes', path)).toBe(text);
  expect(await Bun.file(t.core.apps.expectFile('notes', 'old.csv')).bytes()).toEqual(new Uint8Array(saved[3][1]));
});

test('a data folder that lies within the source stays out of the app', async () => {
  const path = source({ 'own/secrets.json': '{}' });
  const { files } = await packageAt(path, findPlaces(join(path, 'own'), scratchFolder()));
  expect([...files.keys()].sort()).toEqual(['index.html', 'manifest.json']);
});

const pictured = { ...least, '图片/背景.svg': '<svg/>' };
test.each([
  ['plain', () => zip(pictured)],
  ['wrapped twice, beside a note', () => zip({ ...inFolder('download/notes-main/', pictured), 'download/read me.txt': '' })],
  [
    'by Finder',
    () =>
      zip(
        { ...inFolder('笔记/', { ...pictured, '.DS_Store': '', '._index.html': '' }), ...inFolder('__MACOSX/笔记/', least) },
        unmarked('utf-8'),
      ),
  ],
  ['by Chinese Windows', () => zip(inFolder('笔记/', pictured), unmarked('gbk'))],
  ['by old PowerShell', () => zip({ ...inFolder('notes\\', least), 'notes\\图片\\背景.svg': '<svg/>' }, unmarked('gbk'))],
  ['with ./ in front', () => zip(inFolder('./', pictured))],
  ['renamed by a chat program', async () => fileOf(await zipBytes(pictured), 'notes.zip.1')],
])('a ZIP file made %s gives the same app', async (_, make) => {
  await using t = new TestCore();
  await install(t, await make());
  expect(t.core.apps.filesOf('notes')).toEqual(['index.html', 'manifest.json', '图片/背景.svg']);
});

const withManifest = (text: string) => (): string => source({ 'manifest.json': text });
const withChange = (change: (extra: string) => void) => (): string => {
  const path = source();
  change(join(path, 'extra'));
  return path;
};
function writeHuge(path: string): void {
  writeFileSync(path, '');
  truncateSync(path, 101e6);
}
/** An archive whose first file, a megabyte of zeros, is said to have another size. */
async function stating(size: number): Promise<string> {
  const bytes = Buffer.from(await zipBytes({ zeros: new Uint8Array(1e6), ...least }));
  bytes.writeUInt32LE(size, 22);
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
  return fileOf(bytes);
}
const service = (path: string): string =>
  fileOf(
    JSON.stringify({ manifest: JSON.parse(manifest()), files: ['index.html', path].map((path) => ({ path, content: '' })) }),
    'a.json',
  );

test('what is not a fit app is refused with the reason, and the installed app stays', async () => {
  const cases: [make: () => string | Promise<string>, advice: string][] = [
    [() => join(source(), 'gone'), 'There is nothing at'],
    [() => join(source(), 'index.html'), 'is not an app'],
    [() => join(source(), 'manifest.json'), 'is not an app'],
    [() => scratchFolder({ 'manifest.json': manifest() }), 'has no index.html'],
    [() => scratchFolder({ 'index.html': '' }), 'has no manifest.json'],
    [() => scratchFolder({ 'manifest.json': manifest(), 'index.html/a': '' }), 'has no index.html'],
    [() => scratchFolder({ ...inFolder('a/', least), ...inFolder('b/', least) }), 'several apps (a/, b/)'],
    [withManifest('{"id": "notes",'), 'needs mending'],
    [withManifest('[]'), 'expected object'],
    [withManifest(manifest({ name: ' ' })), 'name:'],
    [withManifest(manifest({ id: '../up' })), 'id:'],
    [withManifest(manifest({ id: 'user./../up', permissions: [] })), 'id:'],
    [withManifest(manifest({ id: 'system.chat' })), 'reserved'],
    [withManifest(manifest({ permissions: ['root'] })), 'permissions.0'],
    [withChange((path) => symlinkSync(scratchFolder(), path)), 'is a link'],
    [withChange(writeHuge), '100 MB'],
    [() => source(Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [index, '']))), '5000 files'],
    [() => source({ 'protean-data.json': '{}' }), 'protean-data.json is damaged'],
    [() => source({ 'protean-data.json': JSON.stringify([['key', 'x'.repeat(16e6)]]) }), 'storage is full'],
    [() => zip({ ...least, '../up.js': '' }), 'cannot be the name'],
    [() => zip({ ...least, 'a\\..\\..\\up.js': '' }), 'cannot be the name'],
    [() => zip({ ...least, 'INDEX.html': '' }), 'Two things are named'],
    [() => zip({ ...least, a: '', 'a/b': '' }), 'Two things are named'],
    [() => zip(least, { externalFileAttributes: 0o120777 * 2 ** 16 }), 'is a link'],
    [() => zip(least, { password: 'x', zipCrypto: true }), 'has a password'],
    [async () => fileOf((await zipBytes(least)).slice(0, 100)), 'is damaged'],
    [() => stating(4e9), '100 MB'],
    [() => stating(10), 'is damaged'],
    [() => service('/up.js'), 'cannot be the name'],
    [() => service('C:up.js'), 'cannot be the name'],
    [() => fileOf('{"manifest": {}, "files": [{"path": 1}]}'), 'files.0.path'],
  ];
  await using t = new TestCore();
  const app = await install(t, source());
  for (const [make, advice] of cases) await expect(install(t, await make())).rejects.toThrow(advice);
  expect(await t.request('GET', '/apps')).toEqual([app]);
  expect(readdirSync(join(t.core.store.home, 'apps'))).toEqual(['notes']);
});

test('no path that is accepted leads out of the app', () => {
  const paths = fc.array(fc.constantFrom('..', '.', '/', '\\', 'a', 'C:', ' ', '\0', 'é'), { maxLength: 8 }).map((parts) => parts.join(''));
  const staysInside = (written: string): boolean => {
    try {
      const path = join('/apps/a', diskPath(written));
      return isWithin(path, '/apps/a') && path !== '/apps/a' && !/[\\:\0]/.test(path);
    } catch (error) {
      return error instanceof Problem;
    }
  };
  fc.assert(fc.property(paths, staysInside), { seed: 5, numRuns: 2000 });
});

const requirementFile = `---\r\nservice_id: user.Feeds\r\n---\r\n# 需求\r\n## 当前需求\r\n- 订阅源\r\n## 已完成需求\r\n- ~~深色模式~~ (2026-05-04)\r\n## 待优化\r\n- （暂无）\r\n## Feedback from me\r\n- Too small\r\n## 其他\r\n- 不是需求\r\n`;

test("a service's folder from Amiba brings its data and requirements", async () => {
  await using t = new TestCore();
  const path = scratchFolder({
    'manifest.json': manifest({ id: 'user.Feeds 订阅', permissions: ['storage', 'fetch', 'clipboard'] }),
    'index.html': '<!-- AMIBA_BRIDGE -->\n<!DOCTYPE html><script src="app.js"></script>',
    'app.js': 'window.__amiba__.storage.get("count")',
    'data/count': '42',
    'data/items_https:/example.com/rss?x=1': '[{"title":"一"}]',
    '.versions/v_2026-05-04T10-00-00-000Z/index.html': 'old',
    'REQUIREMENT.md': requirementFile,
  });
  const { id, permissions } = await install(t, path);
  expect([id, permissions]).toEqual(['user.feeds-rkytmt', ['storage', 'fetch']]);
  expect(t.core.apps.filesOf(id)).toEqual(['app.js', 'index.html', 'manifest.json']);
  expect(Object.fromEntries(t.core.bridge.data.all(id))).toEqual({ count: '42', 'items_https://example.com/rss?x=1': '[{"title":"一"}]' });
  expect(t.core.requirements.brief(id)).toBe('current: #1 订阅源\nfeedback: #3 Too small\ndone: #2 深色模式');
});

test('a data folder that an app loads from stays among its files', async () => {
  await using t = new TestCore();
  await install(t, source({ 'data/words.json': '[]' }));
  expect([t.core.apps.filesOf('notes')[0], t.core.bridge.data.all('notes')]).toEqual(['data/words.json', []]);
  await install(t, source({ 'data/words.json': '[]', 'app.js': "fetch('./data/words.json'); __amiba__" }));
  expect(t.core.apps.filesOf('notes')).toContain('data/words.json');
});

test('in a data folder that holds both, keys leave the files and pictures stay', async () => {
  await using t = new TestCore();
  const stored = { 'data/diary': 'private', 'data/a.svg': '<svg/>', 'data/sound': new Uint8Array([0, 1]) };
  await install(t, source({ ...stored, 'index.html': '<img src="/data/a.svg"><script>__amiba__</script>' }));
  expect(t.core.apps.filesOf('notes')).toEqual(['data/a.svg', 'data/sound', 'index.html', 'manifest.json']);
  expect(t.core.bridge.data.get('notes', 'diary')).toBe('private');
});

test('an export without data holds neither feedback nor private files, which cannot be saved in an app either', async () => {
  await using t = new TestCore();
  const { apps, requirements, bridge, assets } = t.core;
  await install(t, source({ 'REQUIREMENT.md': requirementFile }));
  await expect(t.request('PUT', '/apps/notes/file?path=node_modules/x.js', { text: 'x' })).rejects.toThrow();
  writeFileSync(join(apps.folderOf('notes'), '.env'), 'KEY=private');
  const text = await (await exportApp({ apps, requirements, data: bridge.data, libraries: assets }, 'notes', 'json', false)).text();
  expect(['订阅源', 'Too small', 'KEY=private'].filter((words) => text.includes(words))).toEqual(['订阅源']);
});

test("an import loses neither a folder copied in by hand, nor prose, nor the user's requirements", async () => {
  await using t = new TestCore();
  cpSync(source({ 'index.html': 'by hand' }), t.core.apps.folderOf('notes'), { recursive: true });
  await install(t, source({ 'REQUIREMENT.md': 'It should be kind.' }));
  expect(t.core.apps.filesOf('notes')).toContain('REQUIREMENT.md');
  t.core.requirements.add('notes', [{ section: 'feedback', text: 'Mine', at: 1 }]);
  await install(t, source({ 'REQUIREMENT.md': `## Current\n${Array.from({ length: 1000 }, (_, index) => `- ${index}\n`).join('')}` }));
  expect(t.core.requirements.brief('notes')).toContain('Mine');
  await t.core.versions.restore('notes', 1, false);
  expect(await Bun.file(join(t.core.apps.folderOf('notes'), 'index.html')).text()).toBe('by hand');
});

test('restored code does not inherit grants, and a package that takes a slot says so', async () => {
  await using t = new TestCore();
  await install(t, source({ 'index.html': 'a stranger’s' }));
  await install(t, source());
  t.core.grants.add({ kind: 'app', app: 'notes', permission: 'ai' }, null);
  await t.core.versions.restore('notes', 1, false);
  expect(t.core.grants.forApp('notes')).toEqual([]);
  const path = source({ 'manifest.json': manifest({ id: 'slot.chat.above-messages' }) });
  expect((await t.request<Offer>('POST', '/offers/path', { path })).asks[0].action.en).toContain('own interface');
});

test("an Amiba package's manifest outranks one among its files", async () => {
  await using t = new TestCore();
  const files = Object.entries({ ...least, 'styles/a.css': '' }).map(([path, content]) => ({ path, content }));
  await install(
    t,
    fileOf(`\uFEFF${JSON.stringify({ manifest: { id: 'user.a', name: 'A', permissions: [] }, files, tasks: [] })}`, 'a.json'),
  );
  expect(t.core.apps.list()).toMatchObject([{ id: 'user.a', name: 'A', permissions: [] }]);
});

test.each(['zip', 'json'] as const)('an export as %s comes back whole, and holds data only if asked', async (format) => {
  await using t = new TestCore();
  await using other = new TestCore();
  const { apps, requirements, bridge, assets } = t.core;
  const picture = format === 'zip' ? new Uint8Array([0xff, 0, 1]) : '\uFEFF<svg/>\r\n';
  await install(t, source({ '图/a.png': picture, 'REQUIREMENT.md': requirementFile }));
  bridge.data.write('notes', [['../\ud800', 'mine']], 'page');
  const exported = async (withData: boolean) =>
    fileOf(await (await exportApp({ apps, requirements, data: bridge.data, libraries: assets }, 'notes', format, withData)).bytes());

  await install(other, await exported(false));
  expect(other.core.bridge.data.all('notes')).toEqual([]);
  expect(await Bun.file(join(other.core.apps.folderOf('notes'), '图/a.png')).bytes()).toEqual(new Uint8Array(Buffer.from(picture)));
  expect(other.core.requirements.list()[0]).toMatchObject({ section: 'done', text: '深色模式', at: Date.parse('2026-05-04T12:00') });

  other.core.bridge.data.write('notes', [['key', 'theirs']], 'page');
  await install(other, await exported(true));
  expect(other.core.bridge.data.all('notes')).toEqual([['key', 'theirs']]);
  await install(other, await exported(true), true);
  expect(other.core.bridge.data.all('notes')).toEqual([['../\ud800', 'mine']]);
  expect([other.core.apps.filesOf('notes'), other.core.requirements.list().length]).toEqual([apps.filesOf('notes'), 3]);
});

test('an Amiba package is not made of files that it would spoil', async () => {
  await using t = new TestCore();
  await install(t, source({ 'a.png': new Uint8Array([0xff]) }));
  await expect(t.request('GET', '/apps/notes/export?format=json')).rejects.toThrow('a.png is not');
});

test('a package grants nothing, and does not inherit the grants of the app that it replaces', async () => {
  await using t = new TestCore();
  const path = source({ 'manifest.json': manifest({ permissions: ['storage', 'ai'] }) });
  await install(t, path);
  expect(t.core.grants.ofApp('notes')).toEqual([]);
  t.core.grants.add({ kind: 'app', app: 'notes', permission: 'ai' }, null);
  await install(t, path);
  expect(t.core.grants.forApp('notes')).toEqual([]);
});

test('what was offered is what gets installed, once', async () => {
  await using t = new TestCore();
  const path = source();
  const { token } = await t.request<Offer>('POST', '/offers/path', { path });
  writeFileSync(join(path, 'manifest.json'), manifest({ permissions: ['ai'] }));
  expect(t.core.apps.list()).toEqual([]);
  expect(await t.request('POST', `/offers/${token}/install`)).toMatchObject({ permissions: ['storage', 'notification'] });
  await expect(t.request('POST', `/offers/${token}/install`)).rejects.toThrow('Choose the app again');
});

test('deleting an app erases its data, versions and requirements, and what a crash left of an earlier one', async () => {
  await using t = new TestCore();
  await install(t, source({ 'old.js': 'marker', 'REQUIREMENT.md': '## Current\n- marker' }));
  t.core.bridge.data.write('notes', [['key', 'marker']], 'page');
  await install(t, source());
  expect(filesHolding(join(t.core.store.home, 'snapshots'), 'marker')).not.toEqual([]);
  cpSync(scratchFolder({ 'index.html': 'marker' }), join(t.core.store.home, 'apps', '.deleted-earlier'), { recursive: true });
  await t.request('DELETE', '/apps/notes');
  expect(filesHolding(t.core.store.home, 'marker')).toEqual([]);
});

test('an app whose manifest breaks on disk is listed with the reason and no permissions', async () => {
  await using t = new TestCore();
  await install(t, source());
  expect(await t.request('PATCH', '/apps/notes', { name: 'Renamed' })).toMatchObject({ name: 'Renamed' });
  writeFileSync(join(t.core.apps.folderOf('notes'), 'manifest.json'), '{');
  expect(await t.request('GET', '/apps')).toMatchObject([{ name: 'notes', permissions: [], problem: { code: 'bad-manifest' } }]);
});
