import { expect, test } from 'bun:test';
import { utils, write } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { TestCore } from '../../../testing/core.ts';
import { pdfOf, pdfText } from '../../../testing/documents.ts';
import { picture } from '../../../testing/pictures.ts';
import { filesHolding } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { html, redirect, resolveWith, Site } from '../../../testing/site.ts';
import { claimServer } from '../../server/running-server.ts';

const get = (url, more = {}) => call('fetch', { url, ...more });
const asked = (t) => t.last('question').question.requests.map(({ effect, reason }) => `${reason} ${effect.url}`);
const hrefs = (site) => site.visits.map(({ url }) => url.href);

test('a page comes as Markdown, text or its source, in its own encoding', async () => {
  await using t = new TestCore();
  const page = '<meta charset="gbk"><title>天气</title><nav>菜单</nav><h1>北京</h1><ul><li><a href="/明天">明天</a><li><b>晴</b></ul>';
  using site = new Site(() => html(iconv.encode(page, 'gbk'))).standInForTheWeb(t);
  const markdown = await t.use('fetch', { url: 'http://a.example/' });
  expect(markdown).toMatchObject({ tainted: true, sources: [{ url: 'http://a.example/', title: '天气' }] });
  expect(markdown.output).toBe('200 http://a.example/\n\n天气\n\n# 北京\n\n- [明天](http://a.example/%E6%98%8E%E5%A4%A9)\n- **晴**');
  expect((await t.use('fetch', { url: 'http://a.example/', format: 'text' })).output).toEndWith('天气\n北京\n\n明天\n晴');
  expect((await t.use('fetch', { url: 'http://a.example/', format: 'raw' })).output).toEndWith(page);
  site.respond = () => html(iconv.encode('café', 'latin1'), 'text/plain; charset=ISO-8859-1');
  expect((await t.use('fetch', { url: 'http://a.example/' })).output).toEndWith('café');
});

test('a document is read, and an error or an unreadable file is named', async () => {
  await using t = new TestCore();
  const workbook = write(utils.book_new(utils.json_to_sheet([{ Item: 'Tea', Cost: 3 }]), 'Costs'), { type: 'buffer' });
  using site = new Site(() => html(workbook, 'application/octet-stream'));
  const read = async (path) => t.use('fetch', { url: site.url + path }, 'approve');
  expect((await read('/download?id=1')).output).toContain('| Tea | 3 |');
  site.respond = () =>
    html(
      Uint8Array.from({ length: 999 }, (_, index) => (index * index) % 251),
      'application/octet-stream',
    );
  expect(await read('/tool.bin')).toMatchObject({ failed: true, output: expect.stringContaining('tool.bin') });
  site.respond = () => new Response('Slow down. '.repeat(999), { status: 429, headers: { 'retry-after': '7' } });
  const refusal = await read('/');
  expect(refusal).toMatchObject({ failed: true, tainted: true, output: expect.stringMatching(/^429 .*\nretry-after: 7\n\nSlow down.*…$/) });
  expect(refusal.output.length).toBeLessThan(2100);
});

test('a request with a body shows exactly what it would send, and sends it once allowed', async () => {
  await using t = new TestCore();
  using site = new Site(() => Response.json({ id: 1 }, { status: 201 })).standInForTheWeb(t);
  await t.say('Add it.', [get('http://a.example/items', { method: 'put', headers: { 'X-Tag': 'a' }, body: { name: '茶' } }), 'Done.']);
  expect(asked(t)).toEqual(['web-change http://a.example/items']);
  expect(t.last('question').question.preview).toBe('content-type: application/json\nx-tag: a\n\n{\n  "name": "茶"\n}');
  expect(site.visits).toEqual([]);
  await t.answer('once');
  expect(site.visits.map(({ method, headers, body }) => [method, headers.get('x-tag'), JSON.parse(body)])).toEqual([
    ['PUT', 'a', { name: '茶' }],
  ]);
  expect(t.last('tool-result').output).toBe('201 http://a.example/items\n\n{"id":1}');
});

test('typed addresses and a page’s links need no question; one that the model composes does', async () => {
  await using t = new TestCore({ 'notes.txt': 'See http://c.example/from-file' });
  using site = new Site(() => new Response('More at http://b.example/next')).standInForTheWeb(t);
  const steps = [call('read', { path: 'notes.txt' }), get('http://a.example/start'), get('http://b.example/next')];
  await t.say('Read a.example/start, please.', [...steps, get('http://b.example/next?d=private')]);
  expect(asked(t)).toEqual(['composed-address http://b.example/next?d=private']);
  t.model.add(get('http://b.example/more'), get('http://c.example/from-file'));
  await t.answer('chat');
  expect(asked(t)).toEqual(['composed-address http://c.example/from-file']);
  t.model.add(get('http://d.example/'), 'Done.');
  expect(await t.answer('browsing')).toMatchObject({ outcome: 'finished' });
  expect(site.visits).toHaveLength(6);

  t.newChat();
  await t.say('Again.', [steps[0], get('http://d.example/')]);
  expect(asked(t)).toEqual(['composed-address http://d.example/']);
});

test('an address that the model wrote first is not laundered by an echo, a redirect or a private server', async () => {
  await using t = new TestCore();
  using site = new Site(({ url }) => {
    if (url.pathname === '/go') return redirect(url.searchParams.get('to'));
    return new Response(url.hostname === '127.0.0.1' ? 'http://c.example/built' : `You asked for ${url.searchParams.get('q')}`);
  }).standInForTheWeb(t);
  await t.use('fetch', { url: 'http://a.example/echo?q=http://c.example/data' });
  await t.use('fetch', { url: site.url }, 'approve');
  t.core.grants.add({ kind: 'web', access: 'read', host: 'a.example', isPrivate: false }, null);
  for (const url of ['http://c.example/data', 'http://c.example/built', 'http://a.example/go?to=http%3A%2F%2Fc.example%2Fmore'])
    expect((await t.use('fetch', { url })).output).toStartWith('Refused');
  expect(hrefs(site).filter((href) => href.startsWith('http://c.'))).toEqual([]);
});

test('a turn makes forty requests without a question, failed ones included, and the next turn starts afresh', async () => {
  await using t = new TestCore();
  using site = new Site(() => new Response('', { status: 404 })).standInForTheWeb(t);
  const urls = Array.from({ length: 41 }, (_, index) => `http://a.example/${index}`);
  await t.say(urls.join(' '), [{ calls: urls.map((url) => ({ name: 'fetch', args: { url } })) }]);
  expect([site.visits.length, ...asked(t)]).toEqual([40, 'many-visits http://a.example/40']);
  await t.use('fetch', { url: urls[40] });
  expect(site.visits).toHaveLength(41);
});

test('a redirect to a name that leads to a private address asks in mid-call, and the question survives a restart', async () => {
  await using t = new TestCore();
  using inner = new Site(() => new Response('Intranet'));
  const wiki = `http://wiki.example:${inner.port}/`;
  using _web = new Site(() => redirect(wiki)).standInForTheWeb(t);
  const names = { 'wiki.example': ['127.0.0.1'] };
  resolveWith(t.core.http.routes, names);
  await t.say('Read a.example', [get('http://a.example/'), 'Done.']);
  expect([inner.visits.length, ...asked(t)]).toEqual([0, `private-address ${wiki}`]);
  await t.restart();
  resolveWith(t.core.http.routes, names);
  await t.answer('once');
  expect(t.last('tool-result').output).toEndWith('Intranet');
  expect(t.last('tool-result').rulings.at(-1)).toMatchObject({ effect: { url: wiki, reach: 'private' }, allowedBy: 'user' });

  // Now that the chat is tainted, the name is asked about before it is looked up, and again for where it leads.
  await t.say('More.', [get(`${wiki}2`), 'Done.']);
  await t.answer('once');
  expect(asked(t)).toEqual([`private-address ${wiki}2`]);
  await t.answer('once');
  expect(hrefs(inner)).toEqual([wiki, `${wiki}2`]);

  t.core.store.settings.set('safety', { off: ['private'], askBeforeChanges: false });
  expect((await t.use('fetch', { url: 'http://a.example/' }, 'approve')).output).toContain('switched that off');
  expect(inner.visits).toHaveLength(2);
});

test('--yes gives up on a server that redirects somewhere new each time, and never lifts the denial of Protean’s port', async () => {
  await using t = new TestCore();
  using own = new Site();
  using site = new Site(() => redirect(`/${site.visits.length}`));
  expect((await t.use('fetch', { url: site.url }, 'approve')).output).toContain('given up');

  const claim = claimServer(t.core.store.home);
  claim.publish({ url: own.url, token: 'token' });
  site.respond = () => redirect(`http://localhost:${own.port}/api/chats`);
  for (const url of [own.url, site.url]) expect((await t.use('fetch', { url }, 'approve')).output).toContain('Protean’s own port');
  expect(own.visits).toEqual([]);
  claim.release();
});

test.each([
  ['bearer', '', ({ headers }) => headers.get('authorization').replace('Bearer ', '')],
  ['header', 'X-API-Key', ({ headers }) => headers.get('x-api-key')],
  ['query', 'key', ({ url }) => url.searchParams.get('key')],
  ['basic', 'me', ({ headers }) => atob(headers.get('authorization').slice(6)).replace('me:', '')],
])('a %s secret reaches its host and nothing else', async (placement, field, received) => {
  await using t = new TestCore();
  const value = 'tok_Zx9/qR+7w=Lm4';
  using other = new Site();
  using site = new Site(({ url, headers }) => {
    if (url.pathname === '/away') return redirect(`${other.url}/${url.search}`);
    if (url.pathname === '/leak') return redirect(`${other.url}/${encodeURIComponent(value)}`);
    return Response.json({ url, headers }, { headers: { link: value }, status: url.pathname === '/closed' ? 401 : 200 });
  });
  await t.request('POST', '/web/secrets', { name: 'Shop', url: site.url, value, placement, field });
  const use = async (url, secret = 'shop') => (await t.use('fetch', { url, secret }, 'approve')).output;

  expect(await use(`${site.url}/echo`)).toContain('[secret]');
  expect(received(site.visits[0])).toBe(value);
  expect(await use(`${site.url}/closed`, '')).toContain('add secret: "Shop"');
  expect(await use(other.url)).toContain(`goes only to ${site.url}`);
  expect(await use(`${site.url}/leak`)).toContain('was not followed');
  expect(await use(`${site.url}/away`)).toEndWith('Hello');
  expect(other.visits.map(({ url, headers }) => [url.href, headers.get('authorization'), headers.get('x-api-key')])).toEqual([
    [`${other.url}/`, null, null],
  ]);

  const seen = JSON.stringify([t.model.requests, t.events(), await t.request('GET', '/settings')]);
  expect(seen).toContain(`Shop (127.0.0.1:${site.port})`);
  for (const form of ['Zx9', btoa(`me:${value}`).slice(6, 16)]) expect(seen).not.toContain(form);
  expect(filesHolding(t.core.store.home, 'Zx9')).toEqual(['secrets.json']);
  await t.request('DELETE', '/web/secrets/Shop');
  expect(filesHolding(t.core.store.home, 'Zx9')).toEqual([]);
});

test('a secret is not saved for an unencrypted public address, and its test reports a refusal', async () => {
  await using t = new TestCore();
  using site = new Site(() => new Response('Bad token sesame-1', { status: 401 }));
  const add = (url) => t.request('POST', '/web/secrets', { name: 'a', url, value: 'sesame-1' });
  await expect(add('http://a.example')).rejects.toMatchObject({ code: 'web-insecure' });
  await add(site.url);
  await expect(t.request('POST', '/web/secrets/a/test')).rejects.toMatchObject({
    code: 'service-key',
    values: { detail: 'HTTP 401 Bad token [secret]' },
  });
});

test('a PDF is read and an image is shown, though their addresses do not say what they are', async () => {
  await using t = new TestCore();
  const replies = [
    new Response(pdfOf([pdfText(40, 700, 'Revenue grew')])),
    new Response(await picture(40, 30).png().bytes(), { headers: { 'content-type': 'image/png' } }),
  ];
  using site = new Site(() => replies.shift());
  expect((await t.use('fetch', { url: `${site.url}/1` }, 'approve')).output).toEndWith('[Page 1 of 1]\nRevenue grew');
  expect((await t.use('fetch', { url: `${site.url}/2` }, 'approve')).attachments).toHaveLength(1);
});
