import { randomBytes } from 'node:crypto';
import type { NearbyState } from '../../src/protocol/nearby.ts';
import { Product } from '../../testing/product.ts';
import { defineMeasure, isExecutable } from '../measure.ts';
import { memoryOf } from '../process-tree.ts';

async function awaited<Key extends 'pairing' | 'arrival'>(device: Product, key: Key): Promise<NonNullable<NearbyState[Key]>> {
  for (;;) {
    const state = (await (await device.request('GET', '/nearby')).json()) as NearbyState;
    if (state[key]) return state[key];
    await Bun.sleep(20);
  }
}

/** Returns the receiver's id. */
async function pair(sender: Product, receiver: Product): Promise<string> {
  const { addresses } = (await (await receiver.request('PATCH', '/nearby', { isVisible: true })).json()) as NearbyState;
  const pairing = sender.request('POST', '/nearby/devices', { address: addresses[0] });
  for (const device of [sender, receiver])
    await device.request('POST', `/nearby/pairing/${(await awaited(device, 'pairing')).id}`, { matches: true });
  return ((await (await pairing).json()) as { id: string }).id;
}

export default defineMeasure({
  figures: {
    time: { label: 'Share an app of 90 MB over loopback, until it is offered', unit: 's' },
    sender: { label: 'Peak memory of the sender', unit: 'MiB' },
    receiver: { label: 'Peak memory of the receiver', unit: 'MiB' },
  },
  runs: 1,
  isLong: true,
  appliesTo: isExecutable,
  async sample() {
    await using sender = new Product();
    await using receiver = await new Product().start();
    const files = Object.fromEntries(Array.from({ length: 90 }, (_, index) => [`${index}.bin`, randomBytes(1e6)]));
    await sender.importApp('large', { 'index.html': '<p>Hi', ...files });
    const device = await pair(await sender.start(), receiver);

    const start = performance.now();
    const sharing = sender.request('POST', '/nearby/shares', { kind: 'app', name: 'large', device });
    const { id } = await awaited(receiver, 'arrival');
    const time = (performance.now() - start) / 1000;
    await receiver.request('POST', `/nearby/arrival/${id}`, { isInstalled: false });
    await sharing;
    return { time, sender: memoryOf(sender.pid as number, 'VmHWM'), receiver: memoryOf(receiver.pid as number, 'VmHWM') };
  },
});
