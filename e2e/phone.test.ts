import { expect, test } from 'bun:test';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expectAccessible } from '../testing/accessibility.ts';
import { launchOptions, openTab, pointAtApp, sendMessage } from '../testing/browser.ts';
import { until } from '../testing/core.ts';
import { Lan } from '../testing/lan.ts';
import { Product } from '../testing/product.ts';
import { startProxy } from '../testing/reverse-proxy.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';
import { quietWays } from './ways-out.ts';

const hasPrograms = ['certutil', 'haproxy'].every((program) => Bun.which(program, { PATH: `${process.env.PATH}:/usr/sbin` }));
const button = (page, name) => page.getByRole('button', { name, exact: true });
const go = (page, path) => page.evaluate((path) => history.pushState(null, '', path), path);
const ask = async (product, ...request) => (await product.request(...request)).json();
const counterOn = (page) => page.frameLocator('iframe[title=counter i]');
const counter = {
  'index.html': '<link rel="stylesheet" href="/libs/jade.css"><button></button><script src="count.js"></script>',
  'count.js': `const button = document.querySelector('button');
    (onstorage = () => button.textContent = 'Count ' + (localStorage.count ?? 0))();
    button.onclick = () => { localStorage.count = Number(localStorage.count ?? 0) + 1; onstorage(); };`,
};

/** A browser that checks certificates as usual, with these installed as a user would install them. `names` lead to loopback. */
async function openPhones(names, trusted) {
  const HOME = scratchFolder();
  const store = join(HOME, '.pki/nssdb');
  mkdirSync(store, { recursive: true });
  for (const [trust, file] of Object.entries(trusted))
    await Bun.$`certutil -A -d sql:${store} -n ${trust} -t ${`${trust},,`} -i ${file}`.quiet();
  const args = launchOptions.args.map((flag) =>
    flag.replace('--host-resolver-rules=', `$&${names.map((name) => `MAP ${name} 127.0.0.1, `).join('')}`),
  );
  const browser = await chromium.launch({ ...launchOptions, args, env: { PATH: process.env.PATH, HOME } });
  async function open(url, { isApple, ...options } = {}) {
    const screen = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true, reducedMotion: 'reduce' };
    const context = await browser.newContext({ ...screen, locale: 'en-US', ...options });
    context.setDefaultTimeout(20_000);
    await context.addInitScript(`addEventListener('blur', ${pointAtApp}); ${isApple ? 'navigator.standalone = false' : ''}`);
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }
  return { open, [Symbol.asyncDispose]: () => browser.close() };
}

/** The app works, and reaches neither a listener of the test's nor anything of Protean's outside its own folder. */
async function expectConfinedApp(page, countLabel) {
  let connections = 0;
  using trap = Bun.listen({ hostname: '127.0.0.1', port: 0, socket: { open: (socket) => socket.end(`${++connections}`), data() {} } });
  await counterOn(page).getByRole('button', { name: countLabel }).click();
  const frame = await (await page.locator('iframe[title=counter i]').elementHandle()).contentFrame();
  const scripts = Object.values(quietWays).map((way) => way(`127.0.0.1:${trap.port}`).replace(/\b(http|ws):/g, '$1s:'));
  await frame.evaluate(
    `for (const script of ${JSON.stringify(scripts)}) try { Promise.resolve(eval(script)).catch(() => {}) } catch {}; 0`,
  );
  const reached = await frame.evaluate(() =>
    Promise.all(['count.js', '../v1/count.js', '/api/health'].map((path) => fetch(path, { mode: 'no-cors' }).then(Boolean, () => false))),
  );
  expect([reached, await frame.evaluate(() => origin), connections]).toEqual([[true, false, false], 'null', 0]);
  return frame.url();
}

/** In Chinese, it pairs, chats, uses the app and signs out. */
async function useThroughProxy(phone) {
  await button(phone, '配对这台设备').click();
  await phone.getByRole('textbox', { name: '消息' }).fill('你好');
  await button(phone, '发送').click();
  await phone.locator('.markdown img[src^="data:image/svg"], .markdown img[src^="blob:"]').waitFor();
  await go(phone, '/apps/counter');
  await expectConfinedApp(phone, 'Count 1');
  await go(phone, '/settings');
  await phone.getByText('已以“我的设备”登录').waitFor();
  await expectAccessible(phone, 'own', '#phone');
  const [download] = await Promise.all([phone.waitForEvent('download'), button(phone.locator('#data'), '导出').click()]);
  expect(await download.failure()).toBeNull();
  await button(phone, '退出登录').click();
  await phone.getByRole('dialog').getByRole('button', { name: '退出登录' }).click();
  await phone.getByText('这个浏览器尚未登录').waitFor();
}

test.skipIf(process.platform !== 'linux' || !hasPrograms)(
  'a phone pairs over TLS, steers and approves the computer’s run, gets an app’s icon, and is revoked; another comes through a proxy',
  async () => {
    const rest = Promise.withResolvers();
    const outside = join(scratchFolder(), 'note.txt');
    using model = new ScriptedModel(
      { text: ['One two ', rest.promise, 'three.'] },
      call('write', { path: outside, content: 'Hi' }),
      'Written.',
      '你好。\n\n```mermaid\ngraph LR; 手机 --> 电脑\n```',
    );
    await using product = await new Product(model.env).start();
    await product.importApp('counter', counter, { name: 'Counter', icon: '🧮' });
    const { proxyPort } = await ask(product, 'PATCH', '/phone', { port: 0, origin: 'https://protean.test', proxyPort: 0 });
    await product.request('PATCH', '/phone', { origin: null });
    await using computer = await openTab(product.link('/settings'), {
      permissions: ['clipboard-read', 'clipboard-write'],
      reducedMotion: 'reduce',
    });
    await computer.getByRole('switch', { name: 'On the local network' }).click();
    await button(computer, 'Copy the link').click();
    await expectAccessible(computer, 'offer');
    const link = await computer.evaluate(() => navigator.clipboard.readText());
    const [lasting] = (await ask(product, 'GET', '/phone')).addresses;
    const saved = await computer.locator('a[download="protean.crt"]').getAttribute('href');
    const root = join(scratchFolder({ root: await (await fetch(saved)).text() }), 'root');

    const untrusting = await computer.context().newPage();
    await expect(untrusting.goto(link)).rejects.toThrow('ERR_CERT_AUTHORITY_INVALID');
    // A tab behind another draws once a second, and each click waits for it.
    await untrusting.close();
    using proxy = await startProxy('protean.test', proxyPort);
    await using phones = await openPhones([new URL(lasting).hostname, 'protean.test'], { C: root, P: proxy.certificate });
    const phone = await phones.open(link, { isApple: true, userAgent: 'iPhone' });
    expect(await phone.locator('.fingerprint').innerText()).toBe(await computer.locator('dialog .fingerprint').innerText());
    await expectAccessible(phone, 'pair', 'html');
    await button(phone, 'Pair this device').click();
    await phone.waitForURL(`${lasting}/`);
    await computer.getByText('iPhone is signed in.').waitFor();
    await button(computer, 'Done').click();
    await expectAccessible(computer, 'settings', '#phone');

    await go(computer, '/');
    await sendMessage(computer, 'Count');
    await computer.getByText('One two').waitFor();
    await go(phone, new URL(computer.url()).pathname);
    await phone.getByText('One two').waitFor();
    await phone
      .locator('[type=file]')
      .first()
      .setInputFiles(join(import.meta.dir, '../src/web/install/icon-192.png'));
    await phone.waitForFunction(() => document.querySelector('img[src^="/attachments/"]')?.naturalWidth);
    await phone.getByRole('textbox', { name: 'Message' }).fill('Write a note instead');
    await button(phone, 'Queue').click();
    await computer.getByText('Write a note instead').waitFor();
    rest.resolve();
    await button(phone, 'Allow once').click();
    await computer.getByText('Written.').waitFor();
    expect([readFileSync(outside, 'utf8'), JSON.stringify(model.requests[1])]).toEqual(['Hi', expect.stringContaining('a note instead')]);

    await go(phone, '/apps/counter');
    const frameAddress = await expectConfinedApp(phone, 'Count 0');
    await button(phone.getByRole('region', { name: 'Counter' }), 'Options for Counter').click();
    await phone.getByRole('menuitem', { name: 'Add to Home Screen' }).click();
    await button(phone, 'Continue').click();
    await phone.getByText('Share button').waitFor();
    await expectAccessible(phone, 'home-screen');
    const { data, errors } = await (await phone.context().newCDPSession(phone)).send('Page.getAppManifest');
    const { name, start_url: start, icons } = JSON.parse(data);
    const widthOf = async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width;
    expect([errors, name, await phone.evaluate(widthOf, icons[0].src)]).toEqual([[], 'Counter', 512]);
    await phone.context().close();

    // As on iOS, the icon starts with nothing stored.
    const installed = await phones.open(lasting + start);
    await counterOn(installed).getByText('Count 1').waitFor();
    await installed.evaluate(() => navigator.serviceWorker.ready);
    await product.stop();
    await installed.reload();
    await installed.getByText('Protean is out of reach').waitFor();
    await product.start();
    await counterOn(installed).getByText('Count 1').waitFor();

    await go(computer, '/settings');
    await button(computer, 'Revoke: iPhone').click();
    await button(computer, 'Revoke').click();
    await installed.getByText('This browser is not signed in').waitFor();
    expect(await installed.evaluate(async (url) => (await fetch(url)).status, frameAddress)).toBe(401);
    await installed.getByRole('textbox').fill((await ask(product, 'POST', '/phone/code')).links[0]);
    await button(installed, 'Sign in').click();
    await button(installed, 'Pair this device').click();
    await counterOn(installed).getByText('Count 1').waitFor();

    await button(computer, 'Give its address').click();
    await computer.getByRole('dialog').getByLabel('Address').fill(proxy.origin);
    await button(computer, 'Save').click();
    await computer.locator('#phone').getByText(proxy.origin).waitFor();
    await computer.context().close();
    await useThroughProxy(
      await phones.open((await ask(product, 'POST', '/phone/code')).links[0], { locale: 'zh-CN', colorScheme: 'dark' }),
    );
    await counterOn(installed).getByText('Count 2').waitFor();
    expect((await ask(product, 'GET', '/phone')).devices.map(({ name }) => name)).toEqual(['My device']);
  },
  120_000,
);

test.skipIf(!new Lan().isReal)(
  'on a network of its own, a device finds the computer by name and stays signed in after its address changes',
  async () => {
    await using lan = await new Lan().start();
    const [computer, device] = [await lan.add({}), await lan.add({})];
    const env = { PATH: `${process.env.PATH}:/usr/sbin` };
    const on = ({ pid }, ...command) => Bun.$`nsenter --net=/proc/${pid}/ns/net ${command}`.env(env).text();
    expect(lan.udpSocketsOf(computer)).toBe(0);
    const { addresses, certificate } = await ask(computer, 'PATCH', '/phone', { isOn: true });
    const { hostname } = new URL(addresses[0]);
    expect(addresses.slice(1)).toEqual(['https://10.77.0.1:8485']);

    const resolver = (port) => `const mdns = require('multicast-dns')({ port: ${port}, multicast: ${port > 0} });
      mdns.on('response', ({ answers }) => { console.log(answers.map(({ data }) => data).join()); process.exit(); });
      setInterval(() => mdns.query([{ name: '${hostname}', type: 'A' }], { address: '224.0.0.251', port: 5353 }), 50);`;
    const resolve = async (port) => (await on(device, process.execPath, '-e', resolver(port))).trim();
    const root = join(scratchFolder({ root: certificate.pem }), 'root');
    const curl = async (...args) => JSON.parse(await on(device, 'curl', '-sS', '--cacert', root, ...args));
    const code = /code=(\w+)/.exec((await ask(computer, 'POST', '/phone/code')).links[0])[1];
    const body = JSON.stringify({ code, name: 'Phone' });
    const { token } = await curl('-H', 'content-type: application/json', '-d', body, `${addresses[1]}/api/pair`);
    expect(await resolve(5353)).toBe('10.77.0.1');

    for (const change of ['flush dev eth0', 'add 10.77.0.99/24 dev eth0']) await on(computer, 'ip', 'address', ...change.split(' '));
    await on(computer, 'ip', 'route', 'replace', 'default', 'dev', 'eth0');
    // Showing a code looks at the network at once, without waiting for the next check.
    expect((await ask(computer, 'POST', '/phone/code')).links[0]).toStartWith('https://10.77.0.99:8485/');
    expect(await resolve(0)).toBe('10.77.0.99');
    for (const host of [hostname, '10.77.0.99']) {
      const found = ['--resolve', `${hostname}:8485:10.77.0.99`, '-H', `authorization: Bearer ${token}`];
      expect((await curl(...found, `https://${host}:8485/api/device`)).name).toBe('Phone');
    }
    expect([hostname.split('.')[0], code, token].map((text) => lan.capture().includes(text))).toEqual([true, false, false]);
    await on(device, 'ip', 'address', 'add', '203.0.113.5/32', 'dev', 'eth0');
    const fromAfar = await curl('--interface', '203.0.113.5', 'https://10.77.0.99:8485/api/health');
    expect(fromAfar.error.code).toBe('phone-not-local');
    await computer.request('PATCH', '/phone', { isOn: false });
    await until(() => lan.udpSocketsOf(computer) === 0);
  },
  60_000,
);
