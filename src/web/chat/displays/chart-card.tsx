import type { Chart as ChartClass } from 'chart.js';
import { type ReactNode, useEffect, useRef } from 'react';
import { chartConfig } from '../../../frame/charts/config.ts';
import { chartPicture } from '../../../frame/charts/picture.ts';
import type { DisplayOf } from '../../../protocol/displays.ts';
import { Problem } from '../../../protocol/problem.ts';
import { Deferred, useDeferred } from '../../parts/on-demand.tsx';
import { useLanguage, useText } from '../../state/text.ts';
import { Panel } from './panel.tsx';
import { useGrid } from './use-grid.ts';

declare const Chart: typeof ChartClass;

/** The copy that apps use, which already follows the theme. */
const library = new Deferred(
  () =>
    new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement('script'), { src: '/libs/chart.umd.min.js', onload, onerror })),
    ),
);

export function ChartCard({ title, type, grid: logged }: DisplayOf<'chart'>): ReactNode {
  const t = useText();
  const language = useLanguage();
  const canvas = useRef<HTMLCanvasElement>(null);
  const { grid: fetched, problem } = useGrid(logged);
  const { module: isLoaded, hasFailed } = useDeferred(library);
  const grid = isLoaded ? fetched : undefined;
  useEffect(() => {
    if (!grid || !canvas.current) return;
    const chart = new Chart(canvas.current, chartConfig(type, grid, language));
    return () => chart.destroy();
  }, [type, grid, language]);

  function toPng(): Promise<Blob> {
    const background = getComputedStyle(document.documentElement).getPropertyValue('--color-surface-solid');
    return chartPicture({ title, type, grid: grid ?? logged }, language, background);
  }

  const [x, ...series] = logged.columns;
  const summary = { en: `Chart of ${series.join(', ')} by ${x}`, zh: `${series.join('、')} 按 ${x} 绘制的图表` };
  return (
    <Panel title={title} grid={grid} picture={toPng} problem={hasFailed ? new Problem('offline') : problem}>
      <div className="chart-area" aria-busy={!grid && !problem && !hasFailed}>
        <canvas ref={canvas} role="img" aria-label={t(summary)} />
      </div>
    </Panel>
  );
}
