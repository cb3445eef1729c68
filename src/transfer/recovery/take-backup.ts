import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../../protocol/problem.ts';
import { Backups } from '../../store/backups.ts';
import { copyDatabase, emptyLog, openDatabase } from '../../store/database.ts';
import { freeSpaceAt } from '../../store/free-space.ts';
import { tryLock } from '../../store/lock.ts';
import { databaseIn } from '../../store/store.ts';
import { findDamage } from './soundness.ts';

const migrationBackupLifetimeMs = 30 * 24 * 60 * 60 * 1000;

/** Replaces the automatic backup with a copy of the database, unless that is damaged. */
export function takeBackup(home: string): void {
  const backups = new Backups(databaseIn(home));
  const lock = tryLock(join(backups.folder, 'lock'));
  if (!lock) return;
  try {
    if (findDamage(home).length) return;
    const at = Date.now();
    const earlier = backups.list();
    const outdated = earlier.filter((backup) => backups.holdsErased(backup));
    for (const name of readdirSync(backups.folder)) if (name.includes('.partial')) rmSync(join(backups.folder, name));
    if (!hasRoomFor(backups.database)) for (const { path } of outdated) rmSync(path);
    if (!hasRoomFor(backups.database)) throw new Problem('backup-no-room');
    copyDatabase(backups.database, backups.pathFor(at));
    for (const backup of earlier) {
      const isKept = backup.precedesMigration && at - backup.at < migrationBackupLifetimeMs && !outdated.includes(backup);
      if (!isKept && backup.path !== backups.pathFor(at)) rmSync(backup.path, { force: true });
    }
    using db = openDatabase(backups.database);
    emptyLog(db);
  } finally {
    lock.release();
  }
}

/** A backup must not be what fills the disk. */
function hasRoomFor(database: string): boolean {
  return freeSpaceAt(database) > 2 * statSync(database).size;
}
