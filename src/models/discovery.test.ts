import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { traits } from '../protocol/model-requests.ts';
import { providers } from '../protocol/providers.ts';
import { discoverTraits, findLocalServers, listModels } from './discovery.ts';
import { normalizeBaseUrl } from './endpoint.ts';
import { modelList, soundTraits } from './listings.ts';

function endpoint(routes) {
  const requests = [];
  const server = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    fetch(request) {
      const { pathname, search } = new URL(request.url);
      requests.push({ search, ...request.headers.toJSON() });
      return pathname in routes ? Response.json(routes[pathname]) : new Response('', { status: 404 });
    },
  });
  return { baseUrl: `${server.url.origin}/v1`, requests, [Symbol.dispose]: () => server.stop(true) };
}

const listing = (entry) => ({ '/v1/models': { data: [{ id: 'other' }, { id: 'm', ...entry }] } });
const ollama = (shown) => ({
  ...listing({ owned_by: 'library' }),
  '/api/show': { model_info: { 'general.architecture': 'qwen3', 'qwen3.context_length': 262144 }, ...shown },
});

test.each([
  ['OpenAI', undefined, listing({ owned_by: 'openai' }), {}],
  ['an endpoint with no list', undefined, {}, {}],
  [
    'OpenRouter',
    undefined,
    listing({
      context_length: 200000,
      top_provider: { max_completion_tokens: 64000 },
      architecture: { input_modalities: ['text', 'image'] },
      supported_parameters: ['temperature'],
    }),
    { contextLength: 200000, outputLimit: 64000, images: true, tools: false },
  ],
  ['Groq', undefined, listing({ context_window: 131072, max_completion_tokens: 131072 }), { contextLength: 131072 }],
  ['vLLM', undefined, listing({ owned_by: 'vllm', max_model_len: 40960 }), { contextLength: 40960 }],
  ['Together', undefined, { '/v1/models': [{ id: 'm', context_length: 0 }] }, {}],
  ['Moonshot', undefined, listing({ context_length: 262144, supports_image_in: true }), { contextLength: 262144, images: true }],
  ['Fireworks', undefined, listing({ supports_tools: true, supports_image_input: false }), { tools: true, images: false }],
  [
    'Mistral',
    undefined,
    listing({ max_context_length: 32768, capabilities: { completion_chat: true, function_calling: true, vision: false } }),
    { contextLength: 32768, tools: true, images: false },
  ],
  [
    'Anthropic',
    'anthropic',
    listing({ max_input_tokens: 1000000, max_tokens: 128000, capabilities: { image_input: { supported: true } } }),
    { contextLength: 1000000, outputLimit: 128000, images: true },
  ],
  [
    'Gemini',
    'gemini',
    {
      '/v1/models': {
        models: [{ name: 'models/m', inputTokenLimit: 1048576, outputTokenLimit: 65536, supportedGenerationMethods: ['generateContent'] }],
      },
    },
    { contextLength: 1048576, outputLimit: 65536 },
  ],
  ['Ollama', 'ollama', ollama({ capabilities: ['completion', 'tools'] }), { contextLength: 16384, tools: true, images: false }],
  ['Ollama with a window in its model file', 'ollama', ollama({ parameters: 'top_k   20\nnum_ctx   65536' }), { contextLength: 65536 }],
  ['Ollama’s cloud', 'ollama', ollama({ remote_host: 'https://ollama.com:443' }), { contextLength: 262144 }],
  [
    'llama.cpp',
    undefined,
    { ...listing({ owned_by: 'llamacpp' }), '/props': { default_generation_settings: { n_ctx: 8192 }, modalities: { vision: false } } },
    { contextLength: 8192, images: false },
  ],
  [
    'LM Studio',
    undefined,
    {
      ...listing({ owned_by: 'organization_owner' }),
      '/api/v1/models': {
        models: [
          {
            key: 'm',
            max_context_length: 262144,
            loaded_instances: [{ config: { context_length: 4096 } }],
            capabilities: { vision: true },
          },
        ],
      },
    },
    { contextLength: 4096, images: true },
  ],
])('traits from %s', async (_, protocol, routes, expected) => {
  using server = endpoint(routes);
  expect(await discoverTraits({ baseUrl: server.baseUrl, protocol, model: 'm' })).toStrictEqual(expected);
});

test('whatever a list holds, its model is listed and only valid traits are kept', () => {
  const field = fc.constantFrom('context_length', 'max_tokens', 'max_model_len', 'capabilities', 'top_provider', 'created', 'owned_by');
  fc.assert(
    fc.property(fc.dictionary(field, fc.oneof(fc.jsonValue(), fc.integer())), (entry) => {
      const [listed] = modelList.parse([{ id: 'm', ...entry }]);
      expect(traits.safeParse(soundTraits(listed.traits)).success).toBe(true);
    }),
    { seed: 3 },
  );
});

test.each([
  [undefined, { search: '', authorization: 'Bearer key' }],
  ['anthropic', { search: '?limit=1000', 'x-api-key': 'key', 'anthropic-version': '2023-06-01' }],
  ['gemini', { search: '?pageSize=1000', 'x-goog-api-key': 'key' }],
])('a list over %s is whole, newest first, and of chat models only', async (protocol, request) => {
  const data = [{ id: 'old', created: 1 }, { id: 'text-embedding-3' }, { id: 'flux', type: 'image' }, { id: 'new', created: 2 }];
  using server = endpoint({ '/v1/models': { data } });
  expect((await listModels({ baseUrl: server.baseUrl, protocol, apiKey: 'key' })).map(({ id }) => id)).toEqual(['new', 'old']);
  expect(server.requests).toMatchObject([request]);
});

test('a local server is known by its models on any port, and what is no model server is passed over', async () => {
  using server = endpoint(ollama({}));
  using stranger = endpoint({ '/v1/models': { hello: 'world' } });
  expect(await findLocalServers({ PROTEAN_LOCAL_SERVERS: `${stranger.baseUrl},${server.baseUrl}` })).toEqual([
    { name: 'Ollama', baseUrl: server.baseUrl, protocol: 'ollama', models: ['other', 'm'] },
  ]);
});

test('each preset has an address of its own, in the form that is saved', () => {
  const addresses = providers.map(({ baseUrl, example }) => baseUrl || example.toLowerCase());
  expect(addresses.map(normalizeBaseUrl)).toEqual(addresses);
  expect(new Set(addresses).size).toBe(providers.length);
});
