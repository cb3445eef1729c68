import { expect, test } from 'bun:test';
import { TestCore } from '../../../testing/core.ts';
import { call } from '../../../testing/scripted-model.ts';
import { html, Site } from '../../../testing/site.ts';

const page = { title: 'Tea', url: 'http://a.example/tea', content: 'Green\n tea' };
const load = call('load', { name: 'search' });
const key = 'key-123456';

test.each([
  ['searxng', { results: [page, page] }, 'GET /search?q=%E8%8C%B6+%26+tea&format=json&time_range=week', ''],
  ['tavily', { results: [page] }, 'POST /search', { query: '茶 & tea', max_results: 6, time_range: 'week' }],
  [
    'anysearch',
    { code: 0, data: { results: [{ ...page, content: '', snippet: 'Green tea' }] } },
    'POST /search',
    { query: '茶 & tea past week', max_results: 6 },
  ],
  [
    'zhipu',
    { search_result: [{ title: 'Tea', link: page.url, content: page.content }] },
    'POST /web_search',
    { search_query: '茶 & tea', search_engine: 'search_std', search_intent: false, count: 6, search_recency_filter: 'oneWeek' },
  ],
])('%s is searched, and its result is read without a question', async (service, reply, line, sent) => {
  await using t = new TestCore();
  using _web = new Site().standInForTheWeb(t);
  using site = new Site(() => Response.json(reply));
  await t.request('PUT', '/web/search', { service, url: `${site.url}/search`, key: service === 'searxng' ? '' : key });
  const end = await t.say('Tea?', [load, call('search', { query: '茶 & tea', within: 'week' }), call('fetch', { url: page.url }), 'Done.']);
  const { method, url, headers, body } = site.visits.at(-1);
  expect([`${method} ${url.pathname}${url.search}`, body && JSON.parse(body)]).toEqual([line, sent]);
  expect(headers.get('authorization')).toBe(service === 'searxng' ? null : `Bearer ${key}`);
  expect(t.model.toolResults()[1]).toMatch(/^\[Tea\]\(http:\/\/a.example\/tea\) ?\nGreen tea\n\n\[Cite/);
  expect([end.outcome, t.model.toolResults()[2]]).toEqual(['finished', `200 ${page.url}\n\nHello`]);
});

test('a query that is too long for Zhipu is cut, and the model is told', async () => {
  await using t = new TestCore();
  using site = new Site(() => Response.json({ search_result: [] }));
  await t.request('PUT', '/web/search', { service: 'zhipu', url: site.url, key });
  await t.say('Tea?', [load, call('search', { query: '🍵'.repeat(71) }), 'Done.']);
  expect(JSON.parse(site.visits[1].body).search_query).toBe('🍵'.repeat(70));
  expect(t.last('tool-result').output).toStartWith('Only the first 70 characters');
});

test('only results are citations and given addresses: not scripts, snippets or the model’s own query', async () => {
  await using t = new TestCore();
  using web = new Site().standInForTheWeb(t);
  const results = [
    { url: 'javascript:alert(1)', title: 'x' },
    { ...page, content: 'http://c.example/snippet' },
    { url: 'http://c.example/DATA' },
  ];
  using site = new Site(() => Response.json({ results }));
  await t.request('PUT', '/web/search', { service: 'searxng', url: site.url });
  await t.say('Tea?', [load, call('search', { query: 'c.example/data' }), 'Done.']);
  expect(t.last('tool-result').sources.map(({ url }) => url)).toEqual([page.url, 'http://c.example/DATA']);
  for (const url of ['http://c.example/snippet', 'http://c.example/DATA'])
    expect((await t.use('fetch', { url })).output).toStartWith('Refused');
  expect(web.visits).toEqual([]);
});

test.each([
  ['searxng', new Response('<h1>Forbidden</h1>', { status: 403 }), 'search-json-off'],
  ['searxng', html('<html>Welcome'), 'service-strange'],
  ['tavily', Response.json({ detail: { error: `Unauthorized: ${key}` } }, { status: 401 }), 'service-key'],
  ['tavily', Response.json({ detail: { error: 'Plan limit' } }, { status: 432 }), 'service-quota'],
  ['anysearch', Response.json({ code: 40001, message: 'No', data: { results: [] } }), 'service-refused'],
  ['zhipu', Response.json({ error: { code: '1113', message: '余额不足' } }, { status: 429 }), 'service-quota'],
  ['zhipu', Response.json({ error: { code: '1302' } }, { status: 429 }), 'service-busy'],
])('a %s that fails (case %#) is not saved, and the problem is named', async (service, response, code) => {
  await using t = new TestCore();
  using site = new Site(() => response);
  const problem = await t
    .request('PUT', '/web/search', { service, url: site.url, key: service === 'searxng' ? '' : key })
    .catch((error) => error);
  expect([problem.code, problem.message.includes(key), t.core.search.status().saved]).toEqual([code, false, null]);
});

test('with no service, the model is told how the user gets one', async () => {
  await using t = new TestCore();
  await t.say('Tea?', [load, call('search', { query: 'tea' }), 'Done.']);
  expect(t.last('tool-result')).toMatchObject({ failed: true, output: expect.stringContaining('Settings → Web search') });
});

const cited = { url: page.url, title: 'Tea' };
test.each([
  [
    'api.openai.com/v1',
    '/responses',
    'authorization',
    { type: 'web_search' },
    { output: [{ type: 'web_search_call' }, { content: [{ text: 'Green', annotations: [cited] }] }] },
  ],
  [
    'api.anthropic.com/v1',
    '/messages',
    'x-api-key',
    { type: 'web_search_20250305' },
    { content: [{ type: 'server_tool_use' }, { content: [cited] }, { text: 'Green' }] },
  ],
  [
    'generativelanguage.googleapis.com/v1beta',
    '/models/m:generateContent',
    'x-goog-api-key',
    { googleSearch: {} },
    {
      candidates: [
        { content: { parts: [{ text: 'Green' }] }, groundingMetadata: { groundingChunks: [{ web: { uri: page.url, title: 'Tea' } }] } },
      ],
    },
  ],
  [
    'openrouter.ai/api/v1',
    '/chat/completions',
    'authorization',
    { type: 'openrouter:web_search' },
    { choices: [{ message: { content: 'Green', annotations: [{ url_citation: cited }] } }] },
  ],
])('%s searches for its own models', async (base, route, header, tool, reply) => {
  await using t = new TestCore();
  using web = new Site(() => Response.json(reply)).standInForTheWeb(t);
  const findings = await t.core.search.search({ text: 'tea', count: 6 }, { baseUrl: `http://${base}`, model: 'm', apiKey: key });
  const [{ url, headers, body }] = web.visits;
  expect([url.href, headers.get(header), JSON.parse(body).tools]).toMatchObject([
    `http://${base}${route}`,
    expect.stringContaining(key),
    [tool],
  ]);
  expect(findings).toEqual({ hits: [cited], remark: 'Green' });
});
