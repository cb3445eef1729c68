import type { Database } from 'bun:sqlite';
import type { ChatEvent } from '../protocol/events.ts';
import { type EventRow, eventOf } from './event-rows.ts';

const turnsInPage = 10;

export function branchIn(db: Database, chat: string, after: number, last: number | undefined): ChatEvent[] {
  return db
    .query<EventRow, [string, number, number | null]>(
      `WITH RECURSIVE branch (seq) AS (
         SELECT coalesce(?3, leaf) FROM chats WHERE id = ?1
         UNION ALL
         SELECT parent FROM events JOIN branch USING (seq) WHERE chat = ?1 AND parent > ?2
       )
       SELECT seq, parent, at, type, data FROM events WHERE chat = ?1 AND seq > ?2 AND seq IN branch ORDER BY seq`,
    )
    .all(chat, after, last ?? null)
    .map(eventOf);
}

export function pageStartIn(db: Database, chat: string, last: number, reaching: number): number {
  const start = db
    .query<{ seq: number }, [string, number, number, number]>(
      `WITH RECURSIVE back (seq, turns) AS (
         SELECT ?2, 0
         UNION ALL
         SELECT parent, turns + (type = 'user' AND seq <= ?3) FROM events JOIN back USING (seq) WHERE chat = ?1 AND turns < ?4
       )
       SELECT min(seq) AS seq FROM back`,
    )
    .get(chat, last, reaching, turnsInPage);
  return start?.seq ?? 0;
}

/** The messages that are versions of one another, in the order in which they were sent. */
export function forksIn(db: Database, chat: string): number[][] {
  return db
    .query<{ versions: string }, [string]>(
      `SELECT json_group_array(seq) AS versions FROM events INDEXED BY messages_by_parent
       WHERE chat = ? AND type = 'user' GROUP BY parent HAVING count(*) > 1`,
    )
    .all(chat)
    .map(({ versions }) => (JSON.parse(versions) as number[]).sort((a, b) => a - b));
}

/** An event and all that follow from it, in order. */
export function subtreeOf(db: Database, chat: string, root: number): number[] {
  const later = db.query<{ seq: number; parent: number }, [string, number]>(
    'SELECT seq, parent FROM events WHERE chat = ? AND seq >= ? ORDER BY seq',
  );
  const subtree = new Set<number>();
  for (const { seq, parent } of later.all(chat, root)) if (seq === root || subtree.has(parent)) subtree.add(seq);
  return [...subtree];
}
