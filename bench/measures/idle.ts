import { defineMeasure, hasServer } from '../measure.ts';
import { memoryOf, sum, treeOf } from '../process-tree.ts';

const restSeconds = 6;

export default defineMeasure({
  figures: {
    fresh: { label: 'Idle memory, fresh', unit: 'MiB', target: { most: 1 / 4, peer: 'opencode' } },
    used: { label: '  after a task of 50 steps', unit: 'MiB' },
  },
  runs: 3,
  appliesTo: hasServer,
  async sample(installation) {
    await using server = await installation.serve();
    const memory = (): number => sum(treeOf(server.pid).map((pid) => memoryOf(pid, 'VmRSS')));
    const rest = (): Promise<void> => Bun.sleep(restSeconds * 1000);

    await rest();
    const fresh = memory();
    await installation.task({ steps: 50, server });
    await rest();
    return { fresh, used: memory() };
  },
});
