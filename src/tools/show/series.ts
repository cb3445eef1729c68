import { type ChartType, type Grid, isGap, numbersIn, readNumber } from '../../protocol/displays.ts';
import { columnOf } from './grid.ts';

const mostSeries = 16;
const mostLabels: Partial<Record<ChartType, number>> = { bar: 1000, pie: 40 };
const mostPoints = 4_000_000;

export const combinations = ['sum', 'mean', 'count'] as const;

export interface Plan {
  type: ChartType;
  x?: string | undefined;
  y?: string[] | undefined;
  by?: string | undefined;
  combine?: (typeof combinations)[number] | undefined;
}

interface Series {
  name: string;
  /** One for each row; NaN is a gap. */
  values: Float64Array;
}

/** The grid that a chart draws. Whatever would make it wrong or unreadable is an error for the model. */
export function seriesOf(grid: Grid, plan: Plan): Grid {
  const { type, by, combine } = plan;
  const x = plan.x ? columnOf(grid, plan.x) : type === 'scatter' ? (numericColumns(grid)[0] ?? 0) : 0;
  const measured = measures(grid, x, plan);
  const series = by ? split(grid, columnOf(grid, by), measured) : measured;
  expectFewSeries(series.length, grid);
  if (type === 'pie' && series.length > 1) throw new Error('A pie shows one column. Name it in `y`.');

  const positions = type === 'scatter' ? expectNumbers(grid, x) : type === 'line' && grid.hasDecimalComma && numbersIn(grid, x);
  const labels = positions ? Array.from(positions, written) : grid.rows.map((row) => row[x] ?? '');
  const rows =
    type === 'scatter' || (type === 'line' && !by && !combine)
      ? labels.map((label, row) => [label, ...series.map(({ values }) => written(values[row]))])
      : grouped(labels, series, combine);

  const most = mostLabels[type] ?? Infinity;
  if (rows.length > most)
    throw new Error(`${rows.length} values are too many for a ${type} chart: at most ${most}. Use a line or a table.`);
  if (type === 'pie' && (rows.some(([, size]) => Number(size) < 0) || !rows.some(([, size]) => Number(size))))
    throw new Error('A pie needs values above zero, and none below. Use a bar chart.');
  return { columns: [grid.columns[x] ?? '', ...series.map(({ name }) => name)], rows };
}

const written = (value: number | undefined): string => (value === undefined || Number.isNaN(value) ? '' : String(value));

const numericColumns = (grid: Grid): number[] => [...grid.columns.keys()].filter((column) => numbersIn(grid, column));

function expectFewSeries(count: number, { rows }: Grid): void {
  if (count > mostSeries || count * rows.length > mostPoints)
    throw new Error(`${count} series of ${rows.length} rows are too many. Name fewer columns in \`y\`, at most ${mostSeries}.`);
}

function measures(grid: Grid, x: number, { y, by, combine }: Plan): Series[] {
  if (combine === 'count') return [{ name: 'count', values: new Float64Array(grid.rows.length).fill(1) }];
  if (y?.length) return y.map((name) => namedSeries(grid, name));
  const taken = [x, by && columnOf(grid, by)];
  // A column of numbers with a stray word in it is meant too, so that the word is reported and the column not dropped.
  const isMeant = (column: number): boolean => {
    const filled = grid.rows.slice(0, 100).flatMap(({ [column]: cell = '' }) => (isGap(cell) ? [] : [cell]));
    return filled.filter((cell) => !Number.isNaN(readNumber(cell, grid.hasDecimalComma))).length * 2 >= (filled.length || 1);
  };
  const columns = [...grid.columns.keys()].filter((at) => !taken.includes(at) && isMeant(at));
  if (!columns.length) throw new Error(`No column besides x holds numbers. The columns are: ${grid.columns.join(', ')}.`);
  return columns.map((column) => ({ name: grid.columns[column] ?? '', values: expectNumbers(grid, column) }));
}

/** A column, or the product of several, in which 12% counts as 0.12. */
function namedSeries(grid: Grid, given: string): Series {
  const isColumn = grid.columns.some((name) => name.toLowerCase() === given.trim().toLowerCase());
  const columns = (isColumn ? [given] : given.split(/[*×]/)).map((name) => columnOf(grid, name));
  const name = columns.map((column) => grid.columns[column]).join(' × ');
  const factor = (column: number): Float64Array =>
    expectNumbers(grid, column).map((value, row) =>
      columns.length > 1 && /[%％]/.test(grid.rows[row]?.[column] ?? '') ? value / 100 : value,
    );
  const times = (a: Float64Array, b: Float64Array): Float64Array =>
    a.map((value, row) => Number((value * (b[row] ?? Number.NaN)).toPrecision(15)));
  return { name, values: columns.map(factor).reduce(times) };
}

function expectNumbers(grid: Grid, column: number): Float64Array {
  const numbers = numbersIn(grid, column);
  if (numbers) return numbers;
  const row = grid.rows.findIndex(({ [column]: cell = '' }) => !isGap(cell) && Number.isNaN(readNumber(cell, grid.hasDecimalComma)));
  const found = row < 0 ? 'is empty' : `has ${JSON.stringify(grid.rows[row]?.[column]?.slice(0, 60))} in row ${row + 1}`;
  throw new Error(`The column "${grid.columns[column]}" must hold numbers, but ${found}.`);
}

function split(grid: Grid, by: number, [series, ...others]: Series[]): Series[] {
  if (!series || others.length) throw new Error('With `by`, name one column in `y`.');
  const names = [...new Set(grid.rows.map((row) => row[by] ?? ''))];
  expectFewSeries(names.length, grid);
  return names.map((name) => ({ name, values: series.values.map((value, row) => (grid.rows[row]?.[by] === name ? value : Number.NaN)) }));
}

function grouped(labels: string[], series: Series[], combine: Plan['combine']): string[][] {
  return Array.from(
    Map.groupBy(labels.keys(), (row) => labels[row] ?? ''),
    ([label, rows]) => [
      label,
      ...series.map(({ values }) => {
        const present = rows.map((row) => values[row] ?? Number.NaN).filter((value) => !Number.isNaN(value));
        if (present.length < 2) return written(present[0]);
        if (!combine)
          throw new Error(`${JSON.stringify(label)} is in several rows. Give \`combine\`, or \`by\` to make a series of each kind.`);
        const sum = present.reduce((total, value) => total + value);
        return written(Number((combine === 'mean' ? sum / present.length : sum).toPrecision(12)));
      }),
    ],
  );
}
