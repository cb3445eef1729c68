import type { Page } from 'playwright-core';
import type { App } from '../../src/protocol/apps.ts';
import { expectOk } from '../../src/protocol/problem.ts';
import { Product } from '../../testing/product.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { SteadyModel } from '../../testing/steady-model.ts';
import { defineMeasure, type Figure, isExecutable } from '../measure.ts';
import { openBenchTab } from '../page-time.ts';

const usual = { apps: 20, keys: 4000, files: 100 };
const scales = [1, 10];
const steps = {
  launcher: 'Show the launcher',
  first: 'Open an app from it',
  again: 'Open it again',
  writeAll: 'Store all the keys at once',
  writeOne: 'Change one key',
  action: 'An action that lists the keys',
  card: 'Run a card',
  version: 'Save a file as a version',
  restore: 'Restore a version with its data',
  export: 'Export as a ZIP file, with data',
  import: 'Import that over the app',
};
type Step = keyof typeof steps;

const manifest = {
  id: 'notes',
  name: 'Notes',
  permissions: ['storage', 'desktopWidgets'],
  actions: [{ name: 'count', description: 'Count' }],
};
const code = {
  'manifest.json': JSON.stringify(manifest),
  'index.html': `<link rel="stylesheet" href="/libs/jade.css"><h1>Notes</h1>
    <script>requestAnimationFrame(() => parent.postMessage('drawn', '*'))</script>`,
  'actions.js': 'export const count = async () => (await protean.storage.keys()).length',
  'desktop-widgets/day/widget.json': '{}',
  'desktop-widgets/day/logic.js': `desktopWidget.publish({ lines: [await protean.storage.get('title')] })`,
};

/** From the change of address until the launcher, or the app's own page, is about to be drawn. */
function timeToShow(page: Page, path: string): Promise<number> {
  return page.evaluate(async (to) => {
    const startedAt = performance.now();
    history.pushState(null, '', to);
    if (to !== '/apps') await new Promise((resolve) => addEventListener('message', resolve, { once: true }));
    else while (!document.querySelector('.tile')) await new Promise(requestAnimationFrame);
    return performance.now() - startedAt;
  }, path);
}

async function oneRound(scale: number): Promise<Partial<Record<Step, number>>> {
  using model = new SteadyModel();
  await using product = await new Product(model.env).start();
  const times: Partial<Record<Step, number>> = {};
  async function timed<Result>(step: Step, work: () => Promise<Result>): Promise<Result> {
    const startedAt = performance.now();
    const result = await work();
    times[step] = performance.now() - startedAt;
    return result;
  }
  const api = async (method: string, path: string, body?: object): Promise<Response> => expectOk(await product.request(method, path, body));
  const install = async (files: Record<string, string>): Promise<App> =>
    (await api('POST', '/apps/import', { path: scratchFolder(files) })).json();

  for (let number = 1; number < usual.apps * scale; number++)
    await install({ 'manifest.json': JSON.stringify({ id: `app${number}`, name: `App ${number}` }), 'index.html': '<h1>App</h1>' });
  const modules = Array.from({ length: usual.files * scale }, (_, number) => [`js/${number}.js`, `// ${number}\n`.repeat(500)]);
  const { ticket } = await install({ ...code, ...Object.fromEntries(modules) });
  const bridge = async (call: object): Promise<Response> =>
    expectOk(await fetch(`${product.url}/frame/${ticket}/bench/.bridge`, { method: 'POST', body: JSON.stringify(call), proxy: false }));
  const write = (order: number, entries: string[][]) => () => bridge({ method: 'storage.write', page: 'bench', order, entries });

  const notes = Array.from({ length: usual.keys * scale }, () => [
    crypto.randomUUID(),
    JSON.stringify({ text: 'A short note. '.repeat(12) }),
  ]);
  await timed('writeAll', write(1, [['title', 'Notes'], ...notes]));
  // The app rests after costly calls, and its card runs after a change.
  await Bun.sleep(4000);
  await timed('writeOne', write(2, [['title', 'Diary']]));
  await timed('action', () => bridge({ method: 'actions.call', name: 'count' }));
  await timed('card', () => api('POST', '/cards/notes/day/refresh'));
  {
    await using page = await openBenchTab(product.link('/'));
    await page.getByRole('textbox', { name: 'Message' }).waitFor();
    times.launcher = await timeToShow(page, '/apps');
    await page.locator('.tile').first().hover();
    times.first = await timeToShow(page, '/apps/notes');
    await timeToShow(page, '/apps');
    times.again = await timeToShow(page, '/apps/notes');
  }
  await timed('version', () => api('PUT', '/apps/notes/file?path=new.js', { text: '// new' }));
  await timed('restore', () => api('POST', '/apps/notes/versions/1/restore', { withData: true }));
  const zip = await timed('export', async () => (await api('GET', '/apps/notes/export?data=true')).bytes());
  const path = `${scratchFolder({ 'notes.zip': zip })}/notes.zip`;
  await timed('import', () => api('POST', '/apps/import', { path, replaceData: true }));
  return times;
}

export default defineMeasure({
  figures: Object.fromEntries(
    Object.entries(steps).flatMap(([step, label]) =>
      scales.map((scale): [string, Figure] => [`${step} ${scale}`, { label: scale === 1 ? label : '  at ten times the size', unit: 'ms' }]),
    ),
  ),
  runs: 3,
  isLong: true,
  appliesTo: isExecutable,
  async sample() {
    const figures: Record<string, number> = {};
    for (const scale of scales) for (const [step, ms] of Object.entries(await oneRound(scale))) figures[`${step} ${scale}`] = ms;
    return figures;
  },
});
