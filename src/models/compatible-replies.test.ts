// The ways in which "OpenAI-compatible" servers bend their replies. Each case runs over HTTP, whole and in random pieces.
import { describe, expect, test } from 'bun:test';
import { after, chat, delta, Endpoint, events, finish, user, wholeAndSplit } from '../../testing/endpoint.ts';
import { payloadsOf } from './protocols/framing.ts';

const part = (fields, name, args) => ({ tool_calls: [{ ...fields, function: { name, arguments: args } }] });
const called = (...calls) => ({ calls: calls.map(([name, input]) => ({ name, input })) });
const usage = { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 4 } };
const whole = { choices: [{ message: { content: '你好', ...part({ id: 'a' }, 'read', '{}') }, finish_reason: 'tool_calls' }], usage };

function reads(cases) {
  test.each(cases)('%s', (_, body, expected) =>
    wholeAndSplit([body], async (endpoint) => {
      const reply = await endpoint.ask();
      expect(endpoint.draft).toEqual({ text: reply.text, reasoning: reply.reasoning, calls: reply.calls });
      for (const { id } of reply.calls) expect(id).toMatch(/^[a-z\d]{9}$/);
      expect(new Set(reply.calls.map(({ id }) => id)).size).toBe(reply.calls.length);
      expect(reply).toMatchObject({ finish: 'complete', text: '', reasoning: '', calls: [], ...expected });
    }),
  );
}

describe('framing', () => {
  reads([
    ['keep-alive comments', `: PROCESSING\n\n${chat('你', '好').replaceAll('\n\n', '\n\n: PROCESSING\n\n')}`, { text: '你好' }],
    ['ping events', `event: ping\ndata: 12:00\n\n${chat('Hi')}`, { text: 'Hi' }],
    ['CRLF and no space after the colon', chat('你好🙂').replaceAll('\n', '\r\n').replaceAll('data: ', 'data:'), { text: '你好🙂' }],
    ['CR alone', chat('你好🙂').replaceAll('\n', '\r'), { text: '你好🙂' }],
    ['data over several lines', chat('Hi').replaceAll('"choices":', '"choices":\ndata: '), { text: 'Hi' }],
    ['a byte order mark', `\ufeff${chat('Hi')}`, { text: 'Hi' }],
    [
      'empty choices, no delta, and usage after the finish',
      events(
        { id: '', choices: [] },
        delta({ content: 'Hi' }),
        finish('length'),
        { choices: [{ finish_reason: null }] },
        { usage },
        '[DONE]',
      ),
      { text: 'Hi', finish: 'length', usage: { input: 9, output: 2, cached: 4 } },
    ],
    [
      'usage within the choice, beside a status that is no error',
      events({ choices: [{ delta: { content: 'Hi' }, finish_reason: 'stop', usage }], base_resp: { status_code: 0 } }),
      { text: 'Hi', usage: { input: 9 } },
    ],
    ['a finish reason without [DONE]', events(delta({ content: 'Hi' }), finish('stop')).trim(), { text: 'Hi' }],
    ['[DONE] without a finish reason', events(delta({ content: 'Hi' }), '[DONE]'), { text: 'Hi' }],
    ['JSON labelled as a stream', JSON.stringify(whole), { text: '你好', ...called(['read', '{}']), usage: { input: 9 } }],
    ['JSON over many lines', `\n${JSON.stringify(whole, null, 2)}\n`, { text: '你好', ...called(['read', '{}']) }],
    ['JSON with no finish reason', Response.json({ choices: [{ message: { content: 'Hi' } }] }), { text: 'Hi' }],
    ['a stream labelled as JSON', new Response(chat('Hi'), { headers: { 'content-type': 'application/json' } }), { text: 'Hi' }],
  ]);

  test.each([
    ['events', ': hi\r\n\r\ndata:{"a":"你🙂"}\r\n\r\ndata: {"b":\rdata: 1}\r\r', ['{"a":"你🙂"}', '{"b":\n1}']],
    ['lines', '{"a":"你🙂"}\n{"b":1}\n{"c":2}', ['{"a":"你🙂"}', '{"b":1}', '{"c":2}']],
    ['a whole body', ' {\n"a":"你"\n}\n', ['{\n"a":"你"\n}']],
  ])('%s, a byte at a time', async (_, text, expected) => {
    const bytes = ReadableStream.from(Array.from(Buffer.from(text), (byte) => Uint8Array.of(byte)));
    expect((await Array.fromAsync(payloadsOf(new Response(bytes)))).flat()).toEqual(expected);
  });

  test('a body that ends after [DONE] is read to its end, so that its connection is used again', async () => {
    let end = () => {};
    const start = (stream) => {
      stream.enqueue(Buffer.from(chat('Hi')));
      end = () => stream.close();
    };
    using endpoint = new Endpoint(() => new Response(new ReadableStream({ start })));
    const ports = () => endpoint.requests.map(({ port }) => port);
    for (let tries = 0; tries < 20 && new Set(ports()).size === tries; tries++) {
      await endpoint.ask();
      end();
      await Bun.sleep(5);
    }
    expect(new Set(ports()).size).toBeLessThan(ports().length);
  });

  test('a server that keeps the connection open after [DONE]', async () => {
    const open = () => new Response(new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from(chat('Hi'))) }));
    using endpoint = new Endpoint(open);
    expect((await endpoint.ask()).text).toBe('Hi');
    expect(endpoint.sent.stream).toBe(true);
  });

  test.each([
    ['an error within the stream', events({ error: { code: 502, message: 'upstream failed' } }), { values: { detail: 'upstream failed' } }],
    ['an error in a choice', events({ choices: [{ error: { message: 'gone' } }] }), { values: { detail: 'gone' } }],
    ['an error field', 'error: {"code":500,"message":"no slot"}\n\n', { values: { detail: 'no slot' } }],
    ['an error as the finish reason', events(finish('network_error'), '[DONE]'), { code: 'model-failed' }],
    ['no ending', '', { code: 'reply-broken' }],
    ['no ending, within a call', events(delta(part({ index: 0, id: 'a' }, 'shell', '{"command":"ls"}'))), { code: 'reply-broken' }],
    ['no ending, within an event', 'data: {"choices":[{"del', { code: 'reply-broken' }],
  ])('%s keeps the text, fails and is not retried', (_, tail, problem) =>
    wholeAndSplit([events(delta({ content: 'The ans' })) + tail], async (endpoint) => {
      await expect(endpoint.ask()).rejects.toMatchObject(problem);
      expect(endpoint.draft.text).toBe('The ans');
      expect(endpoint.requests).toHaveLength(1);
    }),
  );

  test.each([
    ['{"error":"no such route"}', 'no such route'],
    ['[{"error":{"code":400,"message":"bad field"}}]', 'bad field'],
    ['{"object":"error","message":"bad field"}', 'bad field'],
    ['{"detail":"bad field"}', 'bad field'],
    ['{"base_resp":{"status_code":2013,"status_msg":"bad field"}}', 'bad field'],
    ['{"error":{"message":"Provider returned error","metadata":{"raw":"{\\"message\\":\\"bad field\\"}"}}}', 'bad field'],
    ['<html><h1>Sign in</h1>\n<p>first</p></html>', 'Sign in first'],
    ['error: no use for sk-0123456789', 'error: no use for [secret]'],
  ])('the error body %s gives its words, with status 200 or 400', async (body, detail) => {
    for (const status of [200, 400])
      await wholeAndSplit([new Response(body, { status })], async (endpoint) => {
        await expect(endpoint.using({ apiKey: 'sk-0123456789' }).ask()).rejects.toMatchObject({ code: 'model-failed', values: { detail } });
      });
  });

  test('a 200 with no output is a failure', () =>
    wholeAndSplit([chat(' ')], (endpoint) => expect(endpoint.ask()).rejects.toMatchObject({ code: 'reply-empty' })));
});

describe('calls', () => {
  const [a, b] = ['{"path":"甲"}', '{"path":"b"}'];
  const two = called(['read', a], ['read', b]);
  const tagged = '<function=read>\n<parameter=path>\n甲\n</parameter>\n</function>';
  const hermes = (name, input) => `<tool_call>\n{"name":"${name}","arguments":${input}}\n</tool_call>`;
  const asText = (name, text) => [name, chat(...text), { text }];
  reads([
    [
      'no index',
      chat(part({ id: 'a' }, 'read', '{"path":'), part({}, null, '"甲"}'), part({ id: 'b' }, 'read', '{"path":'), part({}, null, '"b"}')),
      two,
    ],
    [
      'no index, interleaved by id',
      chat(part({ id: 'a' }, 'read', ''), part({ id: 'b' }, 'read', ''), part({ id: 'a' }, null, a), part({ id: 'b' }, null, b)),
      two,
    ],
    ['interleaved by index', chat(part({ index: 0 }, 'read', ''), part({ index: 1 }, 'read', b), part({ index: 0 }, null, a)), two],
    ['index always 0', chat(part({ index: 0, id: 'a' }, 'read', a), part({ index: 0, id: 'b' }, 'read', b)), two],
    [
      'index always 0, and an id that changes within each call',
      chat(...[a, b].flatMap((input, n) => [part({ index: 0, id: `a${n}` }, 'read'), part({ index: 0, id: `b${n}` }, null, input)])),
      two,
    ],
    ['empty ids', chat(part({ id: '' }, 'read', a), part({ id: '' }, 'read', b)), two],
    ['one id for every call', chat(part({ index: 0, id: 'a' }, 'read', a), part({ index: 1, id: 'a' }, 'read', b)), two],
    [
      'id and name in every chunk',
      chat(...[...'{"a":{"b":{}}}'].map((text) => part({ index: 0, id: 'a' }, 'read', text))),
      called(['read', '{"a":{"b":{}}}']),
    ],
    [
      'a name in two pieces',
      chat(part({ index: 0, id: 'a' }, 're'), part({ index: 0 }, 'ad'), part({ index: 0 }, '', a)),
      called(['read', a]),
    ],
    ['arguments before the name', chat(part({ index: 0 }, null, a), part({ index: 0, id: 'a' }, 'read')), called(['read', a])],
    ['arguments as an object', chat(part({ index: 0, id: 'a' }, 'read', { path: '甲' })), called(['read', a])],
    [
      'empty arguments',
      chat(...['', null, undefined].map((args, index) => part({ index }, 'read', args))),
      called(['read', ''], ['read', ''], ['read', '']),
    ],
    [
      'finish reason stop despite a call to an unknown tool',
      chat('So.', part({ index: 0, id: 'a' }, 'nap')),
      { text: 'So.', ...called(['nap', '']) },
    ],
    ['leaked in tags', chat(...`Let me see.\n${tagged}`), { text: 'Let me see.\n', ...called(['read', a]) }],
    ['leaked in tags, wrapped', chat(`<tool_call>\n${tagged}\n</tool_call>\n`), called(['read', a])],
    ['leaked as a JSON list', chat(`<tool_call>[{"name":"read","arguments":${a}},{"name":"read","arguments":${b}}]</tool_call>`), two],
    ['leaked as JSON', chat(...`${hermes('read', a)}\n${hermes('read', b)}`), two],
    asText(
      'a leak in a code fence stays text',
      `Like so:\n\`\`\`xml\n${hermes('read', a)}\n\`\`\`\nor \`${tagged.replaceAll('\n', '')}\` <tool`,
    ),
    asText('a leak for a tool that was not offered stays text', hermes('erase', a)),
    asText('a malformed leak stays text', hermes('read', '{"path"')),
    ['a leak beside a native call stays text', chat(tagged, part({ index: 0 }, 'read', b)), { text: tagged, ...called(['read', b]) }],
  ]);

  test('a call that the length limit cut is marked, and replayed as {}, as are empty arguments', () =>
    wholeAndSplit(
      [events(delta(part({ index: 0 }, 'read', '')), delta(part({ index: 1 }, 'read', '{"path":"a')), finish('length')), chat('OK')],
      async (endpoint) => {
        const reply = await endpoint.ask();
        expect(reply.calls.map(({ cut }) => cut)).toEqual([undefined, true]);
        await endpoint.ask(after(reply));
        expect(endpoint.sent.messages[2].tool_calls.map((call) => call.function.arguments)).toEqual(['{}', '{}']);
      },
    ));

  test('a filtered reply has no calls', () =>
    wholeAndSplit([events(delta(part({ index: 0 }, 'read', a)), finish('content_filter'))], async (endpoint) => {
      expect(await endpoint.ask()).toMatchObject({ finish: 'filtered', calls: [] });
    }));
});

describe('reasoning', () => {
  const thought = { reasoning: '嗯，hm', text: 'Hi' };
  const quoted = 'Models write <think> and then </think>.';
  reads([
    [
      'under either name, or both',
      chat({ reasoning_content: '嗯' }, { reasoning_content: '', reasoning: '，' }, { reasoning_content: 'hm', reasoning: 'hm' }, 'Hi'),
      thought,
    ],
    ['in think tags', chat('<thi', 'nk>嗯，hm</think>Hi'), thought],
    ['in think tags, a character at a time', chat(...'\n<think>\n嗯，hm</think>\n\nHi'), thought],
    ['with a fence left open', chat('<think>```js <b</think>Hi'), { reasoning: '```js <b', text: 'Hi' }],
    ['with no opening tag', chat(...'嗯，hm</think>\nHi'), thought],
    ['tags that are quoted survive', chat(...quoted), { text: quoted }],
    ['a closing tag in code survives', chat(...'End with `</think>`.'), { text: 'End with `</think>`.' }],
    ['a reply that only looks like a tag', chat('<th'), { text: '<th' }],
    [
      'a call that is only thought of',
      chat('<tool_call>{"name":"read"}</tool_call></think>Hi'),
      { text: 'Hi', reasoning: expect.any(String) },
    ],
    [
      'in a content array',
      chat(
        { content: [{ type: 'thinking', thinking: [{ type: 'text', text: '嗯，hm' }] }, { type: 'reference' }] },
        { content: null },
        { content: [{ type: 'text', text: 'Hi' }] },
      ),
      thought,
    ],
  ]);

  test('a missing opening tag is remembered, and forgotten when it no longer holds', () =>
    wholeAndSplit([chat('hm', '</think>Hi'), chat('hm', '</think>Hi'), chat('Hi')], async (endpoint) => {
      await endpoint.ask();
      expect(endpoint.learned.quirks).toEqual(['unopened-think']);
      await endpoint.ask();
      expect(endpoint.deltas).toEqual([
        { kind: 'reasoning', text: 'hm' },
        { kind: 'text', text: 'Hi' },
      ]);
      expect(await endpoint.ask()).toMatchObject({ text: 'Hi', reasoning: '' });
      expect(endpoint.learned.quirks).toEqual([]);
    }));

  test.each(['reasoning_content', 'reasoning'])('goes back as %s, and only to the model and endpoint that made it', (field) =>
    wholeAndSplit([chat({ [field]: 'hm' }, part({ index: 0 }, 'read', '{}'))], async (endpoint) => {
      const history = after(await endpoint.ask());
      const { baseUrl } = endpoint.connection;
      const replayed = async (change) => {
        await endpoint.using(change).ask(history);
        const { role, content, tool_calls, ...rest } = endpoint.sent.messages[2];
        return rest;
      };
      expect(await replayed({})).toEqual({ [field]: 'hm' });
      expect(await replayed({ model: 'second' })).toEqual({});
      expect(await replayed({ model: 'model', baseUrl: `${baseUrl}beta` })).toEqual({});
    }),
  );

  test('that came in tags goes back in tags, beside its calls and only to its own model', async () => {
    using endpoint = new Endpoint(chat('<think>hm</think>So.', part({ index: 0 }, 'read', '{}')), chat('<think>ah</think>Hi'));
    const history = [...after(await endpoint.ask()), ...after(await endpoint.ask()), user('More')];
    const replayed = async (model) => {
      await endpoint.using({ model }).ask(history);
      return endpoint.sent.messages.flatMap(({ role, content }) => (role === 'assistant' ? content : []));
    };
    expect(await replayed('model')).toEqual(['<think>\nhm\n</think>\n\nSo.', 'Hi']);
    expect(await replayed('second')).toEqual(['So.', 'Hi']);
  });

  test('a thought signature in a delta of its own returns on its call, and details return whole', () => {
    const extra_content = { google: { thought_signature: 'Zm9v' } };
    const details = (...reasoning_details) => ({ reasoning_details });
    const text = { type: 'reasoning.text', index: 0 };
    const sealed = { type: 'reasoning.encrypted', data: 'YmFy', index: 1 };
    const body = chat(
      details({ ...text, text: 'h', signature: '' }),
      details({ ...text, text: 'm' }, { ...text, signature: 'c2ln' }, sealed),
      part({ id: 'a' }, 'read', '{}'),
      { tool_calls: [{ extra_content }] },
      part({ id: 'b' }, 'shell', '{}'),
    );
    return wholeAndSplit([body], async (endpoint) => {
      await endpoint.ask([...after(await endpoint.ask()), user('More')]);
      const { tool_calls, reasoning_details } = endpoint.sent.messages[2];
      expect(tool_calls.map((call) => call.extra_content)).toEqual([extra_content, undefined]);
      expect(reasoning_details).toEqual([{ ...text, text: 'hm', signature: 'c2ln' }, sealed]);
    });
  });
});
