import { expect, test } from 'bun:test';
import { openTab, sendMessage } from '../testing/browser.ts';
import { until } from '../testing/core.ts';
import { writeLongChat, writeLongTurn } from '../testing/long-chat.ts';
import { Product } from '../testing/product.ts';
import { ScriptedModel } from '../testing/scripted-model.ts';

const toLatest = (page) => page.getByRole('button', { name: 'Go to the latest' });
const question = (page, number) => page.getByText(`Question ${number}`, { exact: true });
const frames = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);
const gapBelow = (page) =>
  page.locator('.transcript').evaluate((view) => Math.round(view.scrollHeight - view.scrollTop - view.clientHeight));

async function scrollBy(page, pixels) {
  await page.locator('.transcript').evaluate((view, pixels) => view.scrollBy(0, pixels), pixels);
  await frames(page);
}

test('following stops at the least upward scroll, the end of the reply moves nothing, and the end takes hold again', async () => {
  const [second, third] = [Promise.withResolvers(), Promise.withResolvers()];
  const part = (name) => `${'A line.\n\n'.repeat(40)}${name} part\n\n`;
  using model = new ScriptedModel({ text: [part('First'), second.promise, part('Second'), third.promise, part('Third')] }, part('Fourth'));
  await using product = await new Product(model.env).start();
  // While the composer sinks, the view grows faster than this test scrolls.
  await using page = await openTab(product.link(), { reducedMotion: 'reduce' });
  await sendMessage(page, 'Write');
  await page.getByText('First part').waitFor();
  await frames(page);
  expect(await gapBelow(page)).toBe(0);

  await scrollBy(page, -3);
  const held = await topOf(page.getByText('First part'));
  second.resolve();
  await page.getByText('Second part').waitFor();
  await frames(page);
  expect(await topOf(page.getByText('First part'))).toBe(held);

  await scrollBy(page, 9999);
  await toLatest(page).waitFor({ state: 'hidden' });
  await page.mouse.move(700, 300);
  await page.mouse.wheel(0, -40);
  await toLatest(page).waitFor();
  third.resolve();
  await page.getByRole('button', { name: 'Copy as Markdown' }).waitFor();
  expect(await topOf(page.getByText('Second part'))).toBeWithin(0, 800);

  await sendMessage(page, 'More');
  await page.getByRole('button', { name: 'Copy as Markdown' }).nth(1).waitFor();
  await frames(page);
  expect(await gapBelow(page)).toBe(0);
});

test('a long chat opens with its last page, reads back without a jump, and keeps its place', async () => {
  using model = new ScriptedModel();
  await using product = new Product(model.env);
  const [long] = [70, 1].map((turns) => writeLongChat(product.env.PROTEAN_HOME, turns));
  await product.start();
  await using page = await openTab(product.link(`/chats/${long}`));
  await question(page, 70).waitFor();
  expect(await page.locator('.turn').count()).toBe(10);

  for (let number = 66; number > 0; number -= 5) {
    await scrollBy(page, (await topOf(question(page, number))) - 300);
    await question(page, Math.max(1, number - 10)).waitFor();
    if (number > 1) expect(await topOf(question(page, number))).toBeWithin(298, 303);
  }
  expect(await page.locator('.turn').count()).toBeLessThan(40);

  await scrollBy(page, 1234);
  const place = await topOf(question(page, 7));
  await page.getByRole('link', { name: '1 turns' }).click();
  await question(page, 7).waitFor({ state: 'detached' });
  await page.getByRole('link', { name: '70 turns' }).click();
  expect(await topOf(question(page, 7))).toBeWithin(place - 1, place + 2);
  await page.reload();
  expect(await topOf(question(page, 7))).toBeWithin(place - 1, place + 2);

  await toLatest(page).click();
  await question(page, 70).waitFor();
  expect(await gapBelow(page)).toBe(0);
  await page.reload();
  await page.getByTitle('Context and tokens').click();
  await page.getByText('700 · 70').waitFor();
});

test('a long reply is laid out and typeset only near the view, and reads back without a jump', async () => {
  const steps = Array.from({ length: 150 }, (_, index) => `Step ${index}\n\n$$\n\\frac{\\sum_k x_k}{\\frac{1}{${index}}}\n$$\n\n`);
  using model = new ScriptedModel(steps.join(''));
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link(), { reducedMotion: 'reduce' });
  const step = (number) => page.getByText(`Step ${number}`, { exact: true });
  await sendMessage(page, 'A pasted paper. '.repeat(1000));
  await page.getByRole('button', { name: 'Copy as Markdown' }).waitFor();
  await page.reload();
  await page.locator('.maths').last().locator('.katex').waitFor();
  expect(await page.locator('.katex').count()).toBeLessThan(75);
  expect((await page.locator('.message').boundingBox()).height).toBeLessThan(500);

  const firstInView = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('.markdown p')]
        .find(
          (line) => line.checkVisibility({ contentVisibilityAuto: true }) && line.getBoundingClientRect().y > 0 && !line.children.length,
        )
        .textContent.slice(5),
    );
  for (let turn = 0; turn < 8; turn++) {
    const line = step(await firstInView());
    const before = await topOf(line);
    await scrollBy(page, -600);
    await frames(page);
    expect(await topOf(line)).toBeWithin(before + 598, before + 603);
  }
  const line = step(await firstInView());
  const place = await topOf(line);
  await page.reload();
  await until(async () => Math.abs((await topOf(line)) - place) < 3);
});

test('a turn of many steps holds only those near the view, and any of them can be linked to', async () => {
  using model = new ScriptedModel();
  await using product = new Product(model.env);
  const chat = writeLongTurn(product.env.PROTEAN_HOME, 400);
  await product.start();
  await using page = await openTab(product.link(`/chats/${chat}?event=${2 * 130}`));
  const step = (number) => page.getByText(`Step ${number}`, { exact: true });
  await until(async () => Math.abs((await topOf(step(130))) - 75) < 20);
  expect(await page.locator('.tool-card').count()).toBeLessThan(200);

  for (let number = 126; number > 90; number -= 4) {
    await scrollBy(page, (await topOf(step(number))) - 300);
    await step(number - 4).waitFor();
    expect(await topOf(step(number))).toBeWithin(298, 303);
  }
  await toLatest(page).click();
  await step(100).waitFor({ state: 'detached' });
  await until(async () => (await gapBelow(page)) === 0);
});

test('a link to an event opens the chat there', async () => {
  using model = new ScriptedModel();
  await using product = new Product(model.env);
  const chat = writeLongChat(product.env.PROTEAN_HOME, 200);
  await product.start();
  await using page = await openTab(product.link(`/chats/${chat}?event=${3 * 49 + 2}`));
  expect(await topOf(page.getByText('Answer 50', { exact: true }))).toBeWithin(50, 150);
  await question(page, 30).waitFor({ state: 'detached' });

  const pageOf = async (query) => (await (await product.request('GET', `/chats/${chat}/page?${query}`)).json()).map(({ seq }) => seq);
  expect(await pageOf('last=60')).toEqual(Array.from({ length: 30 }, (_, index) => 31 + index));
  expect((await pageOf('last=60&reaching=2'))[0]).toBe(1);
  expect(await pageOf('last=9999')).toEqual([]);
});
