import { afterAll, expect, test } from 'bun:test';
import { join } from 'node:path';
import { appFrame, openTab } from '../testing/browser.ts';
import { never, until } from '../testing/core.ts';
import { Product } from '../testing/product.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';
import { Site } from '../testing/site.ts';
import { testDesktop } from '../testing/test-app.ts';

const model = new ScriptedModel();
const desktop = testDesktop();
const product = await new Product({
  ...model.env,
  PROTEAN_BROWSER: process.env.PROTEAN_TEST_BROWSER,
  PATH: `${desktop.path}:${process.env.PATH}`,
}).start();
const tab = await openTab('about:blank');
afterAll(() => Promise.all([tab[Symbol.asyncDispose](), product.stop(), model[Symbol.dispose]()]));

async function start(id, manifest, html = '', files = {}) {
  await product.importApp(id, { 'index.html': `<h1>App</h1>${html}`, ...files }, manifest);
  const page = await tab.context().newPage();
  await page.goto(product.link(`/apps/${id}`));
  await appFrame(page).locator('h1').waitFor();
  const card = page.getByRole('alertdialog');
  return {
    page,
    card,
    app: appFrame(page),
    run: (work, value?) => page.frames()[1].evaluate(work, value),
    answer: async (name) => [await card.getByRole('button', { name }).click(), await card.waitFor({ state: 'detached' })],
    [Symbol.asyncDispose]: () => page.close(),
  };
}

async function agentRuns(id, name, args) {
  model.add(call('load', { name: 'app-data' }), call('app_action', { id, name, args }), 'Done.');
  expect((await product.cli('run', 'Do it')).code).toBe(0);
  return model.toolResults().at(-1);
}

/** The example that the docs give, as it stands there. */
async function shoppingExample() {
  const page = await Bun.file(join(import.meta.dir, '../docs/apps/actions.md')).text();
  const [manifest, actions] = Array.from(page.matchAll(/```js(?:on)?\n([\s\S]*?)```/g), ([, code]) => code);
  return { manifest: JSON.parse(manifest), files: { 'actions.js': actions } };
}

test('“put oat milk on my list” works from the terminal, with the app open and with no server', async () => {
  const { manifest, files } = await shoppingExample();
  const list = `<p id="list"></p><script>
    const items = JSON.parse(localStorage.items ?? '[]');
    list.textContent = items.map(({ text }) => text).join();
    if (!items.length) addEventListener('beforeunload', () => localStorage.setItem('items', JSON.stringify(items)));
  </script>`;
  await using s = await start('shopping', manifest, list, files);
  await s.answer('Allow');
  expect(await agentRuns('shopping', 'add_items', { items: ['oat milk'] })).toBe('Added. The list has 1 things.');
  // This page does not listen for changes, so it is reloaded, and what it saves on its way out is dropped.
  await s.app.getByText('oat milk').waitFor();

  const afterOwnCall = await s.run(async () => {
    addEventListener('storage', () => document.body.append(`Heard of ${JSON.parse(localStorage.items).length}.`));
    await protean.actions.call('add_items', { items: ['eggs'] });
    return JSON.parse(localStorage.items).length;
  });
  expect(afterOwnCall).toBe(2);
  await agentRuns('shopping', 'add_items', { items: ['tea'] });
  await s.app.getByText('Heard of 2.Heard of 3.').waitFor();

  await product.stop();
  expect(await agentRuns('shopping', 'add_items', { items: ['jam'] })).toBe('Added. The list has 4 things.');
  expect((await product.cli('app', 'permissions', 'shopping', '--revoke')).stdout).toContain('declined\tOffer its actions to the agent');
  expect(await agentRuns('shopping', 'add_items', { items: ['gin'] })).toStartWith('Refused');
  await product.start();
});

test('an app that only offers actions opens with no card, and the shield still grants them', async () => {
  const { manifest, files } = await shoppingExample();
  await using s = await start('quiet', { actions: manifest.actions }, '', files);
  await s.page.waitForLoadState('networkidle');
  expect(await s.card.count()).toBe(0);
  await s.page.getByRole('button', { name: 'Permissions' }).click();
  await s.page.getByText('Offer its actions to the agent').waitFor();
});

test('one card grants what is ticked, many waiting requests do not block storage, and the shield revokes', async () => {
  using site = new Site();
  await using s = await start('news', { permissions: ['storage', 'ai'], hosts: [site.url] });
  const many = s.run(async (url) => {
    const replies = Promise.all(Array.from({ length: 12 }, () => __amiba__.fetch.request({ url })));
    await protean.storage.set('while', 'waiting');
    document.body.append('Stored');
    return (await replies).map(({ body }) => body).join('');
  }, site.url);
  await s.app.getByText('Stored').waitFor();
  expect(site.visits).toEqual([]);
  await s.card.getByLabel('Use your model').uncheck();
  await s.answer('Allow');
  expect(await many).toBe('Hello'.repeat(12));
  site.respond = () => new Response('<rss><channel><title>Otters</title></channel></rss>');
  expect((await s.run((url) => protean.fetch.feed(url), site.url)).title).toBe('Otters');
  expect(await s.run(() => protean.ai.ask('Hi').catch(({ message }) => message))).toBe('Permission denied: ai');

  await s.page.getByRole('button', { name: 'Permissions' }).click();
  await s.card.getByLabel('Connect to the private address').uncheck();
  await s.answer('Save');
  expect(await s.run((url) => protean.fetch.request(url).catch(({ message }) => message), site.url)).toBe('Permission denied: fetch');
});

test('audio from a chosen folder streams and seeks', async () => {
  const samples = 8000 * 3600;
  const wave = Buffer.alloc(44 + samples, 128);
  Buffer.from('524946460000000057415645666d74201000000001000100401f0000401f00000100080064617461', 'hex').copy(wave);
  wave.writeUInt32LE(36 + samples, 4);
  wave.writeUInt32LE(samples, 40);
  const home = scratchFolder({ 'Music/一 小时 #1.wav': wave });
  await using s = await start('player', { permissions: ['fileAccess'] });
  const playing = s.run(async (path) => {
    const { token } = await protean.fileAccess.requestAccess({ path, pattern: '*.wav', silent: true });
    const [file] = await protean.fileAccess.listFiles(token);
    const url = protean.fileAccess.url(token, file.path);
    const audio = new Audio(url);
    await new Promise((resolve) => (audio.onloadedmetadata = resolve));
    audio.currentTime = 3000;
    await new Promise((resolve) => (audio.onseeked = resolve));
    const part = await fetch(url, { headers: { range: 'bytes=8-11' } });
    return [audio.currentTime, audio.seekable.end(0), part.status, await part.text()];
  }, home);
  await s.card.getByRole('button', { name: 'Music' }).click();
  await s.answer('Allow');
  expect(await playing).toEqual([3000, 3600, 206, 'WAVE']);
});

test('a conversation streams and can be aborted, and a registered tool lasts as long as its page', async () => {
  await using s = await start('user.tutor', { permissions: ['ai', 'tools'] });
  await s.answer('Allow');
  const long = 'Bonjour ! '.repeat(20);
  model.add(long, { text: ['Il était', never] });
  const heard = await s.run(async () => {
    const chat = await __amiba__.ai.createConversation({ system: 'Teach French.' });
    const next = (event) => new Promise((resolve) => chat.on(event, resolve));
    let chunks = '';
    const stop = chat.on('chunk', (text) => (chunks += text));
    await chat.send('Hi');
    const [busy, whole] = await Promise.all([chat.send('Again').catch(() => 'busy'), next('done')]);
    stop();
    await chat.send('A story');
    await next('chunk');
    const [cut] = await Promise.all([next('done'), chat.abort()]);
    return [busy, whole, chunks, cut, (await protean.ai.createConversation({ conversationId: chat.id })).resumed];
  });
  expect(heard).toEqual(['busy', long, long, 'Il était', true]);

  const outcome = await s.run(() =>
    protean.tools.register([
      { name: 'double', description: 'Doubles', handler: async ({ n }) => ({ n: n * 2 }) },
      { name: 'fail', description: 'Fails', handler: () => Promise.reject(new Error('Not today')) },
      { name: 'no spaces', description: 'Bad' },
    ]),
  );
  expect(outcome).toMatchObject({ registered: ['double', 'fail'], rejected: [{ name: 'no spaces' }] });
  expect(await agentRuns('user.tutor', 'double', { n: 21 })).toBe('{"n":42}');
  expect(await agentRuns('user.tutor', 'fail', {})).toBe('fail failed: Not today');
  await s.page.goto('about:blank');
  expect(await agentRuns('user.tutor', 'double', { n: 1 })).toMatch(/is open/);
});

test('a timed notification arrives with no window open, and the next window shows it as text', async () => {
  {
    await using s = await start('timer', { name: 'Timer' });
    await s.run(() => protean.showToast('Careful', 'warning'));
    await s.page.locator('.toast[data-icon=warning] svg').waitFor();
    await s.run(() => protean.notify({ title: 'Time', body: '<b>Up</b>', at: new Date(Date.now() + 500) }));
  }
  await until(() => desktop.shown().includes('Timer: Time|&lt;b&gt;Up&lt;/b&gt;'));
  await tab.goto(product.link('/apps'));
  const note = tab.getByRole('status', { name: 'Timer' });
  await note.getByText('<b>Up</b>').waitFor();
  await note.getByRole('button', { name: 'Dismiss' }).click();
  await note.waitFor({ state: 'detached' });
});

test('the libraries work in the frame, and the executable holds their page', async () => {
  const scripts = ['marked', 'purify', 'papaparse', 'sortable', 'dayjs', 'qrcode'].map(
    (name) => `<script src="/libs/${name}.min.js"></script>`,
  );
  await using s = await start('libraries', {}, scripts.join(''));
  await s.page.frames()[1].waitForLoadState();
  const results = await s.run(() => {
    const code = qrcode(0, 'M');
    code.addData('你好');
    code.make();
    return [
      DOMPurify.sanitize(marked.parse('**a** <img src="data:," onerror="x()">')).trim(),
      Papa.parse('\uFEFFa;b\r\n"1;2";3\r\n', { header: true, skipEmptyLines: true }).data,
      new Sortable(document.body).el === document.body,
      dayjs('09.01.2030', 'DD.MM.YYYY').startOf('isoWeek').locale('zh-cn').format('M月D日 dddd'),
      [qrcode.stringToBytes('你好').length, code.createDataURL(6).slice(0, 10)],
    ];
  });
  expect(results).toEqual([
    '<p><strong>a</strong> <img src="data:,"></p>',
    [{ a: '1;2', b: '3' }],
    true,
    '1月7日 星期一',
    [6, 'data:image'],
  ]);
  model.add(call('read', { path: 'docs://libraries' }), 'Done.');
  await product.cli('run', 'Which libraries are there?');
  expect(model.toolResults()[0]).toContain('/libs/qrcode.min.js');
});

test('the app check answers every outward call with a stand-in, in pages and in actions', async () => {
  using site = new Site();
  const requestsBefore = model.requests.length;
  const shownBefore = desktop.shown().length;
  const { manifest, files } = await shoppingExample();
  const page = `<h1>All</h1><button id="go">Go</button><p id="out">Ready</p><script>
    go.onclick = async () => {
      await protean.actions.call('add_items', { items: ['a'] });
      await protean.actions.call('remind');
      await protean.fileAccess.listFiles((await protean.fileAccess.requestAccess()).token);
      await Promise.allSettled([protean.fetch.request('${site.url}'), protean.ai.ask('Hi')]);
      throw new Error('Reached the end with ' + localStorage.items);
    }</script>`;
  const permissions = ['storage', 'notification', 'fetch', 'ai', 'fileAccess'];
  const folder = scratchFolder({ 'manifest.json': JSON.stringify({ ...manifest, permissions }), 'index.html': page, ...files });
  expect((await product.cli('app', 'check', folder)).stdout).toContain('Reached the end with [{"text":"a"');
  expect([site.visits, model.requests.length, desktop.shown().length]).toEqual([[], requestsBefore, shownBefore]);
});
