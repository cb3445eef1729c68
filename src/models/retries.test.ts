import { afterEach, expect, setSystemTime, test } from 'bun:test';
import { TestCore } from '../../testing/core.ts';
import { chat, Endpoint, events, finish, refusal, wholeAndSplit } from '../../testing/endpoint.ts';
import { Embeddings } from './embeddings.ts';
import { silenceLimitMs } from './protocols/transport.ts';
import { connectModel } from './sdk-model.ts';
import { tryModel } from './trial.ts';

const ok = chat('OK');
afterEach(() => setSystemTime());

test.each([408, 500, 502, 503, 504, 520, 529])('%d is tried four times, with growing waits that are announced', async (status) => {
  using endpoint = new Endpoint(refusal(status, 'Busy'));
  await expect(endpoint.ask()).rejects.toMatchObject({ values: { detail: 'Busy' } });
  expect(endpoint.requests.map(({ body }) => body)).toEqual(Array(4).fill(endpoint.sent));
  expect(endpoint.waits.map((ms) => Math.floor(Math.log2(ms / 500)))).toEqual([0, 1, 2]);
  expect(endpoint.deltas).toMatchObject([2, 3, 4].map((nextTry) => ({ kind: 'wait', nextTry, mostTries: 4 })));
});

test.each([
  ['that gives no hint', refusal(429, 'Slow down')],
  ['whose hint is always one second', refusal(429, 'Reached max RPM: 3', { 'retry-after': '1' })],
  ['that Qwen calls a spent quota', refusal(429, 'insufficient_quota. See https://help.aliyun.com/zh/model-studio/error-code#token-limit')],
])('a rate limit %s is waited on for most of a minute', async (_, answer) => {
  using endpoint = new Endpoint(answer);
  await expect(endpoint.ask()).rejects.toMatchObject({ code: 'rate-limited' });
  expect(endpoint.waits.map((ms) => Math.floor(Math.log2(ms / 1000)))).toEqual([1, 3, 5]);
});

test.each([
  ['Groq', Response.json({ error: { code: 'tool_use_failed', failed_generation: '<function=daily limit' } }, { status: 400 })],
  ['DeepSeek', events(finish('insufficient_system_resource'))],
])('a reply that went wrong at %s before any output is asked for again', async (_, answer) => {
  using endpoint = new Endpoint(answer, ok);
  expect((await endpoint.ask()).text).toBe('OK');
});

test.each([
  ['a bad request', refusal(400, 'No'), 'model-failed'],
  ['a bad key', refusal(401, 'No'), 'key-rejected'],
  ['a bad key at xAI', Response.json({ error: 'Incorrect API key provided: xa***ey.' }, { status: 400 }), 'key-rejected'],
  ['a country that is not served', refusal(403, 'Country, region, or territory not supported'), 'model-failed'],
  ['no credit at xAI', refusal(403, "Your newly created team doesn't have any credits yet."), 'rate-limited'],
  ['a debt at Volcano Engine', refusal(403, 'The request failed because your account has an overdue balance.'), 'rate-limited'],
  [
    'no balance at MiniMax',
    Response.json({ object: 'chat.completion', choices: null, base_resp: { status_code: 1008, status_msg: 'insufficient balance' } }),
    'rate-limited',
  ],
  ['an unknown model', refusal(404, 'No'), 'model-unknown'],
  ['a spent quota', Response.json({ error: { message: 'No', code: 'insufficient_quota' } }, { status: 429 }), 'rate-limited'],
  ['a daily limit', refusal(429, 'Rate limit exceeded: free-models-per-day'), 'rate-limited'],
  ['a wait of over a minute', refusal(429, 'No', { 'retry-after': '61' }), 'wait-too-long'],
])('%s is reported at once', async (_, answer, code) => {
  using endpoint = new Endpoint(answer, ok);
  await expect(endpoint.ask()).rejects.toMatchObject({ code });
});

test.each([
  ['seconds', refusal(429, 'No', { 'retry-after': '60' }), 60],
  ['a date', refusal(503, 'No', { 'retry-after': 'Fri, 01 Jan 2027 00:00:07 GMT' }), 7],
  ['a date gone by', refusal(503, 'No', { 'retry-after': 'Thu, 01 Jan 2026 00:00:00 GMT' }), 0],
  ['milliseconds', refusal(429, 'No', { 'retry-after-ms': '8000', 'retry-after': '9' }), 8],
  ['the body', Response.json([{ error: { message: 'No', details: [{ retryDelay: '30s' }] } }], { status: 429 }), 30],
  ['the stream', events({ error: { code: 429, message: 'Please try again in 2.1s.' } }), 2],
  ['nonsense', refusal(503, 'No', { 'retry-after': 'soon' }), 0],
])('a hint in %s', (_, answer, seconds) => {
  setSystemTime(new Date('2027-01-01T00:00:00Z'));
  return wholeAndSplit([answer, ok], async (endpoint) => {
    expect((await endpoint.ask()).text).toBe('OK');
    expect(endpoint.waits.map((ms) => Math.floor(ms / 1000))).toEqual([seconds]);
    expect(endpoint.draft).toEqual({ text: 'OK', reasoning: '', calls: [] });
  });
});

test('a stream that ends before any output is retried, but not once a call has begun', async () => {
  using endpoint = new Endpoint(': wait\n\n', events({ choices: [{ delta: { tool_calls: [{ function: { name: 'read' } }] } }] }), ok);
  await expect(endpoint.ask()).rejects.toMatchObject({ code: 'reply-broken' });
  expect(endpoint.requests).toHaveLength(2);
});

test('a connection that is dropped is retried, and one that is refused is not', async () => {
  using endpoint = new Endpoint();
  const listener = Bun.listen({ hostname: '127.0.0.1', port: 0, socket: { data: (socket) => void socket.terminate() } });
  endpoint.using({ baseUrl: `http://127.0.0.1:${listener.port}/v1` });
  await expect(endpoint.ask()).rejects.toMatchObject({ code: 'endpoint-unreachable' });
  listener.stop(true);
  await expect(endpoint.ask()).rejects.toMatchObject({ values: { detail: 'connection refused' } });
  expect(endpoint.waits).toHaveLength(3);
});

test('a prompt that a gateway gave up on after minutes is not sent again', async () => {
  using endpoint = new Endpoint(() => {
    setSystemTime(Date.now() + 300_000);
    return refusal(504, 'Gateway Timeout');
  }, ok);
  await expect(endpoint.ask()).rejects.toMatchObject({ values: { detail: 'Gateway Timeout' } });
});

test('only a hosted model is given up on for silence', () => {
  const near = [
    'localhost',
    '127.0.0.1',
    '[::1]',
    '192.168.1.5',
    '10.0.0.2',
    '172.20.0.1',
    '100.100.1.1',
    'gpu-box',
    'mac.local',
    'pc.tail1.ts.net',
  ];
  expect(near.filter((host) => silenceLimitMs(new URL(`http://${host}`)) !== false)).toEqual([]);
  expect(silenceLimitMs(new URL('https://api.example.com'))).toBe(900_000);
});

test('a model that is being tried out fails at once', async () => {
  using endpoint = new Endpoint(refusal(503, 'Busy'), ok);
  await expect(tryModel(connectModel(endpoint.connection))).rejects.toMatchObject({ values: { detail: 'Busy' } });
});

test('passages wait out a rate limit, and a question, which a chat is waiting for, does not', async () => {
  await using t = new TestCore();
  const limited = refusal(429, 'Slow down');
  using endpoint = new Endpoint(limited, limited, Response.json({ data: [{ embedding: [1] }] }));
  const env = { PROTEAN_BASE_URL: endpoint.connection.baseUrl, PROTEAN_EMBEDDING_MODEL: 'm' };
  const embeddings = new Embeddings(t.core.store, t.core.secrets, t.core.connections, env);
  const { signal } = new AbortController();
  await expect(embeddings.ofQuestion('a', signal)).rejects.toMatchObject({ code: 'embedding-failed' });
  expect(await embeddings.ofPassages(['a'], signal)).toEqual([[1]]);
});

test('a client that attaches during a wait sees it, and Stop ends it', async () => {
  await using core = new TestCore();
  core.model.add(refusal(429, 'Slow down', { 'retry-after': '60' }));
  await core.post('messages', { text: 'Hi' });
  for await (const { delta, draft } of await core.attach()) if (delta ?? draft) break;
  expect((await (await core.attach()).next()).value.draft.wait).toMatchObject({ nextTry: 2, problem: { code: 'rate-limited' } });
  await core.post('stop');
  expect(core.events()).toMatchObject([{ type: 'user' }, { type: 'end', outcome: 'stopped' }]);
  expect(core.model.requests).toHaveLength(1);
});

test('a trial with a limit gives up on a server that takes the request and says nothing', async () => {
  using server = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Promise(() => {}) });
  const model = connectModel({ baseUrl: `${server.url}v1`, model: 'mute' });
  await expect(tryModel(model, 0.05)).rejects.toMatchObject({ code: 'model-silent' });
});

test('a trial that is stopped fails, and hangs up on the server', async () => {
  const [stopper, hungUp] = [new AbortController(), Promise.withResolvers()];
  const fetch = ({ signal }) => {
    signal.addEventListener('abort', hungUp.resolve);
    stopper.abort();
    return new Promise(() => {});
  };
  using server = Bun.serve({ hostname: '127.0.0.1', port: 0, idleTimeout: 0, fetch });
  await expect(tryModel(connectModel({ baseUrl: `${server.url}v1`, model: 'mute' }), undefined, stopper.signal)).rejects.toThrow();
  await hungUp.promise;
});
