import { Database } from 'bun:sqlite';
import { hasCode } from '../protocol/error-code.ts';

const pollMs = 20;

export interface Lock {
  release(): void;
}

/**
 * Takes a lock that the operating system releases when this process ends, however it ends.
 * SQLite's file locking gives that on every platform. Returns nothing if the lock is held.
 */
export function tryLock(path: string, waitMs = 0): Lock | undefined {
  return tryToBegin('BEGIN EXCLUSIVE', path, waitMs);
}

/** As `tryLock`, but any number may share it. */
export function tryShare(path: string): Lock | undefined {
  return tryToBegin('BEGIN; SELECT 1 FROM sqlite_schema', path, 0);
}

/** Waits until `take` gets the lock, and holds it for the work. */
export async function holding<Result>(take: () => Lock | undefined, work: () => Promise<Result>): Promise<Result> {
  for (;;) {
    const lock = take();
    if (lock) return work().finally(() => lock.release());
    await Bun.sleep(pollMs);
  }
}

function tryToBegin(statement: string, path: string, waitMs: number): Lock | undefined {
  const db = new Database(path);
  try {
    db.run(`PRAGMA busy_timeout = ${waitMs}`);
    db.run('PRAGMA journal_mode = MEMORY');
    db.run(statement);
    return { release: () => db.close() };
  } catch (error) {
    db.close();
    if (hasCode(error, 'SQLITE_BUSY')) return undefined;
    throw error;
  }
}

export function isLocked(path: string): boolean {
  // The short wait outlasts another process that is only looking.
  const lock = tryLock(path, 5);
  lock?.release();
  return !lock;
}
