import type { Chart as ChartClass } from 'chart.js';
import type { WholeChart } from '../../protocol/displays.ts';
import { chartConfig } from './config.ts';

declare const Chart: typeof ChartClass;

/** Small enough that its text can be read across an A4 page. */
const [width, height, scale] = [768, 432, 2.5];

/** A PNG with a title, a background and the same size on any screen. */
export function chartPicture({ title, type, grid }: WholeChart, locale: string, fillStyle: string): Promise<Blob> {
  const { options, ...config } = chartConfig(type, grid, locale);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const plugins = { ...options?.plugins, title: { display: true, text: title, font: { size: 18 }, padding: { bottom: 20 } } };
  const chart = new Chart(canvas, {
    ...config,
    options: { ...options, plugins, responsive: false, devicePixelRatio: scale, layout: { padding: 24 } },
  });
  Object.assign(chart.ctx, { globalCompositeOperation: 'destination-over', fillStyle }).fillRect(0, 0, width, height);
  return new Promise<Blob>((resolve) => canvas.toBlob((blob) => resolve(blob as Blob))).finally(() => chart.destroy());
}
