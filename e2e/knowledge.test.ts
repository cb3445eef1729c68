import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { openTab, sendMessage } from '../testing/browser.ts';
import { Product } from '../testing/product.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { ScriptedModel } from '../testing/scripted-model.ts';

test('protean kb adds, searches and removes with no server', async () => {
  const product = new Product();
  const folder = scratchFolder({ 'house.md': '# Boiler\nIt was serviced in March.', 'cat.txt': '年糕是一只橘猫。' });
  const search = async (query) => JSON.parse((await product.cli('kb', 'search', query, '--limit', '1', '--json')).stdout);
  expect(await product.cli('kb', 'add', folder, 'missing.txt')).toMatchObject({
    code: 1,
    stdout: '2 documents added.\n',
    stderr: expect.stringContaining('missing.txt'),
  });
  expect(await search('橘猫')).toMatchObject([{ text: '年糕是一只橘猫。', source: join(folder, 'cat.txt'), score: expect.any(Number) }]);
  const [{ id }] = JSON.parse((await product.cli('kb', 'list', '--json')).stdout);
  await product.cli('kb', 'remove', id);
  expect(await search('boiler')).toEqual([]);
});

test('what is added on the page is recalled, and its source opens at the passage', async () => {
  using model = new ScriptedModel();
  model.add('In March.');
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link('/knowledge'));
  await page.getByText('Nothing here yet').waitFor();
  await page.getByRole('button', { name: 'Note', exact: true }).click();
  await page.getByRole('textbox', { name: 'Text' }).fill('The spare key is with Marta.');
  await page.getByRole('button', { name: 'Save' }).click();
  const buffer = Buffer.from('# Boiler\nIt was serviced in March.');
  await page.locator('.knowledge input[type=file]').setInputFiles(['bad.pdf', 'house.md'].map((name) => ({ name, mimeType: '', buffer })));
  await page.getByRole('alert').getByText('bad.pdf').waitFor();
  await page.getByRole('link', { name: 'house.md' }).waitFor();
  for (let note = 0; note < 100; note++) await product.request('POST', '/knowledge/notes', { text: `Filler ${note}` });
  await page.getByRole('button', { name: 'Show more' }).click();
  await page.getByRole('link', { name: 'The spare key' }).waitFor();
  await page.getByRole('searchbox', { name: 'Search the knowledge base' }).fill('keys');
  expect(await page.locator('.knowledge-hit').textContent()).toContain('Marta');

  await page.getByRole('link', { name: 'New chat' }).click();
  await sendMessage(page, 'When was the boiler serviced?');
  await page.getByRole('navigation', { name: 'Sources' }).getByRole('link', { name: 'house.md' }).click();
  expect(await page.locator('.knowledge mark').textContent()).toContain('serviced in March');
});
