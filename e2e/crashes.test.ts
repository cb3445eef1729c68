import { expect, test } from 'bun:test';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { treeOf } from '../bench/process-tree.ts';
import { takeBackup } from '../src/transfer/recovery/take-backup.ts';
import { openTab, sendMessage } from '../testing/browser.ts';
import { until } from '../testing/core.ts';
import { crashRepeatedly } from '../testing/mixed-workload.ts';
import { executable, Product } from '../testing/product.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';
import { SteadyModel } from '../testing/steady-model.ts';
import { largeArchive } from '../testing/transfer.ts';

test('kills at seeded moments of a mixed workload lose nothing that was acknowledged, and repeat nothing', async () => {
  using model = new SteadyModel();
  await using product = await new Product(model.env).start();
  const { faults, acknowledged, interrupted } = await crashRepeatedly(product, 5);
  expect(faults).toEqual([]);
  expect(Math.min(acknowledged, interrupted)).toBeGreaterThan(0);
});

test('a step that a kill cut off is not repeated without asking', async () => {
  const append = call('shell', { command: 'echo once >> ledger.txt; sleep 60' });
  using model = new ScriptedModel(append, append, 'Left as it is.');
  await using product = await new Product(model.env).start();
  const ledger = Bun.file(join(product.env.HOME, 'Protean', 'ledger.txt'));
  await using page = await openTab(product.link());
  await sendMessage(page, 'Go');
  await page.getByText('echo once').waitFor();
  await until(() => Bun.file(ledger.name).size);
  await product.stop('SIGKILL');
  await product.start();
  await page.getByText('may or may not have taken effect').waitFor();
  await page.getByRole('button', { name: 'Retry' }).click();
  await page.getByText('it may have been done already').waitFor();
  await page.getByRole('button', { name: 'Decline' }).click();
  await page.getByText('Left as it is.').waitFor();
  expect(await ledger.text()).toBe('once\n');
});

async function onSmallDisk(bytes, env = {}) {
  const home = scratchFolder();
  const command = ['bwrap', '--die-with-parent', '--dev-bind', '/', '/', '--size', String(bytes), '--tmpfs', home, executable];
  const product = await new Product({ ...env, PROTEAN_HOME: home }, command).start();
  const inside = `/proc/${treeOf(product.pid)[1]}/root${home}`;
  const fill = () => expect(() => writeFileSync(join(inside, 'ballast'), Buffer.alloc(bytes))).toThrow('ENOSPC');
  return { product, inside, fill, free: () => rmSync(join(inside, 'ballast')) };
}

test.if(process.platform === 'linux')('a disk that fills up during a transfer is named, and the import leaves nothing', async () => {
  const disk = await onSmallDisk(96 * 2 ** 20);
  await using product = disk.product;
  const ask = async (...request) => (await product.request(...request)).json();
  const path = await largeArchive(6e6);
  const preview = () => ask('POST', '/transfer/preview', { path });
  const staged = () => readdirSync(disk.inside, { recursive: true }).filter((name) => name.endsWith('stage.db'));
  async function expectFullAt(place, work) {
    while (!staged().some((name) => name.includes(place))) await Bun.sleep(1);
    const worker = treeOf(product.pid).at(-1);
    process.kill(worker, 'SIGSTOP');
    disk.fill();
    process.kill(worker, 'SIGCONT');
    expect((await work).error.code).toBe('disk-full');
    expect([staged(), await ask('GET', '/chats')]).toEqual([[], []]);
    disk.free();
  }
  await expectFullAt('scratch', preview());
  await expectFullAt('writing', ask('POST', '/transfer/import', { token: (await preview()).token }));

  const { token, tallies } = await preview();
  expect(tallies).toMatchObject([{ same: 0, different: 0 }]);
  await ask('POST', '/transfer/import', { token });
  await ask('PATCH', '/chats/chat-0', { title: 'Not indexed yet' });
  disk.fill();
  expect((await ask('POST', '/transfer/export', {})).error.code).toBe('disk-full');
  expect((await product.request('GET', '/chats/search?q=chat')).status).toBe(200);
});

test.if(process.platform === 'linux')('a full disk is named at once, harms nothing, and the chat goes on when there is room', async () => {
  const filled = Promise.withResolvers();
  using model = new ScriptedModel('Kept.', { text: ['Half', filled.promise, ' of it.'] }, 'All of it.');
  const disk = await onSmallDisk(2 ** 23, model.env);
  await using product = disk.product;
  await using page = await openTab(product.link());
  await sendMessage(page, 'First');
  await page.getByText('Kept.').waitFor();
  await sendMessage(page, 'Second');
  await page.getByText('Half').waitFor();
  disk.fill();
  filled.resolve();
  await page.getByText('The disk is full').waitFor();
  expect((await product.request('POST', '/knowledge/notes', { text: 'No room' })).status).toBe(507);
  await page.reload();
  await page.getByText('Kept.').waitFor();
  await page.getByText('The disk is full').waitFor();

  disk.free();
  await page.getByRole('button', { name: 'Retry' }).click();
  await page.getByText('All of it.').waitFor();
  expect((await (await product.request('POST', '/doctor', {})).json())[0]).toMatchObject({ name: { en: 'data' }, ok: true });
});

test('a damaged database is offered back from its backup, in the page and at the command line', async () => {
  using model = new ScriptedModel('In the larder.');
  await using product = new Product(model.env);
  const database = join(product.env.PROTEAN_HOME, 'protean.db');
  await product.cli('run', 'Where is the aubergine?');
  takeBackup(product.env.PROTEAN_HOME);

  writeFileSync(database, '');
  expect(await product.cli('chat', 'list')).toMatchObject({ code: 1, stderr: expect.stringContaining('protean restore') });
  expect((await product.cli('restore')).code).toBe(2);
  expect(await product.cli('restore', '--yes')).toMatchObject({ code: 0, stdout: expect.stringContaining('Restored') });
  expect((await product.cli('restore')).stdout).toContain('sound');

  // Damage that shows only when the chat is read.
  const bytes = readFileSync(database);
  const spoiled = bytes.indexOf('In the larder.') & ~4095;
  writeFileSync(database, bytes.fill(0, spoiled, spoiled + 4096));
  await product.start();
  const [{ id }] = await (await product.request('GET', '/chats')).json();
  await using page = await openTab(product.link(`/chats/${id}`));
  await page.getByText('takes the rest from the backup of').waitFor();
  await page.reload();
  await page.getByRole('button', { name: 'Restore my data' }).click();
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByText('In the larder.').waitFor();
});
