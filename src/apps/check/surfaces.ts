// An app's widgets, worker and cards, in the check.
import type { Page } from 'playwright-core';
import type { Notice } from '../../protocol/notices.ts';
import type { CheckGlobals } from '../../protocol/probe.ts';
import { messageOf, Problem } from '../../protocol/problem.ts';
import { newTab, type Widget } from '../../protocol/surfaces.ts';
import { cardsIn, mayHaveCards } from '../cards/catalogue.ts';
import { cardsFolder } from '../cards/config.ts';
import { Logic } from '../cards/logic.ts';
import type { DrawnCard, Pictures } from '../cards/pictures.ts';
import { declaredWidgets, declaredWorker } from '../surfaces/declarations.ts';
import type { Stage } from './stage.ts';
import type { Visit } from './visit.ts';

/** Makes the check's page the one tab in which the app's worker runs. */
export function hostWorker(page: Page, stage: Stage): void {
  const { workers } = stage.bridge;
  let view: string | null = null;
  // The page closes while a worker may still be busy.
  const pass = (work: Promise<unknown>): unknown => work.catch(() => {});

  function follow(notice: Notice): void {
    if (notice.type === 'surfaces') {
      view = workers.list()[0]?.view ?? null;
      pass(page.evaluate((args) => (window as unknown as CheckGlobals).showWorker(...args), [stage.app.ticket, view] as const));
    }
    if (!view) return;
    if (notice.type === 'app-data') stage.forFrame.push(notice);
    if (notice.type === 'app-data' || (notice.type === 'app-event' && (notice.view ?? view) === view))
      pass(page.evaluate((one) => (window as unknown as CheckGlobals).tellWorker(one), notice));
  }
  stage.notices.subscribe(follow);
  workers.connect(newTab());
}

/** Starts the worker and runs each card, on the data that the check has entered. Returns the widgets that can be opened, and the cards that published. */
export async function trySurfaces(visit: Visit, pictures: Pictures): Promise<{ widgets: Widget[]; cards: DrawnCard[] }> {
  const { stage } = visit;
  const { app, apps, bridge, findings } = stage;

  async function attempt(file: string, work: () => unknown): Promise<void> {
    findings.moment = { doing: 'page', name: file };
    try {
      await work();
    } catch (error) {
      if (stage.isAccountedFor(messageOf(error))) return;
      const detail = error instanceof Problem && error.code === 'bad-declaration' ? String(error.values.detail) : messageOf(error);
      if (file.endsWith('.js')) findings.add({ code: 'error', values: { message: detail.slice(0, 500) }, file });
      else findings.add({ code: 'bad-file', values: { detail: detail.slice(0, 500) }, file, moment: undefined });
    }
  }

  function declares(file: string, permission: 'widgets' | 'background'): boolean {
    if (!apps.fileOf(app.id, file)) return false;
    if (app.permissions.includes(permission)) return true;
    findings.add({ code: 'undeclared', values: { permission }, file, moment: undefined });
    return false;
  }

  if (declares('background.json', 'background')) await attempt('background.json', () => tryWorker(visit));
  await visit.restWorker();
  if (declares('widget.json', 'widgets'))
    await attempt('widget.json', () => declaredWidgets(apps, app.id).map(({ page }) => apps.expectFile(app.id, page)));

  const isUndeclared = !mayHaveCards(app) && cardsIn(apps, { ...app, permissions: ['desktopWidgets'] }).length > 0;
  if (isUndeclared) findings.add({ code: 'undeclared', values: { permission: 'desktopWidgets' }, file: cardsFolder, moment: undefined });
  const logic = new Logic(apps, bridge, pictures, () => 'en');
  const cards: DrawnCard[] = [];
  for (const card of cardsIn(apps, app)) {
    const folder = `${cardsFolder}/${card.id}`;
    stage.ran.add(`${folder}/logic.js`);
    if (card.fault) findings.add({ code: 'bad-file', values: { detail: card.fault }, file: `${folder}/widget.json`, moment: undefined });
    else
      await attempt(`${folder}/logic.js`, async () =>
        cards.push({ key: card.id, size: card.config.size, face: await logic.run(card, stage.signal) }),
      );
  }
  return { widgets: bridge.widgets.list().filter(({ page }) => apps.fileOf(app.id, page)), cards };
}

/** Its first tick comes at once. */
async function tryWorker({ stage, page }: Visit): Promise<void> {
  const { entry, ticks } = declaredWorker(stage.apps, stage.app.id);
  stage.ran.add(entry);
  stage.findings.moment = { doing: 'action', name: entry };
  await stage.bridge.workers.start(stage.app, '');
  const tick = { type: 'app-event', name: 'tick', data: { trigger: 'interval', at: new Date().toISOString() } };
  if (ticks) await page.evaluate((one) => (window as unknown as CheckGlobals).tellWorker(one), tick);
}
