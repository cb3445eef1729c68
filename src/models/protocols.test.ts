import { describe, expect, test } from 'bun:test';
import { after, assistant, Endpoint, events, refusal, user, wholeAndSplit } from '../../testing/endpoint.ts';
import { readRequest, seal, speak } from '../../testing/protocols.ts';
import { protocols } from '../protocol/models.ts';

const models = {
  'openai-chat': 'chat',
  'openai-responses': 'gpt-5',
  anthropic: 'claude-sonnet-4-6',
  gemini: 'gemini-3-pro-preview',
  ollama: 'qwen3',
};
const calls = [
  { name: 'read', input: '{"path":"甲"}' },
  { name: 'shell', input: '{"command":"ls"}' },
];
const spoken = { reasoning: '让我想想🙂', text: '我来看看。', calls };
const image = { mediaType: 'image/png', data: Uint8Array.of(1, 2, 3) };
const endpointOf = (protocol, ...answers) =>
  new Endpoint(...answers, speak[protocol](models[protocol], spoken)).using({ protocol, model: models[protocol], apiKey: 'sk-secret' });

describe.each(protocols)('%s', (protocol) => {
  const model = models[protocol];
  const answering = (change, check) =>
    wholeAndSplit([speak[protocol](model, { ...spoken, ...change })], (endpoint) => check(endpoint.using({ protocol, model })));

  test('streams reasoning, text and calls, and takes its own reasoning data back', () =>
    answering({}, async (endpoint) => {
      const reply = await endpoint.ask();
      const usage = { input: 100, output: 10, cached: protocol === 'ollama' ? 0 : 40 };
      expect(reply).toMatchObject({ ...spoken, reasoning: expect.stringContaining(spoken.reasoning), finish: 'complete', usage });
      expect(endpoint.draft).toMatchObject({ text: spoken.text, calls });

      const trace = protocol === 'openai-chat' || protocol === 'ollama' ? spoken.reasoning : `sealed ${model}`;
      await endpoint.ask(after(structuredClone(reply)));
      expect(readRequest(protocol, model, endpoint.sent).filter(({ kind }) => kind === 'result')).toHaveLength(2);
      expect(JSON.stringify(endpoint.sent)).toContain(trace);
      await endpoint.using({ model: `${model}-b` }).ask(after(reply));
      expect(JSON.stringify(endpoint.sent)).not.toContain(trace);
    }));

  test('a stream with no end fails, and keeps its text', () =>
    answering({ ending: 'none' }, async (endpoint) => {
      await expect(endpoint.ask()).rejects.toMatchObject({ code: 'reply-broken' });
      expect([endpoint.draft.text, endpoint.requests.length]).toEqual([spoken.text, 1]);
    }));

  test('the length limit marks the last call as cut', () =>
    answering({ ending: 'length' }, async (endpoint) => {
      expect(await endpoint.ask()).toMatchObject({ finish: 'length', calls: [{ name: 'read' }, { cut: true }] });
    }));

  test('an error that opens the stream is retried, and a later one is reported', async () => {
    const error = {
      'openai-chat': events({ error: { code: 503, message: 'Overloaded' } }),
      'openai-responses': events({
        type: 'error',
        sequence_number: 1,
        error: { type: 'server_error', code: 'server_error', message: 'Overloaded' },
      }),
      anthropic: events({ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }),
      gemini: events({ error: { code: 503, status: 'UNAVAILABLE', message: 'Overloaded' } }),
      ollama: '{"error":"Overloaded"}\n',
    }[protocol];
    using endpoint = endpointOf(protocol, error, speak[protocol](model, { text: 'Half', ending: 'none' }) + error);
    await expect(endpoint.ask()).rejects.toMatchObject({ code: 'model-failed', values: { detail: 'Overloaded' } });
    expect([endpoint.draft.text, endpoint.waits.length]).toEqual(['Half', 1]);
  });

  test('a refusal is reported, even with status 200', async () => {
    using endpoint = endpointOf(protocol, refusal(401, 'Bad key sk-secret'), refusal(200, 'No such route'));
    await expect(endpoint.ask()).rejects.toMatchObject({ code: 'key-rejected', values: { detail: 'Bad key [secret]' } });
    await expect(endpoint.ask()).rejects.toMatchObject({ code: 'model-failed', values: { detail: 'No such route' } });
  });

  test('sends images, those of tools after all the results', async () => {
    using endpoint = endpointOf(protocol);
    const [, reply, first, second] = after({ calls: calls.map((call, index) => ({ ...call, id: `${index}` })) });
    await endpoint.ask([{ role: 'user', text: '', images: [image] }, reply, { ...first, images: [image] }, second]);
    const kinds = readRequest(protocol, model, endpoint.sent).map(({ kind }) => kind);
    expect(kinds).toEqual(['text', 'image', 'call', 'call', 'result', 'result', 'image', 'text']);
    expect(JSON.stringify(endpoint.sent).match(/[",]AQID"/g)).toHaveLength(2);
  });

  test('is addressed and tuned in its own way', async () => {
    using endpoint = endpointOf(protocol);
    const traits = { outputLimit: 5000, reasoningEffort: 'high', contextLength: 9000 };
    await endpoint.using({ traits, baseUrl: `${endpoint.connection.baseUrl}?team=a` }).ask(undefined, { outputLimit: 3000 });
    const bearer = { authorization: 'Bearer sk-secret' };
    const [url, headers, body] = {
      'openai-chat': ['/v1/chat/completions?team=a', bearer, { max_tokens: 3000, reasoning_effort: 'high' }],
      'openai-responses': [
        '/v1/responses?team=a',
        bearer,
        { max_output_tokens: 3000, reasoning: { effort: 'high' }, include: ['reasoning.encrypted_content'] },
      ],
      anthropic: [
        '/v1/messages?team=a',
        { 'x-api-key': 'sk-secret', 'anthropic-version': '2023-06-01' },
        { max_tokens: 3000, thinking: { type: 'adaptive' }, output_config: { effort: 'high' } },
      ],
      gemini: [
        `/v1/models/${model}:streamGenerateContent?team=a&alt=sse`,
        { 'x-goog-api-key': 'sk-secret' },
        { generationConfig: { maxOutputTokens: 3000, thinkingConfig: { thinkingLevel: 'high', includeThoughts: true } } },
      ],
      ollama: ['/api/chat?team=a', bearer, { think: true, truncate: false, shift: false, options: { num_ctx: 9000, num_predict: 3000 } }],
    }[protocol];
    expect(endpoint.requests.map((request) => ({ ...request, headers: request.headers.toJSON() }))).toMatchObject([{ url, headers, body }]);
  });
});

test('Anthropic: the cache is marked at the system text, at the end, and where the last request ended', async () => {
  using endpoint = endpointOf('anthropic');
  await endpoint.ask([user('a'), assistant({ text: 'b' }), user('c'), assistant({ text: 'd' }), user('e')]);
  const blocks = [...endpoint.sent.system, ...endpoint.sent.messages.flatMap(({ content }) => content)];
  expect(blocks.filter((block) => block.cache_control).map(({ text }) => text)).toEqual(['Be brief.', 'c', 'e']);
});

test('Anthropic: redacted and interleaved thinking go back in order', async () => {
  const block = (index, content_block, ...deltas) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const [start, ...rest] = speak.anthropic('m', spoken).split(/(?<=\n\n)/);
  const first = events(
    ...block(7, { type: 'redacted_thinking', data: 'xyz' }),
    ...block(8, { type: 'text', text: '' }, { type: 'text_delta', text: 'So. ' }),
  );
  using endpoint = endpointOf('anthropic', start + first + rest.join(''));
  await endpoint.ask(after(await endpoint.ask()));
  expect(endpoint.sent.messages[1].content).toMatchObject([
    { data: 'xyz' },
    { text: 'So. ' },
    { thinking: spoken.reasoning, signature: seal('m', spoken.reasoning) },
    { text: spoken.text },
    { name: 'read' },
    { name: 'shell' },
  ]);
});

test('Anthropic: thinking that is bound to another prefix is left for the endpoint to drop', async () => {
  const bound = 'Invalid `signature` in `thinking` block. Remove the block, or set `thinking.block_binding.prefix_mismatch_behavior`';
  using endpoint = endpointOf('anthropic', refusal(400, bound));
  await endpoint.ask();
  expect(endpoint.sent.thinking.block_binding).toEqual({ prefix_mismatch_behavior: 'drop_block' });
  expect(endpoint.requests[1].headers.get('anthropic-beta')).toContain('thinking-binding-controls');
});

test.each([
  ['anthropic', 'Invalid `signature` in `thinking` block'],
  ['openai-responses', 'The encrypted content for item rs_1 could not be verified.'],
  ['gemini', 'Corrupted thought signature.'],
])('%s: reasoning data that is refused is left out, and the chat goes on', async (protocol, words) => {
  const answer = speak[protocol](models[protocol], spoken);
  using endpoint = endpointOf(protocol, answer, refusal(400, words));
  expect((await endpoint.ask(after(await endpoint.ask()))).text).toBe(spoken.text);
  expect(endpoint.requests.map(({ body }) => JSON.stringify(body).includes('sealed'))).toEqual([false, true, false]);
});

test('Responses: an account that may not see reasoning summaries keeps its effort', async () => {
  using endpoint = endpointOf('openai-responses', refusal(400, 'Your organization must be verified to generate reasoning summaries.'));
  await endpoint.using({ traits: { reasoningEffort: 'low' } }).ask();
  expect(endpoint.requests.map(({ body }) => body.reasoning)).toEqual([{ effort: 'low', summary: 'detailed' }, { effort: 'low' }]);
});

test('an answer that does not follow the protocol is named as such', async () => {
  using endpoint = endpointOf('openai-responses', events({ type: 'response.created', response: { id: 'resp' } }));
  await expect(endpoint.ask()).rejects.toThrow('does not follow the openai-responses protocol');
});

test('Ollama: an unknown context length becomes a steady one, which the budget is told of', async () => {
  using endpoint = endpointOf('ollama');
  await endpoint.ask(after(await endpoint.ask()));
  expect(endpoint.requests.map(({ body }) => body.options)).toEqual([{ num_ctx: 16_384 }, { num_ctx: 16_384 }]);
  expect(endpoint.learned).toEqual({ contextLength: 16_384 });
  expect(endpoint.sent.messages.slice(-2).map((message) => message.tool_name)).toEqual(['read', 'shell']);
});
