// What "OpenAI-compatible" servers refuse, and how they word it.
import { describe, expect, test } from 'bun:test';
import * as z from 'zod';
import { after, assistant, chat, delta, Endpoint, events, finish, refusal, user, wholeAndSplit } from '../../testing/endpoint.ts';
import { readRequest, speak } from '../../testing/protocols.ts';
import { normalizeBaseUrl } from './endpoint.ts';
import { portableSchema } from './portable-schema.ts';
import { hostFields } from './protocols/host-fields.ts';

const ok = chat('OK');
const call = (id, name = 'read') => ({ id, name, input: '{}' });
const result = (id) => ({ role: 'tool', call: call(id), output: `of ${id}` });
const image = { mediaType: 'image/png', data: Uint8Array.of(1) };
const thoughtful = chat({ reasoning_content: 'hm' }, { tool_calls: [{ function: { name: 'read' } }] });
const roles = ({ messages }) => messages.map(({ role }) => role).join(' ');

test('only what is needed is sent', async () => {
  using endpoint = new Endpoint(ok);
  await endpoint.ask();
  expect(Object.keys(endpoint.sent).sort()).toEqual(['messages', 'model', 'stream', 'stream_options', 'tools']);
  await endpoint.using({ traits: { usage: false } }).ask(undefined, { tools: [] });
  expect(Object.keys(endpoint.sent).sort()).toEqual(['messages', 'model', 'stream']);
});

test('a damaged history is mended, the same way each time', async () => {
  using endpoint = new Endpoint(ok);
  const history = [
    result('orphan'),
    assistant({ calls: [call('call_12'), call('x'.repeat(60), 'functions.read')] }),
    result('x'.repeat(60)),
    user('cut \ud83d'),
    assistant({ text: ' ' }),
    assistant({ calls: [call('call_12')] }),
    result('call_12'),
    result('call_12'),
  ];
  await endpoint.ask(history);
  const { messages } = endpoint.sent;
  readRequest('openai-chat', 'model', endpoint.sent);
  expect(roles(endpoint.sent)).toBe('system user assistant tool tool user assistant tool');
  expect(messages[3].content).toContain('interrupted');
  await endpoint.ask([...history, user('More')]);
  expect(endpoint.sent.messages.slice(0, -1)).toEqual(messages);
});

describe('a refusal that names its cause is met once, and remembered', () => {
  const limited = { traits: { outputLimit: 500 } };
  const foreign = after({ calls: [call('a')] });
  const assistants = (body) => body.messages.filter(({ role }) => role === 'assistant');
  test.each([
    [
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      limited,
      (body) => !body.max_tokens && body.max_completion_tokens === 500,
    ],
    [
      'max_completion_tokens: Extra inputs are not permitted',
      { ...limited, learned: ['max-completion-tokens'] },
      (body) => body.max_tokens === 500 && !body.max_completion_tokens,
    ],
    ['Invalid max_tokens value, the valid range of max_tokens is [1, 8192]', { limit: 60_000 }, (body) => body.max_tokens === 8192],
    ['too many tokens: max tokens must be less than or equal to 4096', { limit: 32_000 }, (body) => body.max_tokens === 4096],
    ['max_tokens is too large', { limit: 16_000 }, (body) => body.max_tokens === 8000],
    ['stream_options: Extra inputs are not permitted', {}, (body) => !body.stream_options],
    [
      'Function tools with reasoning_effort are not supported for this model.',
      { traits: { reasoningEffort: 'low' } },
      (body) => !body.reasoning_effort && body.tools,
    ],
    [
      'The `reasoning_content` in the thinking mode must be passed back to the API.',
      {},
      (body) => assistants(body).every((message) => message.reasoning_content),
    ],
    [
      'thinking is enabled but reasoning_content is missing in assistant tool call message',
      {},
      (body) => assistants(body).at(-1).reasoning_content === 'hm' && assistants(body)[0].reasoning_content,
    ],
    [
      "'messages.2' : property 'reasoning_content' is unsupported",
      {},
      (body) => assistants(body).every((message) => !message.reasoning_content),
    ],
    [
      'Function call is missing a thought_signature in functionCall parts.',
      {},
      (body) => assistants(body)[0].tool_calls[0].extra_content?.google.thought_signature === 'skip_thought_signature_validator',
    ],
    ["Unexpected role 'user' after role 'tool'", {}, (body) => !/(tool|user) user/.test(roles(body))],
    ['System role not supported', {}, (body) => body.messages[0].role === 'user' && body.messages[0].content === 'Be brief.'],
    ['registry.ollama.ai/library/gemma3 does not support tools', {}, (body) => !body.tools && !roles(body).includes('tool')],
    ['"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set', {}, (body) => !body.tools],
  ])('%s', async (words, { traits, learned, limit }, isAcceptable) => {
    using endpoint = new Endpoint(thoughtful, (body) => (isAcceptable(body) ? ok : refusal(400, words)));
    const history = [...foreign, ...after(await endpoint.using({ traits }).ask())];
    endpoint.learned = { quirks: learned };
    for (const requestsSoFar of [3, 4]) {
      expect((await endpoint.ask(history, { outputLimit: limit })).text).toBe('OK');
      expect([endpoint.requests.length, endpoint.waits]).toEqual([requestsSoFar, []]);
    }
  });

  test('as when a model takes tools only over Responses', async () => {
    const words =
      "Function tools with reasoning_effort are not supported in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.";
    using endpoint = new Endpoint((body) => (body.messages ? refusal(400, words) : speak['openai-responses']('model', { text: 'OK' })));
    expect([(await endpoint.ask()).text, (await endpoint.ask()).text]).toEqual(['OK', 'OK']);
    expect(endpoint.requests.map(({ url }) => url)).toEqual(['/v1/chat/completions', '/v1/responses', '/v1/responses']);
  });

  test('and where that route is missing, the advice is shown', async () => {
    using endpoint = new Endpoint(refusal(400, 'Use /v1/responses'), refusal(404, 'No such route'));
    await expect(endpoint.ask()).rejects.toMatchObject({ code: 'model-failed', values: { detail: 'Use /v1/responses' } });
  });

  test('unless the other way fails too', async () => {
    using endpoint = new Endpoint(refusal(400, 'max_tokens and max_completion_tokens are not supported')).using(limited);
    await expect(endpoint.ask()).rejects.toMatchObject({ code: 'model-failed' });
    expect(endpoint.requests.length).toBeLessThan(4);
    expect(endpoint.learned).toEqual({});
  });

  test('and the user is told of a setting that was dropped', async () => {
    using endpoint = new Endpoint(refusal(400, 'Unrecognized request argument supplied: reasoning_effort'), ok);
    expect((await endpoint.using({ traits: { reasoningEffort: 'low' } }).ask()).warnings).toMatchObject([{ code: 'effort-dropped' }]);
  });
});

describe('a refusal that is due to the account or the chat is got round, and not remembered', () => {
  const overPlan = ({ max_tokens: limit }) =>
    limit > 7000 &&
    refusal(
      413,
      `Request too large for model on tokens per minute (TPM): Limit 8000, Requested ${limit + 1000}, please reduce your message size`,
    );
  const overBalance =
    (affordable) =>
    ({ max_tokens: limit = 64_000 }) =>
      limit > affordable &&
      refusal(
        402,
        `This request requires more credits, or fewer max_tokens. You requested up to ${limit} tokens, but can only afford ${affordable}.`,
      );
  const overWindow = ({ max_tokens: limit }) =>
    limit > 30_000 && refusal(400, `This model's maximum context length is 32768 tokens. However, you requested ${limit + 2768} tokens.`);
  const tooManyTools = ({ tools }) => tools && refusal(400, "Invalid 'tools': array too long. Expected an array with maximum length 128");
  test.each([
    ['the tokens for a minute', overPlan, { outputLimit: 65_536 }, { max_tokens: 5250 }],
    ['the balance', overBalance(4000), {}, { max_tokens: 3000 }],
    ['a window with no room for the raised limit', overWindow, { outputLimit: 32_000 }, { max_tokens: 8192 }],
    ['one tool’s schema', ({ tools }) => tools && refusal(400, 'failed to parse grammar'), {}, { model: 'model' }],
    ['the number of tools', tooManyTools, {}, { messages: [{ content: expect.stringContaining('- read:') }, {}] }],
  ])('%s', async (_, refuse, traits, sent) => {
    using endpoint = new Endpoint((body) => refuse(body) || ok).using({ traits });
    expect((await endpoint.ask()).text).toBe('OK');
    expect(endpoint.sent).toMatchObject(sent);
    expect([endpoint.requests.length, endpoint.learned]).toEqual([2, {}]);
  });

  test('unless it leaves no room for a reply', async () => {
    using endpoint = new Endpoint(overBalance(222));
    await expect(endpoint.ask()).rejects.toMatchObject({ code: 'rate-limited' });
    expect(endpoint.requests).toHaveLength(1);
  });
});

test.each([
  ['the server’s default is raised', {}, 32_000],
  ['a full window is left alone', { contextLength: 5200 }, undefined],
  ['the user’s limit is left alone', { outputLimit: 4096 }, 4096],
])('after a reply that was cut, %s', async (_, traits, limit) => {
  const cut = events(delta({ content: 'The ans' }), finish('length'), { usage: { prompt_tokens: 1000, completion_tokens: 4096 } });
  using endpoint = new Endpoint(cut, ok).using({ traits });
  await endpoint.ask();
  await endpoint.ask();
  expect(endpoint.sent.max_tokens).toBe(limit);
});

test('a raised limit that is refused in unknown words goes back down', async () => {
  const cut = events(delta({ content: 'The ans' }), finish('length'), { usage: { prompt_tokens: 1000, completion_tokens: 4096 } });
  using endpoint = new Endpoint(cut, refusal(400, 'Ungültiger Parameter'), ok, ok);
  for (let turn = 0; turn < 3; turn++) await endpoint.ask();
  expect(endpoint.requests.map(({ body }) => body.max_tokens)).toEqual([undefined, 32_000, 4096, 4096]);
});

test.each([
  ['https://openrouter.ai/api/v1', 'anthropic/claude-sonnet-5', { cache_control: { type: 'ephemeral' } }],
  ['https://openrouter.ai/api/v1', 'z-ai/glm-5', {}],
  ['https://open.bigmodel.cn/api/paas/v4', 'glm-5.3', { tool_stream: true }],
  ['https://api.z.ai/api/paas/v4', 'glm-4.5-air', {}],
  ['https://gateway.example/v1', 'glm-5.3', {}],
])('fields for one host: %s, %s', (baseUrl, model, fields) => {
  expect(hostFields({ baseUrl, model }, true)).toEqual(fields);
});

test('there is one system message, and a template’s 500 is not retried', async () => {
  using endpoint = new Endpoint(refusal(500, 'Jinja Exception: System message must be at the beginning.'));
  await expect(endpoint.ask([user('a'), assistant({ text: 'b' }), user('c')])).rejects.toMatchObject({ code: 'model-failed' });
  expect(endpoint.requests.map(({ body }) => roles(body))).toEqual(['system user assistant user']);
});

test('a schema is sent with only the keywords that every server takes', async () => {
  using endpoint = new Endpoint(ok);
  const node = z.object({
    name: z.string().regex(/\S/).max(5000),
    get children() {
      return z.array(node);
    },
  });
  const input = z.strictObject({
    count: z.int().positive(),
    kind: z.literal('a'),
    note: z.string().nullable().describe('Why.'),
    tree: node,
    list: z.array(z.any()),
  });
  await endpoint.ask(undefined, { tools: [{ name: 'plant', description: '', parameters: portableSchema(z.toJSONSchema(input)) }] });
  expect(endpoint.sent.tools[0].function.parameters).toEqual({
    type: 'object',
    properties: {
      count: { type: 'integer' },
      kind: { type: 'string', enum: ['a'] },
      note: { type: 'string', description: 'Why.' },
      tree: {
        type: 'object',
        properties: { name: { type: 'string' }, children: { type: 'array', items: { type: 'object' } } },
        required: ['name', 'children'],
      },
      list: { type: 'array', items: {} },
    },
    required: ['count', 'kind', 'note', 'tree', 'list'],
  });
});

const shape = (kind, more) => ({ properties: { kind: { const: kind }, ...more }, required: ['kind', 'gone', ...Object.keys(more)] });
test.each([
  ['a type that is only implied', { enum: ['a', null] }, { type: 'string', enum: ['a', null] }],
  [
    'a choice of constants',
    { description: 'Why.', oneOf: [{ const: 1 }, { const: 2 }] },
    { description: 'Why.', type: 'number', enum: [1, 2] },
  ],
  ['a choice of types', { anyOf: [{ type: 'string' }, { type: 'array' }] }, {}],
  [
    'a choice of objects',
    { anyOf: [shape('a', {}), shape('b', { text: { type: 'string' } })] },
    { type: 'object', properties: { kind: { type: 'string', enum: ['a', 'b'] }, text: { type: 'string' } }, required: ['kind'] },
  ],
  [
    'an object in parts',
    { allOf: [shape('a', {}), shape('a', { text: { type: 'string' } })] },
    { type: 'object', properties: { kind: { type: 'string', enum: ['a'] }, text: { type: 'string' } }, required: ['kind', 'text'] },
  ],
])('a schema keeps what can be said of %s', (_, given, expected) => {
  expect(portableSchema(given)).toEqual(expected);
});

test('choices that double at every level are not followed for ever', () => {
  const $defs = Array.from({ length: 60 }, (_, level) => ({ anyOf: Array(2).fill({ $ref: `#/$defs/${level + 1}` }) }));
  expect(portableSchema({ $defs, $ref: '#/$defs/0' })).toEqual({});
});

describe('overflow', () => {
  test.each(
    [
      ['prompt is too long: 210000 tokens > 200000 maximum', 200_000, 210_000],
      ['Your input exceeds the context window of this model.'],
      ["This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens.", 8192, 9000],
      ['The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).', 1_048_576, 1_200_000],
      ["This model's maximum prompt length is 131072 but the request contains 140000 tokens.", 131_072, 140_000],
      ['Please reduce the length of the messages or completion.'],
      ["'max_tokens' is too large: 4000. This model's MAXIMUM CONTEXT LENGTH is 32,768 tokens", 32_768],
      ['The number of tokens to keep from the initial prompt is greater than the context length'],
      ['request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it', 8192, 9000],
      ['the input length exceeds the context length'],
      ['Total tokens of image and text exceed max message tokens.'],
      ['number of input tokens (150019) has exceeded max_prompt_tokens (98304) limit.', 98_304, 150_019],
      ['Input length 140000 exceeds the maximum allowed input length of 131072 tokens.', 131_072],
      ['input length and `max_tokens` exceed context limit: 190000 + 16384 > 200000', 200_000],
      ['Prompt contains 40000 tokens, too large for model with 32768 maximum context length', 32_768],
      ['Range of input length should be [1, 30720]', 30_720],
      ['Invalid request: Your request exceeded model token limit: 262144', 262_144],
    ].map(([words, limit, tokens]) => [words, limit, tokens]),
  )('%s', async (words, limit, tokens) => {
    using endpoint = new Endpoint(refusal(400, words));
    const { code, values } = await endpoint.ask(undefined, { outputLimit: 4000 }).catch((error) => error);
    expect([code, values.limit, values.tokens, endpoint.requests.length]).toEqual(['context-overflow', limit, tokens, 1]);
  });

  test.each([200, 400, 500])('from llama.cpp, with status %d', (status) => {
    const body = { error: { code: 500, message: 'No room', type: 'exceed_context_size_error', n_prompt_tokens: 9000, n_ctx: 8192 } };
    return wholeAndSplit([status === 200 ? events(body) : Response.json(body, { status })], (endpoint) =>
      expect(endpoint.ask()).rejects.toMatchObject({ code: 'context-overflow', values: { limit: 8192, tokens: 9000 } }),
    );
  });

  test('is not mistaken for a rate limit', async () => {
    using endpoint = new Endpoint(refusal(413, 'Request too large on tokens per minute (TPM): Limit 6000. Please reduce the length.'));
    await expect(endpoint.ask()).rejects.toMatchObject({ code: 'rate-limited' });
    expect(endpoint.requests).toHaveLength(1);
  });

  test('a bare 400 is put down to replayed reasoning first, and to length only if the request is long', async () => {
    const bare = new Response('', { status: 400 });
    using endpoint = new Endpoint(thoughtful, bare, ok, bare);
    await endpoint.ask(after(await endpoint.ask()));
    expect(endpoint.sent.messages[2].reasoning_content).toBeUndefined();
    await expect(endpoint.ask()).rejects.toMatchObject({ code: 'model-failed', values: { detail: 'HTTP 400' } });
    await expect(endpoint.ask([user('word '.repeat(9000))])).rejects.toMatchObject({ code: 'context-overflow' });
  });

  test.each(
    [
      ['word '.repeat(6000), 4096, true],
      ['汉字，汉字汉字。'.repeat(2000), 4096, true],
      ['word '.repeat(6000), 6100, false],
      [`a${' '.repeat(90_000)}b`, 2000, false],
    ].map(([text, ...rest]) => [...rest, text]),
  )('with %d tokens reported, a silent cut is told of: %p', async (prompt_tokens, isCut, text) => {
    using endpoint = new Endpoint(events(delta({ content: 'OK' }), finish('stop'), { usage: { prompt_tokens } }));
    expect((await endpoint.ask([user(text)])).warnings?.[0].code).toBe(isCut ? 'prompt-cut' : undefined);
  });
});

describe('images', () => {
  const showing = [{ ...user('See'), images: [image] }];
  test.each([
    [404, 'No endpoints found that support image input', 'images-unsupported'],
    [400, 'unknown variant `image_url`, expected `text`', 'images-unsupported'],
    [400, 'Invalid content type. image_url is only supported by certain models.', 'images-unsupported'],
    [500, 'image input is not supported - hint: you may need to provide the mmproj', 'images-unsupported'],
    [400, 'Qwen3-8B is not a multimodal model', 'images-unsupported'],
    [400, 'This image format is not supported', 'model-failed'],
  ])('%d %s', async (status, words, code) => {
    using endpoint = new Endpoint(refusal(status, words));
    await expect(endpoint.ask(showing)).rejects.toMatchObject({ code });
  });

  test('are never dropped for a model that is known not to see', async () => {
    using endpoint = new Endpoint(ok).using({ traits: { images: false } });
    await expect(endpoint.ask(showing)).rejects.toMatchObject({ code: 'images-unsupported' });
    expect(endpoint.requests).toEqual([]);
  });
});

test.each([
  ['', '/v1/chat/completions'],
  ['/v1/', '/v1/chat/completions'],
  ['/v1/chat/completions', '/v1/chat/completions'],
  ['/v1beta/openai/', '/v1beta/openai/chat/completions'],
  ['/openai/deployments/x/chat/completions?api-version=2024-10-21', '/openai/deployments/x/chat/completions?api-version=2024-10-21'],
])('an address pasted with the path “%s”', async (path, route) => {
  using endpoint = new Endpoint(ok);
  await endpoint.using({ baseUrl: normalizeBaseUrl(` ${new URL(endpoint.connection.baseUrl).host}${path} `) }).ask();
  expect(endpoint.requests[0].url).toBe(route);
});
