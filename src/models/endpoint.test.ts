import { expect, test } from 'bun:test';
import { join } from 'node:path';
import fc from 'fast-check';
import { chat, Endpoint, refusal } from '../../testing/endpoint.ts';
import { authHeaders, fetchEndpoint, normalizeBaseUrl, routeUrl } from './endpoint.ts';

const listen = (fetch) => Bun.serve({ hostname: '127.0.0.1', port: 0, fetch });
// The runtime reads proxies and time limits from the environment that it starts in.
const inChild = (script, env) => Bun.spawn([process.execPath, '--eval', script], { env }).stdout.text();
const askInChild = (baseUrl, env) =>
  inChild(
    `const { connectModel } = await import(${JSON.stringify(join(import.meta.dir, 'sdk-model.ts'))});
    const model = connectModel({ baseUrl: '${baseUrl}', model: 'model', apiKey: 'sk-the-key' });
    const reply = model.reply({ system: '', messages: [], tools: [] }, () => {}, new AbortController().signal);
    console.log(await reply.then(({ text }) => text, ({ message }) => message));`,
    env,
  );

test.each([
  [' localhost:1234 ', 'http://localhost:1234/v1'],
  ['api.example.com/v1/', 'https://api.example.com/v1'],
  ['https://api.anthropic.com/v1/messages', 'https://api.anthropic.com/v1'],
  ['https://api.minimax.io/anthropic/', 'https://api.minimax.io/anthropic/v1'],
  ['https://a.example/openai/deployments/x/chat/completions?api-version=1', 'https://a.example/openai/deployments/x?api-version=1'],
  ['https://mine.openai.azure.com/', 'https://mine.openai.azure.com/openai/v1'],
  [
    'https://mine.cognitiveservices.azure.com/openai/responses?api-version=2025-04-01-preview',
    'https://mine.cognitiveservices.azure.com/openai/v1',
  ],
  ['https://mine.services.ai.azure.com/api/projects/first', 'https://mine.services.ai.azure.com/openai/v1'],
  ['https://mine.services.ai.azure.com/anthropic', 'https://mine.services.ai.azure.com/anthropic/v1'],
  ['https://mine.openai.azure.cn', 'https://mine.openai.azure.cn/openai/v1'],
  ['vm.eastus.cloudapp.azure.com:8000', 'http://vm.eastus.cloudapp.azure.com:8000/v1'],
  ['http://box:11434/api/chat', 'http://box:11434/api'],
  ['https://a.example/v1beta/models/flash:streamGenerateContent', 'https://a.example/v1beta'],
])('%s is %s', (pasted, baseUrl) => {
  expect(normalizeBaseUrl(pasted)).toBe(baseUrl);
});

test('an address means the same however often it is read, and a pasted route is the one that is called', () => {
  const segments = fc.array(fc.constantFrom('v1', 'api', 'chat', 'completions', 'models', 'messages', 'anthropic', ''), { maxLength: 4 });
  const property = fc.property(segments, (path) => {
    const pasted = ['https://a.example', ...path].join('/');
    expect(normalizeBaseUrl(normalizeBaseUrl(pasted))).toBe(normalizeBaseUrl(pasted));
    const route = `${pasted.replace(/\/+$/, '')}/chat/completions`;
    expect(routeUrl(normalizeBaseUrl(route), '/chat/completions')).toBe(route);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['https://mine.openai.azure.com/openai/v1', 'openai-responses', 'api-key'],
  ['https://gateway.example/openai/deployments/x?api-version=1', 'openai-chat', 'api-key'],
  ['https://mine.services.ai.azure.com/anthropic/v1', 'anthropic', 'x-api-key'],
  ['http://vm.eastus.cloudapp.azure.com:8000/v1', 'openai-chat', 'authorization'],
])('the key for %s over %s goes in %s', (baseUrl, protocol, header) => {
  const headers = Object.entries(authHeaders({ baseUrl, protocol, apiKey: 'the-key' }));
  expect(headers.filter(([, value]) => value.includes('the-key')).map(([name]) => name)).toEqual([header]);
});

test('an error that quotes the request shows no key, wherever the key was', async () => {
  using endpoint = new Endpoint(() => {
    const { url, headers } = endpoint.requests.at(-1);
    return refusal(404, `No ${url} for ${headers.get('authorization')}`);
  });
  const { host } = new URL(endpoint.connection.baseUrl);
  const detail = (access) =>
    endpoint
      .using(access)
      .ask()
      .catch(({ values }) => values.detail);
  expect(await detail({ baseUrl: `http://${host}/v1?api-version=2024-10-21&code=in/the+query`, apiKey: 'in-the-header' })).toBe(
    'No /v1/chat/completions?api-version=2024-10-21&code=[secret] for Bearer [secret]',
  );
  expect(await detail({ baseUrl: `http://me:in%40the-login@${host}/v1`, apiKey: undefined })).toMatch(/Basic \w{4}\[secret\]/);
});

test.each(['openai-chat', 'anthropic', 'gemini'])('a key for %s does not follow a redirect to another address', async (protocol) => {
  const seen = [];
  using other = listen((request) => Response.json(seen.push(...request.headers.values())));
  using endpoint = listen(() => Response.redirect(other.url.href, 307));
  const headers = authHeaders({ baseUrl: endpoint.url.href, apiKey: 'sk-secret', protocol });
  await fetchEndpoint(endpoint.url, { headers }).catch(() => {});
  expect(seen.join()).not.toContain('sk-secret');
});

test.each(['HTTP_PROXY', 'http_proxy'])('%s carries requests to other hosts, and none to loopback', async (variable) => {
  using proxy = listen((request) => new Response(`proxy to ${request.headers.get('host')}`));
  using local = listen(() => new Response('direct'));
  const script = `
    const { fetchEndpoint } = await import(${JSON.stringify(join(import.meta.dir, 'endpoint.ts'))});
    for (const url of ['http://models.invalid/', '${local.url}', 'http://localhost:${local.port}/'])
      console.log(await (await fetchEndpoint(url)).text());`;
  expect(await inChild(script, { [variable]: proxy.url.origin })).toBe('proxy to models.invalid\ndirect\ndirect\n');
});

test('HTTPS_PROXY is asked for a tunnel with its password, and never sees the key', async () => {
  let heard = '';
  const data = (socket, bytes) => {
    heard += bytes;
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n');
  };
  using proxy = Bun.listen({ hostname: '127.0.0.1', port: 0, socket: { data } });
  const outcome = await askInChild('https://models.invalid/v1', { HTTPS_PROXY: `http://me:pass@127.0.0.1:${proxy.port}` });
  expect(heard).toStartWith('CONNECT models.invalid:443 ');
  expect(heard).toContain(btoa('me:pass'));
  expect(heard).not.toContain('sk-the-key');
  expect(outcome).toContain('407 Proxy Authentication Required');
});

test('a local model that is silent for longer than the runtime would wait still gets its say', async () => {
  const silence = () => Bun.sleep(6000);
  using endpoint = new Endpoint(() => silence().then(() => chat('At last')));
  const impatient = { BUN_CONFIG_HTTP_IDLE_TIMEOUT: '1' };
  const plain = `await fetch('${endpoint.connection.baseUrl}', { method: 'POST', body: '{}' }).catch(({ name }) => console.log(name))`;
  const outcomes = await Promise.all([inChild(plain, impatient), askInChild(endpoint.connection.baseUrl, impatient)]);
  expect(outcomes).toEqual(['TimeoutError\n', 'At last\n']);
}, 30_000);
