import { expect, test } from 'bun:test';
import axe from 'axe-core';
import { openTab, sendMessage } from '../testing/browser.ts';
import { until } from '../testing/core.ts';
import { Product } from '../testing/product.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';

const phone = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
const button = (page, name) => page.getByRole('button', { name, exact: true });
const scrollLeft = (locator) => locator.evaluate((element) => element.scrollLeft);
const frames = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const wideCode = `\`\`\`js\nconst total = ${'price + '.repeat(60)}1; // all\n\`\`\``;
const wideTable = ['|Column', '|---', '|Unbreakable'].map((cell) => `${cell.repeat(20)}|`).join('\n');

async function violations(page) {
  const found = await page.evaluate(async () => (await window.axe.run({ iframes: false, resultTypes: ['violations'] })).violations);
  return found.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${new URL(page.url()).pathname} ${id}: ${html}`));
}

/** Drags a finger to the left, and leaves it down. */
async function drag(page, y) {
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 320, y }] });
  for (let x = 290; x >= 50; x -= 30) await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x, y }] });
  await frames(page);
  return () => session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('no page has an axe violation, wide and light or narrow and dark', async () => {
  const form = call('ask', { title: 'Trip', fields: [{ name: 'city', label: 'City', type: 'text' }] });
  using model = new ScriptedModel(
    { text: `- [x] Done\n\n${wideCode}\n\n${wideTable}`, ...call('write', { path: 'a.txt', content: 'a' }) },
    form,
  );
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link(), { reducedMotion: 'reduce' });
  await sendMessage(page, 'Plan');
  await page.getByLabel('City').waitFor();
  await page.evaluate(axe.source);
  const lastToLoad = {
    [new URL(page.url()).pathname]: 'City',
    '/': 'What do you need?',
    '/apps': 'Get apps',
    '/registry': 'Feed reader',
    '/quick': 'A page of your own',
    '/settings': 'Allowed by default',
    '/schedules': 'Nothing is scheduled',
    '/agents': 'File organiser',
    '/knowledge': 'Nothing here yet',
    '/memory': 'What Protean knows',
  };
  const found = [];
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 375],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const [path, text] of Object.entries(lastToLoad)) {
      await page.evaluate((path) => history.pushState(null, '', path), path);
      await page.locator('.page-area:not([inert])').getByText(text).first().waitFor();
      await frames(page);
      found.push(...(await violations(page)));
    }
  }
  expect(found).toEqual([]);
});

test('nor has the welcome, a dialog, an app’s details, or a tab of memory', async () => {
  using model = new ScriptedModel();
  await using product = await new Product({ PROTEAN_LOCAL_SERVERS: model.url }).start();
  await product.importApp('memo', { 'index.html': '<h1>Memo</h1>' }, { permissions: ['ai'] });
  await using page = await openTab(product.link(), { reducedMotion: 'reduce' });
  await button(page, 'Use it').waitFor();
  await page.evaluate(axe.source);
  const found = await violations(page);
  for (const [path, control, isPressed] of [
    ['/apps/memo', 'Allow'],
    ['/apps/memo/files', 'New file'],
    ['/apps/memo/data', 'New key', true],
    ['/apps', 'Import', true],
    ['/memory/skills', 'New skill', true],
    ['/knowledge', 'Note', true],
    ['/settings', 'New theme', true],
  ]) {
    await page.evaluate((path) => history.pushState(null, '', path), path);
    await button(page, control).and(page.locator(':enabled')).waitFor();
    found.push(...(await violations(page)));
    if (!isPressed) continue;
    await button(page, control).click();
    await page.getByRole('dialog').waitFor();
    found.push(...(await violations(page)));
    await page.keyboard.press('Escape');
  }
  expect(found).toEqual([]);
});

test('pages follow a finger, except where it scrolls code or a table', async () => {
  using model = new ScriptedModel(`Swipe here.\n\n${wideCode}\n\n${wideTable}`);
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link(), phone);
  await sendMessage(page, 'Show');
  await button(page, 'Copy as Markdown').waitFor();
  const pager = page.locator('.pager');
  const start = await scrollLeft(pager);
  for (const wide of [page.locator('.markdown pre'), page.locator('.markdown table')]) {
    const leftEdge = async () => (await wide.locator('> *').first().boundingBox()).x;
    const before = await leftEdge();
    const lift = await drag(page, (await wide.boundingBox()).y + 20);
    expect(await leftEdge()).toBeLessThan(before - 100);
    expect(await scrollLeft(pager)).toBe(start);
    await lift();
  }
  const lift = await drag(page, 560);
  expect(await scrollLeft(pager)).toBeWithin(start + 100, start + 375);
  await lift();
  await page.waitForURL(`${product.url}/quick`);
});

test('the app can be installed, opens signed in, and takes a pasted link where it has storage of its own', async () => {
  using model = new ScriptedModel();
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.url);
  await page.getByRole('textbox', { name: 'Or paste' }).fill(product.link());
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Message' }).waitFor();

  const { url, errors, data } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const { icons, start_url } = JSON.parse(data);
  for (const { src, sizes } of icons) {
    const png = Buffer.from(await (await fetch(new URL(src, url), { proxy: false })).arrayBuffer());
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
  const installed = await page.context().newPage();
  await installed.goto(new URL(start_url, url).href);
  await installed.getByRole('textbox', { name: 'Message' }).waitFor();
});

test('a connection lost in mid-reply is shown, without motion if the user wants none, and the reply then goes on, once and whole', async () => {
  const [second, third] = [Promise.withResolvers(), Promise.withResolvers()];
  using model = new ScriptedModel({ text: ['One ', second.promise, 'two ', third.promise, 'three.'] });
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link(), { reducedMotion: 'reduce' });
  const sockets = [];
  await page.routeWebSocket(/socket/, (opened) => {
    sockets.push(opened);
    opened.connectToServer();
  });
  await page.reload();
  await sendMessage(page, 'Count');
  await page.getByText('One', { exact: true }).waitFor();
  await page.context().setOffline(true);
  await page.route('**/api/**', (route) => route.abort());
  await sockets.at(-1).close();
  await page.locator('.offline').waitFor();
  const moving = () =>
    page.evaluate(() =>
      document
        .getAnimations()
        .filter(({ effect }) => effect.getComputedTiming().duration > 0)
        .map(({ effect }) => effect.target.outerHTML),
    );
  expect(await moving()).toEqual([]);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.waitForFunction(() => document.getAnimations().length);
  second.resolve();
  await page.unrouteAll();
  await page.context().setOffline(false);
  await page.locator('.offline').waitFor({ state: 'hidden' });
  await page.getByText('One two').waitFor();
  third.resolve();
  await button(page, 'Copy as Markdown').waitFor();
  expect(await page.locator('.markdown').allInnerTexts()).toEqual(['One two three.']);

  // A server that comes back as another build lacks this page's scripts.
  await page.route('**/assets/*.js', (route) => route.fulfill({ status: 404 }));
  await sockets.at(-1).close();
  await page.getByRole('alert').getByText('Protean has been updated.').waitFor();
});

test('the delivery of a queued message leaves a reader in place', async () => {
  const rest = Promise.withResolvers();
  using model = new ScriptedModel({ text: [`${'A line.\n\n'.repeat(60)}Last line\n\n`, rest.promise] }, 'Noted.');
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link());
  await sendMessage(page, 'Write');
  await page.getByText('Last line').waitFor();
  await page.getByRole('textbox', { name: 'Message' }).fill('And more');
  await page.keyboard.press('Enter');
  await page.getByText('And more').and(page.locator(':not(textarea)')).waitFor();
  const transcript = page.locator('.transcript');
  await transcript.evaluate((view) => view.scrollTo(0, 200));
  await button(page, 'Go to the latest').waitFor();
  rest.resolve();
  await page.getByText('Noted.').waitFor();
  await frames(page);
  expect(await transcript.evaluate((view) => view.scrollTop)).toBe(200);
});

test('the keyboard skips the sidebar and jumps to a group of settings', async () => {
  using model = new ScriptedModel();
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link('/settings'));
  await page.getByRole('link', { name: 'Safety' }).waitFor();
  for (const key of ['Tab', 'Enter', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  expect(await page.locator('#safety :focus').count()).toBe(1);
});

test('the view keeps following when it or its content changes size twice within a frame', async () => {
  using model = new ScriptedModel('A line.\n\n'.repeat(60));
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link(), { reducedMotion: 'reduce' });
  await sendMessage(page, 'Write');
  await button(page, 'Copy as Markdown').waitFor();
  const hiddenBelow = {};
  // The first stands for a slot that makes way for a question, and the second for a card that another replaces.
  for (const leaving of ['.composer-area', '.blocks']) {
    await frames(page);
    await page.evaluate((leaving) => {
      const view = document.querySelector('.transcript');
      document.querySelector(leaving).style.display = 'none';
      view.getBoundingClientRect();
      view.querySelector('.turn').appendChild(document.createElement('div')).style.height = '2000px';
    }, leaving);
    await frames(page);
    hiddenBelow[leaving] = await page.locator('.transcript').evaluate((view) => view.scrollHeight - view.clientHeight - view.scrollTop > 1);
  }
  expect(hiddenBelow).toEqual({ '.composer-area': false, '.blocks': false });
});

test('a socket that dies in silence is replaced, on sending and in mid-reply, and an idle page sends nothing', async () => {
  const rest = Promise.withResolvers();
  using model = new ScriptedModel('Hello.', { text: ['One ', rest.promise, 'two.'] });
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link());
  const links = [];
  await page.routeWebSocket(/socket/, (near) => {
    const [far, link] = [near.connectToServer(), { isDead: false, sent: 0, near }];
    links.push(link);
    near.onMessage((message) => ++link.sent && !link.isDead && far.send(message));
    far.onMessage((message) => link.isDead || near.send(message));
  });
  await page.clock.install();
  await page.reload();
  await sendMessage(page, 'Hi');
  await button(page, 'Copy as Markdown').waitFor();
  await button(page, 'Send').waitFor();
  const { sent } = links.at(-1);
  await page.clock.fastForward(600_000);
  await frames(page);
  expect(links).toMatchObject([{ isDead: false, sent }]);

  links[0].isDead = true;
  await sendMessage(page, 'Count');
  // This was on its way before the link died, and is no answer to the ping.
  await until(() => links[0].sent > sent);
  links[0].near.send(JSON.stringify({ type: 'log' }));
  await frames(page);
  await page.clock.fastForward(5000);
  await page.getByText('One', { exact: true }).waitFor();
  links.at(-1).isDead = true;
  rest.resolve();
  for (const wait of [10_000, 10_000]) await page.clock.fastForward(wait);
  await page.getByText('One two.').waitFor();
});
