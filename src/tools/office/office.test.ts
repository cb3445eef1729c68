import { afterAll, expect, test } from 'bun:test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { TestCore } from '../../../testing/core.ts';
import { partsOf, pdfOf, pdfScan, textCell, workbookOf } from '../../../testing/documents.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { readDocument } from '../../knowledge/documents/read-document.ts';
import { changeWorkbook } from '../../knowledge/documents/workbook/change-workbook.ts';
import { isArrayFormula, storedFormula } from '../../knowledge/documents/workbook/formulas.ts';
import { openWorkbook } from '../../knowledge/documents/workbook/open.ts';

const [picture] = (await readDocument(pdfOf([pdfScan]), 'a.pdf', { pictures: true })).images;
const t = new TestCore({ 'my chart.jpg': picture.data });
await t.use('load', { name: 'office' });
afterAll(() => t[Symbol.asyncDispose]());
const bytesOf = (name) => readFileSync(join(t.workspace, name));
const read = async (path) => (await t.use('read', { path })).output;

const markdown = `# 季度报告

Prepared for Łukasz

## 概要

**注意：**销售额 <b>rose</b> &amp; m&#111;re\x07&#7;

- one
  - 二

| 地区 | Amount |
|---|---|
| 华东 | 1,200.50 |
| North | 30 |

Notes: speak up

![A chart](<my chart.jpg>)`;
const table = /\| \**地区\** \| \**Amount\** \|\n\| --- \| --- \|\n\| 华东 \| 1,200.50 \|\n\| North \| 30 \|/;

test.each([
  ['docx', ['# 季度报告', '**注意：**销售额 <b>rose</b> & more', '- one\n  - 二', '[Image: A chart]']],
  ['pdf', ['[Page 1 of 2]\n季度报告', '注意：销售额 <b>rose</b> & more', '- one']],
  [
    'pptx',
    ['## Slide 1: 季度报告', '## Slide 2: 概要', '注意：销售额 <b>rose</b> & more\n- one\n  - 二', 'Notes: speak up', '[Image: A chart]'],
  ],
])('a %s holds what its Markdown said', async (type, expected) => {
  const path = `out/报告.${type}`;
  expect(await t.use('document', { path, markdown })).toMatchObject({
    files: [{ path: join(t.workspace, path), size: bytesOf(path).length }],
  });
  const text = await read(path);
  for (const piece of ['Łukasz', ...expected]) expect(text).toContain(piece);
  expect(text).toMatch(table);
});

test('what does not fit on a slide goes on further slides, under the same title and header', async () => {
  const numbers = Array.from({ length: 30 }, (_, number) => number);
  await t.use('document', {
    path: 'a.pptx',
    markdown: `## T\n${numbers.map((n) => `- p${n}\n`).join('')}\n|h|\n|-|\n${numbers.map((n) => `|r${n}|\n`).join('')}`,
  });
  const slides = (await read('a.pptx')).split(/## Slide \d+: T\n/).slice(1);
  expect(slides.join('').match(/[pr]\d+/g)).toEqual([...numbers.map((n) => `p${n}`), ...numbers.map((n) => `r${n}`)]);
  for (const slide of slides) expect(slide.match(/[pr]\d+/g).length).toBeLessThanOrEqual(13);
  for (const slide of slides.filter((text) => /r\d/.test(text))) expect(slide).toContain('| h |');
});

test.each([
  [{ path: 'a.pdf', markdown: 'Done 😀' }, 'fonts lack 😀'],
  [{ path: 'a.odt', markdown: 'x' }, 'must end in .docx'],
  [{ path: 'a.docx', markdown: ' ' }, 'is empty'],
  [{ path: 'a.docx', markdown: '![](missing.png)' }, 'missing.png cannot be placed'],
  [{ path: 'a.pdf', markdown: '![](https://example.com/a.png)' }, 'must be a file on this computer'],
  [{ path: 'a.docx', markdown: `![](${join(scratchFolder({ 'a.png': '' }), 'a.png')})` }, 'Refused'],
  [{ path: 'a.docx', markdown: `![](${join(t.core.store.home, 'secrets.json')})` }, 'Denied'],
])('document %j', async (args, advice) => {
  expect((await t.use('document', args)).output).toContain(advice);
});

test('a new workbook has typed cells and the results of its formulas, and text stays text', async () => {
  const rows = [
    ['Day', 'Note', 'Sum'],
    [{ date: '2027-01-05' }, '=1+1', 0.1],
    [null, '007', { value: 0.2, format: '0.00' }],
    [true, '', { formula: '=sum(C2:C3)' }],
  ];
  const { output } = await t.use('workbook', {
    path: 'new.xlsx',
    sheets: [{ name: '支出', rows }, { rows: [[{ formula: '支出!C4*10' }]] }],
  });
  expect(output).toContain('as in B2, was kept as text');
  expect(output).toEndWith('支出!C4: 0.3\nSheet2!A1: 3');
  expect(await read('new.xlsx')).toContain('| 2 | 2027-01-05 | =1+1 | 0.1 |\n| 3 |  | 007 | 0.20 |\n| 4 | TRUE |  | 0.3 {=SUM(C2:C3)} |');
});

const chart = { 'xl/charts/chart1.xml': '<chart>as it was</chart>' };
const afterCells =
  '<mergeCells><mergeCell ref="E1:F1"/></mergeCells><conditionalFormatting sqref="B2:B3"><cfRule type="duplicateValues"/></conditionalFormatting>';
const existing = await workbookOf(
  `<cols><col min="1" max="1" width="33"/></cols><sheetData>
    <row r="1">${textCell('A1', 'Item', 1)}${textCell('B1', 'Cost', 1)}</row>
    <row r="2">${textCell('A2', 'Tea')}<c r="B2" s="2"><v>10</v></c><c r="C2"><f t="shared" ref="C2:C3" si="0">B2*2</f><v>20</v></c><c r="D2"><f>MYSTERY(B3)</f><v>7</v></c></row>
    <row r="3">${textCell('A3', 'Jam')}<c r="B3" s="2"><v>5</v></c><c r="C3"><f t="shared" si="0"/><v>10</v></c></row>
    <row r="6"><c r="A6"><f t="array" ref="A6:B6">B3*{1,2}</f><v>5</v></c><c r="B6"><v>10</v></c></row></sheetData>${afterCells}`,
  chart,
);

test('changing cells keeps all else, continues the formats above, and leaves no stale result', async () => {
  writeFileSync(join(t.workspace, 'old.xlsx'), existing);
  const sheets = [
    { at: 'b2', rows: [[null, 0], [1500], [{ formula: 'SUM(B2:B3)', bold: true }]] },
    { name: 'More', rows: [[{ formula: 'Data!B4+1' }]] },
  ];
  expect(await t.use('workbook', { path: 'old.xlsx', sheets })).toMatchObject({
    tainted: true,
    output: expect.stringContaining('Data!B4: ¥1,510.00\nMore!A1: 1511'),
  });
  expect(await read('old.xlsx')).toContain(
    '| 2 | Tea | ¥10.00 | 0 | [not calculated] {=MYSTERY(B3)} |\n| 3 | Jam | ¥1,500.00 | 3000 {=B3*2} |  |\n| 4 |  | ¥1,510.00 {=SUM(B2:B3)} |  |  |\n| 6 | 1500 {=B3*{1,2}} | 3000 |',
  );
  const parts = await partsOf(bytesOf('old.xlsx'));
  expect(parts).toMatchObject(chart);
  for (const kept of ['<col min="1" max="1" width="33"/>', textCell('A1', 'Item', 1), afterCells])
    expect(parts['xl/worksheets/sheet1.xml']).toContain(kept);
  expect(parts['xl/workbook.xml']).toContain('</sheets><calcPr fullCalcOnLoad="1"/>');
  expect(JSON.stringify(parts)).not.toContain('calcChain');

  await t.request('POST', '/undo', { path: t.workspace });
  expect(Buffer.compare(bytesOf('old.xlsx'), existing)).toBe(0);
});

test.each([
  [{ rows: [[1]] }, 'Give `at`'],
  [{ at: 'Data!A1', rows: [[1]] }, 'is not a cell'],
  [{ at: 'XFE1', rows: [[1]] }, 'beyond the last cell'],
  [{ at: 'F1', rows: [[1]] }, 'merged cells E1:F1'],
  [{ at: 'B6', rows: [[1]] }, 'array formula'],
  [{ name: 'a/b', rows: [[1]] }, 'cannot name a sheet'],
  [{ at: 'B4', rows: [[{ formula: 'SUM(B2:B4)' }]] }, 'depends on itself'],
  [{ at: 'B4', rows: [[{ formula: 'SUM(B2;B3' }]] }, 'not a valid formula'],
  [{ at: 'G9', rows: [[{ formula: 'UNIQUE(A2:A3)' }]] }, 'several values'],
  [{ at: 'G9', rows: [[{ formula: 'B2:B3*2' }]] }, 'several values'],
  [{ at: 'B4', rows: [[{ date: '2027-02-30' }]] }, 'Invalid arguments'],
])('the change %j is refused, and the file stays', async (change, advice) => {
  writeFileSync(join(t.workspace, 'kept.xlsx'), existing);
  expect(await t.use('workbook', { path: 'kept.xlsx', sheets: [change] })).toMatchObject({
    failed: true,
    output: expect.stringContaining(advice),
  });
  expect(Buffer.compare(bytesOf('kept.xlsx'), existing)).toBe(0);
});

test.each([
  ['=xlookup("days(",A:A,B:B)', '_xlfn.XLOOKUP("days(",A:A,B:B)', false],
  ['encodeurl(A1)', '_xlfn.ENCODEURL(A1)', false],
  ["stdev.s('a-b'!A1:A9)*2", "_xlfn.STDEV.S('a-b'!A1:A9)*2", false],
  ['SUM(A1:A9)/SUM(Data!B1:B9)', 'SUM(A1:A9)/SUM(Data!B1:B9)', false],
  ['MAX(A1:A9*B1:B9)', 'MAX(A1:A9*B1:B9)', true],
  ['SUM(LEN(数据!$A$1:$A$9))', 'SUM(LEN(数据!$A$1:$A$9))', true],
])('the formula %s is stored as Excel needs it', (typed, stored, isArray) => {
  expect([storedFormula(typed), isArrayFormula(typed)]).toEqual([stored, isArray]);
});

test('any text or number comes back from a workbook as it went in', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@<&"\' \n茶1', '_x0041_', '&amp;', '😀'), minLength: 1 });
  const property = fc.asyncProperty(
    fc.array(
      fc.oneof(
        text,
        fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0),
      ),
      { minLength: 1 },
    ),
    async (row) => {
      const { bytes } = await changeWorkbook('a.xlsx', undefined, [{ rows: [row] }]);
      expect(openWorkbook(bytes, 'a.xlsx').Sheets.Sheet1['!data'][0].map(({ v, f }) => f ?? v)).toEqual(row);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
