// What Linux's /proc says about a process and its descendants.
import { readdirSync, readFileSync } from 'node:fs';

const millisecondsPerTick = 10;

/** A process may end at any moment, and then counts as nothing. */
function unlessGone<Result>(read: () => Result, nothing: Result): Result {
  try {
    return read();
  } catch {
    return nothing;
  }
}

const read = (path: string): string => unlessGone(() => readFileSync(`/proc/${path}`, 'utf8'), '');

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export function treeOf(pid: number): number[] {
  const threads = unlessGone(() => readdirSync(`/proc/${pid}/task`), []);
  const children = threads.flatMap((thread) => read(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.map(Number).flatMap(treeOf)];
}

/** In MiB: what is resident now (VmRSS), or the most that ever was (VmHWM). */
export function memoryOf(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(read(`${pid}/status`))?.[1] ?? 0) / 1024;
}

export function cpuMillisecondsOf(pid: number): number {
  const [user = 0, system = 0] = read(`${pid}/stat`)
    .replace(/^.*\) /s, '')
    .split(' ')
    .slice(11, 13)
    .map(Number);
  return (user + system) * millisecondsPerTick;
}

/** How often each of its threads has gone to sleep, and so was woken. */
export function wakeUpsOf(pid: number): [thread: string, count: number][] {
  const threads = unlessGone(() => readdirSync(`/proc/${pid}/task`), []);
  return threads.map((thread) => [thread, Number(/^voluntary\w+:\s*(\d+)/m.exec(read(`${pid}/task/${thread}/status`))?.[1] ?? 0)]);
}

/** Polls, because the kernel's own figure for a finished child is of one process only, and starts from its parent's size. */
export async function peakMemoryOf(child: Bun.Subprocess, everyMs = 1): Promise<number> {
  let peak = 0;
  while (child.exitCode === null && child.signalCode === null) {
    peak = Math.max(peak, sum(treeOf(child.pid).map((pid) => memoryOf(pid, 'VmHWM'))));
    await Bun.sleep(everyMs);
  }
  return peak;
}
