import { afterAll, expect, test } from 'bun:test';
import { openTab, sendMessage } from '../testing/browser.ts';
import { until } from '../testing/core.ts';
import { Product } from '../testing/product.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';
import { silentWav } from '../testing/surfaces.ts';

const model = new ScriptedModel();
const product = await new Product({ ...model.env, PROTEAN_BROWSER: process.env.PROTEAN_TEST_BROWSER }).start();
afterAll(() => Promise.all([product.stop(), model[Symbol.dispose]()]));

const preset = (name) => `${import.meta.dir}/../presets/apps/protean.${name}`;
const pageOf = (page) => page.frameLocator('.app-pane iframe');
const widgetOf = (page) => page.frameLocator('.widget-panel iframe');
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const allow = (page) => button(page.getByRole('alertdialog'), 'Allow').click();
const workersOf = (page) => page.frames().filter((frame) => frame.url().includes('/.worker'));

test('the presets pass the check, with every scenario', async () => {
  const results = await Promise.all(['notes', 'reader', 'music'].map((name) => product.cli('app', 'check', preset(name))));
  expect(results.map(({ code, stdout }) => (code ? stdout : stdout.match(/Passed the scenario/g).length))).toEqual([3, 4, 3]);
}, 120_000);

test('the check finds faults in widgets, workers and cards', async () => {
  const folder = scratchFolder({
    'manifest.json': JSON.stringify({ id: 'faulty', name: 'Faulty', permissions: ['widgets', 'background', 'desktopWidgets'] }),
    'index.html': '<h1>Sound</h1>',
    'widget.json': '{"widgets": [{"id": "w", "page": "w.html"}]}',
    'w.html': '<script>inWidget()</script>',
    'background.json': '{"entry": "worker.js"}',
    'worker.js': 'inWorker()',
    'desktop-widgets/c/widget.json': '{}',
    'desktop-widgets/c/logic.js': 'inCard()',
  });
  const { code, stdout } = await product.cli('app', 'check', folder);
  expect(code).toBe(1);
  for (const words of ['w.html', 'inWidget', 'worker.js', 'inWorker', 'c/logic.js', 'inCard']) expect(stdout).toContain(words);
});

test('a widget keeps in step with its app, stays where it is put, and makes way for a question', async () => {
  await product.cli('app', 'import', preset('notes'));
  await using page = await openTab(product.link('/apps/protean.notes'));
  const handle = button(page, 'Quick notes');
  // On a slow machine the app's own page finishes loading after the click, and before the widget.
  const widgetMayLoad = Promise.withResolvers();
  await page.route('**/widget.html*', (route) => widgetMayLoad.promise.then(() => route.continue()));
  await pageOf(page).getByLabel('New note').waitFor();
  await handle.click();
  await page.locator('.app-pane iframe').dispatchEvent('load');
  widgetMayLoad.resolve();
  await widgetOf(page).locator('textarea:focus').waitFor();
  await page.keyboard.type('Oat milk\n');
  await until(async () => (await pageOf(page).getByLabel('Note', { exact: true }).inputValue()) === 'Oat milk');
  await button(page, 'Close the widget').click();

  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(100, 200, { steps: 3 });
  await page.mouse.up();
  expect(await page.locator('.widget-panel').count()).toBe(0);
  await page.goto(product.url);
  expect(await handle.boundingBox()).toMatchObject({ x: 4, y: 180 });

  await page.setViewportSize({ width: 375, height: 667 });
  const asked = Promise.withResolvers();
  model.add({ text: [asked.promise], ...call('read', { path: `${scratchFolder({ 'a.txt': 'A' })}/a.txt` }) }, 'Read.');
  await sendMessage(page, 'Read it');
  await handle.click();
  await widgetOf(page).getByLabel('New note').fill('Half a thou');
  asked.resolve('One moment.');
  await page.locator('.widget-panel').waitFor({ state: 'hidden' });
  await page.locator('.question .btn-primary').click();
  await page.locator('.widget-panel').waitFor();
  expect(await widgetOf(page).getByLabel('New note').inputValue()).toBe('Half a thou');
});

test('music plays across pages in one tab, and another takes over when that closes', async () => {
  await product.cli('app', 'import', preset('music'));
  await using first = await openTab(product.link('/apps/protean.music'));
  const second = await first.context().newPage();
  await second.goto(product.url);
  await allow(first);
  // The card lies over the app until the server has the answer.
  await first.getByRole('alertdialog').waitFor({ state: 'detached' });
  // For a frame or two more, Chromium may still send a click there to the host.
  const folder = first.getByRole('textbox', { name: 'Folder' });
  await until(async () => {
    await button(pageOf(first), 'Choose a folder').click();
    return folder.waitFor({ timeout: 5000 }).then(
      () => true,
      () => false,
    );
  });
  await folder.fill(scratchFolder({ '1 Short.wav': silentWav(0.25), '2 Long #1.wav': silentWav(100) }));
  await allow(first);
  await pageOf(first).getByText('1 Short').click();
  await pageOf(first).getByText('1:40').waitFor();
  await first.getByRole('link', { name: 'Settings' }).click();

  await button(second, 'Music').click();
  await widgetOf(second).getByLabel('Position').fill('50');
  const audioIn = (page) => workersOf(page)[0]?.evaluate('typeof audio === "object" && !audio.paused && audio.currentTime');
  await until(async () => (await audioIn(first)) > 50.2);
  expect(workersOf(second)).toEqual([]);

  await second.getByRole('textbox', { name: 'Message' }).click();
  await first.close();
  await until(async () => (await audioIn(second)) > 50.2);
  await second.keyboard.type('still typing');
  expect(await second.getByRole('textbox', { name: 'Message' }).inputValue()).toBe('still typing');
  await button(widgetOf(second), 'Pause').click();
  await until(async () => !(await audioIn(second)));
});

test('a worker written for Amiba hears a message sent at once, and answers its page', async () => {
  const files = {
    'index.html': `<!-- AMIBA_BRIDGE --><h1></h1><script>
      const { background } = __amiba__;
      background.onMessage((message) => document.querySelector('h1').append(message));
      background.start().then(background.getState).then(({ running }) => [__amiba_service_id__, ' ', running].map(background.postMessage));
    </script>`,
    'background.json': '{"entry": "scripts/echo.js"}',
    'scripts/echo.js': '__amiba__.background.onMessage(__amiba__.background.postMessage)',
  };
  await product.importApp('user.echo', files, { permissions: ['background'] });
  await using page = await openTab(product.link('/apps/user.echo'));
  await allow(page);
  await pageOf(page).getByText('user.echo true').waitFor();
  await page.getByRole('link', { name: 'Quick', exact: true }).click();
  await button(page, 'Show and hide').click();
  await page.getByRole('checkbox', { name: 'user.echo' }).click();
  await page.locator('.workers iframe[title="user.echo"]').waitFor({ state: 'detached' });
});

test('cards show on the Quick page above the user’s own, and are served as PNG', async () => {
  const halves =
    '<div style="height:10px;background:#f00"></div><svg width="100" height="40"><rect width="100" height="40" fill="#f00"/></svg>';
  const logic = `const imageData = await desktopWidget.renderHtml('${halves}', { width: 100, scale: 1 });
    desktopWidget.publish({ title: '<b>Red</b>', imageData })`;
  const files = {
    'index.html': '<h1>My own</h1>',
    'desktop-widgets/red/widget.json': '{"layout": "image", "size": "small"}',
    'desktop-widgets/red/logic.js': logic,
  };
  await product.importApp('quick', files);
  await using page = await openTab(product.link('/'), { viewport: { width: 375, height: 667 } });
  await page.locator('.edge.right').click();
  await page.frameLocator('.quick iframe').getByText('My own').waitFor();
  const drawn = await page.getByRole('listitem', { name: '<b>Red</b>' }).locator('img').getAttribute('src');

  const png = await (await product.request('GET', '/cards/global/red/png?scale=1')).bytes();
  async function look(source) {
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    const pixel = (x, y) => canvas.getImageData(x, y, 1, 1).data.join();
    return [image.width, image.height, pixel(0, 0), pixel(image.width / 2, image.height / 2)];
  }
  expect(await page.evaluate(look, drawn)).toEqual([100, 50, '255,0,0,255', '255,0,0,255']);
  expect(await page.evaluate(look, `data:image/png;base64,${png.toBase64()}`)).toEqual([170, 170, '0,0,0,0', '255,0,0,255']);
});
