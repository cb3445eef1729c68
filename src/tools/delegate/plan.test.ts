import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { never, TestCore, until } from '../../../testing/core.ts';
import { isCheck, scriptCrew, taskOf } from '../../../testing/crew-script.ts';
import { call } from '../../../testing/scripted-model.ts';
import { WindowedModel } from '../../../testing/windowed-model.ts';
import { readVerdict } from '../../agent/delegation/checker.ts';
import { faultsIn } from '../../agent/delegation/graph.ts';
import { resumeLongTasks } from '../../agent/delegation/resume.ts';
import { Transcript } from '../../agent/transcript.ts';
import { openQuestion } from '../../protocol/events.ts';

const load = call('load', { name: 'delegate' });
const goal = 'Chart the busiest days of the commit history and write a weekly report';
const step = (id, ...needs) => ({ id, title: `Do ${id}`, task: id, success: `${id} is there`, needs });
const plan = (...steps) => call('plan', { goal, steps });
const work = (t, id) => t.model.requests.filter((request) => !isCheck(request) && taskOf(request).startsWith(id));
const states = (t) => Object.fromEntries(new Transcript(t.events()).plans.at(-1).board.tasks.map(({ id, state }) => [id, state]));

test('independent steps run side by side, results are handed on, and the plan is recalled for a similar goal', async () => {
  await using t = new TestCore({ 'log.txt': 'Monday 9' });
  const bothAsked = until(() => work(t, 'count').length && work(t, 'style').length);
  scriptCrew(t.model, {
    Go: [load, plan(step('report', 'count', 'style'), step('count'), step('style')), 'Done.'],
    count: [{ text: [bothAsked], ...call('read', { path: 'log.txt' }) }, 'Nine on Monday.'],
    style: [{ text: [bothAsked, 'Be terse.'] }],
    report: [call('write', { path: 'report.md', content: '9' }), 'Written.'],
    Please: ['Fine.'],
    Which: ['None.'],
  });
  await t.say('Go', []);
  expect(taskOf(t.model.requests.findLast(isCheck))).toMatch(/<result of="Do count">\nNine on Monday/);
  expect(states(t)).toEqual({ count: 'done', style: 'done', report: 'done' });
  expect(taskOf(work(t, 'report')[0])).toMatch(/Nine on Monday[\s\S]*Be terse/);
  const check = t.model.requests.find((request) => isCheck(request) && taskOf(request).includes('count is there'));
  expect(taskOf(check)).toMatch(/<evidence>[\s\S]*Monday 9/);
  expect(check.tools.map((tool) => tool.function.name)).toEqual(['read']);

  t.newChat();
  await t.say('Please chart the busiest days in this commit history for a weekly report', []);
  expect(taskOf(t.model.requests.at(-1))).toContain('- report: Do report. After: count, style. Tools: write.');
  // The steps read files, but the plan was written before that.
  expect(new Transcript(t.events()).tainted).toBe(false);

  t.newChat();
  await t.say('Which style should I count?', []);
  expect(taskOf(t.model.requests.at(-1))).not.toContain('<passage');
});

test('a plan that a tainted chat wrote is kept as tainted', async () => {
  await using t = new TestCore({ 'a.txt': 'From outside' });
  scriptCrew(t.model, { Go: [call('read', { path: 'a.txt' }), load, plan(step('a'), step('b')), 'Done.'], a: ['A'], b: ['B'] });
  await t.say('Go', []);
  expect(t.core.knowledge.items.in(null)).toMatchObject([{ title: `Plan: ${goal}`, tainted: true }]);
});

test('a failed step is retried, then the rest is replanned without repeating finished steps, three plans at most', async () => {
  await using t = new TestCore();
  const fails = () => ['FAIL: No file was written.', '**Fail** — still none.'];
  const plans = [plan(step('a'), step('b', 'a'), step('c', 'b')), plan(step('a'), step('d', 'a')), plan(step('e', 'a')), plan(step('f'))];
  scriptCrew(
    t.model,
    { Go: [load, ...plans, 'I give up.'], a: ['Apples.'], b: ['B', 'B'], d: ['D', 'D'], e: ['E'] },
    { b: fails(), d: fails(), e: ['Hm.', 'Who knows?'] },
  );
  await t.say('Go', []);
  const [, first, , third, fourth] = t.model.toolResults();
  expect(first).toContain('- a (Do a): done\n- b (Do b): failed. still none.\n- c (Do c): skipped');
  expect(work(t, 'b')[1].messages.at(-1).content).toContain('No file was written.');
  expect(taskOf(work(t, 'e')[0])).toContain('Apples.');
  expect(third).toContain('no verdict');
  expect(fourth).toContain('Plan no more');
  expect(['a', 'b', 'c', 'e', 'f'].map((id) => work(t, id).length)).toEqual([1, 2, 0, 1, 0]);
  expect(t.core.knowledge.items.in(null)).toEqual([]);
});

test('cycles, unknown steps and repeated ids go back to the model, and nothing runs', async () => {
  await using t = new TestCore();
  await t.use('load', { name: 'delegate' });
  const { output } = await t.use('plan', { goal, steps: [step('a', 'b'), step('b', 'a'), step('c', 'z'), step('c')] });
  for (const fault of ['a → b → a', '"c" needs "z"', 'Two steps have the id "c"']) expect(output).toContain(fault);
  expect(t.core.store.chats.families.descendants(t.chat)).toEqual([]);
});

test('a graph has no fault exactly when all of its steps can be put in order', () => {
  const graphs = fc.array(fc.array(fc.nat(6), { maxLength: 2 }), { maxLength: 7 });
  const agrees = (graph) => {
    const steps = graph.map((needs, id) => ({ id: `${id}`, needs: needs.map(String) }));
    const done = new Set();
    for (const _ of steps) for (const { id, needs } of steps) if (needs.every((need) => done.has(need))) done.add(id);
    expect(faultsIn(steps, []).length === 0).toBe(done.size === steps.length);
  };
  fc.assert(fc.property(graphs, agrees), { seed: 8, numRuns: 500 });
});

test.each([
  ['PASS: fine', true],
  ['I read it.\n\n**Verdict: PASS**', true],
  ['FAIL：没有文件', false],
  ['It does not pass.', undefined],
  ['PASS or FAIL? Hard to say.', undefined],
  ['PASS: the chart\nFAIL: the report', undefined],
])('the verdict in %j', (reply, hasPassed) => expect(readVerdict(reply)?.hasPassed).toBe(hasPassed));

test('a message from the user pauses the plan, which stays pinned and goes on from there', async () => {
  await using t = new TestCore();
  const first = Promise.withResolvers();
  scriptCrew(t.model, {
    Go: [load, plan(step('a'), step('b', 'a')), plan(step('b', 'a')), 'Done.'],
    a: [{ text: [first.promise, 'A'] }],
    b: ['B'],
  });
  await t.post('messages', { text: 'Go' });
  await until(() => work(t, 'a').length);
  await t.request('POST', `/chats/${t.chat}/queue`, { text: 'In French, please.' });
  first.resolve();
  await t.ended();
  expect(t.model.toolResults()[1]).toContain('- b (Do b): not started\nIt is paused');
  expect(states(t)).toEqual({ a: 'done', b: 'done' });
  expect(new Transcript(t.events()).pinned.get('plan').output).toContain('- b (Do b): done');
});

test('after a restart it goes on by itself, and asks before a post whose outcome is unknown, whatever was granted', async () => {
  let posts = 0;
  using hook = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => (++posts === 1 ? never : new Response('ok')) });
  await using t = new TestCore();
  const post = call('fetch', { url: hook.url.href, method: 'POST', body: 'Report' });
  scriptCrew(
    t.model,
    { Go: [load, plan(step('a'), step('post', 'a')), 'Done.'], a: ['A'], post: [post, post, 'Not sure.'] },
    { post: ['FAIL: Unknown.'] },
  );
  await t.say('Go', []);
  await t.post('answer', { question: openQuestion(t.events()).seq, choice: 'always' });
  await until(() => posts);
  await t.restart();
  resumeLongTasks(t.core.store.chats, t.core.runs, t.core.connections);
  await t.ended();
  expect(openQuestion(t.events()).question.requests).toMatchObject([{ reason: 'may-repeat' }]);
  expect(await t.answer('no')).toMatchObject({ outcome: 'finished' });
  expect([posts, work(t, 'a').length, states(t).post]).toEqual([1, 1, 'failed']);
  hook.stop(true);
});

test('a later chat reads how an earlier one was planned', async () => {
  await using t = new TestCore();
  const earlier = t.chat;
  const reading = [call('load', { name: 'knowledge' }), call('chat_read', { chat: earlier, seq: 1 }), 'So.'];
  scriptCrew(t.model, { Go: [load, plan(step('count')), 'Done.'], count: ['Nine.'], How: reading });
  await t.say('Go', []);
  t.newChat();
  await t.say('How did we do it?', []);
  expect(t.last('tool-result').output).toContain('- count (Do count): done');
});

test('a retry does not post again, even with --yes', async () => {
  let posts = 0;
  using hook = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response(`${++posts}`) });
  await using t = new TestCore();
  const post = call('fetch', { url: hook.url.href, method: 'POST', body: 'Report' });
  scriptCrew(
    t.model,
    { Go: [load, plan(step('post')), 'Done.'], post: [post, 'Posted.', post, 'Posted before.'] },
    { post: ['FAIL: Not shown.'] },
  );
  await t.say('Go', [], { unattended: 'approve' });
  expect([posts, states(t).post]).toEqual([1, 'done']);
});

test('a stopped plan survives compaction, word for word, and goes on after it', async () => {
  await using t = new TestCore();
  scriptCrew(t.model, { Go: [load, plan(step('a'), step('b', 'a'))], a: ['A'], b: [{ text: [never] }] });
  await t.post('messages', { text: 'Go' });
  await until(() => work(t, 'b').length);
  await t.post('stop');

  using small = new WindowedModel(8000);
  const options = { connection: small.connection() };
  for (let turn = 0; turn < 8; turn++) await t.say(`Aside ${turn}: ${'lorem ipsum dolor '.repeat(300)}`, [], options);
  expect(t.last('compaction').pinned).toHaveLength(1);
  expect(small.lastPrompt()).toContain(`Still current:\nPlan: ${goal}\n- a (Do a): done\n- b (Do b): interrupted`);

  const replies = [plan(step('a'), step('b', 'a'))];
  small.answer = () => replies.shift() ?? { text: 'PASS: Done.' };
  await t.say('Go on.', [], options);
  expect(states(t)).toEqual({ a: 'done', b: 'done' });
  expect(small.requests.filter((request) => taskOf(request).startsWith('a\n'))).toEqual([]);
});

test('wherever a plan is stopped or restarted, it finishes, and no step’s call runs twice', async () => {
  const byHistory = (request) => {
    const replies = request.messages.filter(({ role }) => role === 'assistant').length;
    if (isCheck(request)) return 'PASS: Fine.';
    if (taskOf(request).startsWith('Go')) return [load, plan(step('a'), step('b'), step('c', 'a', 'b'))][replies] ?? 'Done.';
    return replies ? 'Done.' : call('write', { path: taskOf(request)[0], content: 'x' });
  };
  const survives = async (moment, isRestart) => {
    await using t = new TestCore();
    t.model.add(...Array(60).fill(byHistory));
    await t.post('messages', { text: 'Go' });
    const logs = () => t.core.store.chats.families.descendants(t.chat).flatMap((id) => t.core.store.chats.branch(id));
    const { promise: reached, resolve } = Promise.withResolvers();
    let seen = 0;
    t.core.store.notices.subscribe(({ type }) => type === 'event' && ++seen === moment && resolve());
    await reached;
    await (isRestart ? t.restart() : t.post('stop'));
    expect(await t.retry()).toMatchObject({ outcome: 'finished' });
    expect(states(t)).toEqual({ a: 'done', b: 'done', c: 'done' });
    const written = logs().flatMap((event) => (event.type === 'tool-start' ? event.rulings[0].effect.path : []));
    expect(written).toEqual([...new Set(written)]);
    expect(logs().filter(({ type }) => type === 'user')).toHaveLength(6);
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: 4, max: 48 }), fc.boolean(), survives), { seed: 8, numRuns: 8 });
});
