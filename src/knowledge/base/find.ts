import type { Database } from 'bun:sqlite';
import type { ChatHit } from '../../protocol/search.ts';
import { openToRead } from '../../store/database.ts';
import type { Excerpt, Question } from '../../store/search/questions/ask.ts';

/** The knowledge base's name in the index. */
export const kind = 'knowledge';

export type Search = { among: 'knowledge'; question: Question } | { among: 'chats'; question: Question };
export type Hits<Asked extends Search> = Asked extends { among: 'chats' } ? ChatHit[] : Excerpt[];

export async function find(db: Database, { among, question }: Search): Promise<ChatHit[] | Excerpt[]> {
  const { askChats, askDocuments } = await import('../../store/search/questions/ask-among.ts');
  const title = db.query<{ title: string }, [string]>('SELECT title FROM knowledge WHERE id = ?');
  // One transaction, so that indexing meanwhile cannot shift the passages.
  return db.transaction(() =>
    among === 'chats' ? askChats(db, question) : askDocuments(db, kind, (id) => title.get(id)?.title ?? '', question),
  )();
}

const opened = new Map<string, Database>();

/** For the document process, which keeps the file open for as long as it lives. */
export function findInFile(path: string, search: Search): Promise<ChatHit[] | Excerpt[]> {
  return find(opened.getOrInsertComputed(path, openToRead), search);
}
