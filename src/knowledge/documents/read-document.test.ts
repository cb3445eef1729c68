import { expect, spyOn, test } from 'bun:test';
import * as XLSX from '@e965/xlsx';
import * as docx from 'docx';
import fc from 'fast-check';
import Papa from 'papaparse';
import { claimingSize, pdfOf, pdfScan, pdfText, textCell, workbookOf, zipOf } from '../../../testing/documents.ts';
import { encode } from '../../computer/encodings.ts';
import { runApart } from './process/run-apart.ts';
import { readDocument } from './read-document.ts';
import { csvToMarkdown } from './readers/csv.ts';
import { markdownTable } from './readers/table.ts';

const markdownOf = async (content, name, options) => (await readDocument(Buffer.from(content), name, options)).markdown;

test('a PDF gives its pages, Chinese from a font that is not embedded, and a table with its empty cells in place', async () => {
  const row = (y, cells) => cells.map((text, column) => text && pdfText(50 + 120 * column, y, text)).join('');
  const table = row(700, ['Item', 'Debit', 'Credit']) + row(680, ['Rent', '1,200.00', '']) + row(660, ['Salary', '', '5,000.00']);
  const chinese = `BT /C 12 Tf 50 700 Td <${(await encode('增值税发票', 'gbk')).toHex()}> Tj ET`;
  expect(await markdownOf(pdfOf([pdfText(50, 750, 'Statement') + table, chinese]), 'A.PDF')).toBe(
    '[Page 1 of 2]\nStatement\n\n| Item | Debit | Credit |\n| --- | --- | --- |\n| Rent | 1,200.00 |  |\n| Salary |  | 5,000.00 |\n\n[Page 2 of 2]\n增值税发票',
  );
});

test('what was typed into a form is read beside its label', async () => {
  const typed = pdfText(2, 5, 'Marta');
  const look = `9 0 obj\n<</Subtype/Form/BBox[0 0 99 20]/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>/Length ${typed.length}>>`;
  const field = '<</Subtype/Widget/FT/Tx/F 4/Rect[200 695 299 715]/AP<</N 9 0 R>>>>';
  const form = pdfOf([pdfText(50, 700, 'Name')])
    .toString('latin1')
    .replace('/Type/Page/', `/Annots[${field}<</Subtype/Link/Rect[0 0 9 9]>>]$&`)
    .replace('trailer', `${look}\nstream\n${typed}\nendstream\nendobj\n$&`);
  expect(await markdownOf(form, 'a.pdf')).toBe('[Page 1 of 1]\nName | Marta');
});

test('two columns of prose are read one after the other', async () => {
  const column = (x, word) => Array.from({ length: 20 }, (_, line) => pdfText(x, 700 - 12 * line, `${word} line ${line}`)).join('');
  expect(await markdownOf(pdfOf([column(50, 'left') + column(320, 'right')]), 'a.pdf')).toContain(
    'left line 18\nleft line 19\nright line 0\n',
  );
});

test('scanned pages come as pictures, a few at a time, and are named where they cannot', async () => {
  const scan = pdfOf(Array(9).fill(pdfScan + pdfText(9, 9, 'Scanned with an app')));
  const { markdown, images } = await readDocument(scan, 'a.pdf', { pictures: true });
  expect(images.map(({ page }) => page)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(await new Bun.Image(images[0].data).metadata()).toMatchObject({ width: 1200, height: 1600, format: 'jpeg' });
  expect(markdown).toContain('[Page 9 of 9: a scan or a picture, not shown]');
  expect((await readDocument(scan, 'a.pdf', { pictures: true, page: 9 })).images).toMatchObject([{ page: 9 }]);
  await expect(readDocument(scan, 'a.pdf')).rejects.toMatchObject({ code: 'document-scanned' });
  expect(await markdownOf(pdfOf([pdfText(50, 700, 'Typed'), pdfScan]), 'a.pdf')).toEndWith(
    'Typed\n\n[Page 2 of 2: a scan or a picture, not shown]',
  );
});

test('a Word file gives its header, headings, tracked changes as accepted, merged cells and footnotes', async () => {
  const paragraph = (...children) => new docx.Paragraph({ children });
  const cell = (text, more) => new docx.TableCell({ children: [new docx.Paragraph(text)], ...more });
  const tracked = { id: 1, author: 'A', date: '2027-01-01T00:00:00Z' };
  const rows = [[cell('区域'), cell('n')], [cell('East', { rowSpan: 2 }), cell('1')], [cell('a|b')]];
  const children = [
    new docx.Paragraph({ text: '合同', heading: 'Heading1' }),
    paragraph(
      new docx.DeletedTextRun({ ...tracked, text: '100' }),
      new docx.InsertedTextRun({ ...tracked, text: '200' }),
      new docx.FootnoteReferenceRun(1),
    ),
    new docx.Table({ rows: rows.map((cells) => new docx.TableRow({ children: cells })) }),
  ];
  const headers = { default: new docx.Header({ children: [new docx.Paragraph('Ref 7')] }) };
  const file = new docx.Document({ footnotes: { 1: { children: [new docx.Paragraph('Before tax')] } }, sections: [{ headers, children }] });
  expect(await markdownOf(await docx.Packer.toBuffer(file), 'no extension')).toBe(
    '[Page header: Ref 7]\n\n# 合同\n\n200[1]\n\n| 区域 | n |\n| --- | --- |\n| East | 1 |\n| East | a\\|b |\n\n1. Before tax',
  );
});

test('a workbook gives dates as dates, numbers unrounded, and results even where none is stored', async () => {
  const book = await workbookOf(`<sheetData><row r="1">${textCell('A1', 'Title')}</row>
    <row r="3"><c r="A3" s="3"><v>46392</v></c><c r="B3" s="2"><v>1234.5</v></c>${textCell('C3', '007')}</row>
    <row r="4"><c r="A4" s="3"><v>46392.75</v></c><c r="B4" s="2"><v>0.125</v></c><c r="C4" t="e"><v>#N/A</v></c></row>
    <row r="5"><c r="A5"><f>B3*2</f><v>2469</v></c><c r="B5"><f>SUM(B3:B4)</f></c><c r="C5"><f>IFERROR(MYSTERY(),0)</f></c></row></sheetData>`);
  expect((await markdownOf(book, 'a.xlsx')).split('\n').slice(2)).toEqual([
    '|  | A | B | C |',
    '| --- | --- | --- | --- |',
    '| 1 | Title |  |  |',
    '| 3 | 2027-01-05 | ¥1,234.50 | 007 |',
    '| 4 | 2027-01-05 18:00:00 | 0.125 | #N/A |',
    '| 5 | 2469 {=B3*2} | 1234.625 {=SUM(B3:B4)} | [not calculated] {=IFERROR(MYSTERY(),0)} |',
  ]);
});

test.each(['xls', 'ods'])('a workbook saved as %s reads the same', async (bookType) => {
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet([['名称', 1.5]]), '一月');
  expect(await markdownOf(XLSX.write(book, { type: 'buffer', bookType }), `a.${bookType}`)).toMatch(
    /^## Sheet: 一月\n.*\| 1 \| 名称 \| 1.5 \|$/s,
  );
});

const table = '| 姓名 | 金额 |\n| --- | --- |\n| 张三 | 1,5 |\n| 李四 | 2,5 |';
test.each([
  ['a.csv', '姓名,金额\n张三,"1,5"\n李四,"2,5"\n', 'utf-8', table],
  ['A.CSV', '姓名;金额\r\n张三;1,5\r\n;\r\n李四;2,5', 'gbk', table],
  ['a.csv', '\uFEFFsep=|\r姓名|金额\r张三|1,5\r李四|2,5', 'utf-8', table],
  ['bank.xls', '\uFEFF姓名\t金额\r\n张三\t1,5\r\n李四\t2,5', 'utf-16le', table],
  ['bank.xls', '<meta charset=gbk><table><tr><td>姓名<td>金额<tr><td>张三<td>1,5<tr><td>李四<td>2,5</table>', 'gbk', table],
  ['a.csv', 'Sales, 2027;\n\n姓名;金额\n张三;1,5\n李四;2,5\n', 'utf-8', `Sales, 2027\n\n${table}`],
  ['a.csv', 'a,b\n"1,2\n3,4', 'utf-8', '[The quotes in this file do not pair up, so it is shown as text.]\n\na,b\n"1,2\n3,4'],
  ['a.json', '\uFEFF{"id":12345678901234567890}', 'utf-16be', '{"id":12345678901234567890}'],
])('%s as people save it: %j in %s', async (name, text, encoding, expected) => {
  expect(await markdownOf(await encode(text, encoding), name)).toBe(expected);
});

test('every cell of a table survives, whatever it holds and whatever separates them', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a茶,;|"\n1'), maxLength: 5 }).map((text) => `x${text}x`);
  const property = fc.property(fc.array(fc.tuple(cell, cell, cell), { minLength: 2 }), fc.constantFrom(...',;\t'), (rows, delimiter) => {
    const all = [['a', 'b', 'c'], ...rows];
    expect(csvToMarkdown(Papa.unparse(all, { delimiter }))).toBe(markdownTable(all));
  });
  fc.assert(property, { seed: 1 });
});

test('a web page loses its scripts and menus, and its links become whole', async () => {
  const page =
    '<html><head><script>go()</script></head><body><nav>Home</nav><h2>Été</h2><p><a href="../b?x=1&amp;y=2">more</a><pre>a\n b</pre>';
  expect(
    await markdownOf(await encode(page, 'latin1'), 'page', { url: 'https://example.com/a/', mediaType: 'text/html; charset=iso-8859-1' }),
  ).toBe('## Été\n\n[more](https://example.com/b?x=1&y=2)\n\n```\na\n b\n```');
});

const container = (stream) => {
  const file = XLSX.CFB.utils.cfb_new();
  XLSX.CFB.utils.cfb_add(file, stream, Buffer.of(1));
  return XLSX.CFB.write(file, { type: 'buffer' });
};
const password = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'11'.repeat(32)}>/U<${'22'.repeat(32)}>>>`;
const sound = await workbookOf(`<sheetData><row r="1">${textCell('A1', 'x')}</row></sheetData>`);

test.each([
  ['a.pdf', 'document-encrypted', pdfOf([''], password)],
  ['a.xlsx', 'document-encrypted', container('EncryptedPackage')],
  ['a.doc', 'document-old-format', container('WordDocument')],
  ['a.pdf', 'document-damaged', Buffer.from('%PDF-1.4\nnothing')],
  ['a.docx', 'document-damaged', Buffer.from('<h1>Sign in to download</h1>')],
  ['a.pptx', 'document-damaged', Buffer.of()],
  ['a.xlsx', 'document-damaged', sound.slice(0, 900)],
  ['a.xlsx', 'document-expands', claimingSize(sound, 2 ** 30)],
  ['a.zip', 'document-unsupported', await zipOf({ 'a.txt': 'a' })],
  ['a.bin', 'document-unsupported', Buffer.alloc(99)],
  ['a.pdf', 'document-too-large', Buffer.alloc(101 * 2 ** 20)],
])('%s is refused as %s', async (name, code, bytes) => {
  await expect(readDocument(bytes, name)).rejects.toMatchObject({ code, values: { name } });
});

test('lists keep their own numbers, and code its spaces', async () => {
  expect(await markdownOf('<ol start=9><li>a<li>b<ul><li>c</ul><li value=20>d<li>e</ol><pre>-   x</pre>', 'a.html')).toBe(
    '9. a\n10. b\n    - c\n20. d\n21. e\n\n```\n-   x\n```',
  );
});

test('a parser is ended at its limit of time or memory, or when the run stops, and the next document is read', async () => {
  const job = ['big.html', Buffer.from('<p><b>x</b>'.repeat(1_000_000)), 'html', {}];
  await expect(runApart('read', job, undefined, { seconds: 0.1, megabytes: 4096 })).rejects.toMatchObject({ code: 'document-too-slow' });
  await expect(runApart('read', job, undefined, { seconds: 50, megabytes: 150 })).rejects.toMatchObject({ code: 'document-too-complex' });
  await expect(runApart('read', job, AbortSignal.timeout(50))).rejects.toMatchObject({ name: 'TimeoutError' });
  {
    const { spawn } = Bun;
    using _ = spyOn(Bun, 'spawn').mockImplementation((options) => spawn({ ...options, cmd: [process.execPath, '/no/such/script.js'] }));
    await expect(runApart('read', job)).rejects.toMatchObject({ code: 'document-process-failed', values: { detail: 'exit 1' } });
  }
  expect(await Promise.all([...'abcde'].map((text) => markdownOf(`<p>${text}`, 'a.html')))).toEqual([...'abcde']);
});
