import type { Delta } from '../protocol/events.ts';
import { Problem } from '../protocol/problem.ts';
import { RequestFailure } from './failures.ts';
import type { Model } from './model.ts';

const mostTries = 4;
const longestWaitMs = 60_000;
/** A try that failed this late was most likely cut off while the model read the prompt, as the next would be. */
const longestRepeatedTryMs = 120_000;

export type Sleep = (ms: number, signal: AbortSignal) => Promise<unknown>;

interface Patience {
  signal: AbortSignal;
  mayRepeat(failure: RequestFailure): boolean;
  onWait?(wait: Delta): void;
  sleep?: Sleep | undefined;
}

const sleepOrStop: Sleep = async (ms, signal) => (await import('node:timers/promises')).setTimeout(ms, undefined, { signal });

/** The only place where a request is repeated unchanged, after a passing failure. */
export async function retrying<Result>(
  send: () => Promise<Result>,
  { signal, mayRepeat, onWait, sleep = sleepOrStop }: Patience,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    const started = Date.now();
    try {
      return await send();
    } catch (error) {
      if (signal.aborted || !(error instanceof RequestFailure) || !error.evidence.isTransient || !mayRepeat(error)) throw error;
      const { retryAfterMs = 0 } = error.evidence;
      if (retryAfterMs > longestWaitMs) throw new Problem('wait-too-long', { ...error.values, minutes: Math.ceil(retryAfterMs / 60_000) });
      if (tries === mostTries || Date.now() - started > longestRepeatedTryMs) throw error;
      // Most rate limits count by the minute, and a hint may be missing or, as Moonshot's, always one second.
      const backoffMs = error.code === 'rate-limited' ? 2000 * 4 ** (tries - 1) : 500 * 2 ** (tries - 1);
      const ms = Math.max(retryAfterMs, backoffMs) + Math.round((Math.random() * backoffMs) / 4);
      onWait?.({ kind: 'wait', until: Date.now() + ms, nextTry: tries + 1, mostTries, problem: error.toJSON() });
      await sleep(ms, signal);
    }
  }
}

/** A reply is asked for again only before any output. */
export function withRetries(model: Model, sleep?: Sleep): Model {
  return {
    ...model,
    reply(request, onDelta, signal) {
      let hasOutput = false;
      const noting: typeof onDelta = (delta) => {
        hasOutput = true;
        onDelta(delta);
      };
      return retrying(() => model.reply(request, noting, signal), { signal, mayRepeat: () => !hasOutput, onWait: onDelta, sleep });
    },
  };
}
