import { expect, test } from 'bun:test';
import { chmodSync, mkdirSync, readFileSync, readlinkSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../testing/scratch.ts';
import { copyAll } from './copy.ts';

test('a copy keeps contents, modes, dates and links, and replaces nothing', async () => {
  const { signal } = new AbortController();
  const files = { 'a/small': 'text', 'a/deep/large': 'x'.repeat(2 ** 21) };
  const [from, to] = [scratchFolder(files), join(scratchFolder(), 'copy')];
  const links = { 'to-folder': 'a', 'to-file': 'a/small', dangling: '../nowhere' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(from, name));
  mkdirSync(join(from, 'empty'));
  for (const name of [...Object.keys(files), 'empty']) chmodSync(join(from, name), 0o750);
  for (const name of Object.keys(files)) utimesSync(join(from, name), 1e9, 1e9);

  await copyAll(from, to, signal);
  for (const [name, text] of Object.entries(files)) {
    expect(readFileSync(join(to, name), 'utf8') === text).toBe(true);
    expect(statSync(join(to, name))).toMatchObject({ mode: 0o100750, mtimeMs: 1e12 });
    await expect(copyAll(join(from, name), join(to, name), signal)).rejects.toThrow('exist');
  }
  for (const [name, target] of Object.entries(links)) expect(readlinkSync(join(to, name))).toBe(target);
  expect(statSync(join(to, 'empty')).mode).toBe(0o40750);
});
