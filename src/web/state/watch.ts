import { BareProblem } from '../../protocol/bare-problem.ts';
import type { Notice } from '../../protocol/notices.ts';
import { onNotice } from './socket.ts';

/** What may change a thing: a type of notice, one about a certain chat or app, the user's return from another window, or only a break in the connection. */
export type Change = Notice['type'] | `${Notice['type']} ${string}` | 'focus' | 'reconnected';

/**
 * Loads something now, after each of `changes`, and when a lost connection is back if it has any or has failed. Returns a function that ends this.
 * One request runs at a time, so an older answer never replaces a newer one and a flood of notices costs little.
 */
export function watch<Value>(
  changes: Change[],
  load: () => Promise<Value>,
  show: (value: Value) => void,
  fail?: (problem: BareProblem) => void,
): () => void {
  let pending: { isStale: boolean } | undefined;
  let hasFailed = false;

  async function ask(): Promise<void> {
    const request = { isStale: false };
    pending = request;
    const [outcome] = await Promise.allSettled([load()]);
    if (pending !== request) return;
    pending = undefined;
    hasFailed = outcome.status === 'rejected';
    if (outcome.status === 'fulfilled') show(outcome.value);
    else fail?.(BareProblem.from(outcome.reason));
    if (request.isStale) void ask();
  }

  function refresh(): void {
    if (pending) pending.isStale = true;
    else void ask();
  }

  void ask();
  if (changes.includes('focus')) addEventListener('focus', refresh);
  const stopListening = onNotice((notice) => {
    // A request from before the break may never be answered.
    if (notice.type === 'reconnected') return (changes.length || hasFailed) && ask();
    if (changes.includes(notice.type) || changes.includes(`${notice.type} ${subjectOf(notice)}`)) refresh();
  });
  return () => {
    pending = undefined;
    removeEventListener('focus', refresh);
    stopListening();
  };
}

function subjectOf(notice: Notice): string {
  if (notice.type === 'chat') return notice.summary.id;
  return notice.type === 'app-data' ? notice.app : 'id' in notice ? notice.id : '';
}
