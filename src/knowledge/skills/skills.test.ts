import { expect, test } from 'bun:test';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestCore, until } from '../../../testing/core.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { archiveOf } from '../../computer/archives.ts';
import { createApi } from '../../server/api.ts';
import { dayMs } from './curator.ts';
import { parseSkill } from './format.ts';

const invoices = {
  'billing/SKILL.md':
    '\uFEFF---\r\nname: Bill Run\r\ndescription: Use when: sending monthly invoices\r\nallowed-tools: Bash\r\n---\r\nRun the script.',
  'billing/scripts/total.sh': '#!/bin/sh\necho total 42\n',
  'billing/references/rates.md': 'Ten an hour',
};
const lastMessage = (t) => t.model.requests.at(-1).messages.at(-1).content;
const states = async (t) => Object.fromEntries((await t.request('GET', '/skills')).map(({ name, state }) => [name, state]));
async function install(t, source) {
  const offer = await t.request('POST', '/skills/offers', { source });
  await t.request('POST', `/skills/offers/${offer.token}/install`);
  return offer;
}
async function teach(t, skills) {
  await t.use('load', { name: 'skills' });
  for (const [name, description] of Object.entries(skills))
    await t.use('skill', { action: 'write', name, description, text: `Steps of ${name}` });
}

test('an import shows every file, installs what it showed, and comes back from its export', async () => {
  await using t = new TestCore();
  const source = scratchFolder(invoices);
  const { token, skills } = await t.request('POST', '/skills/offers', { source });
  expect(skills).toMatchObject([{ name: 'bill-run', description: 'Use when: sending monthly invoices', files: { length: 3 } }]);
  expect(await states(t)).toEqual({});
  writeFileSync(join(source, 'billing/references/rates.md'), 'Changed since');
  await t.request('POST', `/skills/offers/${token}/install`);
  const zip = join(source, 'out.zip');
  await Bun.write(zip, await createApi(t.core).request('/api/skills/bill-run/export'));
  expect((await install(t, zip)).skills).toEqual([{ ...skills[0], replaces: true }]);
});

test('a git address is imported', async () => {
  await using t = new TestCore();
  const cwd = scratchFolder(invoices);
  const git = (args, stdin?) =>
    Bun.spawnSync(['git', '-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd, stdin }).stdout;
  for (const args of ['init -b main', 'add .', 'commit -m Skill']) git(args.split(' '));
  using host = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    async fetch(request) {
      if (request.method === 'POST') return new Response(git(['upload-pack', '--stateless-rpc', '.'], await request.bytes()));
      const refs = git(['upload-pack', '--stateless-rpc', '--advertise-refs', '.']);
      return new Response(`001e# service=git-upload-pack\n0000${refs}`, {
        headers: { 'content-type': 'application/x-git-upload-pack-advertisement' },
      });
    },
  });
  await install(t, `${host.url}team/skills/tree/main/billing`);
  expect(await states(t)).toEqual({ 'bill-run': 'active' });
});

test('a source with a path that leads out, a link or no skill is refused', async () => {
  await using t = new TestCore();
  const source = scratchFolder(invoices);
  const zip = join(scratchFolder(), 'bad.zip');
  await Bun.write(zip, await archiveOf(new Map([['../SKILL.md', new Blob(['---\nname: a\n---'])]])));
  symlinkSync(zip, join(source, 'billing/link'));
  for (const [path, code] of [
    [zip, 'app-bad-path'],
    [source, 'app-has-link'],
    [t.workspace, 'skill-none'],
  ])
    await expect(install(t, path)).rejects.toMatchObject({ code });
});

test('a skill is recalled by name, loaded, run in the sandbox and invoked, until it is deleted', async () => {
  await using t = new TestCore();
  await install(t, scratchFolder(invoices));
  await t.say('What is the monthly rainfall in Oslo?', ['A lot.']);
  expect(lastMessage(t)).not.toContain('bill-run');
  await t.say('Send the invoice for this month, as you do monthly', ['Yes.']);
  expect(lastMessage(t)).toContain('- bill-run\n');
  expect(JSON.stringify(t.model.requests)).not.toMatch(/Use when|Run the script/);

  const { output, tainted } = await t.use('load', { name: 'bill-run' });
  expect([output, tainted]).toEqual([expect.stringContaining('Run the script.'), true]);
  expect((await t.use('load', { name: 'bill-run/references/rates.md' })).output).toBe('Ten an hour');
  expect(await t.use('load', { name: 'bill-run/../../protean.db' })).toMatchObject({ failed: true });
  expect((await t.use('shell', { command: `${output.split(' ').at(-1)}/scripts/total.sh` })).output).toContain('total 42');
  await t.say('/Bill-Run for May', ['Sent.']);
  expect(lastMessage(t)).toContain('Run the script.');
  expect(await t.request('GET', '/skills')).toMatchObject([{ views: 1, uses: 1 }]);

  await t.request('DELETE', '/skills/bill-run');
  expect(t.core.store.index.search('invoices', { kinds: ['skill'], limit: 1 })).toEqual([]);
  const [deletion] = await t.request('GET', '/revisions');
  await t.request('POST', `/revisions/${deletion.id}/undo`);
  expect(await t.request('GET', '/skills')).toMatchObject([{ name: 'bill-run', uses: 1 }]);
}, 30_000);

test('the agent’s patch can be undone, but not over a later edit unless that is asked for', async () => {
  await using t = new TestCore();
  await teach(t, { deploy: 'Ship the site' });
  const { learned } = await t.use('skill', { action: 'patch', name: 'deploy', old: 'Steps', text: 'Stages' });
  expect(await t.request('GET', '/skills')).toMatchObject([{ author: 'agent', patches: 1 }]);
  const path = join(t.core.store.home, 'skills/deploy/SKILL.md');
  writeFileSync(path, 'Mine', { flag: 'a' });
  await expect(t.request('POST', `/revisions/${learned.revision}/undo`)).rejects.toMatchObject({ code: 'changed-since' });
  await t.request('POST', `/revisions/${learned.revision}/undo`, { force: true });
  expect(readFileSync(path, 'utf8')).toEndWith('Steps of deploy\n');
});

test('the curator sets aside only the agent’s unpinned skills, and calls no model', async () => {
  await using t = new TestCore();
  await teach(t, { unused: 'One', pinned: 'Two' });
  await install(t, scratchFolder(invoices));
  await t.request('PATCH', '/skills/pinned', { pinned: true });
  const requests = t.model.requests.length;
  for (const [days, state] of [
    [31, 'stale'],
    [60, 'archived'],
  ]) {
    t.clock.sleep(days * dayMs);
    t.core.scheduler.start();
    await t.clock.pass(0);
    await until(async () => (await states(t)).unused === state);
    await t.core.scheduler.stop();
  }
  expect(await states(t)).toEqual({ unused: 'archived', pinned: 'active', 'bill-run': 'active' });
  expect(t.model.requests).toHaveLength(requests);
  expect(await t.use('load', { name: 'unused' })).toMatchObject({ failed: true });
  await t.request('PATCH', '/skills/unused', { state: 'active' });
  expect((await t.use('load', { name: 'unused' })).output).toContain('Steps of unused');
});

test('on request, related skills become a proposal to merge them', async () => {
  await using t = new TestCore();
  await teach(t, { 'pdf-join': 'Combine scanned PDF pages', 'pdf-split': 'Separate scanned PDF pages', tea: 'Brew oolong' });
  t.model.add('---\nname: pdf\ndescription: Both\n---\nJoin or split.');
  const { proposals } = await t.request('POST', '/skills/merges');
  expect(Object.values(await states(t))).not.toContain('archived');
  await t.request('POST', `/inbox/${proposals[0]}/accept`);
  expect(await states(t)).toEqual({ 'pdf-join': 'active', 'pdf-split': 'archived', tea: 'active' });
  const undoLatest = async () => t.request('POST', `/revisions/${(await t.request('GET', '/revisions'))[0].id}/undo`);
  await undoLatest();
  expect(Object.values(await states(t))).not.toContain('archived');
  await undoLatest();
  expect(await states(t)).toMatchObject({ 'pdf-split': 'archived' });
});

test('after a task that read a file, a skill with a script and two patches to another can all be accepted', async () => {
  await using t = new TestCore({ 'page.txt': 'Text from outside' });
  await teach(t, { deploy: 'Ship the site' });
  await t.use('read', { path: 'page.txt' });
  await t.use('skill', { action: 'write', name: 'count', description: 'Count rows', text: 'Run the script.' });
  await t.use('skill', { action: 'write', name: 'count', file: 'scripts/count.sh', text: 'wc -l' });
  await t.use('skill', { action: 'patch', name: 'deploy', old: 'Steps', text: 'Stages' });
  await t.use('skill', { action: 'patch', name: 'deploy', old: 'the site', text: 'the shop' });
  expect(await states(t)).toEqual({ deploy: 'active' });
  for (const { id } of await t.request('GET', '/inbox')) await t.request('POST', `/inbox/${id}/accept`);
  expect((await t.request('GET', '/skills/count')).files).toHaveLength(2);
  expect((await t.request('GET', '/skills/deploy')).text).toMatch(/the shop.*Stages/s);
});

test('the agent deletes its own unpinned skills, undoably, and from a tainted chat only proposes it', async () => {
  await using t = new TestCore({ 'page.txt': 'Text from outside' });
  const remove = (name) => t.use('skill', { action: 'delete', name });
  await teach(t, { deploy: 'Ship the site', tea: 'Brew oolong' });
  await install(t, scratchFolder(invoices));
  await t.request('PATCH', '/skills/tea', { pinned: true });
  for (const name of ['tea', 'bill-run', 'missing', '', '..', undefined]) expect((await remove(name)).failed).toBe(true);

  const { learned } = await remove('deploy');
  expect(await states(t)).toEqual({ 'bill-run': 'active', tea: 'active' });
  await t.request('POST', `/revisions/${learned.revision}/undo`);

  await t.use('read', { path: 'page.txt' });
  await remove('deploy');
  expect(await t.request('GET', '/skills/deploy')).toMatchObject({ author: 'agent' });
  const [proposal] = await t.request('GET', '/inbox');
  expect(proposal.preview).toContain('-Steps of deploy');
  await t.request('POST', `/inbox/${proposal.id}/accept`);
  expect(await states(t)).toEqual({ 'bill-run': 'active', tea: 'active' });
});

test('a skill’s author goes with its text, not with its name', async () => {
  await using t = new TestCore();
  const author = async () => (await t.request('GET', '/skills/bill-run')).author;
  await teach(t, { 'bill-run': 'Send bills' });
  await install(t, scratchFolder(invoices));
  expect(await author()).toBe('import');
  await t.request('POST', `/revisions/${(await t.request('GET', '/revisions'))[0].id}/undo`);
  expect(await author()).toBe('agent');
  await t.request('DELETE', '/skills/bill-run');
  cpSync(join(scratchFolder(invoices), 'billing'), join(t.core.store.home, 'skills/bill-run'), { recursive: true });
  expect(await author()).toBe('import');
});

test('a folder made by hand works with a space in its name and a Python environment inside', async () => {
  await using t = new TestCore();
  const folder = join(t.core.store.home, 'skills/My Bills');
  cpSync(join(scratchFolder({ ...invoices, 'billing/.venv/pyvenv.cfg': '' }), 'billing'), folder, { recursive: true });
  symlinkSync(t.workspace, join(folder, 'latest'));
  await t.say('/my-bills now', ['Sent.']);
  expect(lastMessage(t)).toContain('Its files: references/rates.md, scripts/total.sh.');
});

test('a collection’s template and second copy are left out, and the rest is offered', async () => {
  await using t = new TestCore();
  const source = scratchFolder({ ...invoices, 'template/SKILL.md': 'Fill me in', '.agents/bills/SKILL.md': invoices['billing/SKILL.md'] });
  expect(await install(t, source)).toMatchObject({
    skills: [{ name: 'bill-run', files: { length: 3 } }],
    skipped: [{ code: 'skill-malformed' }, { code: 'skill-twice' }],
  });
});

test.each(['keywords: [记账, 报销]', 'keywords:\n  - 记账\n  - 报销', 'keywords:\u00a0[记账,\u00a0报销]'])(
  'Amiba’s %j is read',
  (keywords) => {
    expect(parseSkill(`---\nname: 账本\n${keywords}\n---\n正文`, '')).toEqual({
      name: '账本',
      description: '',
      keywords: ['记账', '报销'],
      body: '正文',
    });
  },
);
