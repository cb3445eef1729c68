// Imports and exports a large archive through a live server, while another client writes. Linux only: it reads /proc.
// Use: bun bench/transfer.ts [MEGABYTES] [SECONDS after which to stop indexing]
import { rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Product } from '../testing/product.ts';
import { largeArchive } from '../testing/transfer.ts';
import { memoryOf, treeOf } from './process-tree.ts';

const megabytes = Number(process.argv[2] ?? 1024);
const indexingSeconds = Number(process.argv[3] ?? Infinity);
const archive = await largeArchive(megabytes * 2 ** 20);
console.log(`${megabytes} MB of chats, ${Math.round(statSync(archive).size / 2 ** 20)} MB zipped`);
const product = await new Product().start();
const server = product.pid as number;

async function measured(route: string, body: object): Promise<{ token: string }> {
  const start = performance.now();
  let [isOver, peak, failures] = [false, 0, 0];
  const waits: number[] = [];
  const steps = new Map<string, number>();
  const headers = { authorization: `Bearer ${product.token}`, 'content-type': 'application/json' };
  const init = { method: 'POST', headers, body: JSON.stringify(body), proxy: false, timeout: false } as const;
  const work = fetch(`${product.url}/api/transfer/${route}`, init).finally(() => {
    isOver = true;
  });
  while (!isOver) {
    const sent = performance.now();
    if (!(await product.request('PATCH', '/settings', { compactAt: 50 + (waits.length % 30) })).ok) failures++;
    waits.push(performance.now() - sent);
    const { progress } = (await (await product.request('GET', '/transfer')).json()) as { progress?: { step: string; share: number } };
    if (progress && !steps.has(progress.step)) steps.set(progress.step, Math.round((sent - start) / 1000));
    for (const child of treeOf(server).slice(1)) peak = Math.max(peak, memoryOf(child, 'VmHWM'));
    if (progress?.step === 'indexing' && (sent - start) / 1000 - (steps.get('indexing') ?? 0) > indexingSeconds) {
      console.log(`indexing stopped at ${Math.round(progress.share * 100)}%`);
      await product.request('DELETE', '/transfer');
    }
    await Bun.sleep(50);
  }
  const response = await work;
  if (!response.ok) throw new Error(await response.text());
  waits.sort((a, b) => a - b);
  const at = (share: number): number => Math.round(waits[Math.floor(share * (waits.length - 1))] ?? 0);
  console.log(
    `${route}: ${((performance.now() - start) / 1000).toFixed(1)} s (${[...steps].map(([step, from]) => `${step} from ${from} s`).join(', ')});`,
    `peak ${Math.round(peak)} MB in the worker, ${Math.round(memoryOf(server, 'VmHWM'))} MB in the server;`,
    `${waits.length} other writes: median ${at(0.5)} ms, 99% ${at(0.99)} ms, longest ${at(1)} ms, ${failures} failed`,
  );
  return response.json() as Promise<{ token: string }>;
}

try {
  await measured('import', await measured('preview', { path: archive }).then(({ token }) => ({ token })));
  await measured('export', { path: join(dirname(archive), 'again.zip') });
} finally {
  await product.stop();
  for (const folder of [dirname(archive), product.env.PROTEAN_HOME ?? '']) rmSync(folder, { recursive: true });
}
