import { expect, test } from 'bun:test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openTab, sendMessage } from '../testing/browser.ts';
import { refusal } from '../testing/endpoint.ts';
import { picture } from '../testing/pictures.ts';
import { Product } from '../testing/product.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';

const png = await picture(600, 400).png().bytes();

function hand(page, type, name, text) {
  return page.getByRole('textbox', { name: 'Message' }).evaluate(
    (field, [kind, fileName, content]) => {
      const data = new DataTransfer();
      data.items.add(new File([content], fileName));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      field.dispatchEvent(kind === 'paste' ? new ClipboardEvent(kind, init) : new DragEvent(kind, init));
    },
    [type, name, text],
  );
}

test('files come by picker, paste and drop, outlast a refusal and a reload, and show in the chat', async () => {
  using model = new ScriptedModel('A fine picture.');
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link());
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Attach files' }).click();
  await (await choosing).setFiles({ name: 'view.png', mimeType: 'image/png', buffer: Buffer.from(png) });
  await hand(page, 'paste', 'pasted.txt', 'From the clipboard');
  await hand(page, 'drop', "it's 页.html", '<p>From a drop</p><script>alert(1)</script>');
  await hand(page, 'drop', 'unwanted.txt', 'Taken back');
  await hand(page, 'drop', 'broken.png', 'No picture');
  await page.getByRole('alert').getByText('broken.png is damaged').waitFor();
  await page.getByRole('button', { name: 'Remove unwanted.txt' }).click();
  await page.locator('.composer a').nth(2).waitFor();

  await page.route('**/messages', (route) => route.abort(), { times: 1 });
  await sendMessage(page, 'What are these?');
  await page.getByText('Protean is not answering').waitFor();
  await page.reload();
  await page.getByRole('button', { name: 'Send' }).click();
  await page.getByText('A fine picture.').waitFor();

  const sent = JSON.stringify(model.requests[0].messages);
  for (const part of ['From the clipboard', 'From a drop', 'What are these?', 'data:image/png']) expect(sent).toContain(part);
  expect(sent).not.toContain('Taken back');
  expect(await page.locator('.composer .attachments').count()).toBe(0);
  expect(await page.getByRole('img', { name: 'view.png' }).evaluate((image) => image.decode().then(() => image.naturalWidth))).toBe(600);
  const address = product.url + (await page.getByRole('link', { name: "it's 页.html" }).getAttribute('href'));
  const { headers } = await fetch(address, { proxy: false });
  expect(headers.get('content-disposition')).toBe("attachment; filename*=UTF-8''it%27s%20%E9%A1%B5.html");

  await page.getByTitle('Context and tokens').click();
  expect(await page.locator('.meter-details').innerText()).toMatch(/110 \/ unknown.*100 · 10.*Cache hits\s+0%/s);
  const many = Array.from({ length: 60 }, (_, index) => ({ name: `${index}.txt`, mimeType: 'text/plain', buffer: Buffer.from('Text') }));
  await page.locator('input[type=file]').setInputFiles(many);
  await page.getByText('39 more left out: 21.txt').waitFor();
  expect((await page.locator('.composer-bar').boundingBox()).y).toBeLessThan(770);
  await page.getByRole('button', { name: 'Dismiss' }).click();
  expect(await page.getByRole('alert').count()).toBe(0);
  await product.request('DELETE', new URL(page.url()).pathname);
  expect((await fetch(address, { proxy: false })).status).toBe(404);
});

test('a message that the endpoint refuses returns to the composer, and the mended one takes its place', async () => {
  using model = new ScriptedModel(refusal(400, 'This model does not support image input'), 'Without the picture, then.');
  await using product = await new Product(model.env).start();
  await using page = await openTab(product.link());
  await page.locator('input[type=file]').setInputFiles({ name: 'view.png', mimeType: 'image/png', buffer: Buffer.from(png) });
  await sendMessage(page, 'What is this?');
  await page.getByRole('alert').getByText('cannot see images').waitFor();
  await page.getByRole('button', { name: 'Remove view.png' }).click();
  await page.reload();
  await page.getByRole('alert').waitFor();
  await page.getByRole('button', { name: 'Send' }).click();
  await page.getByText('Without the picture, then.').waitFor();
  expect(model.requests.at(-1).messages).toMatchObject([{ role: 'system' }, { content: expect.stringMatching(/^What is this\?/) }]);
  expect(await page.locator('.turn').count()).toBe(1);
});

test('--attach sends files, lets the model read them where they are, and names one that is missing', async () => {
  const notes = join(scratchFolder({ 'notes.txt': 'Buy oranges' }), 'notes.txt');
  using model = new ScriptedModel(call('read', { path: notes }), 'Seen.');
  await using product = new Product(model.env);
  writeFileSync(join(product.workspace, 'view.png'), png);
  const missing = await product.cli('run', '--attach', 'view.png', '--attach', 'gone.pdf', 'Look');
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining('gone.pdf is missing') });

  await product.start();
  expect(await (await product.request('GET', '/attachments')).json()).toEqual({ bytes: 0 });
  expect(await product.cli('run', '--attach', 'view.png', '--attach', notes, 'Look')).toMatchObject({ code: 0, stdout: 'Seen.\n' });
  expect(JSON.stringify(model.requests[0].messages)).toMatch(/Buy oranges.*data:image\/png|data:image\/png.*Buy oranges/);
  expect(model.toolResults()).toEqual(['Buy oranges']);
});
