import { expect, test } from 'bun:test';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { TestCore } from '../../../testing/core.ts';
import { pages } from '../../apps/docs/pages.ts';
import { guideFor } from '../../apps/guide.ts';
import { checkManifest } from '../../protocol/manifest.ts';

const folder = join(import.meta.dir, '../../../docs/apps');

test('the agent lists, searches and reads the pages, and stays untainted', async () => {
  await using t = new TestCore();
  const { output: listing } = await t.use('read', { path: 'docs://' });
  expect(listing.trim().split('\n')).toHaveLength(readdirSync(folder).length);
  expect(listing).toContain('docs://notify: Notifications. `protean.notify` tells the user');
  expect((await t.use('read', { path: 'docs://', find: 'DRAG and drop' })).output).toMatch(/^docs:\/\/libraries:\d+: .*Sortable/);
  for (const path of ['docs://fetch', 'docs://apps/fetch.md', 'docs://fetch.md#feeds']) {
    const { output, tainted } = await t.use('read', { path });
    expect([output, tainted]).toEqual([pages['fetch.md'], undefined]);
  }
  expect(await t.use('read', { path: 'docs://../README' })).toMatchObject({
    failed: true,
    output: expect.stringContaining('docs://actions'),
  });
});

test('the pages that the guide names, the links between pages and the manifests in them are sound', () => {
  const named = Array.from(guideFor('a').matchAll(/docs:\/\/([\w-]+)/g), ([, name]) => `${name}.md`);
  const text = Object.values(pages).join('\n');
  const linked = Array.from(text.matchAll(/\]\((?!http|#)([^)#]+)/g), ([, path]) => path);
  expect([...named, ...linked].filter((path) => !existsSync(join(folder, path)))).toEqual([]);
  const manifests = Array.from(text.matchAll(/```json\n(\{\s*"id"[^`]*"name"[^`]*)```/g), ([, json]) => checkManifest(JSON.parse(json)));
  expect(manifests.length).toBeGreaterThan(3);
});
