import { messageOf, Problem } from '../../../protocol/problem.ts';
import { outOfMemory } from '../limits.ts';
import { jobs, type Outcome, type Request } from './jobs.ts';

/** It has a thread of its own, since a parser may never yield. It also ends a process whose parent has gone. */
const watchdog = `onmessage = ({ data: { megabytes, parent } }) => {
  clearInterval(globalThis.timer);
  const isAlive = (pid) => { try { return process.kill(pid, 0); } catch { return false; } };
  globalThis.timer = setInterval(() => {
    const isFull = process.memoryUsage.rss() > megabytes * 2 ** 20;
    if (!isFull && isAlive(parent)) return;
    try { if (isFull) require('node:fs').writeSync(1, '${outOfMemory}'); } finally { process.kill(process.pid, 'SIGKILL'); }
  }, 20);
};`;

/** The child's side of `runApart`. */
export default function serveJobs(): Promise<number> {
  const guard = new Worker(URL.createObjectURL(new Blob([watchdog])));
  const parent = process.ppid;
  process.on('disconnect', () => process.exit());
  process.on('message', async (request: Request) => {
    guard.postMessage({ megabytes: request.megabytes, parent });
    const outcome = await attempt(request);
    // A parser that failed may have left its WebAssembly in any state, and one document's garbage must not count against the next.
    const isSpent =
      ('problem' in outcome && outcome.problem.code === 'document-damaged') || process.memoryUsage.rss() > request.megabytes * 2 ** 18;
    process.send?.({ ...outcome, isSpent });
  });
  return Promise.resolve(0);
}

async function attempt({ job, args }: Request): Promise<Outcome> {
  try {
    return { value: await Reflect.apply(jobs[job], undefined, args) };
  } catch (error) {
    return error instanceof Problem ? { problem: error.toJSON() } : { error: messageOf(error) };
  }
}
