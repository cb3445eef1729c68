import type { Rows } from '../../knowledge/documents/readers/rows.ts';
import { type Grid, type LoggedGrid, readNumber } from '../../protocol/displays.ts';
import type { Attachments } from '../../store/attachments.ts';

const limits = { rows: 500_000, columns: 500, cells: 10_000_000, megabytes: 100 };
const logged = { rows: 100, characters: 20_000 };
const sampledRows = 2000;

export function gridOf({ rows: [header = [], ...body], suggestsDecimalComma }: Rows, isInline: boolean): Grid {
  if (!body.length) throw new Error('The data needs a header row and at least one row below it.');
  const width = body.reduce((widest, row) => Math.max(widest, row.length), header.length);
  if (body.length > limits.rows || width > limits.columns || body.length * width > limits.cells)
    throw new Error(
      `${body.length} rows of ${width} columns are too many. The limits are ${limits.rows} rows, ${limits.columns} columns and ${limits.cells} cells. Summarise the data first.`,
    );
  if (isInline && width > header.length) {
    const row = body.findIndex(({ length }) => length > header.length) + 1;
    throw new Error(`Row ${row} has more cells than the header. Put quotes around a cell that holds a comma.`);
  }
  const cellsOf = (row: string[]): string[] => Array.from({ length: width }, (_, column) => row[column]?.trim() ?? '');
  const rows = body.map(cellsOf);
  const columns = cellsOf(header).map((name, index) => name || `#${index + 1}`);
  return { columns, rows, hasDecimalComma: hasDecimalComma(rows) ?? (!isInline && Boolean(suggestsDecimalComma)) };
}

/** Decided by the cells that are a number in only one of the two notations, if there are any. */
function hasDecimalComma(rows: string[][]): boolean | undefined {
  const isNumber = (cell: string, withComma: boolean): number => Number(!Number.isNaN(readNumber(cell, withComma)));
  const marked = rows
    .values()
    .flatMap((row) => row.filter((cell) => /\d[.,]\d/.test(cell)))
    .take(sampledRows);
  const lead = marked.reduce((sum, cell) => sum + isNumber(cell, true) - isNumber(cell, false), 0);
  return lead ? lead > 0 : undefined;
}

export function columnOf({ columns }: Grid, name: string): number {
  const index = columns.includes(name)
    ? columns.indexOf(name)
    : columns.findIndex((each) => each.toLowerCase() === name.trim().toLowerCase());
  if (index < 0) throw new Error(`There is no column "${name}". The columns are: ${columns.join(', ')}.`);
  return index;
}

export function withColumns(grid: Grid, names: string[]): Grid {
  const chosen = names.map((name) => columnOf(grid, name));
  const pick = (row: string[]): string[] => chosen.map((column) => row[column] ?? '');
  return { ...grid, columns: pick(grid.columns), rows: grid.rows.map(pick) };
}

const totalLabel = /^(?:(?:grand )?totals?|sum|[合总]\s*计|总和)\s*[:：]?$/i;

/** A sheet often ends in its totals, which a chart would draw as one more item. */
export function withoutTotals(grid: Grid): Grid {
  const label = grid.rows.length > 2 ? grid.rows.at(-1)?.find(Boolean) : undefined;
  return label && totalLabel.test(label) ? { ...grid, rows: grid.rows.slice(0, -1) } : grid;
}

/** A long grid is stored beside the log, so that opening its chat stays quick. */
export function forLog(grid: Grid, chat: string, attachments: Attachments): LoggedGrid {
  let size = 0;
  const rows = grid.rows.slice(0, logged.rows).filter((row) => {
    size += JSON.stringify(row).length;
    return size <= logged.characters;
  });
  const rowCount = grid.rows.length;
  if (rows.length === rowCount) return { ...grid, rowCount };
  const json = new TextEncoder().encode(JSON.stringify(grid.rows));
  if (json.length > limits.megabytes * 2 ** 20) throw new Error(`The data is larger than ${limits.megabytes} MB. Show fewer columns.`);
  return { ...grid, rows, rowCount, whole: attachments.add(chat, { name: 'rows.json', original: json, reading: json }) };
}
