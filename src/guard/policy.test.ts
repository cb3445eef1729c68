import { expect, test } from 'bun:test';
import fc from 'fast-check';
import type { Access, Effect, FileScope, Permission } from '../protocol/effects.ts';
import { defaultSafety } from '../protocol/safety.ts';
import { isWithin, keyStoresOf, type Places } from './places.ts';
import { type ChatCaller, decide, scopeToOffer } from './policy.ts';

const places: Places = { userHome: '/home/u', ownData: '/home/u/work/data', keyStores: keyStoresOf('/home/u') };
const chat: ChatCaller = {
  kind: 'chat',
  tainted: false,
  safety: defaultSafety,
  workspace: '/home/u/work',
  typedPaths: ['/typed', '/home/u/.aws'],
  grants: [
    { kind: 'file', access: 'read', path: '/readable' },
    { kind: 'file', access: 'write', path: '/writable' },
    { kind: 'file', access: 'write', path: '/writable/.envrc' },
  ],
};

function verdict(effect: Effect, caller: Parameters<typeof decide>[1] = chat): string {
  return Object.values(decide(effect, caller, places)).join(' ');
}

test.each([
  ['/home/u/work', 'allow', 'allow'],
  ['/home/u/work/src/a.ts', 'allow', 'allow'],
  ['/home/u/work/.gitignore', 'allow', 'allow'],
  ['/home/u/work/database.txt', 'allow', 'allow'],
  ['/home/u/workshop/a', 'ask outside-workspace', 'ask outside-workspace'],
  ['/typed/a', 'allow', 'ask outside-workspace'],
  ['/readable/a', 'allow', 'ask outside-workspace'],
  ['/writable/a', 'allow', 'allow'],
  ['/writable/.envrc', 'allow', 'allow'],
  ['/writable/.zshrc', 'allow', 'ask runs-later'],
  ['/home/u/work/.git/hooks/pre-commit', 'allow', 'ask runs-later'],
  ['/home/u/work/sub/.GIT/config', 'allow', 'ask runs-later'],
  ['/home/u/work/.vscode/tasks.json', 'allow', 'ask runs-later'],
  ['/home/u/.config/autostart/a.desktop', 'ask outside-workspace', 'ask runs-later'],
  ['/home/u/work/data/protean.db', 'deny own-data', 'deny own-data'],
  ['/home/u/.SSH/id_ed25519', 'deny key-store', 'deny key-store'],
  ['/home/u/.aws/credentials', 'deny key-store', 'deny key-store'],
  ['/home/u/.config/chromium/Default/Cookies', 'deny key-store', 'deny key-store'],
  ['/home/u/Library/WebKit/app.protean.desktop/WebsiteData', 'deny key-store', 'deny key-store'],
  ['/proc/1/environ', 'deny system', 'deny system'],
])('%s: read is "%s", write is "%s"', (path, read, write) => {
  expect([verdict({ kind: 'file', access: 'read', path }), verdict({ kind: 'file', access: 'write', path })]).toEqual([read, write]);
});

test.each<[Effect, Permission[], string]>([
  [{ kind: 'bridge', permission: 'storage' }, ['storage'], 'allow'],
  [{ kind: 'bridge', permission: 'storage' }, [], 'deny undeclared'],
  [{ kind: 'link', url: 'https://example.com' }, [], 'ask leaves-app'],
  [{ kind: 'file', access: 'read', path: '/home/u/work/a' }, ['fileAccess'], 'ask app-permission'],
  [{ kind: 'app', access: 'read', app: 'other' }, ['storage'], 'deny wrong-caller'],
])('an app doing %j with %j: %s', (effect, permissions, expected) => {
  expect(verdict(effect, { kind: 'app', id: 'a', grants: [], permissions, safety: defaultSafety })).toBe(expected);
});

test.each<Effect>([{ kind: 'network', host: 'example.com' }, { kind: 'registries' }])('%j asks until just that is granted', (effect) => {
  const scope = scopeToOffer(effect, places);
  expect(verdict(effect, { ...chat, grants: [{ kind: 'network', host: 'example.org' }] })).toBe('ask command-network');
  expect(verdict(effect, { ...chat, grants: scope ? [scope] : [] })).toBe('allow');
});

const names = fc.constantFrom('a', 'work', 'data', '.git', '.ssh', '.bashrc');
const paths = fc
  .tuple(fc.constantFrom('/home', '/home/u', '/home/u/work', '/tmp'), fc.array(names, { maxLength: 3 }))
  .map(([root, rest]) => [root, ...rest].join('/'));
const access = fc.constantFrom<Access>('read', 'write');
const scopes: fc.Arbitrary<FileScope> = fc.record({ kind: fc.constant('file' as const), access, path: paths });
const callers = fc.record({
  kind: fc.constant('chat' as const),
  safety: fc.constant(defaultSafety),
  workspace: paths,
  typedPaths: fc.array(paths),
  grants: fc.array(scopes),
});
const effects = fc.record({ kind: fc.constant('file' as const), access, path: paths, isFolder: fc.boolean() });
const settings = { seed: 1, numRuns: 2000 };

test('a denial depends on the path alone: no workspace, typing or grant lifts it', () => {
  const property = fc.property(effects, callers, (effect, caller) => {
    const isProtected = /^\/home\/u\/(\.ssh|work\/data)(\/|$)/.test(effect.path);
    expect(verdict(effect, caller).startsWith('deny')).toBe(isProtected);
  });
  fc.assert(property, settings);
});

test('writing includes reading, and neither typing nor a grant to read allows a write', () => {
  const property = fc.property(effects, callers, (effect, caller) => {
    const write = verdict({ ...effect, access: 'write' }, caller);
    if (write === 'allow') expect(verdict({ ...effect, access: 'read' }, caller)).toBe('allow');
    const grants = caller.grants.filter((grant) => grant.access === 'write');
    expect(verdict({ ...effect, access: 'write' }, { ...caller, typedPaths: [], grants })).toBe(write);
  });
  fc.assert(property, settings);
});

test('the scope on offer settles its question, and never opens the home folder', () => {
  const property = fc.property(effects, callers, (effect, caller) => {
    const scope = scopeToOffer({ ...effect, isFolder: effect.isFolder || isWithin(places.userHome, effect.path) }, places);
    if (scope?.kind !== 'file' || !verdict(effect, caller).startsWith('ask')) return;
    expect(verdict(effect, { ...caller, grants: [scope] })).toBe('allow');
    expect(isWithin(places.userHome, scope.path)).toBe(false);
  });
  fc.assert(property, settings);
});

test.each([
  ['我对花生过敏', '请记住：我对花生过敏。谢谢', 'allow'],
  ['My seat is 3.5 cm too high', 'Hello! Remember: my seat is 3.5 cm too high', 'allow'],
  ['share my address', 'Never share my address.', 'propose tainted'],
  ['...', 'Hi...', 'propose tainted'],
  [undefined, 'Hi', 'propose tainted'],
])('a tainted chat keeps %j after the user typed %j: %s', (words, typed, expected) => {
  expect(verdict({ kind: 'keep', what: 'memory', name: '', words }, { ...chat, tainted: true, typed: [typed] })).toBe(expected);
});

test('what could widen rights is only proposed, and a proposal needs no question before it', () => {
  const keep = (what, caller, more = {}) => verdict({ kind: 'keep', what, name: '', ...more }, { ...chat, ...caller });
  const [proposed, safety] = ['propose wider-rights', { ...defaultSafety, askBeforeChanges: true }];
  const kinds = ['memory', 'skill', 'agent', 'schedule'];
  expect(kinds.map((what) => keep(what, {}))).toEqual(['allow', 'allow', 'allow', 'allow']);
  expect(kinds.map((what) => keep(what, { hasBrief: true }))).toEqual(['allow', 'allow', proposed, proposed]);
  expect([keep('schedule', { safety }), keep('schedule', { safety }, { addsGrants: true })]).toEqual(['ask every-change', proposed]);
});
