// Adds a small data folder in today's format to testing/data-folders, with what the API answers about it.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { migrations } from '../src/store/migrations.ts';
import { TestCore } from '../testing/core.ts';
import { call } from '../testing/scripted-model.ts';
import { TestApp } from '../testing/test-app.ts';

const target = `testing/data-folders/v${migrations.length}`;
if (existsSync(target)) throw new Error(`${target} is there already, and a format's folder never changes.`);

const t = new TestCore({ 'plan.txt': 'Plant the beans in May.' });
const { core } = t;
const file = core.store.attachments.add(null, { name: 'seeds.txt', original: Buffer.from('Beans'), reading: Buffer.from('Beans') });
t.model.add(call('remember', { text: 'The garden faces south.' }), call('edit', { path: 'plan.txt', old: 'May', new: 'April' }), 'Noted.');
await t.post('messages', { text: 'Remember: The garden faces south. 菜园朝南。', attachments: [file.id] });
const { seq: fork } = await t.ended();
for (const text of ['What about peas?', 'What about leeks?']) {
  t.model.add('In March.');
  await t.post('messages', { text, parent: fork });
  await t.ended();
}
const project = await t.request<{ id: string }>('POST', '/projects', { name: 'Garden' });
await t.request('PATCH', `/chats/${t.chat}`, { pinned: true, project: project.id });
const note = core.knowledge.addNote({ text: 'The water butt holds 200 litres.' });
await core.learning.skills.install(
  'sowing',
  new Map([['SKILL.md', Buffer.from('---\nname: sowing\ndescription: When to sow\n---\nSow after the last frost.')]]),
);
const app = new TestApp(t, 'harvest', { permissions: ['storage'] });
await app.call('storage.write', { page: 'p', order: 1, entries: [['beans', '3 kg']] });
await core.versions.list('harvest');
core.grants.add({ kind: 'browsing' }, null);

const paths = [
  `/chats/${t.chat}`,
  `/chats/${t.chat}/forks`,
  '/chats/search?q=leeks',
  `/projects/${project.id}`,
  `/knowledge/${note.id}`,
  '/memory',
  '/revisions/1',
  '/skills/sowing',
  '/apps/harvest/data',
  '/apps/harvest/files',
  '/apps/harvest/versions',
];
const answers: Record<string, unknown> = {};
for (const path of paths) answers[path] = await t.request('GET', path);
await t[Symbol.asyncDispose]();
cpSync(core.store.home, join(target, 'data'), { recursive: true, filter: (path) => !/(lock|-shm|-wal|secrets\.json)$/.test(path) });
await Bun.write(join(target, 'answers.json'), JSON.stringify(answers, null, 2).replaceAll(core.store.home, 'HOME'));
console.log(target);
