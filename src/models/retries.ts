import { Problem } from '../protocol/problem.ts';
import { RequestFailure } from './failures.ts';
import type { Model } from './model.ts';

const mostTries = 4;
const longestWaitMs = 60_000;
/** A try that failed this late was most likely cut off while the model read the prompt, as the next would be. */
const longestRepeatedTryMs = 120_000;

export type Sleep = (ms: number, signal: AbortSignal) => Promise<unknown>;

const sleepOrStop: Sleep = async (ms, signal) => (await import('node:timers/promises')).setTimeout(ms, undefined, { signal });

/** The only place where a request is repeated unchanged: after a passing failure, and before any output. */
export function withRetries(model: Model, sleep = sleepOrStop): Model {
  return {
    ...model,
    async reply(request, onDelta, signal) {
      for (let tries = 1; ; tries++) {
        const started = Date.now();
        let hasOutput = false;
        try {
          const noting: typeof onDelta = (delta) => {
            hasOutput = true;
            onDelta(delta);
          };
          return await model.reply(request, noting, signal);
        } catch (error) {
          if (signal.aborted || hasOutput || !(error instanceof RequestFailure) || !error.evidence.isTransient) throw error;
          const { retryAfterMs = 0 } = error.evidence;
          if (retryAfterMs > longestWaitMs)
            throw new Problem('wait-too-long', { ...error.values, minutes: Math.ceil(retryAfterMs / 60_000) });
          if (tries === mostTries || Date.now() - started > longestRepeatedTryMs) throw error;
          // Most rate limits count by the minute, and a hint may be missing or, as Moonshot's, always one second.
          const backoffMs = error.code === 'rate-limited' ? 2000 * 4 ** (tries - 1) : 500 * 2 ** (tries - 1);
          const ms = Math.max(retryAfterMs, backoffMs) + Math.round((Math.random() * backoffMs) / 4);
          onDelta({ kind: 'wait', until: Date.now() + ms, nextTry: tries + 1, mostTries, problem: error.toJSON() });
          await sleep(ms, signal);
        }
      }
    },
  };
}
