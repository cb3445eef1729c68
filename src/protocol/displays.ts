// What a tool shows in the chat, besides the result that the model reads.
import type { Attachment } from './attachments.ts';
import type { Field, Values } from './forms.ts';

export const chartTypes = ['line', 'bar', 'pie', 'scatter'] as const;
export type ChartType = (typeof chartTypes)[number];

/** Cells are text, as they were written. */
export interface Grid {
  columns: string[];
  rows: string[][];
  /** Its numbers are written as 1.234,5. */
  hasDecimalComma?: boolean;
}

/** The log holds only the first rows of a long grid. The rows of `whole` are JSON. */
export interface LoggedGrid extends Grid {
  rowCount: number;
  whole?: Attachment;
}

export interface Figure {
  label: string;
  value: string;
  note?: string | undefined;
}

export type Display = { title: string } & (
  | { kind: 'table'; grid: LoggedGrid }
  /** The first column is x, and each other a series of plain numbers, blank where it has a gap. */
  | { kind: 'chart'; type: ChartType; grid: LoggedGrid }
  | { kind: 'figures'; figures: Figure[] }
  /** With no values, the form was declined. */
  | { kind: 'answers'; fields: Field[]; values?: Values | undefined }
);
export type DisplayOf<Kind extends Display['kind']> = Extract<Display, { kind: Kind }>;

/** With all of its rows. */
export interface WholeChart {
  title: string;
  type: ChartType;
  grid: Grid;
}

/** What /libs/charts/page.js adds to its window. The chart comes as JSON, which is far quicker to hand over than many rows. */
export interface ChartPage {
  drawChart(json: string): Promise<Uint8Array>;
}

const plainNumber = /^-?\d+(\.\d+)?$/;
const decoration = /^(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CNY|RMB|CHF)|(?:\p{Sc}|[%元]|USD|EUR|GBP|CNY|RMB|CHF)$/gu;
const withPoint = /^(?=\.?\d)([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d*)(\.\d*)?(e[+-]?\d+)?$/i;

/** A number as people and spreadsheets write it: 1,234.5, $12, 12%, (12). Anything else is NaN. */
export function readNumber(cell: string, hasDecimalComma = false): number {
  if (!hasDecimalComma && plainNumber.test(cell)) return Number(cell);
  if (cell.length > 40) return Number.NaN;
  const compact = cell.normalize('NFKC').replace(/(?<=\d)[ '’](?=\d{3}\b)|(?<!\d)\s|\s(?!\d)/g, '');
  const [, before = '', sign, after = ''] = /^(\D*?)([-−+])(.*)$/.exec(compact.replace(/^\((.*)\)$/, '-$1')) ?? [];
  const bare = (sign ? before + after : compact).replace(decoration, '');
  const digits = hasDecimalComma ? bare.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) : bare;
  if (!withPoint.test(digits)) return Number.NaN;
  const size = Number(digits.replaceAll(',', ''));
  return Number.isFinite(size) ? size * (sign && sign !== '+' ? -1 : 1) : Number.NaN;
}

/** What stands in a cell for "no value". */
export function isGap(cell: string): boolean {
  return /^\s*(|[-–—]|#?n\/?a|nan|null|none)\s*$/i.test(cell);
}

/** A column's numbers, with NaN for gaps, if that is all it holds. */
export function numbersIn({ rows, hasDecimalComma }: Grid, column: number): Float64Array | undefined {
  const numbers = new Float64Array(rows.length);
  for (const [index, { [column]: cell = '' }] of rows.entries()) {
    numbers[index] = readNumber(cell, hasDecimalComma);
    if (Number.isNaN(numbers[index]) && !isGap(cell)) return undefined;
  }
  return numbers.every(Number.isNaN) ? undefined : numbers;
}

export function gridOfFigures(figures: Figure[]): Grid {
  return { columns: ['label', 'value', 'note'], rows: figures.map(({ label, value, note = '' }) => [label, value, note]) };
}
