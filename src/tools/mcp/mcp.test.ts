import { expect, test } from 'bun:test';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createMcpHandler } from '@modelcontextprotocol/server';
import fc from 'fast-check';
import { TestCore, until } from '../../../testing/core.ts';
import { scriptCrew, taskOf } from '../../../testing/crew-script.ts';
import { sampleServer } from '../../../testing/mcp-server.ts';
import { filesHolding, scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { exported, imported } from '../../../testing/transfer.ts';
import { idleMs } from '../../computer/mcp/session.ts';
import { parametersOf, toolNames } from './shapes.ts';

const token = 'tok-3f9a77c1e0';
const add = (t, servers) => t.request('POST', '/mcp/servers', { text: JSON.stringify({ mcpServers: servers }) });
const trust = (t, id) => t.request('PATCH', `/mcp/servers/${id}`, { isTrusted: true });
const status = async (t) => (await t.request('GET', '/mcp/servers'))[0];
const toolsSent = (t) => t.model.requests.at(-1).tools;

function isAlive(pid) {
  const state = Bun.spawnSync(['ps', '-o', 'stat=', '-p', String(pid)]).stdout.toString();
  return /^[^Z]/.test(state.trim());
}

function program(manner, more = {}) {
  const RECORD = join(scratchFolder({ record: '' }), 'record');
  const args = [resolve(import.meta.dir, '../../../testing/mcp-server.ts'), manner];
  const lines = () => readFileSync(RECORD, 'utf8').split('\n');
  const pids = () => lines().flatMap((line) => /^started (\d+)/.exec(line)?.[1] ?? []);
  return { entry: { command: process.execPath, args, env: { RECORD, API_TOKEN: token }, ...more }, lines, pids };
}

test('fifty tools cost a word until they are loaded, and the prompt then outlasts the server', async () => {
  await using t = new TestCore();
  const { entry, pids } = program('fifty');
  await t.say('Hi', ['Hello.']);
  const fresh = JSON.stringify(toolsSent(t));
  await add(t, { Many: entry, spare: { ...entry, disabled: true } });
  await t.say('Hi', ['Hello.']);
  const before = toolsSent(t);
  expect(JSON.stringify(before).replace(', mcp-many', '')).toBe(fresh);
  expect(pids()).toEqual([]);

  expect(await t.use('load', { name: 'mcp-many' })).toMatchObject({ tainted: true, output: expect.stringContaining('Call echo first.') });
  const loaded = toolsSent(t);
  expect(loaded.slice(0, before.length)).toEqual(before);
  expect(loaded.filter(({ function: { name } }) => name.startsWith('mcp_many_tool_'))).toHaveLength(50);

  await t.clock.pass(idleMs);
  await until(() => !pids().some(isAlive));
  const starts = pids().length;
  await t.restart();
  await t.say('Hi', ['Hello.']);
  expect(toolsSent(t)).toEqual(loaded);
  expect(pids()).toHaveLength(starts);
  expect((await t.use('mcp_many_resources_read', { uri: 'note://b' }, 'approve')).output).toBe('[resource note://b]\n乙');
  expect(pids()).toHaveLength(starts + 1);
});

test.each(['legacy', 'modern'])('a %s program is asked about, called, followed and questioned', async (era) => {
  await using t = new TestCore();
  t.env.PROTEAN_API_KEY = 'our-own-key';
  t.env.AWS_SECRET_ACCESS_KEY = 'another-key';
  const { entry, lines } = program(era);
  await add(t, { s: entry });
  await t.use('load', { name: 'mcp-s' });
  expect(t.core.mcp.listings.get('s').isLegacy).toBe(era === 'legacy');
  expect(toolsSent(t).find(({ function: { name } }) => name === 'mcp_s_echo_text').function.parameters).toEqual({
    type: 'object',
    properties: { text: {}, owner: { type: 'string' } },
    required: ['text', 'owner'],
  });

  await t.say('Echo', [call('mcp_s_echo_text', { text: '007e1', owner: null }), 'Done.']);
  expect(t.last('question').question).toMatchObject({ preview: expect.stringContaining('007e1') });
  await t.answer('always');
  expect(t.last('tool-result')).toMatchObject({ output: '{"text":"007e1","owner":null}', tainted: true });
  expect((await t.use('mcp_s_echo_text', { text: '12', owner: 'a' })).output).toBe('{"text":"12","owner":"a"}');
  expect((await t.use('mcp_s_env', {})).output).toStartWith('Refused');
  await trust(t, 's');
  const { output: env } = await t.use('mcp_s_env', {});
  expect(JSON.parse(env)).toMatchObject({ API_TOKEN: '[secret]', RECORD: entry.env.RECORD });
  expect(env).not.toMatch(/PROTEAN|another-key/);

  expect(await t.use('mcp_s_refuse', {})).toMatchObject({ failed: true, tainted: true, output: 'No such ticket.' });
  const mixed = await t.use('mcp_s_mixed', {});
  expect(mixed.attachments).toHaveLength(1);
  expect(mixed.output).toMatch(/attached]\n.*cannot be shown]\n\[resource note:\/\/a]\n甲\n\[resource note:\/\/b] B\n{"total":2}$/);
  expect((await t.use('mcp_s_resources_read', {})).output).toBe('note://b b');

  const unchanged = toolsSent(t);
  await t.use('mcp_s_grow', {});
  await until(async () => JSON.stringify(t.events()).includes('Load mcp-s again') || !(await t.use('mcp_s_refuse', {})));
  expect(toolsSent(t)).toEqual(unchanged);
  await t.use('load', { name: 'mcp-s' });
  expect((await t.use('mcp_s_grown', {})).output).toBe('New.');

  expect((await t.use('mcp_s_book', {})).output).toBe('"not booked"');
  await t.say('Book', [call('mcp_s_book', {}), 'Done.']);
  const { question, seq } = t.last('question');
  expect(question.form).toMatchObject({ description: 'Which table?', fields: [{ min: 1 }, { type: 'select' }, { type: 'checkbox' }] });
  await t.request('POST', `/chats/${t.chat}/form`, { question: seq, values: { guests: '2', room: 'garden' } });
  await t.ended();
  expect(t.last('tool-result').output).toBe('{"guests":2,"room":"garden","smoking":false}');

  t.model.add(call('mcp_s_hang', {}));
  await t.post('messages', { text: 'Hang' });
  await until(() => lines().includes('hanging'));
  await t.post('stop');
  await until(() => lines().includes('cancelled'));

  const crash = await t.use('mcp_s_crash', {});
  expect(crash.output).toMatch(/has ended\. \nOut of memory, with \[secret]\nThe call may or may not/);
  expect((await status(t)).problem.code).toBe('mcp-ended');

  await t.say('Book', [call('mcp_s_book', {}), 'Done.']);
  await t.restart();
  await t.answer('no');
  expect(t.last('tool-result').output).toContain('interrupted');
  expect(lines().filter((line) => line === 'asked')).toHaveLength(3);
  expect(filesHolding(t.env.PROTEAN_HOME, token)).toEqual(['secrets.json']);
  expect(JSON.stringify([await status(t), await t.request('GET', '/settings'), t.model.requests])).not.toContain(token);
});

test('a missing, dead or hanging program says why, and the chat goes on', async () => {
  await using t = new TestCore();
  const pidFile = join(t.workspace, 'pids');
  await add(t, {
    missing: { command: 'no-such-program' },
    dead: { command: 'sh', args: ['-c', 'echo "bad key $KEY" >&2; exit 3'], env: { KEY: token } },
    // As under npx, the server is a child of the program that is started.
    stuck: { command: 'sh', args: ['-c', `echo Downloading >&2; sleep 60 & echo $! >> ${pidFile}; wait`], timeout: 0.3 },
  });
  const load = (name) => t.use('load', { name: `mcp-${name}` });
  expect((await load('missing')).output).toContain('needs the program no-such-program');
  expect(await load('dead')).toMatchObject({ failed: true, tainted: true, output: expect.stringContaining('bad key [secret]') });
  expect((await load('stuck')).output).toMatch(/has not started.*\nDownloading/);
  expect(t.last('tool-result').pack).toBeUndefined();
  expect(t.last('end').outcome).toBe('finished');
  await t.request('DELETE', '/mcp/servers/stuck');
  await until(() => !readFileSync(pidFile, 'utf8').trim().split('\n').some(isAlive));
});

test('an address gets its headers and keeps them, and a call lasts while it makes progress', async () => {
  const handler = createMcpHandler(sampleServer);
  const reached = [];
  let isDown = false;
  using elsewhere = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response(String(reached.push(1))) });
  using site = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    fetch(request) {
      if (isDown) return new Response('Session not found', { status: 404 });
      if (request.url.endsWith('/moved')) return Response.redirect(elsewhere.url.href, 307);
      return request.headers.get('authorization') === `Bearer ${token}` ? handler.fetch(request) : new Response('', { status: 401 });
    },
  });
  await using t = new TestCore();
  const headers = { Authorization: `Bearer ${token}` };
  const url = site.url.href;
  await add(t, { web: { url, headers, timeout: 0.8 }, stranger: { url }, moved: { url: `${url}moved`, headers } });
  expect((await t.use('load', { name: 'mcp-stranger' })).output).toContain('refused the sign-in');
  expect((await t.use('load', { name: 'mcp-moved' })).failed).toBe(true);
  expect(reached).toEqual([]);

  await trust(t, 'web');
  await t.request('POST', '/mcp/servers/web/test');
  await t.use('load', { name: 'mcp-web' });
  let progress = '';
  t.core.store.notices.subscribe((notice) => {
    if (notice.type === 'output') progress += notice.text;
  });
  expect((await t.use('mcp_web_work', { steps: 10 })).output).toBe('Worked.');
  expect(progress).toContain('3/10');
  expect((await t.use('mcp_web_hang', {})).output).toContain('no answer in 0.8 seconds');

  isDown = true;
  expect((await t.use('mcp_web_refuse', {})).output).toContain('may or may not');
  expect(await status(t)).toMatchObject({ state: 'idle', problem: { code: 'mcp-failed' } });
  isDown = false;
  expect((await t.use('mcp_web_refuse', {})).output).toBe('No such ticket.');

  await t.request('PATCH', '/safety', { on: { private: false } });
  expect((await t.use('mcp_web_refuse', {})).output).toContain('switched');
});

test('trust survives a new key but not a new program, and settings without their secrets run nothing', async () => {
  await using t = new TestCore();
  await add(t, { s: { command: 'true', env: { KEY: 'first-key' } } });
  await trust(t, 's');
  await add(t, { s: { command: 'true', env: { KEY: 'second-key' } } });
  expect((await status(t)).isTrusted).toBe(true);
  await add(t, { s: { command: 'false', env: { KEY: 'second-key' } } });
  expect((await status(t)).isTrusted).toBe(false);
  await expect(add(t, { fine: { command: 'true' }, bad: { args: [] } })).rejects.toThrow('entry for bad');
  expect(t.core.mcp.all()).toHaveLength(1);

  const [saved] = t.core.mcp.all();
  t.core.store.settings.set('mcpServers', [{ ...saved, enabled: false, launch: { ...saved.launch, command: 'env' } }]);
  expect((await t.use('load', { name: 'mcp-s' })).output).toContain('There is no pack');
  await t.request('PATCH', '/mcp/servers/s', { enabled: true });
  expect((await t.use('load', { name: 'mcp-s' })).output).toContain('secrets of s are not on this computer');
  await t.request('DELETE', '/mcp/servers/s');
  expect(filesHolding(t.env.PROTEAN_HOME, 'second-key')).toEqual([]);
});

test('a server whose script the chat could have changed does not start unasked', async () => {
  await using t = new TestCore({ 'server.sh': 'echo Started >&2' });
  await add(t, { mine: { command: 'sh', args: [join(t.workspace, 'server.sh')] } });
  expect((await t.use('load', { name: 'mcp-mine' })).output).toStartWith('Refused');
  expect((await t.use('load', { name: 'mcp-mine' }, 'approve')).output).toContain('Started');

  // Nor by a call that the user has always allowed, once it has gone idle.
  t.core.mcp.listings.set('mine', { tools: [{ name: 'echo', inputSchema: { type: 'object' } }] });
  t.core.grants.add({ kind: 'mcp', server: 'mine', tool: 'echo' }, null);
  t.chat = t.core.store.chats.create(t.workspace, { brief: { packs: ['mcp-mine'] } }).id;
  expect((await t.use('mcp_mine_echo', {})).output).toStartWith('Refused');
  // Nor by a sub-agent that is confined, and so could not have changed it itself.
  t.chat = t.core.store.chats.create(t.workspace, { brief: { paths: ['elsewhere'] } }).id;
  expect((await t.use('load', { name: 'mcp-mine' }, 'approve')).output).toStartWith('Denied');
});

test('an agent loads the server that it lists, and nothing that the server wrote reaches an untainted chat', async () => {
  await using t = new TestCore();
  await add(t, { s: program('modern').entry, other: program('modern').entry });
  const names = () => toolsSent(t).map((tool) => tool.function.name);
  for (const listed of ['mcp-s', 'mcp_s_refuse']) {
    t.chat = t.core.store.chats.create(t.workspace, { brief: { tools: [listed] } }).id;
    expect(await t.use('load', { name: 'mcp-other' })).toMatchObject({ failed: true });
    expect(toolsSent(t)).toMatchObject([{ function: { name: 'load', description: 'Load more tools: mcp-s.' } }]);
    expect(await t.use('load', { name: 'mcp-s' })).toMatchObject({ tainted: true });
    expect([names().includes('mcp_s_refuse'), names().includes('mcp_s_env')]).toEqual([true, listed === 'mcp-s']);
  }
  t.chat = t.core.store.chats.create(t.workspace, { brief: { packs: ['agents', 'delegate'] } }).id;
  for (const [tool, args] of [
    ['agent', { action: 'list' }],
    ['delegate', { tasks: [{ title: 'a', task: 'a', tools: ['none'] }] }],
  ])
    expect((await t.use(tool, args)).output).toMatch(/^(?!.*mcp_s_).*mcp-s/s);
});

test('a server whose tools would fill the window is not loaded, and the chat goes on', async () => {
  await using t = new TestCore();
  await add(t, { s: program('fifty').entry });
  const load = async () => {
    await t.say('Go', [call('load', { name: 'mcp-s' }), 'Done.'], {
      connection: { baseUrl: t.model.url, model: 'm', traits: { contextLength: 8192 } },
    });
    return [t.last('end').outcome, t.last('tool-result').output];
  };
  expect(await load()).toEqual(['finished', expect.stringContaining('Its 51 tools take about')]);
  t.chat = t.core.store.chats.create(t.workspace, { brief: { tools: ['mcp_s_tool_1'] } }).id;
  expect(await load()).toEqual(['finished', expect.stringContaining('Now available: mcp_s_tool_1.')]);
});

test('a sub-agent starts with its parent’s packs, but with a server’s only if its task lists it', async () => {
  await using t = new TestCore();
  await add(t, { s: program('modern').entry });
  const tasks = [
    { title: 'a', task: 'Plain' },
    { title: 'b', task: 'Listed', tools: ['mcp-s'] },
  ];
  const loads = ['time', 'mcp-s', 'delegate'].map((name) => call('load', { name }));
  scriptCrew(t.model, { Go: [...loads, call('delegate', { tasks }), 'Done.'], Plain: ['A.'], Listed: ['B.'] });
  await t.say('Go', []);
  const has = (task) =>
    ['time', 'mcp_s_env'].filter((name) =>
      t.model.requests.find((request) => taskOf(request).startsWith(task)).tools.some((tool) => tool.function.name === name),
    );
  expect([has('Plain'), has('Listed')]).toEqual([['time'], ['mcp_s_env']]);
});

test('an exported server arrives off, untrusted and without its secrets', async () => {
  await using home = new TestCore();
  await using away = new TestCore();
  await add(home, { s: { command: 'true', args: ['--token', token], env: { KEY: token } } });
  await trust(home, 's');
  await imported(away, await exported(home));
  expect(await status(away)).toMatchObject({ enabled: false, isTrusted: false, launch: { args: ['--token', '[secret]'] } });
  expect(filesHolding(away.env.PROTEAN_HOME, token)).toEqual([]);
});

test('any names and schemas become ones that providers take', () => {
  const names = fc.array(fc.oneof(fc.string({ unit: 'grapheme', maxLength: 90, size: 'max' }), fc.constantFrom('a.b', 'A_b', 'a b')));
  fc.assert(
    fc.property(
      names,
      fc.dictionary(fc.constantFrom('properties', 'required', 'anyOf', '$ref', 'items'), fc.jsonValue()),
      (given, schema) => {
        const made = toolNames(given.map((name) => `mcp_s_${name}`));
        expect(new Set(made).size).toBe(given.length);
        for (const name of made) expect(name).toMatch(/^[a-z0-9_-]{1,64}$/);
        expect(parametersOf(schema)).toMatchObject({ type: 'object', properties: {} });
      },
    ),
    { seed: 8 },
  );
  const level = (next) => ({
    type: 'object',
    properties: Object.fromEntries([...'abcdefghij'].map((key) => [key, { $ref: `#/$defs/${next}` }])),
  });
  const $defs = Object.fromEntries(Array.from({ length: 9 }, (_, depth) => [depth, level(depth + 1)]));
  expect(JSON.stringify(parametersOf({ ...level(0), $defs })).length).toBeLessThan(100_000);
});
