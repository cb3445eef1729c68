import { Product } from '../testing/product.ts';
import { ScriptedModel, type Step } from '../testing/scripted-model.ts';
import type { Contender } from './contender.ts';
import { cpuMillisecondsOf, memoryOf, sum, treeOf, wakeUpsOf } from './process-tree.ts';

const watchedSeconds = 20;

export interface Work {
  steps: Step[];
  /** Words that the tools' results must hold, to show that the work was done. */
  proofs: string[];
  prepare?(product: Product): Promise<unknown>;
}

export const memoryOfTree = (pid: number): number => sum(treeOf(pid).map((member) => memoryOf(member, 'VmRSS')));

/** What a server holds `seconds` after a task, and what it does each second from then on. */
export async function atRest({ command }: Contender, { steps, proofs, prepare }: Work, seconds: number) {
  using model = new ScriptedModel(...steps, 'Done.');
  await using product = await new Product({ ...model.env, PROTEAN_BROWSER: '' }, command).start();
  const pid = product.pid ?? NaN;
  const own = treeOf(pid).length;
  await prepare?.(product);
  const { stderr } = await product.cli('run', '--yes', 'Do it.');
  const results = model.toolResults().join('\n');
  if (!proofs.every((proof) => results.includes(proof))) throw new Error(`The task was not done:\n${results}\n${stderr}`);

  const working = memoryOfTree(pid);
  await Bun.sleep(seconds * 1000);
  const rest = { working, memory: memoryOfTree(pid), helpers: treeOf(pid).length - own };
  const cpu = (): number => sum(treeOf(pid).map(cpuMillisecondsOf));
  const wakeUps = (): [string, number][] => treeOf(pid).flatMap(wakeUpsOf);
  const before = { cpu: cpu(), wakeUps: new Map(wakeUps()) };
  await Bun.sleep(watchedSeconds * 1000);
  const woken = sum(wakeUps().map(([thread, count]) => count - (before.wakeUps.get(thread) ?? 0)));
  return { ...rest, cpu: (cpu() - before.cpu) / watchedSeconds, wakeUps: woken / watchedSeconds };
}

export const restFigures = {
  helpers: { label: '  helper processes left', unit: 'count', target: { most: 0 } },
  cpu: { label: '  CPU time each second', unit: 'ms' },
  wakeUps: { label: '  wake-ups each second', unit: 'count' },
};
