import { expect, test } from 'bun:test';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { TestCore } from '../../../testing/core.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { takeIn } from '../../agent/attachments/intake.ts';
import { rowsInText } from '../../knowledge/documents/readers/rows.ts';
import { readNumber } from '../../protocol/displays.ts';
import { gridOf } from './grid.ts';
import { seriesOf } from './series.ts';

const charted = (data, plan = {}) => {
  const { columns, rows } = seriesOf(gridOf(rowsInText(data), true), { type: 'bar', ...plan });
  return [columns, ...rows].map((row) => row.join()).join(' ');
};

function workbook(sheets) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  return XLSX.write(book, { type: 'buffer' });
}

test('the same data gives the same chart, however it was saved', async () => {
  const files = {
    'plain.csv': '城市,销售额\n北京,1200.5\n上海,-30\n',
    'excel.csv': '\uFEFF城市,销售额\r\n北京,"¥1,200.50"\r\n上海,(30)\r\n,\r\n',
    'gbk.csv': iconv.encode('一季度销售情况统计报表\n城市,销售额\n北京,1200.5\n上海,-30\n', 'gbk'),
    'german.csv': '城市;销售额\n北京;1.200,50 €\n上海;-30\n',
    'wide.txt': iconv.encode('城市\t销售额\r\n北京\t1200.5\r\n上海\t-30\r\n', 'utf16le', { addBOM: true }),
    'rows.json': '{"rows": [{"城市": "北京", "销售额": 1200.5},\n {"销售额": -30, "城市": "上海"}]}',
    'page.html': '<table><tr><th>城市<th>销售额<tr><td>北京<td>1200.5<tr><td>上海<td>-30</table>',
    'book.xlsx': workbook({ Empty: [], Sales: [['Report'], [], ['城市', '销售额'], ['北京', 1200.5], ['上海', -30]] }),
  };
  await using t = new TestCore(files);
  await t.use('load', { name: 'show' });
  for (const path of Object.keys(files)) {
    const { display, tainted, output } = await t.use('chart', { type: 'bar', title: 'Sales', path });
    expect([path, display?.grid.columns.join() ?? output, display?.grid.rows.join(' '), tainted]).toEqual([
      path,
      '城市,销售额',
      '北京,1200.5 上海,-30',
      true,
    ]);
  }
});

test('a chart is saved through the gate as a picture that a document takes, and is only shown if there is no browser', async () => {
  await using t = new TestCore();
  await t.use('load', { name: 'show' });
  const chart = { type: 'bar', title: '销售额', data: '城市,销售额\n北京,3\n上海,5', save: '图 1.png' };
  const path = join(t.workspace, chart.save);
  expect((await t.use('chart', { ...chart, save: 'a.svg' })).output).toContain('must end in .png');
  expect((await t.use('chart', { ...chart, save: join(scratchFolder(), 'a.png') })).output).toContain('needs the user’s permission');
  expect(await t.use('chart', chart)).toMatchObject({ display: { kind: 'chart' }, output: expect.stringMatching(/NOT saved.*No browser/) });
  expect(existsSync(path)).toBe(false);

  t.env.PROTEAN_BROWSER = process.env.PROTEAN_TEST_BROWSER ?? '';
  const [markdown] = (await t.use('chart', chart)).output.match(/!\[.*/);
  const png = readFileSync(path);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1920, 1080]);
  await t.use('load', { name: 'office' });
  await t.use('document', { path: 'report.docx', markdown });
  expect((await t.use('read', { path: 'report.docx' })).output).toContain('[Image: description]');
});

test('a file passes the gate, an attachment needs none, and long data stays out of the log', async () => {
  await using t = new TestCore();
  await t.use('load', { name: 'show' });
  const path = join(scratchFolder({ 'private.csv': 'a,b\n1,2' }), 'private.csv');
  expect(await t.use('table', { title: 'T', path })).toMatchObject({
    failed: true,
    output: expect.stringContaining('needs the user’s permission'),
  });

  const csv = `n,square\n${Array.from({ length: 5000 }, (_, n) => `${n},${n * n}`).join('\n')}`;
  const { id } = await takeIn(t.core.store, 'squares.csv', Buffer.from(csv));
  await t.say('Show it', [call('table', { title: 'T', path: 'squares.csv', columns: ['Square'] }), 'There.'], { attachments: [id] });
  const { grid } = t.last('tool-result').display;
  expect([grid.columns, grid.rows.length, grid.rowCount]).toEqual([['square'], 100, 5000]);
  expect(JSON.parse(Buffer.from(t.core.store.attachments.read(grid.whole.id, 'original'))).at(-1)).toEqual(['24990001']);
});

test.each([
  ['kind,cost\nfood,0.1\nrent,5\nfood,0.2', { combine: 'sum' }, 'kind,cost food,0.3 rent,5'],
  ['kind,note\nfood,a\nrent,b\nfood,c', { combine: 'count' }, 'kind,count food,2 rent,1'],
  ['day,city,temp\nMon,Oslo,1\nMon,Rome,9\nTue,Rome,8', { type: 'line', by: 'city' }, 'day,Oslo,Rome Mon,1,9 Tue,,8'],
  ['name,height,weight\nAnn,170,60\nBo,n/a,70', { type: 'scatter' }, 'height,weight 170,60 ,70'],
  ['| a | b |\n|---|--:|\n| x \\| y | 12% |', {}, 'a,b x | y,12'],
  ['item,n,price\npen,3,0.1\nink,,4\ncap,2,5\ncap,1,5', { y: ['N * price'], combine: 'sum' }, 'item,n × price pen,0.3 ink, cap,15'],
  ['item,price,tax,w*h\npen,50,12%,7', { y: ['price×tax', 'tax', 'w*h'] }, 'item,price × tax,tax,w*h pen,6,12,7'],
  ['[["a","b"],["x",1],["y",null]]', {}, 'a,b x,1 y,'],
])('%j with %j', (data, plan, expected) => {
  expect(charted(data, plan)).toBe(expected);
});

test.each([
  ['a,b', {}, /at least one row/],
  ['a,b\nx,1,200\ny,2\nz,3', {}, /Row 1 has more cells/],
  ['a,b\nx,"1', {}, /quotes/],
  ['[{"a": 1}', {}, /not valid JSON/],
  ['a,b\nx,1', { y: ['c'] }, /The columns are: a, b/],
  ['a,b,c\nx,1,1\ny,2,lots\nz,3,3', {}, /"c" must hold numbers, but has "lots" in row 2/],
  ['a,b\nx,y', {}, /No column besides x holds numbers/],
  ['a,b\nx,1\nx,2', {}, /"x" is in several rows/],
  ['a,b\nx,1\ny,-2', { type: 'pie' }, /none below/],
  ['a,b,c\nx,1,2', { type: 'pie' }, /one column/],
])('%j with %j is an error for the model', (data, plan, message) => {
  expect(() => charted(data, plan)).toThrow(message);
});

test('numbers read back as any locale writes them, and dates and codes are not numbers', () => {
  const locales = fc.constantFrom(['en-US', false], ['en-IN', false], ['de-CH', false], ['de-DE', true], ['fr-FR', true], ['sv-SE', true]);
  const styles = fc.constantFrom(
    {},
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'EUR', currencySign: 'accounting' },
  );
  fc.assert(
    fc.property(fc.integer(), locales, styles, (cents, [locale, hasComma], style) => {
      expect(readNumber((cents / 100).toLocaleString(locale, style), hasComma)).toBe(cents / 100);
    }),
    { seed: 6, numRuns: 500 },
  );
  expect(
    ['', '-', '2030-01-02', '1.2.3', '1,5', '12 34', 'A-1', '0x1f', '1e999']
      .map((cell) => readNumber(cell))
      .filter((n) => !Number.isNaN(n)),
  ).toEqual([]);
});

test('a file’s row of totals is not drawn as an item, and stays in a table', async () => {
  await using t = new TestCore({ 'rent.csv': 'Due,Paid\nFeb,2\nMar,3\nTotal,5\n', '租金.csv': 'Due,Paid\nFeb,2\nMar,3\n合计：,5\n' });
  await t.use('load', { name: 'show' });
  for (const path of ['rent.csv', '租金.csv']) {
    const { display, output } = await t.use('chart', { type: 'pie', title: 'Rent', path });
    expect(display.grid.rows.join(' ')).toBe('Feb,2 Mar,3');
    expect(output).toContain('without the row of totals');
  }
  expect((await t.use('table', { title: 'Rent', path: 'rent.csv' })).display.grid.rowCount).toBe(3);
});
