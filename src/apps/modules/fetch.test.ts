import { expect, test } from 'bun:test';
import iconv from 'iconv-lite';
import { TestCore } from '../../../testing/core.ts';
import { call } from '../../../testing/scripted-model.ts';
import { html, redirect, resolveWith, Site } from '../../../testing/site.ts';
import { TestApp } from '../../../testing/test-app.ts';

function setUp(manifest) {
  const t = new TestCore();
  const site = new Site().standInForTheWeb(t);
  const app = new TestApp(t, 'news', manifest);
  const get = (request) => app.call('fetch.request', { request });
  const close = async () => [await t[Symbol.asyncDispose](), site[Symbol.dispose]()];
  return { t, site, app, get, [Symbol.asyncDispose]: close };
}

test('nothing is sent before the user allows the host, and the grant is for that app and host alone', async () => {
  await using s = setUp({ hosts: ['https://www.feeds.test/rss'] });
  s.site.respond = () => new Response('Gone', { status: 410, headers: { 'x-why': 'old' } });
  const waiting = s.get({ url: 'http://feeds.test/a', method: 'post', body: { a: 1 } });
  await Bun.sleep(30);
  expect(s.site.visits).toEqual([]);
  expect(await s.app.answer('allow')).toEqual(['fetch feeds.test']);
  expect(await waiting).toMatchObject({ status: 410, ok: false, body: 'Gone', headers: { 'x-why': 'old' } });
  expect(s.site.visits).toMatchObject([{ method: 'POST', body: '{"a":1}' }]);
  expect(s.site.visits[0].headers.get('content-type')).toBe('application/json');

  const other = new TestApp(s.t, 'other', { permissions: ['fetch'] });
  const refused = [s.get('http://sub.feeds.test/'), other.call('fetch.request', { request: 'http://feeds.test/' })].map((p) =>
    p.catch(String),
  );
  await s.app.answer('decline');
  await other.answer('decline');
  expect(await Promise.all(refused)).toEqual(Array(2).fill('Error: Permission denied: fetch'));
  await s.t.restart();
  s.site.standInForTheWeb(s.t);
  await expect(s.get('http://sub.feeds.test/')).rejects.toThrow('Permission denied: fetch');
  // Nor does the agent get what an app was granted.
  expect((await s.t.use('fetch', { url: 'http://feeds.test/', method: 'POST' })).output).toStartWith('Refused');
  expect(s.site.visits).toHaveLength(1);
});

test('a manifest without the permission, a switch and a revoked grant each stop a request', async () => {
  await using s = setUp({ hosts: ['feeds.test'] });
  await s.app.answer('allow');
  await s.t.request('PATCH', '/safety', { on: { web: false } });
  await expect(s.get('http://feeds.test/')).rejects.toThrow('Permission denied: fetch');
  await s.t.request('PATCH', '/safety', { on: { web: true } });
  const [grant] = (await s.t.request('GET', '/settings')).grants;
  await s.t.request('DELETE', `/settings/grants/${grant.id}`);
  expect((await s.app.review()).items).toMatchObject([{ standing: 'asked' }]);
  await s.app.answer('allow');
  s.app.write({ 'manifest.json': '{ "id": "news", "name": "News" }' });
  await expect(s.get('http://feeds.test/')).rejects.toThrow('Permission denied: fetch');
  expect(s.site.visits).toEqual([]);
  await s.t.core.apps.delete('news');
  expect(s.t.core.grants.all()).toEqual([]);
});

test('“any site” covers reading public ones, but no POST, and no name or redirect that leads to a private address', async () => {
  await using s = setUp({ hosts: ['*'] });
  using printer = new Site(() => new Response('Private'));
  resolveWith(s.t.core.http.routes, { 'inside.test': ['127.0.0.1'] });
  s.site.respond = ({ url }) => (url.pathname === '/away' ? redirect(printer.url) : new Response('Public'));
  await s.app.answer('allow');
  expect((await s.get('http://any.test/')).body).toBe('Public');
  for (const [request, asked] of [
    [{ url: 'http://any.test/', method: 'POST' }, 'fetch any.test'],
    [`http://inside.test:${printer.port}/`, `fetch private inside.test:${printer.port}`],
  ]) {
    const refusal = s.get(request).catch(String);
    expect(await s.app.answer('decline')).toEqual([asked]);
    expect(await refusal).toContain('Permission denied');
  }
  expect(printer.visits).toEqual([]);
  const redirected = s.get('http://any.test/away');
  expect(await s.app.answer('allow')).toEqual([`fetch private 127.0.0.1:${printer.port}`]);
  expect((await redirected).body).toBe('Private');
});

test('a tainted chat that changes an app’s code leaves its grants waiting for one confirmation', async () => {
  await using s = setUp({ hosts: ['feeds.test'], permissions: ['ai'] });
  const standings = async () => (await s.app.review()).items.map(({ standing }) => standing);
  await s.app.answer('allow');
  await s.t.use('write', { path: 'app://news/style.css', content: 'h1 {}' });
  await s.t.say('Go on.', [
    call('read', { path: 'app://news/index.html' }),
    call('write', { path: 'app://news/notes.md', content: 'A' }),
    'Done.',
  ]);
  expect(await standings()).toEqual(['granted', 'granted']);

  await s.t.use('write', { path: 'app://news/app.js', content: '// New' });
  await s.t.restart();
  s.site.standInForTheWeb(s.t);
  expect(await standings()).toEqual(['held', 'held']);
  const waiting = s.get('http://feeds.test/');
  await Bun.sleep(30);
  expect(s.site.visits).toEqual([]);
  expect(await s.app.answer('allow')).toEqual(['fetch feeds.test', 'ai']);
  expect((await waiting).body).toBe('Hello');
});

test('text is decoded, bytes come as base64, and feeds of either kind come in one shape', async () => {
  await using s = setUp({ hosts: ['feeds.test'] });
  await s.app.answer('allow');
  const feed = (url = 'http://feeds.test/blog/') => s.app.call('fetch.feed', { url });
  const rss = `<?xml version="1.0" encoding="GB2312"?><rss version="2.0"><channel><title>新闻</title><item><title>茶 &amp; 水</title>
    <link>/a</link><pubDate>Mon, 07 Jan 2030 08:00:00 GMT</pubDate><description><![CDATA[<b>好</b>]]></description></item></channel></rss>`;
  s.site.respond = () => html(iconv.encode(rss, 'gb2312'), 'text/xml');
  expect((await s.get('http://feeds.test/')).body).toBe(rss);
  expect(await feed()).toMatchObject({
    title: '新闻',
    items: [{ title: '茶 & 水', url: 'http://feeds.test/a', date: '2030-01-07T08:00:00.000Z', html: '<b>好</b>' }],
  });
  s.site.respond = () =>
    html('\uFEFF<feed xmlns="http://www.w3.org/2005/Atom"><title>A</title><entry><id>1</id><link href="javascript:x"/></entry></feed>');
  expect((await feed()).items).toEqual([{ id: '1', title: '', url: '', date: null, html: '' }]);
  s.site.respond = () => html('<h1>Sign in</h1>');
  await expect(feed()).rejects.toThrow('is not an RSS or Atom feed (text/html)');
  s.site.respond = () => new Response(new Uint8Array([0, 255, 1]));
  expect((await s.get({ url: 'http://feeds.test/', as: 'base64' })).body).toBe('AP8B');
});

test.each([
  [{ url: 'file:///notes.txt' }, 'not a web address'],
  [{ url: 'http://feeds.test/', method: 'CONNECT' }, 'request.method'],
  [{ url: 'http://feeds.test/', headers: { a: 'b\r\nc: d' } }, 'one line'],
  [undefined, 'request'],
])('the request %j is refused', async (request, message) => {
  await using s = setUp({ hosts: ['feeds.test'] });
  await expect(s.get(request)).rejects.toThrow(message);
});
