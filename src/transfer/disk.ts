import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryPrefix } from '../protocol/conversation.ts';
import { type DiskUsage, usageKinds } from '../protocol/transfer.ts';
import { eraseDeletedRows } from '../store/database.ts';
import { chatKind } from '../store/search/chat-index.ts';
import type { Here } from './here.ts';
import { entries, entryFor, tableFor, tables } from './inventory.ts';
import { column } from './kinds/kind.ts';
import { gently } from './slices.ts';

export function diskUsage({ home, db }: Here): DiskUsage {
  const usage = Object.fromEntries(usageKinds.map((kind) => [kind, 0])) as DiskUsage;
  for (const name of readdirSync(home)) usage[entries[entryFor(name) ?? '']?.usage ?? 'other'] += sizeOf(join(home, name));
  const pages = db.query<{ name: string; bytes: number }, []>(
    'SELECT tbl_name AS name, pgsize AS bytes FROM dbstat JOIN sqlite_schema USING (name) WHERE aggregate = 1',
  );
  for (const { name, bytes } of pages.all()) {
    // The database's file has been counted as `other`.
    const share = Math.min(bytes, usage.other);
    usage.other -= share;
    usage[tables[tableFor(name) ?? '']?.usage ?? 'other'] += share;
  }
  return usage;
}

/** Files come and go while they are counted. */
function sizeOf(path: string): number {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory() ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0) : stats.size;
  } catch {
    return 0;
  }
}

/** Deletes every chat that is not running, and returns their ids. Their words are left to the index's eraser. */
export async function eraseChats(here: Here, onProgress: (share: number) => void): Promise<string[]> {
  const { db, store } = here;
  const all = column(db, `SELECT id FROM chats WHERE parent IS NULL AND leaf > 0 AND id NOT GLOB '${temporaryPrefix}*'`);
  const erased: string[] = [];
  function* steps(): Generator<void> {
    for (const [done, id] of all.entries()) {
      onProgress(done / all.length);
      if (!db.query('DELETE FROM chats WHERE id = ? AND owner IS NULL').run(id).changes) continue;
      // `index.remove` would erase a short chat's words on the spot, which is slow for thousands.
      db.query('DELETE FROM passages WHERE kind = ? AND document = ?').run(chatKind, id);
      erased.push(id);
      yield;
    }
  }
  await gently(db, steps());
  store.attachments.sweep();
  await here.snapshots.prune();
  eraseDeletedRows(db);
  return erased;
}

/** Apps' versions and the history of memory share the store, and stay. */
export async function eraseUndo({ db, snapshots }: Here): Promise<void> {
  await snapshots.prune({ days: 0, bytes: 0 });
  eraseDeletedRows(db);
}
