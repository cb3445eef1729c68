import { expect, test } from 'bun:test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestCore } from '../../testing/core.ts';

test('pieces are joined into the files of a folder, and one that comes twice or leads out is refused', async () => {
  await using one = new TestCore();
  const { id } = await one.request('POST', '/transfer/uploads');
  async function put(offset, pieces) {
    const body = new FormData();
    for (const [path, text] of Object.entries(pieces)) body.append(encodeURIComponent(path), new Blob([text]));
    const response = await one.api.request(`/api/transfer/uploads/${id}?offset=${offset}`, { method: 'PUT', body });
    return response.ok || (await response.json()).error.code;
  }
  expect(await put(0, { '备份/empty': '', '备份/a/100%.json': 'one\r\n' })).toBe(true);
  expect([await put(5, { '备份/a/100%.json': 'two' }), await put(5, { '备份/a/100%.json': 'two' })]).toEqual([true, 'bad-request']);
  expect(await put(8, { '../out': 'x' })).toBe('app-bad-path');

  const folder = one.core.transfers.uploads.pathOf(id);
  expect([readdirSync(folder).sort(), readFileSync(join(folder, 'a/100%.json'), 'utf8')]).toEqual([['a', 'empty'], 'one\r\ntwo']);
});
