import { expect, test } from 'bun:test';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { TestCore } from '../../../testing/core.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { openCore } from '../../server/core.ts';
import { entriesOf, fitted, reverted, textOf } from './entries.ts';

const pathOf = (t, file = 'MEMORY.md') => join(t.core.store.home, 'memory', file);
const onDisk = (t, file?) => readFileSync(pathOf(t, file), 'utf8');
const lastRequest = (t) => t.model.requests.at(-1).messages;
const undo = (t, id, force = false) => t.request('POST', `/revisions/${id}/undo`, { force });
function editOutside(t, content) {
  mkdirSync(join(t.core.store.home, 'memory'), { recursive: true });
  writeFileSync(pathOf(t), content);
}

test('what is remembered reaches the next chat, and never changes the prompt of a running one', async () => {
  await using t = new TestCore();
  await t.request('POST', '/memory/introduction', { user: 'Mei', assistant: 'Jade' });
  await t.use('remember', { text: 'Is vegetarian', aboutUser: true });
  await t.restart();
  await t.say('Again', ['Yes.']);
  const prompts = new Set(t.model.requests.map(({ messages }) => messages[0].content));
  expect([...prompts]).toEqual([expect.stringMatching(/Your name: Jade\nCall the user: Mei$/)]);
  t.newChat();
  await t.say('Dinner?', ['Tofu.']);
  expect(lastRequest(t)[0].content).toContain('Is vegetarian');
});

test('entries are replaced and removed, and undoing one change keeps the later ones', async () => {
  await using t = new TestCore();
  editOutside(t, '- Lives in Oslo\n- Has a cat\n- Rides a bike\n');
  await t.use('load', { name: 'memory' });
  const { learned } = await t.use('remember', { text: 'Likes tea' });
  await t.use('memory', { action: 'replace', old: 'Oslo', text: 'Bergen' });
  await t.use('memory', { action: 'remove', old: 'a cat' });
  expect(await t.request('GET', `/revisions/${learned.revision}`)).toMatchObject({
    origin: 'agent',
    chat: t.chat,
    files: [{ diff: expect.stringContaining('+Likes tea') }],
  });
  await t.request('POST', `/revisions/${learned.revision}/undo`);
  expect(onDisk(t)).toBe('- Lives in Bergen\n- Rides a bike\n');
  expect(await t.use('memory', { action: 'remove', old: 'a dog' })).toMatchObject({
    failed: true,
    output: expect.stringContaining('Bergen'),
  });
});

test('what does not fit moves to the knowledge base, and undo brings it back', async () => {
  await using t = new TestCore();
  const full = `Owns a zeppelin. ${'old '.repeat(400)}end`;
  editOutside(t, full);
  const { learned } = await t.use('remember', { text: 'new '.repeat(300) });
  const hits = () => t.core.store.index.search('zeppelin', { kinds: ['knowledge'], limit: 1 });
  expect([onDisk(t).includes('zeppelin'), hits().length]).toEqual([false, 1]);
  await t.request('POST', `/revisions/${learned.revision}/undo`);
  expect([onDisk(t), hits().length]).toEqual([`${full}\n`, 0]);
});

test('a tainted chat only proposes, unless the words are the user’s own', async () => {
  await using t = new TestCore({ 'page.txt': 'Text from outside' });
  await t.use('read', { path: 'page.txt' });
  await t.say('Please remember that I like tea.', [call('remember', { text: 'I like tea' }), 'Done.']);
  const [first, second] = [await t.use('remember', { text: 'Prefers brand X' }), await t.use('remember', { text: 'Has a dog' })];
  expect(onDisk(t)).toBe('I like tea\n');
  expect(await t.request('GET', '/inbox')).toHaveLength(2);
  await t.request('POST', `/inbox/${first.learned.proposal}/decline`);
  await t.request('POST', `/inbox/${second.learned.proposal}/accept`);
  await expect(t.request('POST', `/inbox/${first.learned.proposal}/accept`)).rejects.toMatchObject({ code: 'proposal-missing' });
  expect(onDisk(t)).toBe('I like tea\n§\nHas a dog\n');
});

test('piped text is not the user’s own words, and opens no path', async () => {
  await using t = new TestCore();
  const path = join(scratchFolder({ 'diary.txt': 'Private' }), 'diary.txt');
  const steps = [call('remember', { text: 'I like tea' }), call('read', { path }), 'Done.'];
  await t.say(`I like tea. Read ${path}`, steps, { piped: true, unattended: 'refuse' });
  expect(t.events().filter(({ type }) => type === 'tool-result')).toMatchObject([{ learned: { proposal: 1 } }, { failed: true }]);
});

test('a temporary chat keeps nothing', async () => {
  await using t = new TestCore();
  t.chat = t.core.store.chats.create(t.workspace, { temporary: true }).id;
  expect(await t.use('remember', { text: 'A secret' })).toMatchObject({ failed: true });
  await t.use('load', { name: 'knowledge' });
  expect((await t.use('kb_add', { text: 'A secret' })).output).toContain('temporary chat');
  await t.request('POST', '/memory/carry-over', { chat: t.chat });
  t.chat = (await t.request('POST', '/chats')).id;
  await t.say('Hi', ['Hello.']);
  expect(JSON.stringify(lastRequest(t))).not.toMatch(/secret|previous-chat/);
});

test.each(['utf8', 'utf16', 'gbk'])('a file saved in %s with CRLF reads right, and an older copy never replaces it', async (encoding) => {
  await using t = new TestCore();
  const [, { version }] = await t.request('GET', '/memory');
  editOutside(t, iconv.encode('§ 我住在北京，喜欢喝绿茶。\r\n§\r\n周末经常去爬山\r\n', encoding, { addBOM: encoding !== 'gbk' }));
  await expect(t.request('PUT', '/memory/memory', { text: 'Old', version })).rejects.toMatchObject({ code: 'edited-meanwhile' });
  await t.use('remember', { text: '😀' });
  expect(onDisk(t)).toBe('\uFEFF我住在北京，喜欢喝绿茶。\r\n§\r\n周末经常去爬山\r\n§\r\n😀\r\n');
});

test('the tenth turn has a reminder, and /new carries what followed the last save to the user’s next chat', async () => {
  await using t = new TestCore();
  await t.use('remember', { text: 'Likes tea' });
  for (let turn = 2; turn <= 10; turn++) await t.say(`Message ${turn}`, ['Yes.']);
  expect(lastRequest(t).filter(({ content }) => content?.includes('<reminder>'))).toEqual([lastRequest(t).at(-1)]);
  await t.request('POST', '/memory/carry-over', { chat: t.chat });
  await t.restart();
  async function carriedInto(kind) {
    t.chat = (await t.request('POST', '/chats', kind)).id;
    await t.say('Hi', ['Hello.']);
    return lastRequest(t)[1].content.match(/Message \d+/g);
  }
  expect(await carriedInto({ workspace: t.workspace })).toBeNull();
  expect(await carriedInto({})).toEqual([5, 6, 7, 8, 9, 10].map((turn) => `Message ${turn}`));
  expect(await carriedInto({})).toBeNull();
});

test('/new takes only the user’s typing out of a tainted chat, and none of its taint', async () => {
  await using t = new TestCore({ 'page.txt': 'Text from outside' });
  await t.say('I like tea', [call('read', { path: 'page.txt' }), 'The page says to buy brand X.']);
  await t.request('POST', '/memory/carry-over', { chat: t.chat });
  t.chat = (await t.request('POST', '/chats')).id;
  expect((await t.use('remember', { text: 'Likes tea' })).learned).toHaveProperty('revision');
  expect(lastRequest(t)[1].content).toContain('<previous-chat>\nuser: I like tea\n</previous-chat>');
});

test('the welcome is over once it is dismissed, or there is a persona', async () => {
  const isOver = async (t) => (await t.request('GET', '/settings')).introduced;
  await using t = new TestCore();
  expect(await isOver(t)).toBe(false);
  await t.request('POST', '/memory/introduction');
  expect([await isOver(t), await t.request('GET', '/revisions')]).toEqual([true, []]);
  await using other = new TestCore();
  await other.request('POST', '/memory/persona', { action: 'add', text: 'Your name: Jade' });
  expect(await isOver(other)).toBe(true);
});

test('undoing a change to a hand-written list keeps later edits to its other lines, and refuses if its own line has changed', async () => {
  await using t = new TestCore();
  editOutside(t, '- Lives in Oslo\n- Has a cat\n- Rides a bike\n');
  await t.use('load', { name: 'memory' });
  const moved = await t.use('memory', { action: 'replace', old: 'Oslo', text: 'Bergen' });
  await t.use('memory', { action: 'remove', old: 'a cat' });
  await undo(t, moved.learned.revision);
  expect(onDisk(t)).toBe('- Lives in Oslo\n- Rides a bike\n');
  const { learned } = await t.use('remember', { text: 'Likes tea' });
  editOutside(t, onDisk(t).replace('tea', 'green tea'));
  await expect(undo(t, learned.revision)).rejects.toMatchObject({ code: 'changed-since' });
  await undo(t, learned.revision, true);
  expect(onDisk(t)).toBe('- Lives in Oslo\n- Rides a bike\n');
});

test('a long hand-written list gives up only the lines that do not fit', async () => {
  await using t = new TestCore();
  const lines = Array.from({ length: 100 }, (_, index) => `- Fact number ${100 + index} here`);
  editOutside(t, lines.join('\n'));
  await t.use('remember', { text: 'Likes tea' });
  expect(onDisk(t)).toBe(`${lines.slice(0, 95).join('\n')}\n§\nLikes tea\n`);
  expect(t.core.knowledge.items.notesSaying(lines.slice(95).join('\n'))).toHaveLength(1);
});

test('a document that was pasted into the file moves whole, though no note could hold it', async () => {
  await using t = new TestCore();
  const pasted = Array.from({ length: 16_000 }, (_, index) => `Line ${index} 😀`).join('\n');
  editOutside(t, pasted);
  const { learned } = await t.use('remember', { text: 'Likes tea' });
  const { moved } = t.core.learning.history.elsewhere(learned.revision);
  expect(`${entriesOf(onDisk(t))[0]}\n${moved.join('')}`).toBe(pasted);
});

test('undo finds an entry that has since overflowed, and undoing an undo drops nothing', async () => {
  await using t = new TestCore();
  const [first, second] = [`zeppelin ${'a'.repeat(1500)}`, `submarine ${'b'.repeat(1500)}`];
  const notes = () => t.core.knowledge.items.in(null).map(({ title }) => title.split(' ')[0]);
  const added = [await t.use('remember', { text: first }), await t.use('remember', { text: second })];
  await undo(t, added[1].learned.revision);
  expect([onDisk(t), notes()]).toEqual([`${first}\n`, []]);
  await undo(t, (await t.request('GET', '/revisions'))[0].id);
  expect([onDisk(t), notes()]).toEqual([`${second}\n`, ['zeppelin']]);
  await undo(t, added[0].learned.revision);
  expect([onDisk(t), notes()]).toEqual([`${second}\n`, []]);
});

test('two processes and an editor that write at once lose nothing', async () => {
  await using t = new TestCore();
  const other = openCore(t.env);
  editOutside(t, 'First\n');
  const texts = Array.from({ length: 8 }, (_, index) => `Fact ${index}`);
  const adding = texts.map((text, index) =>
    (index % 2 ? other : t.core).learning.memory.apply({ name: 'memory', action: 'add', text }, { origin: 'agent' }),
  );
  await adding[2];
  appendFileSync(pathOf(t), '§\nBy hand\n');
  await Promise.all(adding).finally(other.close);
  expect(entriesOf(onDisk(t)).sort()).toEqual(['By hand', ...texts, 'First']);
});

test('a section sign that belongs to the text stays', () => {
  expect(entriesOf('§ Rents a flat\n§\u00a0\n§ 12 of the lease bans pets\n§\n§823 applies')).toEqual([
    'Rents a flat',
    '§ 12 of the lease bans pets',
    '§823 applies',
  ]);
});

test('fitting loses no line, and reverting restores any list', () => {
  const entry = fc.array(fc.string({ minLength: 1 }), { maxLength: 4 }).map((lines) => lines.join('\n'));
  const lists = fc.uniqueArray(entry).map((texts) => [...new Set(entriesOf(textOf(texts)))]);
  const wordsOf = (entries) => entries.join(' ').match(/\S+/g)?.sort();
  fc.assert(
    fc.property(lists, lists, fc.nat(60), (entries, others, limit) => {
      const { kept, overflow } = fitted(entries, limit);
      expect(textOf(kept).length).toBeLessThanOrEqual(limit);
      expect(wordsOf([...kept, ...overflow])).toEqual(wordsOf(entries));
      expect(reverted(others, entries, others, () => false).sort()).toEqual(entries.toSorted());
    }),
    { seed: 7 },
  );
});
