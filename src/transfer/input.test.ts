import { expect, test } from 'bun:test';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestCore } from '../../testing/core.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { archiveFiles, chatItem, countsOf, ended, imported, previewed, said, zipOf } from '../../testing/transfer.ts';
import { hashOf } from '../store/blobs.ts';
import { openInput } from './input.ts';

const chat = (id) => chatItem(id, [said('Hello.'), ended]);
const sound = archiveFiles([chat('a')]);
const open = (path) =>
  openInput(
    path,
    () => false,
    () => {},
  );

async function patched(files, change) {
  const path = await zipOf(files);
  writeFileSync(path, change(readFileSync(path)));
  return path;
}
const renamed = (from, to) =>
  patched({ ...sound, [from]: 'x' }, (bytes) => Buffer.from(bytes.latin1Slice().replaceAll(from, to), 'latin1'));

/** Writes a number into the first entry's record, in the archive's directory. */
const stating = (offset, value) => (bytes) => {
  bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02') + offset);
  return bytes;
};

test.each([
  ['import-bad-path', () => renamed('xx/escaped', '../escaped')],
  ['import-bad-path', () => renamed('xetc/passwd', '/etc/passwd')],
  ['import-bad-path', () => zipOf({ [`${'a/'.repeat(40)}b`]: '' })],
  ['import-over-compressed', () => zipOf({ zeros: new Uint8Array(33 * 2 ** 20) })],
  ['import-over-compressed', () => patched(sound, stating(24, 2 ** 31))],
  ['import-damaged', () => patched(sound, (bytes) => bytes.subarray(0, -40))],
  ['not-found', () => join(scratchFolder(), 'nothing')],
])('%s is found before anything is unpacked', async (code, make) => {
  await expect(open(await make())).rejects.toMatchObject({ code });
});

test.each([
  ['is larger than it says', stating(24, 1000)],
  ['has another checksum', stating(16, 1)],
])('a file that %s is damaged', async (_, change) => {
  const [file] = (await open(await patched({ big: new Uint8Array(4e6) }, change))).files;
  await expect(file.bytes()).rejects.toMatchObject({ code: 'import-damaged' });
});

test('an archive reads the same unpacked, or zipped again in a folder, and links are not followed', async () => {
  const wrapped = Object.fromEntries(Object.entries(sound).map(([path, text]) => [`备份/${path}`, text]));
  const folder = scratchFolder({ ...wrapped, '.DS_Store': '' });
  symlinkSync(scratchFolder({ secret: '' }), join(folder, 'link'));
  for (const path of [folder, await zipOf({ ...wrapped, '__MACOSX/备份/._protean.json': '' })])
    expect((await open(path)).files.map((file) => file.path)).toEqual(Object.keys(sound).sort());
});

test('what is not a whole archive of this version is refused, and leaves nothing', async () => {
  await using one = new TestCore();
  const refusals = [
    ['import-newer', await zipOf(archiveFiles([], { version: 2, protean: '9.0.0', entries: 'otherwise' }))],
    ['import-damaged', await zipOf({ 'protean.json': sound['protean.json'] })],
    ['import-damaged', await zipOf({ ...sound, [`files/${hashOf('was')}`]: 'is' })],
    ['import-unknown', scratchFolder({ 'photo.png': '' })],
    ['import-protected', one.core.store.home],
  ];
  for (const [code, path] of refusals) await expect(previewed(one, path)).rejects.toMatchObject({ code });
  const inside = { path: join(one.core.store.home, 'protean.db') };
  await expect(one.request('POST', '/transfer/export', inside)).rejects.toMatchObject({ code: 'import-protected' });
  const taken = { path: join(scratchFolder({ 'thesis.txt': 'Years of work.' }), 'thesis.txt') };
  await expect(one.request('POST', '/transfer/export', taken)).rejects.toMatchObject({ code: 'export-in-the-way' });
  await expect(one.request('POST', '/transfer/import', { token: 'old' })).rejects.toMatchObject({ code: 'import-expired' });
  expect(readdirSync(join(one.core.store.home, 'transfer/work'), { recursive: true })).toHaveLength(1);
});

test('bad items are named, and the rest arrive', async () => {
  await using one = new TestCore();
  const content = { hash: hashOf('x'), size: 1 };
  const page = { id: 'p', name: 'a', size: 1, image: { mediaType: 'text/html', width: 1, height: 1 } };
  const bad = [
    ['item-invalid', '{"kind":'],
    ['item-too-deep', '['.repeat(1000)],
    ['item-invalid', { kind: 'wallet', id: 'a' }],
    ['item-invalid', chat('temp-a')],
    ['item-invalid', chatItem('loop', [{ ...said(''), parent: 1 }])],
    ['item-invalid', chatItem('orphan', [said(''), { ...ended, seq: 3, parent: 2 }], { leaf: 3 })],
    ['item-invalid', chatItem('wordless', [{ type: 'user' }])],
    ['item-invalid', { ...chat('page'), files: [{ attachment: page, original: content, reading: content, at: 1 }] }],
    ['item-twice', { ...chat('a'), title: 'Another' }],
    ['item-invalid', { kind: 'theme', id: '..', files: [] }],
    ['item-invalid', { kind: 'theme', id: 'out', files: [{ path: '../../secrets.json', content }] }],
    ['item-lacks-file', { kind: 'theme', id: 'hollow', files: [{ path: 'a', content: { hash: hashOf('y'), size: 1 } }] }],
    ['item-invalid', { kind: 'setting', id: 'workspace', value: '/' }],
    ['item-invalid', { kind: 'setting', id: 'language', value: 7 }],
  ];
  const files = { ...archiveFiles([chat('a'), ...bad.map(([, item]) => item), chat('a'), chat('z')]), [`files/${content.hash}`]: 'x' };
  const outcome = await imported(one, await zipOf(files));
  expect(outcome.preview.skipped.first.map(({ problem }) => problem.code)).toEqual(bad.map(([code]) => code));
  expect(countsOf(outcome)).toEqual({ chat: { new: 2 } });
  expect(
    one.core.store.chats
      .list()
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['a', 'z']);
});
