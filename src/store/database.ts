import { Database } from 'bun:sqlite';
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { hasCode } from '../protocol/error-code.ts';
import { Problem } from '../protocol/problem.ts';
import { Backups } from './backups.ts';
import { migrations as currentMigrations } from './migrations.ts';
import { moveLastingly, writeWhole } from './write-file.ts';

const lockPatienceMs = 10_000;
const readerPatienceMs = 200;
/** Syncing a log that grows takes half as long again as syncing one that is written over. Bulk work gains more from fewer checkpoints. */
const pagesBeforeCheckpoint = { usual: 100, bulk: 1000 };
const restingLogBytes = 16 * 2 ** 20;
/** Making one costs more than a small write. */
const transactions = new WeakMap<Database, (work: () => unknown) => unknown>();

export function openDatabase(path: string, migrations: string[] = currentMigrations): Database {
  // SQLite would make the file readable by other users. Its log takes the file's mode.
  if (path !== ':memory:' && !existsSync(path)) appendFileSync(path, '', { mode: 0o600 });
  const db = new Database(path, { strict: true });
  try {
    // Without fullfsync, macOS leaves a commit in the disk's own cache.
    db.run(`PRAGMA busy_timeout = ${lockPatienceMs}; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON`);
    // The log grows for as long as a backup reads, and would otherwise keep that size.
    db.run(`PRAGMA journal_size_limit = ${restingLogBytes}`);
    tuneFor(db, 'usual');
    if (versionOf(db) > migrations.length) throw new Problem('database-newer', { path });
    // It gives the pages of deleted rows back to the disk, and can be chosen only while the file is empty.
    if (!versionOf(db)) db.run('PRAGMA auto_vacuum = FULL');
    switchToWriteAheadLog(db);
    migrate(db, path, migrations);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export function tuneFor(db: Database, work: keyof typeof pagesBeforeCheckpoint): void {
  db.run(`PRAGMA wal_autocheckpoint = ${pagesBeforeCheckpoint[work]}`);
}

export function openToRead(path: string): Database {
  const db = new Database(path, { readonly: true, strict: true });
  db.run(`PRAGMA busy_timeout = ${lockPatienceMs}`);
  return db;
}

/** Takes the write lock at once: a read that later turns into a write fails, without waiting, if another process wrote between. */
export function inTransaction<Result>(db: Database, work: () => Result): Result {
  return transactions.getOrInsertComputed(db, () => db.transaction((given: () => unknown) => given()).immediate)(work) as Result;
}

/** Deleted rows linger in the write-ahead log until it is emptied, and in the backups until they are replaced. */
export function eraseDeletedRows(db: Database): void {
  if (db.filename !== ':memory:') new Backups(db.filename).noteErasure();
  emptyLog(db);
}

/** It does not wait for a long reader, such as a backup. The backup that follows an erasure empties the log again. */
export function emptyLog(db: Database): void {
  db.run(`PRAGMA busy_timeout = ${readerPatienceMs}`);
  try {
    db.run('PRAGMA wal_checkpoint(TRUNCATE)');
  } finally {
    db.run(`PRAGMA busy_timeout = ${lockPatienceMs}`);
  }
}

/** The copy is whole or not there. It takes a connection of its own, since SQLite cannot copy from within a transaction. */
export function copyDatabase(path: string, copy: string): void {
  const partial = `${copy}.partial`;
  try {
    writeWhole(partial, '', 0o600);
    using reader = openToRead(path);
    reader.run('PRAGMA synchronous = FULL');
    reader.run('VACUUM INTO ?', [partial]);
    moveLastingly(partial, copy);
  } finally {
    rmSync(partial, { force: true });
  }
}

export function versionOf(db: Database): number {
  return db.query<{ user_version: number }, []>('PRAGMA user_version').get()?.user_version ?? 0;
}

/** SQLite does not wait for this switch when two processes create the database together. */
function switchToWriteAheadLog(db: Database): void {
  for (let triesLeft = 200; ; triesLeft--) {
    try {
      db.run('PRAGMA journal_mode = WAL');
      db.run('PRAGMA synchronous = FULL');
      return;
    } catch (error) {
      if (!hasCode(error, 'SQLITE_BUSY') || triesLeft === 0) throw error;
      Bun.sleepSync(10);
    }
  }
}

function migrate(db: Database, path: string, migrations: string[]): void {
  if (versionOf(db) === migrations.length) return;
  inTransaction(db, () => {
    // Read again, since another process may have migrated meanwhile.
    const version = versionOf(db);
    if (version >= migrations.length) return;
    if (version > 0) copyDatabase(path, new Backups(path).pathFor(Date.now(), version));
    for (const migration of migrations.slice(version)) db.run(migration);
    db.run(`PRAGMA user_version = ${migrations.length}`);
  });
}
