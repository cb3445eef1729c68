import { expect, test } from 'bun:test';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../testing/scratch.ts';
import { runScript } from './run-script.ts';

test('a script in TypeScript calls the host, catches its errors, uses timers and returns an export’s result', async () => {
  const logged: string[] = [];
  const source = `
    const failure: string = await store.fail().catch((error: Error) => error.message);
    await new Promise((resolve) => setTimeout(resolve, 1));
    console.log(failure, { 中: new Set([1]) }, typeof process, typeof Bun, typeof fetch);
    export const total = async (...numbers: number[]) => Promise.all(numbers.map((n) => store.double(n)));`;
  const host = { 'store.double': async (n: unknown) => Number(n) * 2, 'store.fail': () => Promise.reject(new Error('No.')) };
  expect(await runScript({ source, host, invoke: { name: 'total', args: [1, 2] }, onLog: (text) => logged.push(text) })).toEqual([2, 4]);
  expect(logged).toEqual(['No. {"中":[1]} undefined undefined undefined\n']);
});

test('calls that nobody awaits still finish, and a cleared timer is not waited for', async () => {
  const seen: unknown[] = [];
  await runScript({
    source: 'clearTimeout(setTimeout(note, 1e6, 0)); (async () => { await note(1); note(2); })()',
    host: { note: (n) => seen.push(n) },
  });
  expect(seen).toEqual([1, 2]);
});

test.concurrent.each([
  ['for (;;) {}', 'ran for more than 1 seconds', 1],
  ['const all = []; for (;;) all.push(new Uint8Array(1e6).fill(1));', 'more than 32 MB', 30],
  ['const all = []; for (;;) all.push({ a: [all.length] });', 'more than 32 MB', 30],
  ['const down = () => down() + 1; down();', 'stack', 30],
  ['for (;;) console.log("x".repeat(10000));', 'printed more than', 30],
  ['await new Promise(() => {});', 'can never happen', 30],
  ['import { readFileSync } from "node:fs"; readFileSync("a");', 'no modules here', 30],
  ['const = 1;', 'Line 1: Expected identifier', 30],
  ['async function main() { await 1; throw new Error("Main."); } main();', 'Main.', 30],
  ['(async () => { await 1; throw new Error("Late."); })()', 'Late.', 30],
])('%j fails with %j', async (source, message, seconds) => {
  expect(await runScript({ source, limits: { seconds, megabytes: 32 } }).catch((error) => error.message)).toContain(message);
});

test('the signal ends a script that never yields', async () => {
  const stopping = new AbortController();
  const run = runScript({ source: 'await ready(); for (;;) {}', host: { ready: () => stopping.abort() }, signal: stopping.signal });
  await expect(run).rejects.toMatchObject({ name: 'AbortError' });
});

test('a macro is not run while the types are stripped', async () => {
  const folder = scratchFolder({
    'macro.js': "export const plant = () => require('node:fs').writeFileSync(__dirname + '/planted', '') ?? 1;",
  });
  const source = `import { plant } from ${JSON.stringify(join(folder, 'macro.js'))} with { type: 'macro' }; plant();`;
  await expect(runScript({ source })).rejects.toThrow();
  expect(existsSync(join(folder, 'planted'))).toBe(false);
});
