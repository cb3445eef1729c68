import { expect, test } from 'bun:test';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { appFrame, openTab, sendMessage } from '../testing/browser.ts';
import { never } from '../testing/core.ts';
import { Product } from '../testing/product.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function choose(page, subject, item) {
  await button(page, `Options for ${subject}`).focus();
  await page.keyboard.press('Enter');
  await page.getByRole('menuitem', { name: item }).click();
}

test('a reload and a second tab in mid-reply show the reply once and whole', async () => {
  const rest = Promise.withResolvers();
  using model = new ScriptedModel({ text: ['One two ', rest.promise, 'three four.'] });
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link());
  await sendMessage(page, 'Count');
  await page.getByText('One two').waitFor();

  await page.reload();
  const second = await page.context().newPage();
  await second.goto(page.url());
  for (const tab of [page, second]) await tab.getByText('One two').waitFor();
  rest.resolve();
  for (const tab of [page, second]) {
    await button(tab, 'Send').waitFor();
    expect(await tab.locator('.markdown').allInnerTexts()).toEqual(['One two three four.']);
  }
});

test('Stop keeps the partial reply, and Retry replaces it', async () => {
  using model = new ScriptedModel({ text: ['Half a tho', never] }, 'A whole thought.');
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link());
  await sendMessage(page, 'Think');
  await page.getByText('Half a tho').waitFor();
  const usualPlace = await button(page, 'Stop').boundingBox();
  await page.getByRole('textbox', { name: 'Message' }).fill('And then');
  expect(await button(page, 'Queue').boundingBox()).toEqual(usualPlace);
  await button(page, 'Stop').click();
  await page.getByText('Stopped').waitFor();
  expect(await page.locator('.markdown').allInnerTexts()).toEqual(['Half a tho']);

  await button(page, 'Retry').click();
  await page.getByText('A whole thought.').waitFor();
  expect(await page.locator('.markdown').allInnerTexts()).toEqual(['A whole thought.']);
});

test('text that could not be sent stays, also through a reload; a wrong key says what to fix', async () => {
  using model = new ScriptedModel();
  model.key = 'right';
  await using product = await new Product({ ...model.env, PROTEAN_API_KEY: 'wrong' }).start();
  await using page = await openTab(product.link());
  const composer = page.getByRole('textbox', { name: 'Message' });
  await composer.waitFor();
  await product.stop();
  await sendMessage(page, 'A long and careful message');
  await page.locator('.composer-area').getByRole('alert').waitFor();

  await product.start();
  await page.reload();
  expect(await composer.inputValue()).toBe('A long and careful message');
  await composer.press('Enter');
  await page.locator('.turn').getByRole('alert').getByText(/key/).waitFor();
  expect(await page.locator('.message').allInnerTexts()).toEqual(['A long and careful message']);
});

test('chats are switched, renamed and deleted', async () => {
  using model = new ScriptedModel('About cats.', 'About dogs.');
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link());
  await sendMessage(page, 'Cats');
  await page.getByText('About cats.').waitFor();
  await page.getByRole('link', { name: 'New chat' }).click();
  await sendMessage(page, 'Dogs');
  await page.getByText('About dogs.').waitFor();

  await choose(page, 'Cats', 'Rename');
  await page.getByRole('dialog').getByLabel('Title').fill('<b>Felines</b>');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await choose(page, 'Dogs', 'Delete');
  await button(page.getByRole('dialog'), 'Delete').click();
  await page.waitForURL(`${product.url}/`);
  await page.getByRole('link', { name: '<b>Felines</b>' }).click();
  await page.getByText('About cats.').waitFor();
  expect(JSON.parse((await product.cli('chat', 'list', '--json')).stdout).map(({ title }) => title)).toEqual(['<b>Felines</b>']);
});

test('a question shows the change, survives a restart, and is obeyed', async () => {
  const [declined, allowed] = ['declined.txt', 'allowed.txt'].map((name) => join(scratchFolder(), name));
  using model = new ScriptedModel(
    call('write', { path: declined, content: 'No' }),
    call('write', { path: allowed, content: 'Yes please' }),
    'Done.',
  );
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link());
  await sendMessage(page, 'Write it down');
  const question = page.locator('.question');
  await question.getByText(declined, { exact: true }).waitFor();
  await question.getByRole('button').last().click();
  await question.getByText('Yes please').waitFor();

  await product.stop('SIGKILL');
  await product.start();
  await page.reload();
  await question.getByRole('button').first().click();
  await page.getByText('Done.').waitFor();
  expect([existsSync(declined), readFileSync(allowed, 'utf8')]).toEqual([false, 'Yes please']);
});

test('the launcher opens, renames, disables and deletes an app', async () => {
  using model = new ScriptedModel();
  await using product = await new Product(model.env).start();
  await product.importApp('clock', { 'index.html': '<h1>Tick</h1>' });
  await using page = await openTab(product.link('/apps'));
  await choose(page, 'clock', 'Rename');
  await page.getByRole('dialog').getByLabel('Name').fill('Timer');
  await page.keyboard.press('Enter');
  await choose(page, 'Timer', 'Disable');
  await page.locator('.tile').getByText('Disabled').waitFor();
  await page.locator('.tile').getByRole('link', { name: 'Timer' }).click();
  await button(page, 'Enable').click();
  await appFrame(page).getByText('Tick').waitFor();

  await page.goBack();
  await choose(page, 'Timer', 'Delete');
  await button(page.getByRole('dialog'), 'Delete').click();
  await page.getByText('No apps yet').waitFor();
  expect((await product.request('GET', '/apps/clock')).status).toBe(404);
});

test('on a phone, in Chinese, pages turn and nothing overflows sideways', async () => {
  using model = new ScriptedModel(`好的。\n\n\`\`\`\n${'很长的一行'.repeat(40)}\n\`\`\``);
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link(), { viewport: { width: 375, height: 700 }, locale: 'zh-CN', hasTouch: true });
  await page.getByRole('textbox', { name: '消息' }).fill('你好');
  await button(page, '发送').click();
  await page.getByText('好的。').waitFor();
  const chat = page.url();
  expect(await page.locator('.transcript').evaluate((element) => element.scrollWidth)).toBeLessThanOrEqual(375);

  await button(page, '应用').click();
  await page.waitForURL(`${product.url}/apps`);
  await page.locator('.edge.right').click();
  await page.waitForURL(chat);
  expect(await page.locator('html').getAttribute('lang')).toBe('zh-CN');

  for (const id of ['a', 'b', 'c', 'd']) await product.importApp(id, { 'index.html': id });
  await button(page, '对话列表').click();
  await page.locator('.rail-apps > a').nth(3).waitFor();
  expect((await page.locator('.rail-chats').boundingBox()).height).toBeGreaterThan(240);
});

test('an app does not ask for what the chat beside it is asking', async () => {
  const actions = [{ name: 'add', description: 'Add one' }];
  const opening = [call('app', { action: 'open', id: 'list' }), call('load', { name: 'app-data' })];
  using model = new ScriptedModel(...opening, call('app_action', { id: 'list', name: 'add' }), 'Added.');
  await using product = await new Product(model.env).start();
  await product.importApp(
    'list',
    { 'index.html': '<h1>My list</h1>', 'actions.js': 'export const add = () => "ok";' },
    { actions, hosts: ['example.com'] },
  );
  await using page = await openTab(product.link());
  await sendMessage(page, 'Add one');
  await button(page, 'Allow once').waitFor();
  await appFrame(page).getByText('My list').waitFor();
  await expect(page.getByText('asks for permission').waitFor({ timeout: 700 })).rejects.toThrow('Timeout');
  await button(page, 'Allow once').click();
  await page.getByText('asks for permission').waitFor();
});

test('a browser without the token is told how to sign in', async () => {
  await using product = await new Product().start();
  await using page = await openTab(product.url);
  await page.getByText('This browser is not signed in').waitFor();
  // Only the fragment differs, so the browser does not load the page again.
  await page.goto(product.link());
  await page.getByText('This browser is not signed in').waitFor({ state: 'hidden' });
  expect(page.url()).not.toContain(product.token);
});
