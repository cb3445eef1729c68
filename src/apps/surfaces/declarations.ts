// The files in which an app declares its surfaces. Their shapes are Amiba's.
import * as z from 'zod';
import { nextTime } from '../../agent/scheduler/timing.ts';
import { explainIssues } from '../../protocol/issues.ts';
import { modestJson } from '../../protocol/modest-json.ts';
import { messageOf, Problem } from '../../protocol/problem.ts';
import type { Timing } from '../../protocol/routines.ts';
import type { Apps } from '../apps.ts';
import { shown } from '../modules/method.ts';

export const mostWidgets = 10;
const shortestTickMs = 100;

/** A number that is brought into range and never refused. */
export const clamped = (least: number, most: number, otherwise: number) =>
  z
    .number()
    .catch(otherwise)
    .transform((value) => Math.round(Math.min(most, Math.max(least, value))));

const fileName = z.string().min(1).max(500);

export const widgetConfig = z.lazy(() =>
  z.object({
    id: z.string().min(1).max(100),
    page: fileName,
    icon: shown(32).catch(''),
    label: shown(100).catch(''),
    edge: z.enum(['left', 'right']).catch('right'),
    position: clamped(0, 10_000, 120),
    lifecycle: shown(1000).catch(''),
    width: clamped(160, 640, 280),
    height: clamped(60, 520, 200),
    hidden: z.boolean().catch(false),
  }),
);
export type WidgetConfig = z.output<typeof widgetConfig>;

const workerConfig = z.lazy(() =>
  z.object({
    entry: fileName,
    schedule: z
      .discriminatedUnion('type', [
        z.object({ type: z.literal('interval'), intervalMs: z.number().positive() }),
        z.object({ type: z.literal('cron'), cron: z.string() }),
        z.object({ type: z.literal('none') }),
      ])
      .nullish(),
  }),
);

export function declaredWidgets(apps: Apps, app: string): WidgetConfig[] {
  if (!apps.fileOf(app, 'widget.json')) return [];
  const { widgets } = readDeclaration(apps, app, 'widget.json', z.object({ widgets: z.array(widgetConfig).max(mostWidgets) }));
  return widgets;
}

export function declaredWorker(apps: Apps, app: string): { entry: string; ticks: Timing | undefined } {
  const { entry, schedule } = readDeclaration(apps, app, 'background.json', workerConfig);
  apps.expectFile(app, entry);
  if (schedule?.type === 'interval') return { entry, ticks: { every: Math.max(schedule.intervalMs, shortestTickMs) } };
  const ticks = schedule?.type === 'cron' ? { cron: schedule.cron } : undefined;
  if (ticks) nextTime(ticks, Date.now());
  return { entry, ticks };
}

export function readDeclaration<Schema extends z.ZodType>(apps: Apps, app: string, file: string, schema: Schema): z.output<Schema> {
  const text = apps.readText(app, file);
  try {
    return schema.parse(JSON.parse(modestJson(text)));
  } catch (error) {
    throw new Problem('bad-declaration', { file, detail: error instanceof z.ZodError ? explainIssues(error) : messageOf(error) });
  }
}
