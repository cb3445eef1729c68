import { addAbortListener } from 'node:events';
import pLimit from 'p-limit';
import { ownProgram } from '../../../computer/own-program.ts';
import { Problem } from '../../../protocol/problem.ts';
import { type Allowance, allowance, outOfMemory } from '../limits.ts';
import type { Answer, Jobs, Request } from './jobs.ts';

const idleMs = 5000;
const documents = pLimit(2);
/** A turn waits for its search, so that must not wait for long documents. */
const searches = pLimit(1);
const idle = new Set<DocumentProcess>();

/** A child process that takes one job at a time. Unlike a thread, it can be ended within native code, and gives its memory back. */
class DocumentProcess {
  private readonly child: Bun.Subprocess<'ignore', 'pipe', 'ignore'>;
  private onAnswer: ((answer: Answer | undefined) => void) | undefined;
  private idleTimer: Timer | undefined;

  constructor() {
    this.child = Bun.spawn({
      ...ownProgram('document-process'),
      stdio: ['ignore', 'pipe', 'ignore'],
      ipc: (answer: Answer) => this.onAnswer?.(answer),
      onExit: () => {
        idle.delete(this);
        this.onAnswer?.(undefined);
      },
    });
    this.child.unref();
  }

  /** The answer, or nothing if the process ended first. */
  ask(request: Request): Promise<Answer | undefined> {
    idle.delete(this);
    clearTimeout(this.idleTimer);
    return new Promise((resolve) => {
      this.onAnswer = resolve;
      this.child.send(request);
    });
  }

  /** Why it ended with no answer. */
  async failure({ args: [name], megabytes }: Request): Promise<Problem> {
    const { stdout, signalCode, exitCode } = this.child;
    if ((await new Response(stdout).text()).endsWith(outOfMemory)) return new Problem('document-too-complex', { name, limit: megabytes });
    return new Problem('document-process-failed', { name, detail: signalCode ?? `exit ${exitCode}` });
  }

  /** Documents come in batches, so the process waits a little for the next. */
  rest(): void {
    idle.add(this);
    this.idleTimer = setTimeout(this.end, idleMs).unref();
  }

  readonly end = (): void => {
    idle.delete(this);
    this.child.kill('SIGKILL');
  };
}

/** Runs a job outside the server, within limits of time and memory. Its first argument is the name of its file. */
export async function runApart<Name extends keyof Jobs>(
  job: Name,
  args: Parameters<Jobs[Name]>,
  signal?: AbortSignal,
  { seconds, megabytes }: Allowance = allowance,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const stopped = Promise.withResolvers<never>();
  using _ = signal && addAbortListener(signal, () => stopped.reject(signal.reason));
  const outcome = (job === 'find' ? searches : documents)(run, { job, args, megabytes }, seconds, signal);
  return (await Promise.race([outcome, stopped.promise])) as Awaited<ReturnType<Jobs[Name]>>;
}

async function run(request: Request, seconds: number, signal: AbortSignal | undefined): Promise<unknown> {
  signal?.throwIfAborted();
  const [worker = new DocumentProcess()] = idle;
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    worker.end();
  }, seconds * 1000);
  signal?.addEventListener('abort', worker.end);
  const answer = await worker.ask(request);
  clearTimeout(timer);
  signal?.removeEventListener('abort', worker.end);
  signal?.throwIfAborted();

  if (isLate) throw new Problem('document-too-slow', { name: request.args[0], seconds });
  if (!answer) throw await worker.failure(request);
  if (answer.isSpent) worker.end();
  else worker.rest();
  if ('value' in answer) return answer.value;
  throw 'problem' in answer ? new Problem(answer.problem.code, answer.problem.values) : new Error(answer.error);
}
