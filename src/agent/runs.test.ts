import { describe, expect, test } from 'bun:test';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { never, TestCore, until } from '../../testing/core.ts';
import { call, type Step } from '../../testing/scripted-model.ts';
import { applyDelta, type ChatEvent, type Draft, emptyDraft, extendBranch } from '../protocol/events.ts';
import type { ChatUpdate } from '../protocol/notices.ts';
import { titleFrom } from '../protocol/title.ts';
import { openCore } from '../server/core.ts';

const typesOf = (events: ChatEvent[]): string => events.map(({ type }) => type).join(' ');
const write = (path: string) => ({ name: 'write', args: { path, content: path } });
const writes = (count: number): Step[] => Array.from({ length: count }, (_, index) => ({ calls: [write(`${index}.txt`)] }));
const refusal = (): Response => Response.json({ error: { message: 'No.' } }, { status: 400 });

async function draftReaches(t: TestCore, isThere: (draft: Draft) => unknown): Promise<void> {
  await until(() => {
    let draft = emptyDraft;
    t.core.runs.watch(t.chat, 0, (update) => {
      if (update.type === 'snapshot') draft = update.draft ?? emptyDraft;
    })();
    return isThere(draft);
  });
}

/** What a client that holds `known` makes of its updates: the branch, and each reply as it had streamed when it was committed. */
function replay(updates: ChatUpdate[], known: ChatEvent[] = []): { branch: ChatEvent[]; streamed: Draft[] } {
  let branch = known;
  let draft = emptyDraft;
  const streamed: Draft[] = [];
  for (const update of updates) {
    if (update.type === 'delta') draft = applyDelta(draft, update.delta);
    else branch = extendBranch(branch, update.type === 'event' ? [update.event] : update.events);
    if (update.type === 'snapshot') draft = update.draft ?? emptyDraft;
    if (update.type !== 'event' || update.event.type !== 'assistant') continue;
    streamed.push(draft);
    draft = emptyDraft;
  }
  return { branch, streamed };
}

describe('streaming', () => {
  test('whenever a client attaches, it sees reasoning, text and calls with nothing missing or doubled', async () => {
    await using t = new TestCore();
    const gates = Array.from({ length: 4 }, () => Promise.withResolvers<void>());
    const [a, b, c, d] = gates.map(({ promise }) => promise);
    const input = ['{"path":"a.txt",', '"content":"hi"}'];
    t.model.add(
      { reasoning: ['Hm, ', a, 'so.'], text: ['你好😀', b, ' there'], calls: [{ name: 'write', raw: [input[0], c, input[1]] }] },
      { text: ['All ', d, 'done.'] },
    );
    await t.post('messages', { text: 'Go' });

    const moments = [/"Hm, "/, /"你好😀"/, /a\.txt/, /"All "/];
    const clients = [];
    for (const [index, moment] of moments.entries()) {
      await draftReaches(t, (draft) => moment.test(JSON.stringify(draft)));
      for (const known of [[], t.events()]) clients.push({ known, updates: Array.fromAsync(await t.attach(known.at(-1)?.seq)) });
      gates[index].resolve();
    }
    await t.ended();

    expect(typesOf(t.events())).toBe('user assistant tool-start tool-result assistant end');
    const replies = [
      { reasoning: 'Hm, so.', text: '你好😀 there', calls: [{ name: 'write', input: input.join('') }] },
      { reasoning: '', text: 'All done.', calls: [] },
    ];
    for (const [index, { known, updates }] of clients.entries()) {
      const { branch, streamed } = replay(await updates, known);
      expect(branch).toEqual(t.events());
      expect(streamed).toMatchObject(replies.slice(index < 6 ? 0 : 1));
    }
  });

  test('a run in another process is followed through the log, and cannot be disturbed', async () => {
    await using t = new TestCore();
    const other = openCore(t.env);
    const held = Promise.withResolvers<void>();
    t.model.add({ text: ['One', held.promise, ' two'] });
    other.runs.send(t.chat, { text: 'Go' });
    const clients = [Array.fromAsync(await t.attach()), Array.fromAsync(await t.attach())];
    for (const route of ['messages', 'stop'] as const)
      await expect(t.post(route, { text: 'Me too' })).rejects.toMatchObject({ code: 'chat-busy' });
    held.resolve();
    for (const updates of await Promise.all(clients))
      expect(updates).toMatchObject([{ type: 'snapshot' }, { event: { text: 'One two' } }, { event: { outcome: 'finished' } }]);
    await other.close();
  });
});

describe('stopping', () => {
  test.each([
    ['before the first word', { text: [never] }, /./, 'user end'],
    ['while it reasons', { reasoning: ['Hm', never] }, /Hm/, 'user assistant end'],
    ['in mid-sentence', { text: ['Half', never] }, /Half/, 'user assistant end'],
    ['within a call', { calls: [{ name: 'write', raw: ['{"path":"a","content":"x', never] }] }, /content/, 'user end'],
  ])('%s keeps what was said, and the chat goes on', async (_, reply, moment, types) => {
    await using t = new TestCore();
    t.model.add(reply);
    await t.post('messages', { text: 'Go' });
    await draftReaches(t, (draft) => t.model.requests.length && moment.test(JSON.stringify(draft)));
    await t.post('stop');
    expect(typesOf(t.events())).toBe(types);
    expect(t.last('end').outcome).toBe('stopped');
    expect(existsSync(join(t.workspace, 'a'))).toBe(false);
    expect(await t.say('Again', ['Fine.'])).toMatchObject({ outcome: 'finished' });
  });

  test.each([1, 2, 3, 4, 5, 6, 7])('at event %i, a retry finishes with each call run once', async (seq) => {
    await using t = new TestCore();
    const reply: Step = ({ messages }) => (messages.at(-1)?.role === 'tool' ? 'Done.' : { calls: [write('a'), write('b')] });
    t.core.store.notices.subscribe((notice) => {
      if (notice.type === 'event' && notice.event.seq === seq) queueMicrotask(() => void t.core.runs.stop(t.chat));
    });
    expect(await t.say('Go', [reply, reply, reply, reply])).toMatchObject({ outcome: 'stopped' });
    expect(await t.retry()).toMatchObject({ outcome: 'finished' });
    expect(t.model.toolResults()).toEqual(['Wrote a.', 'Wrote b.']);
  });

  test('a call that was passed over gets a result, since strict endpoints want one', async () => {
    await using t = new TestCore();
    await t.say('Go', [{ calls: [write('.git/config'), write('b')] }]);
    await t.post('stop');
    await t.say('Never mind', ['Fine.']);
    expect(t.model.toolResults()).toEqual(['This call did not run.', 'This call did not run.']);
  });

  test('deleting a chat stops its run', async () => {
    await using t = new TestCore();
    t.model.add({ text: [never] });
    await t.post('messages', { text: 'Go' });
    await t.request('DELETE', `/chats/${t.chat}`);
    expect(await t.request('GET', '/chats')).toEqual([]);
  });
});

describe('limits', () => {
  test('the step limit asks, and "continue" allows as many steps again', async () => {
    await using t = new TestCore();
    expect(await t.say('Go', [...writes(5), 'Done.'], { maxSteps: 2 })).toMatchObject({ outcome: 'waiting' });
    expect(t.last('question').question).toEqual({ kind: 'step-limit', steps: 2 });
    expect(await t.answer('once', { maxSteps: 2 })).toMatchObject({ outcome: 'waiting' });
    expect(t.model.requests).toHaveLength(4);
    expect(await t.answer('no')).toMatchObject({ outcome: 'stopped' });
    expect(await t.retry()).toMatchObject({ outcome: 'finished' });
  });

  const read = (path: string): Step => call('read', { path });
  const raw = (text: string): Step => ({ calls: [{ name: 'read', raw: text }] });
  test.each([
    ['one call three times', [...'aaa'].map(read), 3],
    ['two calls in turn', [...'ababab'].map(read), 6],
    ['three calls in turn', [...'abcabcabc'].map(read), 9],
    ['arguments in another order', ['{"path":"a","limit":1}', '{"limit":1,"path":"a"}', '{ "path": "a", "limit": 1 }'].map(raw), 3],
    ['the same malformed call', ['{', '{', '{'].map(raw), 3],
  ])('repetition is noticed: %s', async (_, steps, count) => {
    await using t = new TestCore();
    await t.say('Go', [...steps, 'Done.']);
    expect(t.last('question').question).toEqual({ kind: 'repeating', steps: count });
    expect(await t.answer('once')).toMatchObject({ outcome: 'finished' });
  });

  test('the same call with a new result is progress', async () => {
    await using t = new TestCore({ a: 'x' });
    const grow = {
      calls: [
        { name: 'edit', args: { path: 'a', old: 'x', new: 'x.' } },
        { name: 'read', args: { path: 'a' } },
      ],
    };
    expect(await t.say('Go', [grow, grow, grow, grow, 'Done.'])).toMatchObject({ outcome: 'finished' });
  });

  test('with nobody to ask, a limit ends the run, even under --yes', async () => {
    await using t = new TestCore();
    expect(await t.say('Go', writes(2), { maxSteps: 2, unattended: 'approve' })).toMatchObject({ problem: { code: 'step-limit' } });
    expect(await t.say('Go', [...'aaa'].map(read), { unattended: 'refuse' })).toMatchObject({ problem: { code: 'repeating' } });
  });
});

describe('failures', () => {
  test('a retry goes on after the tools that have run', async () => {
    await using t = new TestCore();
    expect(await t.say('Go', [...writes(1), refusal])).toMatchObject({ outcome: 'failed' });
    expect(await t.retry('Done.')).toMatchObject({ outcome: 'finished' });
    expect(t.model.requests[2]).toEqual(t.model.requests[1]);
    await expect(t.post('retry')).rejects.toMatchObject({ code: 'nothing-to-retry' });
  });

  test('a retry leaves an unfinished reply on a branch of its own, and a client follows the fork', async () => {
    await using t = new TestCore();
    expect(await t.say('Go', [{ text: 'Cut sh', finish: 'length' }])).toMatchObject({ problem: { code: 'reply-cut' } });
    const known = t.events();
    await t.retry('Whole.');
    expect(typesOf(t.events())).toBe('user retry assistant end');
    expect(t.model.requests[1]).toEqual(t.model.requests[0]);
    expect(replay(await Array.fromAsync(await t.attach(known.at(-1)?.seq)), known).branch).toEqual(t.events());
  });

  test('closing Protean in mid-reply keeps the words and offers a retry', async () => {
    await using t = new TestCore();
    t.model.add({ text: ['Half', never] });
    await t.post('messages', { text: 'Go' });
    await draftReaches(t, ({ text }) => text);
    await t.restart();
    expect(t.events()).toMatchObject([{ text: 'Go' }, { text: 'Half', finish: 'partial' }, { problem: { code: 'interrupted' } }]);
  });

  test('a parked question survives a restart, and takes one answer', async () => {
    await using t = new TestCore();
    await t.say('Go', [{ calls: [write('.envrc')] }, 'Done.']);
    await t.restart();
    expect(await t.request('GET', '/chats')).toMatchObject([{ status: 'waiting' }]);
    expect(existsSync(join(t.workspace, '.envrc'))).toBe(false);
    expect(await t.answer('once')).toMatchObject({ outcome: 'finished' });
    expect(readFileSync(join(t.workspace, '.envrc'), 'utf8')).toBe('.envrc');
    await expect(t.post('answer', { question: t.last('question').seq, choice: 'always' })).rejects.toMatchObject({
      code: 'question-closed',
    });
  });
});

describe('the prompt', () => {
  test('each request starts with the one before, across turns, questions, failures, packs and a restart', async () => {
    await using t = new TestCore({ a: 'text' });
    await t.say('One', [{ reasoning: 'Hm.', text: 'Looking.', ...call('read', { path: 'a' }) }, 'Seen.']);
    await t.say('Two', [{ calls: [write('.envrc'), { name: 'read', raw: '{"pa' }] }, refusal]);
    await t.answer('once');
    await t.restart();
    await t.retry(call('load', { name: 'app-data' }), { calls: [write('.bashrc')] });
    await t.say('Three', ['Done.']);

    const { requests } = t.model;
    expect(requests).toHaveLength(7);
    for (const [index, { messages, tools = [] }] of requests.slice(0, -1).entries()) {
      const next = requests[index + 1];
      expect(JSON.stringify(next.messages.slice(0, messages.length))).toBe(JSON.stringify(messages));
      expect(JSON.stringify(index === 4 ? next.tools?.slice(0, tools.length) : next.tools)).toBe(JSON.stringify(tools));
    }
  });

  test('system text plus tools is at most 1,100 tokens', async () => {
    await using t = new TestCore();
    await t.say('Hi', ['Hello.']);
    const [{ messages, tools }] = t.model.requests;
    expect(messages[0].role).toBe('system');
    expect(countTokens(messages[0].content) + countTokens(JSON.stringify(tools))).toBeLessThanOrEqual(1100);
  });
});

test.each([
  ['\n  track   what I spend\r\nand more', 'track what I spend'],
  ['😀'.repeat(61), `${'😀'.repeat(60)}…`],
])('the title of %j', (text, title) => {
  expect(titleFrom(text)).toBe(title);
});
