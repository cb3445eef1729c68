import type { ChartConfiguration, ChartOptions, Scale } from 'chart.js';
import type { ChartType, Grid } from '../../protocol/displays.ts';
import { type Point, pointsOf, positionsOf, thinLine, thinScatter } from './points.ts';

const widestTick = 180;

/** Colours are left to the theme that comes with the bundled Chart.js. */
export function chartConfig(type: ChartType, grid: Grid, locale: string): ChartConfiguration {
  const [xName = '', ...names] = grid.columns;
  const titled = (text = '') => ({ display: Boolean(text), text });
  const y = { title: titled(names.length === 1 ? names[0] : '') };
  const legend = { display: type === 'pie' || names.length > 1, position: 'bottom' } as const;
  const options: ChartOptions = { locale, animation: false, maintainAspectRatio: false, plugins: { legend } };
  const labels = grid.rows.map(([label = '']) => label);

  if (type === 'bar' || type === 'pie') {
    const datasets = names.map((label, index) => ({
      label,
      maxBarThickness: 56,
      data: grid.rows.map(({ [index + 1]: cell }) => (cell ? Number(cell) : null)),
    }));
    const scales = type === 'bar' ? { x: { grid: { display: false } }, y } : {};
    return { type, data: { labels, datasets }, options: { ...options, scales } };
  }

  const { positions, isNumeric } = positionsOf(grid);
  const thin = type === 'line' ? thinLine : thinScatter;
  const datasets = names.map((label, index) => {
    const data = thin(pointsOf(grid, positions, index + 1));
    // A value between two gaps is on no line.
    const needsDots = type === 'scatter' || data.some((point) => Number.isNaN(point.y));
    return { label, data, borderWidth: data.length > 500 ? 1 : 2, pointRadius: data.length <= 40 ? 3 : needsDots ? 2 : 0 };
  });
  const x = {
    type: 'linear',
    title: titled(isNumeric ? xName : ''),
    ...(type === 'line' && { bounds: 'data', grid: { display: false } }),
    ...(isNumeric ? numberTicks(positions) : labelTicks(positions, labels)),
  } as const;
  const tooltip = { callbacks: { title: ([item]: { raw: unknown }[]) => (item?.raw as Point | undefined)?.label ?? '' } };
  return {
    type,
    data: { datasets },
    options: {
      ...options,
      parsing: false,
      scales: { x, y },
      interaction: { mode: 'nearest', axis: type === 'line' ? 'x' : 'xy', intersect: false },
      plugins: { legend, tooltip },
    },
  } as ChartConfiguration;
}

/** Years get no separator and no halves. */
function numberTicks(positions: number[]) {
  return { ticks: { format: { useGrouping: 'min2' }, ...(positions.every(Number.isInteger) && { precision: 0 }) } };
}

/** Ticks stand at rows, spread over the width, and are named as those rows are. */
function labelTicks(positions: number[], labels: string[]) {
  const byPosition = new Map(positions.map((position, row) => [position, labels[row]]));
  const ordered = Float64Array.from(byPosition.keys()).sort();
  const longest = labels.slice(0, 100).reduce((most, { length }) => Math.max(most, length), 0);
  return {
    ticks: { autoSkip: false, maxRotation: 30, callback: (value: number) => byPosition.get(value) },
    afterBuildTicks(scale: Scale): void {
      const gap = ((scale.max - scale.min) * Math.min(widestTick, 16 + longest * 9)) / scale.chart.width;
      scale.ticks = [];
      for (const value of ordered) if (value - (scale.ticks.at(-1)?.value ?? -Infinity) >= gap) scale.ticks.push({ value });
    },
  };
}
