import type { Database } from 'bun:sqlite';
import { copyFileSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { smallContentsIn } from '../../computer/trees/contents.ts';
import { migrations as contentMigrations } from '../../computer/trees/small-contents.ts';
import { Problem } from '../../protocol/problem.ts';
import { type Backup, Backups } from '../../store/backups.ts';
import { inTransaction, openDatabase, openToRead, versionOf } from '../../store/database.ts';
import { isLocked } from '../../store/lock.ts';
import { migrations } from '../../store/migrations.ts';
import { databaseIn } from '../../store/store.ts';
import { makeFolder, moveLastingly, syncFolder } from '../../store/write-file.ts';
import { mend } from './mend.ts';
import { dropOrphans, salvage } from './salvage.ts';
import { findDamage, unlessDamaged } from './soundness.ts';

export interface Restored {
  /** The folder that the damaged files were moved to. */
  setAside: string;
}

/** When the backup that a restore would use was taken. */
export function backupTime(home: string): number | null {
  return new Backups(databaseIn(home)).list()[0]?.at ?? null;
}

/** Rebuilds what is damaged from what can still be read of it and from the latest backup. A crash on the way only means doing it again. */
export function restore(home: string, damaged = findDamage(home)): Restored {
  const backups = new Backups(databaseIn(home));
  const owners = join(home, 'owners');
  if (existsSync(owners) && readdirSync(owners).some((name) => isLocked(join(owners, name)))) throw new Problem('restore-busy');
  const setAside = join(home, 'damaged', new Date().toISOString().replaceAll(':', '-'));

  if (damaged.includes(backups.database)) {
    rebuild({ path: backups.database, migrations, backups: backups.list(), setAside, finish: (db, harmed) => mend(db, harmed, home) });
  }
  const contents = smallContentsIn(home);
  if (damaged.includes(contents)) {
    // Files that were seen before must be stored anew.
    using db = openDatabase(backups.database);
    db.run('DELETE FROM sightings');
    rebuild({ path: contents, migrations: contentMigrations, backups: [], setAside });
  }
  rmSync(backups.damageMark, { force: true });
  return { setAside };
}

interface Rebuilding extends Restored {
  path: string;
  migrations: string[];
  backups: Backup[];
  finish?(db: Database, harmed: string[]): void;
}

function rebuild(rebuilding: Rebuilding): void {
  const { path, setAside } = rebuilding;
  const workshop = join(dirname(path), '.restoring');
  const whole = join(workshop, 'whole.db');
  // After a crash between the two moves below, only that file has what the backup lacks.
  if (existsSync(path) || !existsSync(whole)) {
    rmSync(workshop, { recursive: true, force: true });
    makeFolder(workshop);
    try {
      moveLastingly(build(rebuilding, workshop), whole);
    } catch (error) {
      rmSync(workshop, { recursive: true, force: true });
      throw error;
    }
  }
  makeFolder(setAside);
  for (const file of [path, `${path}-wal`, `${path}-shm`]) if (existsSync(file)) renameSync(file, join(setAside, basename(file)));
  syncFolder(setAside);
  moveLastingly(whole, path);
  rmSync(workshop, { recursive: true, force: true });
}

/** Returns the new database's path. */
function build({ path, migrations, backups, finish }: Rebuilding, workshop: string): string {
  const rebuilt = join(workshop, 'rebuilt.db');
  using damaged = openDamaged(path);
  if (damaged && versionOf(damaged) > migrations.length) throw new Problem('database-newer', { path });
  const itsMigrations = migrations.slice(0, damaged && versionOf(damaged));
  using earlier = openLatest(backups, itsMigrations, workshop);
  using target = openDatabase(rebuilt, itsMigrations);
  // With no write-ahead log all of it is in the one file, and is written once.
  target.run('PRAGMA foreign_keys = OFF; PRAGMA journal_mode = DELETE');
  inTransaction(target, () => {
    const harmed = salvage(target, damaged, earlier);
    finish?.(target, harmed);
    dropOrphans(target);
  });
  return rebuilt;
}

/** A copy of the latest backup that opens. It needs no check, since what can be read of a damaged one is still wanted. */
function openLatest(backups: Backup[], migrations: string[], workshop: string): Database | undefined {
  for (const { path } of backups.filter(({ path }) => Bun.file(path).size)) {
    const copy = join(workshop, basename(path));
    copyFileSync(path, copy);
    const db = unlessDamaged(() => openDatabase(copy, migrations));
    if (db) return db;
  }
  return undefined;
}

/** Nothing if not even its list of tables can be read. */
function openDamaged(path: string): Database | undefined {
  if (!existsSync(path)) return undefined;
  const db = openToRead(path);
  // This lets SQLite read a file that is shorter than its header says.
  db.run('PRAGMA writable_schema = ON');
  if (unlessDamaged(() => versionOf(db) && db.query('SELECT sql FROM sqlite_schema').all())) return db;
  db.close();
  return undefined;
}
