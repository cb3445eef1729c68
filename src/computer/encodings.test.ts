import { expect, test } from 'bun:test';
import { join } from 'node:path';
import fc from 'fast-check';
import { scratchFolder } from '../../testing/scratch.ts';
import { encode } from './encodings.ts';
import { readTextFile, streamText } from './text-file.ts';

const fileOf = (bytes) => join(scratchFolder({ file: bytes }), 'file');
const streamed = async (path) => (await Array.fromAsync(streamText(path))).join('');
const english = '7,Bob Smith,12.50\r\n';

test.each([
  ['gbk', '姓名,金额\r\n张三,12\r\n'],
  ['gbk', `${english.repeat(60)}8,王伟,3\r\n`],
  ['gbk', `${english.repeat(20_000)}8,李娜,3\r\n`],
  ['gbk', '姓名;金额\r\n张三;12\r\n李四;30\r\n'],
  ['euc-kr', '이름;금액\r\n김철수;12\r\n이영희;30\r\n'],
  ['euc-jp', '今日の会議は午後三時に変更されました。'],
  ['cp1251', 'Сегодня совещание переносится на три часа, просьба не опаздывать.'],
  ['cp1252', 'Le café est très bon à Noël, déjà vu. “São João” – £5'],
  ['big5', '姓名,金額\n陳大文,這是一筆轉帳\n'],
  ['shift_jis', 'こんにちは、世界'],
  ['cp1252', 'Müller;Straße;12 €'],
  ['utf-8', '\uFEFFplain'],
  ['utf-8', '日期,姓名\n2027-01-05,张三\0\n'],
  ['gbk', `${'日期,姓名\n2027-01-05,张三\n'.repeat(9)}\0`],
  ['utf-8', `${english.repeat(9)}\0`],
  ['utf-8', english.repeat(50) + '\0'.repeat(40)],
  ['cp1252', 'item,price\nTea,£5\nCoffee,£3.20\n'],
  ['cp1251', 'Имя;Сумма\r\nИванов;12\r\n'],
  ['utf-16le', '\uFEFF你好'],
  ['utf-16be', '\uFEFF合同已经签好，请查收'],
  ['utf-16le', `\uFEFF${'姓名,金额\r\n'.repeat(20_000)}`],
  ['utf-16le', '\uFEFF你好\r\n'],
  ['utf-16be', '\uFEFF你好\r\n'],
  ['utf-16le', 'no mark at all\r\n'],
])('%s is read, and written back to the same bytes (%#)', async (encoding, text) => {
  const bytes = await encode(text, encoding);
  const path = fileOf(bytes);
  const file = await readTextFile(path);
  expect(file.text === text).toBe(true);
  expect((await streamed(path)) === text.replace('\uFEFF', '')).toBe(true);
  expect(Buffer.compare(await file.encode(text), bytes)).toBe(0);
});

test.each([
  ['text-encoding', Buffer.concat([Buffer.from('一条日志'), Buffer.of(0xff), Buffer.from('结束')])],
  ['document-unsupported', Uint8Array.from({ length: 256 }, (_, byte) => byte)],
])('what cannot be read gets the message %s', async (code, bytes) => {
  for (const read of [streamed, readTextFile]) await expect(read(fileOf(bytes))).rejects.toMatchObject({ code });
});

test.each(['用户张三已经登录。\n', 'Größe geändert für Müller\n', 'It’s done.\n'])(
  'a damaged character among lines of %j spoils only itself, and the file cannot be edited',
  async (line) => {
    const text = line.repeat(20);
    const path = fileOf(Buffer.concat([Buffer.from(text), Buffer.of(0xe9), Buffer.from(` ${text}`)]));
    expect(await streamed(path)).toBe(`${text}\uFFFD ${text}`);
    await expect(readTextFile(path)).rejects.toThrow('not valid utf-8');
  },
);

test('a character may lie across the pieces in which a file is read', async () => {
  const property = fc.asyncProperty(fc.constantFrom('utf-8', 'gb18030'), fc.integer({ min: -6, max: 2 }), async (encoding, shift) => {
    const text = `${'x\n'.repeat(2 ** 17).slice(0, 2 ** 18 + shift)}合计金额，已经付款。`;
    expect((await streamed(fileOf(await encode(text, encoding)))).slice(-12)).toBe(text.slice(-12));
  });
  await fc.assert(property, { seed: 1, numRuns: 16 });
});
