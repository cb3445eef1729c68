import { expect, test } from 'bun:test';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestCore, until } from '../../../testing/core.ts';
import { filesHolding, scratchFolder } from '../../../testing/scratch.ts';
import { html, Site } from '../../../testing/site.ts';
import { Problem } from '../../protocol/problem.ts';
import { runApart } from '../documents/process/run-apart.ts';

const add = (t, ...sources) => t.request('POST', '/knowledge', { sources });
const find = async (t, query) => (await t.request('POST', '/knowledge/search', { query })).map(({ title }) => title);

test('a folder is followed: changed files are read again, and removed ones leave', async () => {
  await using t = new TestCore();
  const folder = scratchFolder({
    'a.md': 'The boiler was serviced.',
    'deep/b.txt': '年糕是一只橘猫',
    '.env': 'boiler',
    'c.png': 'boiler',
    'bad.pdf': 'x',
  });
  expect(await add(t, folder)).toMatchObject({ added: 2, skipped: 1, failures: [{ problem: { code: 'document-damaged' } }] });
  expect([await find(t, 'boilers'), await find(t, '橘猫')]).toEqual([['a.md'], ['deep/b.txt']]);

  writeFileSync(join(folder, 'a.md'), 'The roof leaks.');
  rmSync(join(folder, 'deep/b.txt'));
  expect([await find(t, 'boiler'), await find(t, 'roof'), await find(t, '橘猫')]).toEqual([[], ['a.md'], []]);
  expect(filesHolding(t.env.PROTEAN_HOME, '年糕')).toEqual([]);

  t.core.knowledge.sources.follow();
  await find(t, 'roof');
  writeFileSync(join(folder, 'deep/new.md'), 'Gutters.');
  await until(() => t.core.knowledge.items.at(join(folder, 'deep/new.md'))?.fingerprint);
  expect(await find(t, 'gutter')).toEqual(['deep/new.md']);

  await add(t, join(folder, '.env'));
  writeFileSync(join(folder, '.env'), 'chimney');
  await until(async () => (await find(t, 'chimney')).length);
});

test('a file that failed for a passing reason is read when it is added again, though it has not changed', async () => {
  await using t = new TestCore();
  const folder = scratchFolder({ 'a.md': 'kayak' });
  await add(t, folder);
  const { items } = t.core.knowledge;
  const item = items.at(join(folder, 'a.md'));
  const fail = (code) => items.write([{ item, entries: [], fingerprint: item.fingerprint, problem: new Problem(code, {}) }]);
  await fail('document-too-slow');
  expect(await find(t, 'kayak')).toEqual([]);
  expect(await add(t, folder)).toMatchObject({ added: 1, failures: [] });
  await fail('document-process-failed');
  expect(await find(t, 'kayak')).toEqual(['a.md']);
});

test('protected places are never read: by name, within a folder, or through a link made later', async () => {
  await using t = new TestCore();
  const keys = join(t.env.HOME, 'Library/Keychains');
  mkdirSync(keys, { recursive: true });
  writeFileSync(join(keys, 'key.txt'), 'xylophone');
  const file = join(scratchFolder({ 'plain.txt': 'harmless' }), 'plain.txt');
  const { failures } = await add(t, keys, t.env.PROTEAN_HOME, t.env.HOME, file, `${file}.missing`);
  expect(failures.map(({ problem }) => problem.code)).toEqual(['knowledge-protected', 'knowledge-protected', 'knowledge-gone']);
  rmSync(file);
  symlinkSync(join(keys, 'key.txt'), file);
  expect(await find(t, 'xylophone harmless')).toEqual([]);
});

test('a page is added under its title, and one that fails is reported', async () => {
  await using t = new TestCore();
  using site = new Site(({ url }) =>
    url.pathname === '/tea' ? html('<h1>Tea</h1><p>Steep oolong briefly.</p>') : new Response('', { status: 404 }),
  );
  expect(await add(t, `${site.url}/tea`, `${site.url}/no`)).toMatchObject({
    added: 1,
    failures: [{ problem: { code: 'knowledge-page-failed' } }],
  });
  expect(await find(t, 'oolong')).toEqual(['Tea']);
});

test('what is edited or deleted is gone from the disk', async () => {
  await using t = new TestCore();
  const [edited, deleted] = ['quixotic', 'zeppelin'].map((text) => t.core.knowledge.addNote({ title: 'Note', text }).id);
  await t.request('PUT', `/knowledge/${edited}`, { text: 'harmless' });
  await t.request('DELETE', `/knowledge/${deleted}`);
  expect(await find(t, 'quixotic zeppelin harmless')).toEqual(['harmless']);
  expect(['uixot', 'eppelin'].flatMap((text) => filesHolding(t.env.PROTEAN_HOME, text))).toEqual([]);
});

test('a relevant passage rides in the turn, once, and is replayed unchanged after a restart', async () => {
  await using t = new TestCore();
  t.core.knowledge.addNote({ text: 'The wifi password at the cabin is otter-42.' });
  await add(t, scratchFolder({ 'car.md': '汽车保险五月到期。' }));
  const briefings = () => t.events().filter(({ type }) => type === 'briefing');
  for (const text of ['Thanks!', 'Write a short poem about a cabin in the snow']) await t.say(text, ['Fine.']);
  expect(briefings()).toEqual([]);

  await t.say('What is the cabin wifi password?', ['otter-42']);
  const sent = t.model.requests.at(-1).messages;
  expect(JSON.stringify(sent.at(-1))).toContain('otter-42');
  await t.restart();
  await t.say('The cabin wifi password again?', ['The same.']);
  expect(t.model.requests.at(-1).messages.slice(0, sent.length)).toEqual(sent);

  await t.say('我的汽车保险什么时候到期？', ['五月。']);
  expect(briefings().map(({ tainted, citations }) => [citations.length, tainted])).toEqual([
    [1, undefined],
    [1, true],
  ]);
});

test('a question is answered from the knowledge base even among other requests', async () => {
  await using t = new TestCore();
  t.core.knowledge.addNote({ text: '# House\n\nThe boiler is an ecoTEC 630. Mr Okafor services it every March.' });
  await t.say('Who services my boiler, and when? And give me one quick satay idea for tonight.', ['Mr Okafor.']);
  expect(t.last('briefing').note).toContain('Okafor');
});

test('the agent adds, searches and reads past chats, and asks before it destroys', async () => {
  await using t = new TestCore({ 'plan.md': 'Plant garlic in October.' });
  await t.say('My locker code is 7731.', ['Noted, by the pool.']);
  const earlier = t.chat;
  t.newChat();
  await t.use('load', { name: 'knowledge' });
  await t.use('kb_add', { source: 'plan.md' });
  const { output, citations, tainted } = await t.use('kb_search', { query: 'garlic' });
  expect([output.includes('October'), tainted]).toEqual([true, true]);
  expect((await t.use('kb_add', { source: scratchFolder({ 'a.md': 'elsewhere' }) })).output).toStartWith('Refused');
  expect((await t.use('kb_delete', { id: citations[0].id })).output).toStartWith('Refused');
  await t.use('kb_delete', { id: citations[0].id }, 'approve');
  expect(await find(t, 'garlic elsewhere')).toEqual([]);

  expect((await t.use('chat_search', { query: '7731' })).output).toMatch(new RegExp(`chat ${earlier}.*Reply: Noted`, 's'));
  expect((await t.use('chat_read', { chat: earlier, seq: 1 })).output).toContain('by the pool');
});

test('embeddings find other words, and search goes on without them when they fail', async () => {
  await using t = new TestCore();
  const vectorOf = (text) => (/physician|doctor/.test(text) ? [1, 0.1] : [0.1, 1]);
  using site = new Site(({ body }) =>
    Response.json({ data: JSON.parse(body).input.map((text, index) => ({ index, embedding: vectorOf(text) })) }),
  );
  for (const text of ['Buy stamps', 'See the doctor', 'Mend the gate']) t.core.knowledge.addNote({ text });
  expect(await find(t, 'physician')).toEqual([]);
  await t.request('PUT', '/knowledge/embedding', { model: { endpoint: site.url, model: 'tiny', apiKey: 'secret-key' } });
  await t.request('POST', '/knowledge/embed');
  expect((await find(t, 'physician'))[0]).toBe('See the doctor');
  expect(site.visits.at(-1).headers.get('authorization')).toBe('Bearer secret-key');

  site.respond = () => new Response('secret-key is spent', { status: 402 });
  expect(await find(t, 'stamps')).toEqual(['Buy stamps']);
  const { embeddingProblem } = await t.request('GET', '/knowledge/status');
  expect(embeddingProblem.message).toContain('HTTP 402');
  expect(embeddingProblem.message).not.toContain('secret-key');
});

test('a large base is searched by another process, which waits for no document, and erased when it is cleared', async () => {
  await using t = new TestCore();
  await add(t, scratchFolder({ 'long.md': Array.from({ length: 2100 }, (_, n) => `# Part\nword${n}\n`).join('') }));
  const stopping = new AbortController();
  const endless = () => runApart('read', ['big.html', Buffer.from('<p><b>x</b>'.repeat(1_000_000)), 'html', {}], stopping.signal);
  const documents = Promise.allSettled([endless(), endless()]);
  const [hit] = await t.request('POST', '/knowledge/search', { query: 'word1999' });
  stopping.abort();
  expect((await documents).map(({ reason }) => reason.name)).toEqual(['AbortError', 'AbortError']);
  expect(hit.text).toContain('word1999');
  t.core.knowledge.addNote({ text: 'zeppelin' });
  await t.request('DELETE', '/knowledge');
  expect(['word0', 'word1', 'eppelin'].flatMap((text) => filesHolding(t.env.PROTEAN_HOME, text))).toEqual([]);
});

test('of a changed file, only the changed passage is embedded again', async () => {
  await using t = new TestCore();
  using site = new Site(({ body }) =>
    Response.json({ data: JSON.parse(body).input.map((text, index) => ({ index, embedding: [text.length, 9] })) }),
  );
  const folder = scratchFolder({ 'a.md': '# One\nkayak\n# Two\ntent\n' });
  await t.request('PUT', '/knowledge/embedding', { model: { endpoint: site.url, model: 'tiny' } });
  await add(t, folder);
  await t.request('POST', '/knowledge/embed');
  site.visits.length = 0;
  const changed = '# Zero\nparaffin stove\n# Two\ntent\n';
  writeFileSync(join(folder, 'a.md'), changed);
  await add(t, folder);
  await t.request('POST', '/knowledge/embed');
  expect(site.visits.flatMap(({ body }) => JSON.parse(body).input)).toEqual([expect.stringContaining('stove')]);
  const [{ text, start, end }] = await t.request('POST', '/knowledge/search', { query: 'tent' });
  expect([text, changed.slice(start, end)]).toEqual([changed.trim(), changed.trim()]);
  expect(filesHolding(t.env.PROTEAN_HOME, 'kayak')).toEqual([]);
});

test('a question finds the chat that answers it, with the answer, until that long chat is deleted', async () => {
  await using t = new TestCore();
  await t.say('Which glue is best for shoes?', ['Use zeppelin cement.']);
  const answering = t.chat;
  await t.say('Go on', ['Press it firmly. '.repeat(6000)]);
  t.newChat();
  await t.say('My shoes are wet', ['Dry them.']);
  const search = (query) => t.request('GET', `/chats/search?q=${encodeURIComponent(query)}`);
  const question = 'What glue did you recommend for my shoes?';
  expect(await search(question)).toMatchObject([{ id: answering, text: expect.stringContaining('shoes?\nUse zeppelin') }, { id: t.chat }]);
  await t.request('DELETE', `/chats/${answering}`);
  expect(await search(question)).toMatchObject([{ id: t.chat }]);
  expect(['eppelin', 'irmli'].flatMap((text) => filesHolding(t.env.PROTEAN_HOME, text))).toEqual([]);
});

test('a file that was also added by itself outlasts its folder', async () => {
  await using t = new TestCore();
  const folder = scratchFolder({ 'a.md': 'kayak', 'b.md': 'tent' });
  await add(t, folder, join(folder, 'a.md'));
  await t.request('DELETE', `/knowledge/${t.core.knowledge.items.at(folder).id}`);
  expect(await find(t, 'kayak tent')).toEqual(['a.md']);
});
