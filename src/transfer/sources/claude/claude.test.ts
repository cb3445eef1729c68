import { expect, test } from 'bun:test';
import { TestCore } from '../../../../testing/core.ts';
import { claudeConversation, exchange, openChat, textsOf } from '../../../../testing/foreign-exports.ts';
import { countsOf, imported, previewed, zipOf } from '../../../../testing/transfer.ts';

const use = (name, input) => ({ type: 'tool_use', name, input });
const result = (name, text, is_error = false) => ({ type: 'tool_result', name, content: [{ type: 'text', text }], is_error });

test('conversations, projects and memory arrive, in the older form and the newer', async () => {
  await using one = new TestCore();
  const asking = {
    text: 'Sum it up.',
    content: [],
    attachments: [{ file_name: 'tides.pdf', extracted_content: 'High water at noon.' }],
    files: [{ file_name: 'tides.pdf' }, { file_name: 'shore.jpg' }],
  };
  const content = [
    { type: 'thinking', thinking: 'Look it up.' },
    use('web_search', { query: 'tides' }),
    use('web_fetch', { url: 'x' }),
    result('web_search', 'Found.'),
    result('web_fetch', 'No.', true),
    use('artifacts', { command: 'create', title: 'Table', type: 'text/html', content: '<b>Noon</b>' }),
    result('artifacts', 'OK'),
    { type: 'token_budget' },
    { type: 'text', text: 'At noon.' },
  ];
  const tagged = '<antThinking>Short.</antThinking>\n<antArtifact type="text/markdown" title="Ode">\nO sea\n</antArtifact>\nDone.';
  const old = claudeConversation('old', exchange({ text: 'A poem.' }, { text: tagged }, { text: 'Thanks.' }));
  for (const message of old.chat_messages) delete message.parent_message_uuid;
  const tides = claudeConversation('Tides', exchange(asking, { text: 'Not supported.', content }), { project_uuid: 'p' });
  const docs = [{ uuid: 'd', filename: 'ports.md', content: 'Dover' }];
  const archive = await zipOf({
    'conversations.json': JSON.stringify([tides, old, claudeConversation('empty', [])]),
    'projects/p.json': JSON.stringify({ uuid: 'p', name: 'Sailing', prompt_template: 'Use knots.', docs }),
    'projects.json': JSON.stringify([{ uuid: 's', name: 'How to use Claude', is_starter_project: true, prompt_template: '' }]),
    'memories.json': JSON.stringify([{ conversations_memory: 'Owns a ketch.', project_memories: { p: 'Bound for Calais.', q: ' ' } }]),
    'memories/me.json': JSON.stringify({ memory_files: [{ path: '/crew.md', content: 'Sails with Ana.' }] }),
    'design_chats/d.json': JSON.stringify({ uuid: 'd', title: 'Flag', messages: [{ role: 'user', content: { content: 'Blue.' } }] }),
    'users.json': '[{"uuid":"me"}]',
  });
  expect(countsOf(await imported(one, archive))).toEqual({ project: { new: 1 }, chat: { new: 3 }, knowledge: { new: 3 } });

  expect(textsOf(openChat(one, 'Flag'))).toEqual(['Blue.']);
  expect(textsOf(openChat(one, 'old'))).toEqual(['A poem.', '**Ode**\n\nO sea\n\nDone.', 'Thanks.']);
  expect(one.last('assistant').reasoning).toBe('Short.');
  expect(openChat(one, 'Tides')).toMatchObject([
    { text: 'Sum it up.\n\n[shore.jpg]', attachments: [{ name: 'tides.pdf.txt' }] },
    { reasoning: 'Look it up.', calls: [{ name: 'web_search', input: '{"query":"tides"}' }] },
    { output: 'Found.' },
    { calls: [{ name: 'web_fetch' }] },
    { output: 'No.', failed: true },
    { text: '**Table**\n\n```html\n<b>Noon</b>\n```\n\nAt noon.', model: 'Claude' },
    { type: 'end' },
  ]);
  const { db, chats, attachments } = one.core.store;
  expect(db.query('SELECT name, instructions FROM projects').all()).toEqual([{ name: 'Sailing', instructions: 'Use knots.' }]);
  expect(attachments.ofProject(chats.get(one.chat).project)).toMatchObject([{ name: 'ports.md' }]);
  expect(db.query('SELECT title, tainted FROM knowledge ORDER BY title').values()).toEqual([
    ['Claude', 1],
    ['Claude: /crew.md', 1],
    ['Claude: Sailing', 1],
  ]);
  await one.say('When?', ['Noon.']);
  expect(JSON.stringify(one.model.requests.at(-1).messages)).toContain('High water at noon.');
  expect(countsOf(await previewed(one, archive))).toEqual({ project: { same: 1 }, chat: { same: 3 }, knowledge: { same: 3 } });
});

test('the archive of design chats imports alone', async () => {
  await using one = new TestCore();
  const chat = JSON.stringify({ uuid: 'd', title: 'Flag', messages: [{ role: 'user', content: { content: 'Blue.' } }] });
  expect(countsOf(await previewed(one, await zipOf({ 'design_chats/d.json': chat }, 'design_chats-000.zip')))).toEqual({
    chat: { new: 1 },
  });
});
