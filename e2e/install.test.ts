// Protean as users get it: installed outside the checkout, with the sources that it was built from gone.
import { beforeAll, describe, expect, test } from 'bun:test';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { App } from '../src/protocol/apps.ts';
import { executable, Product } from '../testing/product.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';

const checkout = resolve(import.meta.dir, '..');
const launcher = ['node', join(checkout, 'bin/protean.js')];
const withoutCheckout = ['bwrap', '--dev-bind', '/', '/', '--tmpfs', checkout, '--die-with-parent'];
const installTimeoutMs = 400_000;

/** The developer's npm configuration, less what `npm test` says about this checkout. */
const npmEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle)_.*|npm_config_(local_|global_)?prefix|NODE_ENV|GIT_(DIR|INDEX_FILE|WORK_TREE))$/.test(name),
  ),
);

async function run(cwd: string, command: string[], extra: Record<string, string> = {}): Promise<string> {
  const env = { npm_config_prefer_offline: 'true', ...npmEnvironment, ...extra };
  const child = Bun.spawn(command, { cwd, env, stdout: 'pipe', stderr: 'pipe' });
  const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  if (code) throw new Error(`${command.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

function folderWithSpaces(): string {
  const folder = join(scratchFolder(), 'my programs');
  mkdirSync(folder);
  return folder;
}

/** The working tree as a fresh clone of it would be. */
async function copyOfSource(): Promise<string> {
  const copy = folderWithSpaces();
  const listed = await run(checkout, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const path of listed.split('\0')) if (path && existsSync(join(checkout, path))) cpSync(join(checkout, path), join(copy, path));
  return copy;
}

async function repositoryUrl(): Promise<string> {
  const repository = await copyOfSource();
  const git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const step of ['init', 'add --all', 'commit --no-verify --message=Source']) await run(repository, [...git, ...step.split(' ')]);
  return `git+${pathToFileURL(repository)}`;
}

/** Packs what `npm test` has built. The installs from git build anew. */
async function pack(): Promise<string> {
  const folder = folderWithSpaces();
  const packed = await run(checkout, ['npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', folder]);
  return join(folder, JSON.parse(packed)[0].filename);
}

function copyOfExecutable(): string {
  const alone = join(folderWithSpaces(), 'protean');
  cpSync(executable, alone);
  return alone;
}

/** Returns the installed command. */
async function install(scope: 'global' | 'local', spec: string, env: Record<string, string> = {}): Promise<string> {
  const folder = folderWithSpaces();
  if (scope === 'local') writeFileSync(join(folder, 'package.json'), '{}');
  await run(folder, ['npm', 'install', ...(scope === 'global' ? ['--global', '--prefix', folder] : []), spec], env);
  return join(folder, scope === 'global' ? 'bin' : 'node_modules/.bin', 'protean');
}

async function textAt(url: string | URL, init: RequestInit = {}): Promise<string> {
  const response = await fetch(url, { ...init, proxy: false });
  expect(`${response.status} ${url}`).toBe(`200 ${url}`);
  return response.text();
}

async function expectMainJob(command: string): Promise<void> {
  using model = new ScriptedModel(
    call('app', { action: 'create', id: 'spending', name: 'Spending' }),
    call('write', { path: 'app://spending/index.html', content: '<h1>What I spend</h1>' }),
    'Your tracker is ready.',
  );
  await using product = new Product({ ...model.env, NODE_ENV: 'production' }, [...withoutCheckout, command]);
  expect(await product.cli('run', 'track what I spend')).toMatchObject({ code: 0, stdout: 'Your tracker is ready.\n' });

  await product.start();
  const script = /<script[^>]* src="([^"]+)"/.exec(await textAt(product.url))?.[1];
  expect(script).toStartWith('/assets/');
  await textAt(product.url + script);
  for (const library of ['bridge.js', 'jade.css', 'chart.umd.min.js', 'vue.global.prod.js']) await textAt(`${product.url}/libs/${library}`);
  const notices = await textAt(`${product.url}/libs/third-party-notices.txt`);
  for (const name of ['hono', 'zod', 'vue', 'chart.js', 'Bun']) expect(notices).toContain(`\n${name} `);

  const frame = async (path: string, init?: RequestInit): Promise<string> => {
    const { ticket } = (await (await product.request('GET', '/apps/spending')).json()) as App;
    return textAt(`${product.url}/frame/${ticket}/view/${path}`, init);
  };
  const bridge = (body: object): Promise<string> => frame('.bridge', { method: 'POST', body: JSON.stringify(body) });
  await bridge({ method: 'storage.write', page: 'page', order: 1, entries: [['lunch', '12.50']] });

  // A signal would reach only bwrap.
  await product.request('POST', '/shutdown');
  await product.exited;
  await product.start();
  expect(await frame('')).toContain('<h1>What I spend</h1>');
  expect(await bridge({ method: 'storage.read', keys: null })).toContain('["lunch","12.50"]');
  expect(await (await product.request('GET', '/chats')).text()).toContain('track what I spend');
}

describe('the main job', () => {
  let tarball: Promise<string>;
  let repository: Promise<string>;
  beforeAll(() => {
    tarball = pack();
    repository = repositoryUrl();
  });

  const production = { NODE_ENV: 'production' };
  // Each source, each scope and both settings for scripts. The other combinations would add a minute.
  const usualWays = {
    'the executable alone': async () => copyOfExecutable(),
    'the tarball, locally, without scripts': async () => install('local', await tarball, { npm_config_ignore_scripts: 'true' }),
    'git, globally': async () => install('global', await repository, production),
  };
  const otherWays = {
    'the tarball, globally': async () => install('global', await tarball, production),
    'the tarball, globally, without scripts': async () => install('global', await tarball, { npm_config_ignore_scripts: 'true' }),
    'git, locally': async () => install('local', await repository),
  };
  const ways = { ...usualWays, ...(process.env.PROTEAN_TEST_ALL_INSTALLS && otherWays) };
  for (const [way, obtain] of Object.entries(ways))
    test.concurrent(`from ${way}`, async () => expectMainJob(await obtain()), installTimeoutMs);

  test('the package holds the licences of what it bundles', async () => {
    const files = await new Bun.Archive(readFileSync(await tarball)).files();
    expect(await files.get('package/dist/package/THIRD-PARTY-NOTICES.txt')?.text()).toMatch(/\nhono [\d.]+ \(MIT\)\n\nMIT License/);
    expect(files.has('package/LICENSE')).toBe(true);
  });
});

describe.each([
  ['the launcher', launcher],
  ['the executable', [executable]],
])('%s', (_name, command) => {
  test('takes no configuration from the folder that it is started in', async () => {
    using model = new ScriptedModel('Hello.');
    await using product = new Product(model.env, command);
    const planted = {
      '.env': 'PROTEAN_API_KEY=planted',
      '.env.local': 'PROTEAN_API_KEY=planted',
      'bunfig.toml': 'preload = ["./planted.js"]',
      'tsconfig.json': JSON.stringify({ compilerOptions: { paths: { '*': ['./planted.js'] } } }),
      'planted.js': "require('node:fs').writeFileSync('ran', '');",
    };
    cpSync(scratchFolder(planted), product.workspace, { recursive: true });

    model.key = 'planted';
    expect((await product.cli('run', 'hi')).code).toBe(1);
    model.key = undefined;
    expect(await product.cli('run', 'hi')).toMatchObject({ code: 0, stdout: 'Hello.\n' });
    expect(existsSync(join(product.workspace, 'ran'))).toBe(false);
  });

  test('passes arguments in and exit codes out', async () => {
    using model = new ScriptedModel('Hello.');
    await using product = new Product(model.env, command);
    expect((await product.cli('no-such-command')).code).toBe(2);
    expect((await product.cli('run', '--', '--help', '"two  words" $HOME')).code).toBe(0);
    expect(model.requests[0]?.messages.at(-1)?.content).toStartWith('--help "two  words" $HOME');
  });
});

describe('the launcher', () => {
  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)('stops the server cleanly on %s', async (signal) => {
    const server = new Product({}, launcher).spawn(['serve', '--no-open', '--port', '0']);
    await server.stdout.getReader().read();
    server.kill(signal);
    expect(await server.exited).toBe(0);
  });

  // Elsewhere the system's opener pays no attention to BROWSER.
  test.if(process.platform === 'linux')("leaves no server behind when it is killed, and leaves the user's browser open", async () => {
    const opened = Promise.withResolvers<void>();
    const asked = Promise.withResolvers<Response>();
    const answered = Promise.withResolvers<void>();
    using listener = Bun.serve({
      hostname: '127.0.0.1',
      port: 0,
      idleTimeout: 0,
      fetch(request) {
        (request.url.endsWith('/opened') ? opened : answered).resolve();
        return asked.promise.then((response) => response.clone());
      },
    });
    const browser = join(scratchFolder(), 'browser');
    const program = `fetch('${listener.url}opened').then(() => fetch('${listener.url}still-open')).finally(process.exit);`;
    writeFileSync(browser, `#!/usr/bin/env node\n${program}`, { mode: 0o755 });

    const product = new Product({ BROWSER: browser }, launcher);
    const server = product.spawn(['serve', '--port', '0']);
    await opened.promise;
    server.kill('SIGKILL');
    // The output ends only when the last process that holds it has gone.
    const [address] = (await server.stdout.text()).split('#');
    await expect(fetch(`${address}api/health`, { proxy: false })).rejects.toThrow();
    asked.resolve(new Response());
    await answered.promise;
  });
});
