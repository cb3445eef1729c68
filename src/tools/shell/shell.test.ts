import { expect, test } from 'bun:test';
import { existsSync, mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, isRunning, uniqueSleep } from '../../../testing/commands.ts';
import { TestCore, until } from '../../../testing/core.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';

const run = async (t: TestCore, command: string, more = {}) => (await t.use('shell', { command, ...more })).output;
const idIn = (output: string) => /background as "(\w+)"/.exec(output)?.[1];

test('a result holds both streams, the exit code and the last drawing of a progress bar', async () => {
  await using t = new TestCore();
  const result = await t.use('shell', {
    command: `printf '1%%\\r99%%\\r\\e[1m完成\\e[0m\\n' > /dev/stdout; echo oops > /dev/stderr; exit 3`,
  });
  expect(result).toMatchObject({ output: 'Exit code 3.\n完成\n[stderr]\noops', failed: true, tainted: true });
  expect(await run(t, 'read line; echo "no input"')).toBe('no input');
  expect(await run(t, 'echo kept > /tmp/note')).toBe('Exit code 0.');
  expect(await run(t, 'cat /tmp/note')).toBe('kept');
  t.newChat();
  expect(await run(t, 'cat /tmp/note')).toContain('No such file');
});

test('each stream keeps its last 64 kB, with or without newlines', async () => {
  await using t = new TestCore();
  const output = await run(t, `head -c 20000000 /dev/zero | tr '\\0' x; printf END; seq 200000 >&2`);
  const [out = '', errors = ''] = output.split('\n[stderr]\n');
  expect(out).toBe(`[${20_000_003 - 65_536} earlier characters were not kept]\n${'x'.repeat(65_533)}END`);
  expect([errors.length < 65_600, errors.endsWith('199999\n200000')]).toEqual([true, true]);
});

test('output streams, also to a late client, and Stop ends the whole tree', async () => {
  await using t = new TestCore();
  const [detached, waiting, earlier] = [uniqueSleep(), uniqueSleep(), uniqueSleep()];
  await run(t, earlier, { background: true });
  t.model.add(call('shell', { command: `(setsid ${detached} &); trap '' TERM; echo started; ${waiting}` }));
  await t.post('messages', { text: 'Go' });
  for (const _client of ['early', 'late']) {
    const updates = await t.attach();
    let update = (await updates.next()).value;
    while (update.type !== 'output') update = (await updates.next()).value;
    expect(update.text).toBe('started\n');
  }
  await until(() => isRunning(detached) && isRunning(waiting));
  await t.post('stop');
  expect([t.last('tool-result').output, t.last('end').outcome]).toEqual([expect.stringMatching(/^Stopped.\nstarted/), 'stopped']);
  expect([detached, waiting, earlier].filter(isRunning)).toEqual([]);
});

test('a server in the background can be reached by its chat alone, followed and stopped', async () => {
  await using t = new TestCore({ 'page.txt': 'served' });
  const id = idIn(await run(t, '/usr/bin/python3 -m http.server 8123 --bind 127.0.0.1 &'));
  const get = 'curl -sS http://localhost:8123/page.txt';
  expect(await run(t, `${get} --retry 20 --retry-connrefused --retry-delay 1 2>/dev/null`)).toBe('served');
  expect((await t.use('process', { action: 'status', id })).output).toMatch(/^Still running.*GET \/page.txt/s);
  expect((await t.use('process', { action: 'wait', id, seconds: 0.01 })).output).not.toContain('GET');
  const own = t.chat;
  t.newChat();
  expect(await run(t, get)).toStartWith('Exit code 7');
  t.chat = own;
  expect((await t.use('process', { action: 'stop', id })).output).toStartWith('Stopped.');
  expect(await run(t, get)).toStartWith('Exit code 7');
});

test('wait returns when the command ends, and its late changes can be undone', async () => {
  await using t = new TestCore();
  const id = idIn(await run(t, 'until [ -e /tmp/go ]; do sleep 0.05; done; echo late > late.txt; echo over; exit 2', { background: true }));
  writeFileSync(join((await t.core.commands.session(t.chat)).scratch.temporary, 'go'), '');
  expect((await t.use('process', { action: 'wait', id })).output).toBe('Exit code 2.\nover');
  await run(t, 'true');
  expect(t.core.commands.tasks(t.chat)).toMatchObject([{ id }]);
  expect((await t.use('process', { action: 'status' })).output).toStartWith(`${id} (exit code 2): until`);
  expect((await t.use('process', { action: 'wait', seconds: 0.01 })).output).toBe('Waited.');
  expect((await t.use('process', { action: 'stop', id: 'nobody' })).output).toStartWith('There is no process');
  expect(JSON.stringify(await t.request('POST', '/undo', { path: t.workspace, direction: 'undo' }))).toContain('late.txt');
});

test('only destroying the user’s own files asks', async () => {
  await using t = new TestCore({ 'a.txt': 'a', 'docs/b.txt': 'b', 'dist/out.js': '', 'src/x.log': '', '.gitignore': 'dist/\n*.log\n' });
  git(t.workspace, 'init');
  const asking = [
    ...['rm a.txt', 'rm -r docs', 'cd docs && rm *.txt', 'echo > a.txt', 'cp a.txt docs/b.txt', 'for f in {a,z}.txt; do rm "$f"; done'],
    ...['ls | xargs rm', "find . -name '*.txt' -delete", 'git clean -fd', `bash -c 'rm ${t.workspace}/a.txt'`, 'rm -rf .git'],
  ];
  for (const command of asking) expect([command, await run(t, command)]).toEqual([command, expect.stringMatching(/^Refused/)]);
  const silent = [
    'mkdir new; echo 1 > new/a; echo 2 > new/b; cp a.txt new/; echo more >> a.txt; sed -i s/more/less/ a.txt; cp a.txt docs',
    "echo 3 > new/a; mv new/a new/b; rm -r new dist; find . -name '*.log' -delete; rm -f missing; d=$(mktemp -d); rm -r $d",
    'mv docs/b.txt c.txt',
  ];
  for (const command of silent) expect([command, await run(t, command)]).toEqual([command, 'Exit code 0.']);

  await t.say('Go', [call('shell', { command: 'rm c.txt' }), 'Done.']);
  expect(t.last('question').question).toMatchObject({
    requests: [{ reason: 'destroys', effect: { destroys: [join(t.workspace, 'c.txt')] } }],
  });
  await t.answer('once');
  expect(existsSync(join(t.workspace, 'c.txt'))).toBe(false);
});

test('what no snapshot covers is read-only until the user allows it', async () => {
  await using t = new TestCore({ 'film [1].mp4': '' });
  const film = join(t.workspace, 'film [1].mp4');
  writeFileSync(film, Buffer.alloc(8192, 1));
  truncateSync(film, 200 * 2 ** 20);
  expect(await run(t, `perl -e 'unlink "film [1].mp4" or die $!'`)).toMatch(/busy.*"paths"/s);
  await t.say('Go', [call('shell', { command: 'rm film*' }), 'Done.']);
  expect(t.last('question').question).toMatchObject({ requests: [{ reason: 'beyond-snapshot' }] });
  await t.answer('once');
  expect(existsSync(film)).toBe(false);
});

test('a command sees typed, granted and allowed paths, each for what it was given', async () => {
  await using t = new TestCore();
  const [typed, granted, other] = [scratchFolder({ a: 'typed' }), scratchFolder(), scratchFolder()];
  await t.say(`See ${typed}`, ['Yes.']);
  await t.request('POST', '/settings/grants', { access: 'write', path: granted });
  expect(await run(t, `cp ${typed}/a ${granted}; touch ${typed}/b`)).toContain('Read-only');
  await t.say('Go', [call('shell', { command: `cp ${granted}/a ${other}`, paths: [other] }), 'Done.']);
  expect(t.last('question').question).toMatchObject({ preview: `$ cp ${granted}/a ${other}`, requests: [{ effect: { path: other } }] });
  await t.answer('once');
  expect(readFileSync(join(other, 'a'), 'utf8')).toBe('typed');
  expect(await run(t, `cat ${other}/a`)).toContain('No such file');
});

test('a program is found through a link on PATH, with the libraries beside it', async () => {
  await using t = new TestCore();
  const tools = scratchFolder({ 'v1/lib/words': 'hello', 'v1/private': '' });
  mkdirSync(join(tools, 'v1/bin'));
  writeFileSync(join(tools, 'v1/bin/greet'), '#!/bin/sh\ncd "$(dirname "$0")/.." && cat lib/words && echo "" *', { mode: 0o755 });
  symlinkSync('v1', join(tools, 'current'));
  t.env.PATH = `${tools}/current/bin:/usr/bin`;
  expect(await run(t, 'greet')).toBe('hello bin lib');
});

test('the chat’s own repositories and projects are free, and the user’s settings change only when allowed', async () => {
  await using t = new TestCore({ '.vscode/settings.json': '{}' });
  git(t.workspace, 'init');
  const identity = '-c user.name=A -c user.email=a@example.com';
  expect(await run(t, `git add -A && git ${identity} commit -qm first && git clone -q . copy && git init -q fresh`)).toBe('Exit code 0.');
  expect(await run(t, 'git -C fresh remote add origin https://example.com/r.git && rm -rf copy')).toBe('Exit code 0.');
  const command = 'git config alias.st status';
  expect(await run(t, command)).toContain('"paths"');
  expect(await run(t, command, { paths: ['.git/config'] })).toStartWith('Refused');
  expect((await t.use('shell', { command, paths: ['.git/config'] }, 'approve')).output).toBe('Exit code 0.');
  expect(await run(t, 'echo x > .envrc')).toContain('.envrc.held');
  expect(await run(t, 'mkdir -p mine/autostart; ln -s mine .config')).toContain('.config.held');
  const inFolder = { command: 'touch .vscode/tasks.json', paths: ['.vscode'] };
  expect((await t.use('shell', inFolder)).output).toContain('Other programs run or obey');
  expect((await t.use('shell', inFolder, 'approve')).output).toBe('Exit code 0.');
});

test('git push leaves the sandbox after one question, and never for --yes', async () => {
  await using t = new TestCore({ a: '' });
  const remote = scratchFolder();
  git(remote, 'init', '--bare');
  git(t.workspace, 'init', '-b', 'main');
  git(t.workspace, 'remote', 'add', 'origin', remote);
  writeFileSync(join(t.env.HOME, '.gitconfig'), '[user]\nname = 李明\nemail = li@example.com\n');
  await run(t, 'git add -A && git commit -qm first');
  const push = { command: 'git push -q origin main' };
  expect((await t.use('shell', push, 'approve')).output).toStartWith('Refused: only a person');
  await t.say('Push', [call('shell', push), 'Done.']);
  expect(t.last('question').question).toMatchObject({ requests: [{ reason: 'leaves-sandbox', scope: { prefix: 'git push' } }] });
  await t.answer('chat');
  expect(git(remote, 'log', '--format=%an %s', 'main')).toBe('李明 first\n');
  expect([await run(t, push.command), await run(t, `${push.command} --force`)]).toEqual([
    'Exit code 0.',
    expect.stringMatching(/^Refused/),
  ]);
});

test('hosts and registries are opened by a question, for one chat', async () => {
  await using t = new TestCore();
  // The user's own proxy stands in for the internet, so no name is ever looked up.
  await using upstream = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: (request) => new Response(request.headers.get('host')) });
  t.env.HTTP_PROXY = upstream.url.origin;
  writeFileSync(join(t.env.HOME, '.npmrc'), 'registry=http://name:password@mirror.test/\n');
  const hidden = (host: string) => `curl -s "$(echo http://${host})"`;
  expect(await run(t, hidden('files.test'))).toContain('blocked connections to files.test');
  expect(await run(t, 'curl -s http://files.test')).toStartWith('Refused');
  expect((await t.use('shell', { command: hidden('files.test'), hosts: ['files.test'] }, 'approve')).output).toBe('files.test');
  expect(await run(t, hidden('files.test'))).toContain('blocked');

  await t.say('Install', [
    call('shell', { command: 'false && npm install; curl -s $npm_config_registry; echo " $npm_config_registry"' }),
    'Done.',
  ]);
  expect(t.last('question').question).toMatchObject({ requests: [{ scope: { kind: 'registries' } }] });
  await t.answer('chat');
  expect([t.last('tool-result').output, await run(t, hidden('mirror.test'))]).toEqual(['mirror.test http://mirror.test/', 'mirror.test']);
  expect(await run(t, hidden('files.test'))).toContain('blocked');
  t.newChat();
  expect(await run(t, hidden('mirror.test'))).toContain('blocked');
});

test('with no sandbox, only reading goes unasked, and the rest is still undoable and stoppable', async () => {
  await using t = new TestCore({ 'a.txt': 'a' });
  const tools = scratchFolder();
  for (const name of ['cat', 'sleep', 'setsid', 'env']) await Bun.$`ln -s ${Bun.which(name)} ${tools}/`;
  mkdirSync(join(t.workspace, 'bin'));
  writeFileSync(join(t.workspace, 'bin/ls'), '', { mode: 0o755 });
  Object.assign(t.env, { PATH: `${t.workspace}/bin:${tools}`, PROTEAN_API_KEY: 'planted-key' });
  expect(await run(t, 'cat a.txt')).toBe('a');
  for (const command of ['echo > b.txt', `cat ${tools}/cat`, 'ls']) expect(await run(t, command)).toStartWith('Refused');
  expect((await t.use('shell', { command: 'cat ~/.ssh/id_rsa' }, 'approve')).output).toStartWith('Denied');
  expect((await t.use('shell', { command: 'env > a.txt; cat a.txt' }, 'approve')).output).toMatch(/^(?!.*planted-key).*PATH=/s);
  await t.request('POST', '/undo', { path: t.workspace, direction: 'undo' });
  expect(readFileSync(join(t.workspace, 'a.txt'), 'utf8')).toBe('a');

  const sleep = uniqueSleep();
  await t.use('shell', { command: `setsid ${sleep} &` }, 'approve');
  await until(() => isRunning(sleep));
  await t.restart();
  await until(() => !isRunning(sleep));
  expect(await t.request('GET', '/commands')).toMatchObject({ problem: { code: 'sandbox-missing' } });
});
