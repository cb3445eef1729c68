// Times the file tools on a large job, and on one ten times the size.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestCore } from '../testing/core.ts';
import { pdfOf, pdfText, workbookOf } from '../testing/documents.ts';

const repeat = <Item>(count: number, make: (number: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index + 1));
const rowOf = (row: number): string =>
  `<row r="${row}">${[...'ABCDEFGHI'].map((column) => `<c r="${column}${row}" s="2"><v>${row}</v></c>`).join('')}<c r="J${row}"><f>A${row}*2</f><v>${2 * row}</v></c></row>`;
const page = repeat(45, (line) => pdfText(40, 770 - line * 14, 'A line of ordinary length, as a report or a contract has many of')).join(
  '',
);
const section = `## 标题\n\n${'这是一个中文段落 with English words。'.repeat(12)}\n\n- a\n- b\n\n|a|b|\n|-|-|\n|1|2|\n\n`;

for (const scale of [1, 10]) {
  await using t = new TestCore({
    'a.xlsx': await workbookOf(`<sheetData>${repeat(5000 * scale, rowOf).join('')}</sheetData>`),
    'a.pdf': pdfOf(repeat(100 * scale, () => page)),
    'a.csv': repeat(50_000 * scale, (row) => `${row},name,2027-01-01,12.5,some text`).join('\n'),
    'a.html': `<ol>${repeat(3000 * scale, (item) => `<li>An item with <a href="/${item}">a link</a> and <b>bold</b> words`).join('')}</ol>`,
    'a.log': '2027-01-01 12:00:00 INFO a line of a log 日志\n'.repeat(1_000_000 * scale),
  });
  mkdirSync(join(t.workspace, 'many'));
  repeat(500 * scale, (number) => writeFileSync(join(t.workspace, 'many', `${number}.txt`), `${'text '.repeat(400)}${number}`));
  const markdown = section.repeat(30 * scale);
  const jobs: [string, string, object][] = [
    [`Read a workbook of ${50_000 * scale} cells`, 'read', { path: 'a.xlsx', limit: 1 }],
    ['Add a total to it', 'workbook', { path: 'a.xlsx', sheets: [{ at: 'L1', rows: [[{ formula: 'SUM(J:J)' }]] }] }],
    [`Read a PDF of ${100 * scale} pages`, 'read', { path: 'a.pdf', limit: 1 }],
    [`Read a CSV file of ${50_000 * scale} rows`, 'read', { path: 'a.csv', limit: 1 }],
    [`Read a web page of ${3000 * scale} list items`, 'read', { path: 'a.html', limit: 1 }],
    [`Read line ${1_000_000 * scale} of a log`, 'read', { path: 'a.log', offset: 1_000_000 * scale }],
    [`Write a PDF of ${30 * scale} sections`, 'document', { path: 'b.pdf', markdown }],
    ['Write them as a Word file', 'document', { path: 'b.docx', markdown }],
    ['Read that', 'read', { path: 'b.docx', limit: 1 }],
    ['Write them as slides', 'document', { path: 'b.pptx', markdown }],
    ['Read those', 'read', { path: 'b.pptx', limit: 1 }],
    [`Search ${500 * scale} text files`, 'read', { path: 'many', find: 'absent' }],
    ['Move them', 'move', { items: [{ from: ['many/*'], to: 'moved/' }] }],
    ['Add them to the knowledge base', 'kb_add', { source: 'moved' }],
  ];
  for (const [title, tool, args] of jobs) {
    t.newChat();
    for (const name of ['office', 'files', 'knowledge']) await t.use('load', { name });
    const start = performance.now();
    const { failed, output } = await t.use(tool, args);
    if (failed) throw new Error(output);
    console.log(`${title}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
  }
  rmSync(t.workspace, { recursive: true });
}
