import type { Database } from 'bun:sqlite';
import { inTransaction, tuneFor } from './database.ts';

interface Pacing {
  sliceMs?: number | undefined;
  isStopped?(): boolean;
  rest?(): Promise<unknown>;
}

/**
 * Repeats a step for as long as it returns true, and leaves the thread and the database to others every few milliseconds.
 * A reply's piece takes several turns of the event loop, so with a rest of one turn it would wait for several slices.
 */
export async function inSlices(
  db: Database,
  step: () => boolean,
  { sliceMs = 8, isStopped, rest = () => Bun.sleep(1) }: Pacing = {},
): Promise<void> {
  for (let hasMore = true; hasMore && !isStopped?.(); await rest()) {
    const deadline = performance.now() + sliceMs;
    tuneFor(db, 'bulk');
    try {
      inTransaction(db, () => {
        do hasMore = step();
        while (hasMore && performance.now() < deadline);
      });
    } finally {
      tuneFor(db, 'usual');
    }
  }
}
