import { afterAll, expect, test } from 'bun:test';
import { mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestCore } from '../../../testing/core.ts';
import { pdfOf, pdfScan, pdfText } from '../../../testing/documents.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { encode } from '../../computer/encodings.ts';

const t = new TestCore({
  'notes/a.txt': 'one\nAn INVOICE is due\n',
  'notes/Invoices/old.PDF': pdfOf([pdfText(50, 700, 'Last invoice')]),
  'notes/broken.docx': 'invoice',
  'notes/binary': Buffer.from('invoice\0\0\0\x01\x02\x03'),
  'notes/node_modules/x.js': 'invoice',
  'pasted.txt': 'Room\u00a012',
  'long.txt': `${'x'.repeat(1997)}needle${'y'.repeat(3000)}`,
  'huge.log': 'a line of a log\n'.repeat(40_000),
  'gbk.csv': await encode('姓名;金额\r\n张三;12\r\n', 'gbk'),
  'scan.pdf': pdfOf([pdfScan]),
});
symlinkSync(scratchFolder({ 'secret.txt': 'invoice' }), join(t.workspace, 'notes/elsewhere'));
afterAll(() => t[Symbol.asyncDispose]());
const read = async (args) => (await t.use('read', args)).output;

test('a search finds names and contents, documents included, follows no link, and names what it could not read', async () => {
  expect((await read({ path: 'notes', find: 'invoice' })).split('\n')).toEqual([
    'Invoices/',
    'a.txt:2: An INVOICE is due',
    'Invoices/old.PDF:2: Last invoice',
    '[1 could not be searched; read one to see why: broken.docx]',
    '',
  ]);
  expect(await read({ path: '.', glob: '*.pdf' })).toMatch(/^scan.pdf\t.*\nnotes\/Invoices\/old.PDF\t.*\n$/);
  expect(await read({ path: '.', glob: '*.csv', find: '张三' })).toBe('gbk.csv:2: 张三;12\n');
  expect(await read({ path: 'pasted.txt', find: 'room 12' })).toBe('1: Room\u00a012\n');
  expect(await read({ path: 'long.txt', find: 'needle' })).toMatch(/^2: x*needley+…\n$/);
  expect(await read({ path: 'notes/a.txt', find: 'o.*e' })).toContain('Nothing matches');
});

test('a search of the home folder passes over key stores', async () => {
  mkdirSync(join(t.env.HOME, '.ssh'));
  for (const name of ['.ssh/key', '.netrc', 'diary']) writeFileSync(join(t.env.HOME, name), 'planted');
  expect((await t.use('read', { path: t.env.HOME, find: 'planted' }, 'approve')).output).toBe('diary:1: planted\n');
});

test('a file of gigabytes is paged without being loaded', async () => {
  truncateSync(join(t.workspace, 'huge.log'), 5 * 2 ** 30);
  expect(await read({ path: 'huge.log', offset: 30_000, limit: 1 })).toBe(
    'a line of a log\n\n[Lines 30000-30000. There is more: use offset 30001.]',
  );
  truncateSync(join(t.workspace, 'huge.log'), 0);
});

test('a table is read as Markdown or as its source, and an edit keeps its encoding and line ends', async () => {
  expect(await read({ path: 'gbk.csv' })).toMatch(/\| 张三 \| 12 \|\n.*raw: true/);
  await t.use('edit', { path: 'gbk.csv', old: '张三;12\n', new: '张三;12\n李四;5\n' });
  expect(await read({ path: 'gbk.csv' })).toContain('| 李四 | 5 |');
  expect(await read({ path: 'gbk.csv', raw: true })).toBe('姓名;金额\r\n张三;12\r\n李四;5\r\n');
  expect(readFileSync(join(t.workspace, 'gbk.csv'))).toEqual(Buffer.from(await encode('姓名;金额\r\n张三;12\r\n李四;5\r\n', 'gbk')));
});

test('a scan and an image reach the model as pictures', async () => {
  const [scan] = (await t.use('read', { path: 'scan.pdf' })).attachments;
  expect(scan).toMatchObject({ name: 'scan.pdf, page 1', image: { mediaType: 'image/jpeg' } });
  writeFileSync(join(t.workspace, 'photo.JPG'), t.core.store.attachments.read(scan.id, 'reading'));
  await t.use('read', { path: 'photo.JPG' });
  expect(JSON.stringify(t.model.requests.at(-1).messages).match(/data:image\/jpeg/g)).toHaveLength(2);
});
