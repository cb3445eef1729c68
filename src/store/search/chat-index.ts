import type { Database } from 'bun:sqlite';
import { inTransaction } from '../database.ts';
import { passagesOf } from './passages.ts';
import type { SearchIndex } from './search-index.ts';
import { type Entry, entryOf } from './sections.ts';

export const chatKind = 'chat';
const titlePart = 0;
/** What writing a row costs, in characters of text. */
const rowSize = 100;
/** A chat that an import is still writing has no leaf. */
const chatsBehind = `chats INDEXED BY unindexed_chats WHERE (has_unindexed_events OR (indexed_seq AND title != indexed_title)) AND parent IS NULL AND leaf > 0`;

/** Sizes are in characters. The defaults suit a server's thread: a few milliseconds at a time, and a fraction of a second in all. */
interface Pace {
  batchSize?: number;
  most?: number;
}

/** What the index is to gain of one chat. */
interface Addition {
  id: string;
  title: string;
  indexedTitle: string;
  indexedSeq: number;
  messages: { seq: number; entries: Entry[] }[];
}

/** Chats in the index: titles and messages, on every branch. The index trails the log, so that no run waits for it. */
export class ChatIndex {
  private isClosed = false;

  constructor(
    private readonly db: Database,
    private readonly index: SearchIndex,
  ) {}

  /** Indexes what is new, the latest chats first. Returns how many chats it has left for later. */
  async catchUp({ batchSize = 20_000, most = 1_000_000 }: Pace = {}): Promise<number> {
    for (let done = 0; done < most && !this.isClosed; done += batchSize) {
      const batch = this.nextBatch(batchSize);
      if (!batch.length) return 0;
      inTransaction(this.db, () => this.write(batch));
      await new Promise(setImmediate);
    }
    return this.countBehind();
  }

  countBehind(): number {
    return this.isClosed ? 0 : Number(this.db.query(`SELECT count(*) FROM ${chatsBehind}`).values()[0]?.[0]);
  }

  close(): void {
    this.isClosed = true;
  }

  /** Cutting texts into words is half of the work, and is done while others may write. */
  private nextBatch(size: number): Addition[] {
    const chats = this.db.query<Omit<Addition, 'messages'>, [number]>(
      `SELECT id, title, indexed_title AS indexedTitle, indexed_seq AS indexedSeq FROM ${chatsBehind} ORDER BY updated_at DESC LIMIT ?`,
    );
    const next = this.db.query<{ seq: number; at: number; text: string }, [string, number]>(
      `SELECT seq, at, data ->> 'text' AS text FROM events WHERE chat = ? AND seq > ? AND type IN ('user', 'assistant') ORDER BY seq LIMIT 1`,
    );
    const batch: Addition[] = [];
    for (const chat of chats.all(Math.ceil(size / (10 * rowSize)))) {
      const messages: Addition['messages'] = [];
      batch.push({ ...chat, messages });
      for (let message = next.get(chat.id, chat.indexedSeq); message; message = next.get(chat.id, message.seq)) {
        messages.push({ seq: message.seq, entries: entriesOf(message.text, dayOf(message.at)) });
        size -= message.text.length + rowSize;
        if (size <= 0) return batch;
      }
    }
    return batch;
  }

  /** The passages go last and together, since any savepoint between them would have FTS5 write a segment, to be merged later. */
  private write(batch: Addition[]): void {
    // Meanwhile another process may have deleted a chat, or indexed it.
    const advance = this.db.query(
      `UPDATE chats SET indexed_seq = ?2, indexed_title = ?3,
         has_unindexed_events = EXISTS (SELECT 1 FROM events WHERE chat = ?1 AND seq > ?2 AND type IN ('user', 'assistant'))
       WHERE id = ?1 AND indexed_seq = ?4 AND indexed_title = ?5`,
    );
    const ours = batch.filter(
      ({ id, title, indexedTitle, indexedSeq, messages }) =>
        advance.run(id, messages.at(-1)?.seq ?? indexedSeq, title, indexedSeq, indexedTitle).changes,
    );
    for (const { id: document, title, indexedTitle, messages } of ours) {
      if (indexedTitle && title !== indexedTitle) this.index.put({ kind: chatKind, document, part: titlePart }, title);
      const firstTitle = { seq: titlePart, entries: indexedTitle ? [] : entriesOf(title) };
      for (const { seq: part, entries } of [...messages, firstTitle])
        for (const entry of entries) this.index.add({ kind: chatKind, document, part }, entry);
    }
  }
}

function entriesOf(text: string, day?: string): Entry[] {
  return passagesOf(text.toWellFormed()).map((passage) => entryOf(passage, day ?? '', day));
}

/** As 2024-03-09, in the local zone. `toLocaleDateString` would take longer than indexing a short message. */
function dayOf(at: number): string {
  const date = new Date(at);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, '0')).join('-');
}
