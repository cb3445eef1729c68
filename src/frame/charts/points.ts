import type { Grid } from '../../protocol/displays.ts';

export interface Point {
  x: number;
  y: number;
  /** The x of its row, as it was written. */
  label: string;
}

const drawnWhole = 3000;
const cells = { across: 700, scatterAcross: 200, scatterDown: 100 };

/** Where each row lies along x: by its number or ISO date if all have one, and otherwise by its place. */
export function positionsOf({ rows }: Grid): { positions: number[]; isNumeric: boolean } {
  const labels = rows.map(([label = '']) => label);
  if (labels.every((label) => !label || /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/.test(label)))
    return { positions: labels.map((label) => Number(label || Number.NaN)), isNumeric: true };
  const times = labels.map((label) => (/^\d{4}-\d\d-\d\d/.test(label) ? Date.parse(label.replace(' ', 'T')) : Number.NaN));
  return { positions: times.some(Number.isNaN) ? [...labels.keys()] : times, isNumeric: false };
}

export function pointsOf({ rows }: Grid, positions: number[], column: number): Point[] {
  return rows
    .map((row, index) => ({ x: positions[index] ?? Number.NaN, y: Number(row[column] || Number.NaN), label: row[0] ?? '' }))
    .filter(({ x }) => !Number.isNaN(x))
    .sort((a, b) => a.x - b.x);
}

/** Keeps the lowest and highest point of each sliver of the width, so that no spike is lost. */
export function thinLine(points: Point[]): Point[] {
  if (points.length <= drawnWhole) return points;
  const sliver = bucketOf(points, 'x', cells.across);
  return [...Map.groupBy(points, sliver).values()].flatMap((group) => {
    const present = group.filter(({ y }) => !Number.isNaN(y));
    if (!present.length) return group.slice(0, 1);
    const extremes = [present.reduce((a, b) => (b.y < a.y ? b : a)), present.reduce((a, b) => (b.y > a.y ? b : a))];
    return present.filter((point) => extremes.includes(point));
  });
}

/** Keeps one of the points that would be drawn on top of each other. */
export function thinScatter(points: Point[]): Point[] {
  const present = points.filter(({ y }) => !Number.isNaN(y));
  if (present.length <= drawnWhole) return present;
  const [across, down] = [bucketOf(present, 'x', cells.scatterAcross), bucketOf(present, 'y', cells.scatterDown)];
  return [...new Map(present.map((point) => [across(point) * (cells.scatterDown + 1) + down(point), point])).values()];
}

function bucketOf(points: Point[], axis: 'x' | 'y', count: number): (point: Point) => number {
  const least = points.reduce((value, point) => Math.min(value, point[axis]), Infinity);
  const span = points.reduce((value, point) => Math.max(value, point[axis]), least) - least || 1;
  return (point) => Math.floor(((point[axis] - least) / span) * count);
}
