import { expect, test } from 'bun:test';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { openTab, sendMessage } from '../testing/browser.ts';
import { never, until } from '../testing/core.ts';
import { Hub, registryAccess } from '../testing/hub.ts';
import { Product } from '../testing/product.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { ScriptedModel } from '../testing/scripted-model.ts';
import { tinyModel } from '../testing/tiny-model.ts';

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const alert = (page, text) => page.getByRole('alert').getByText(text).waitFor();
const modelsOf = async (product) => JSON.parse((await product.cli('model', 'list', '--json')).stdout);

/** Whether the whole welcome is in view, with nothing to scroll to. */
const fits = (page) => page.locator('.welcome').evaluate((sheet) => sheet.getBoundingClientRect().height <= innerHeight);

function withUsualFolders(product) {
  for (const name of ['Desktop', 'Documents', 'Downloads']) mkdirSync(join(product.env.HOME, name));
  return product;
}

test('each slip in the set-up is explained, and nothing is saved until a model answers', async () => {
  using model = new ScriptedModel({ text: [never] }, 'OK', 'Hello.');
  model.key = 'sk-right-key';
  using empty = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => Response.json({ data: [] }) });
  const gone = new ScriptedModel();
  gone[Symbol.dispose]();
  await using product = await withUsualFolders(new Product()).start();
  await using page = await openTab(product.link());
  await page.getByRole('button', { name: /^Download/ }).waitFor();
  expect(await fits(page)).toBe(true);

  await page.getByLabel('API key').fill('sk-for-another-provider');
  await page.getByLabel('Provider').selectOption('Other');
  expect(await page.getByLabel('API key').inputValue()).toBe('');
  for (const [address, key, advice] of [
    [gone.url, '', 'Could not reach'],
    [empty.url.href, '', 'lists no chat model'],
    [model.url, 'sk-wrong-key', 'did not accept the API key'],
    [model.url, 'sk-right key', 'contains spaces'],
  ]) {
    await page.getByLabel('Address', { exact: true }).fill(address);
    await page.getByLabel('API key').fill(key);
    await press(page, 'List models');
    await alert(page, advice);
  }

  await page.getByLabel('API key').fill(` ${model.key} `);
  await press(page, 'List models');
  await page.getByRole('combobox', { name: 'Model' }).selectOption('scripted-large');
  await press(page, 'Test and connect');
  await until(() => model.requests.length);
  await press(page, 'Stop');
  await page.getByRole('button', { name: 'Stop' }).waitFor({ state: 'hidden' });
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(await modelsOf(product)).toEqual([]);

  await press(page, 'Test and connect');
  await sendMessage(page, 'Hi');
  await page.getByText('Hello.').waitFor();
  expect(model.requests.at(-1).model).toBe('scripted-large');
  expect((await product.cli('doctor')).stdout).toContain('No system keychain is in use');
});

test('a second model is added and adjusted in Settings, and takes over in mid-chat', async () => {
  using local = new ScriptedModel('OK', 'From the first.');
  using hosted = new ScriptedModel('OK', 'From the second.');
  await using product = await withUsualFolders(new Product({ PROTEAN_LOCAL_SERVERS: local.url })).start();
  await using page = await openTab(product.link());
  await page.getByRole('button', { name: 'Use it' }).waitFor();
  expect(await fits(page)).toBe(true);
  await press(page, 'Use it');
  await sendMessage(page, 'One');
  await page.getByText('From the first.').waitFor();

  await page.getByRole('link', { name: 'Settings' }).click();
  await press(page, 'Add a model');
  await page.getByLabel('Address', { exact: true }).fill(hosted.url);
  await page.getByRole('textbox', { name: 'Model', exact: true }).fill('big');
  await press(page, 'Test and connect');
  await press(page, 'Adjust big');
  const traits = page.getByRole('form', { name: 'big' });
  await traits.getByLabel('Context length').fill('32000');
  await traits.getByLabel('Output limit').fill('64000');
  await traits.getByRole('button', { name: 'Save' }).click();
  await alert(page, 'less than the context length');
  await traits.getByLabel('Output limit').fill('');
  await traits.getByLabel('Sees images').selectOption('Yes');
  await traits.getByRole('button', { name: 'Save' }).click();
  await page.getByText('32,000 tokens · sees images').waitFor();
  await page.getByLabel('Summaries of long chats').selectOption({ label: 'big' });

  await page.goBack();
  await page.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'big' });
  await sendMessage(page, 'Two');
  await page.getByText('From the second.').waitFor();
  expect(hosted.requests.at(-1).messages.map(({ content }) => content)).toContain('From the first.');
  expect(await modelsOf(product)).toMatchObject([
    { model: 'scripted', roles: ['main'] },
    { model: 'big', roles: ['summary'], traits: { contextLength: 32000, images: true } },
  ]);

  hosted.add('Chosen by name.', 'Still chosen.');
  expect(await product.cli('run', '--model', 'big', 'Three')).toMatchObject({ stdout: 'Chosen by name.\n' });
  expect(await product.cli('run', '--continue', 'Four')).toMatchObject({ stdout: 'Still chosen.\n' });
});

test('the built-in model: one click, a pause and a restart, a chat, then a file of the user’s from the command line', async () => {
  using hub = new Hub(tinyModel(['Hello', ' from', ' here.']));
  hub.transfer = (rest) => [rest.subarray(0, 30_000), never];
  await using product = await new Product({ ...registryAccess(), HF_ENDPOINT: hub.url }).start();
  await using page = await openTab(product.link());
  await page.getByRole('button', { name: /^Download/ }).click();
  await page.locator('progress[value="30000"]').waitFor({ timeout: 0 });
  await press(page, 'Pause');
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  await product.stop();

  hub.transfer = (rest) => [rest];
  await product.start();
  await page.reload();
  await press(page, 'Resume');
  await sendMessage(page, 'Hi');
  await page.getByText('Hello from here.').waitFor();
  expect(hub.starts).toEqual([0, 30_000]);
  const [{ model: fetched }] = await modelsOf(product);
  const fetchedFile = join(product.env.PROTEAN_HOME, 'built-in/models', hub.paths[0].replace('/resolve/main', ''));
  expect(existsSync(fetchedFile)).toBe(true);

  const folder = scratchFolder({ 'my own.gguf': tinyModel(['Mine.']), 'notes.gguf': '<html>' });
  expect(await product.cli('model', 'pull', join(folder, 'notes.gguf'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not a GGUF model'),
  });
  expect(await product.cli('model', 'pull', join(folder, 'my own.gguf'))).toMatchObject({ code: 0 });
  await product.stop('SIGKILL');
  await until(() => !Bun.spawnSync(['ps', '-Ao', 'args']).stdout.includes(folder));
  expect(await product.cli('run', 'Hi')).toMatchObject({ code: 0, stdout: 'Mine.\n' });

  for (const name of [fetched, 'my own']) expect(await product.cli('model', 'remove', name)).toMatchObject({ code: 0 });
  expect([existsSync(fetchedFile), existsSync(join(folder, 'my own.gguf'))]).toEqual([false, true]);
}, 180_000);
