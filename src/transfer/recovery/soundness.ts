import type { Database } from 'bun:sqlite';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { smallContentsIn } from '../../computer/trees/contents.ts';
import { hasCode } from '../../protocol/error-code.ts';
import { Problem } from '../../protocol/problem.ts';
import { Backups } from '../../store/backups.ts';
import { openToRead } from '../../store/database.ts';
import { databaseIn } from '../../store/store.ts';
import { makeFolder } from '../../store/write-file.ts';
import { column } from '../kinds/kind.ts';

/** SQLite checks its structure, and cannot tell when a page in a long text is lost. Where that text is JSON, it no longer parses. */
export const jsonColumns: Record<string, string> = { events: 'data', settings: 'value', routines: 'data', attachments: 'data' };

/** Reads all of a database, or of one table, which takes a while: keep it off a server's thread. */
export function isSound(db: Database, table?: string): boolean {
  const check = (): boolean => {
    if (db.query(`PRAGMA integrity_check(${table ? `"${table}"` : 1})`).values()[0]?.[0] !== 'ok') return false;
    for (const name of table ? [table] : column(db, `SELECT name FROM sqlite_schema WHERE type = 'table'`)) {
      const json = jsonColumns[name];
      // SQLite also calls JSON invalid when it is only too deep.
      if (json) for (const text of column(db, `SELECT ${json} FROM ${name} WHERE NOT json_valid(${json})`)) JSON.parse(text);
    }
    return true;
  };
  return unlessDamaged(check) ?? false;
}

function isSoundFile(path: string): boolean {
  if (!Bun.file(path).size) return false;
  using db = openToRead(path);
  return isSound(db);
}

/** Returns nothing if the reading meets damage. */
export function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (Problem.from(error).code === 'database-damaged' || isBadValue(error)) return undefined;
    throw error;
  }
}

/** Damage can leave a row that reads, but holds what its table or an index on it does not allow. */
function isBadValue(error: unknown): boolean {
  return (
    error instanceof SyntaxError ||
    hasCode(error, 'SQLITE_CONSTRAINT_DATATYPE', 'SQLITE_CONSTRAINT_NOTNULL', 'SQLITE_MISMATCH') ||
    /malformed JSON|invalid fts5 file format/.test(String(error))
  );
}

/** The paths of the data folder's databases that are damaged. From when it finds one, Protean opens only to restore them. */
export function findDamage(home: string): string[] {
  const backups = new Backups(databaseIn(home));
  const contents = smallContentsIn(home);
  const isFirstStart = !existsSync(backups.folder) && !Bun.file(backups.database).size;
  if (isFirstStart) return [];
  const damaged = [backups.database, ...(Bun.file(contents).size ? [contents] : [])].filter((path) => !isSoundFile(path));
  if (damaged.length) {
    makeFolder(backups.folder);
    writeFileSync(backups.damageMark, '');
  } else {
    // The user may have put back a copy of their own.
    rmSync(backups.damageMark, { force: true });
  }
  return damaged;
}
