import type { Database } from 'bun:sqlite';
import { dayIn } from '../../store/search/dates.ts';
import { SearchIndex } from '../../store/search/search-index.ts';
import { entriesOf, entryOf } from '../../store/search/sections.ts';
import { termsOf } from '../../store/search/words.ts';

/** A salvaged database has documents' passages and none of their words. Chats and skills are indexed again in the usual way. */
export function rebuildIndex(db: Database, lacksPassages: boolean): void {
  db.run(`
    UPDATE chats SET indexed_seq = 0, indexed_title = '', has_unindexed_events = leaf > 0;
    UPDATE skills SET stamp = '';
    DELETE FROM passages WHERE document NOT IN (SELECT id FROM knowledge);
  `);
  // The backup's passages may be of an earlier text. A note has its own, and a file is read again.
  if (lacksPassages) {
    db.run(`
      DELETE FROM passages WHERE document IN (SELECT id FROM knowledge WHERE text IS NOT NULL)
        OR id NOT IN (SELECT max(id) FROM passages GROUP BY document, part);
      UPDATE knowledge SET fingerprint = NULL;
    `);
  }
  // New passages may take these numbers.
  db.run('DELETE FROM passage_vectors WHERE passage NOT IN (SELECT id FROM passages); DELETE FROM deleted_passages');

  const index = new SearchIndex(db);
  const passages = db.query<{ id: number; start: number; text: string; heading: string; title: string }, []>(
    'SELECT passages.id, start, passages.text, heading, title FROM passages CROSS JOIN knowledge ON knowledge.id = document',
  );
  for (const { id, heading, title, ...passage } of passages.iterate())
    index.addTerms(id, entryOf(passage, heading, dayIn(heading) ?? dayIn(title), termsOf(`${title} ${heading}`).words));

  if (!lacksPassages) return;
  const notes = db.query<{ id: string; title: string; text: string }, []>('SELECT id, title, text FROM knowledge WHERE text IS NOT NULL');
  for (const { id: document, title, text } of notes.iterate())
    for (const [part, entry] of entriesOf(title, text).entries()) index.add({ kind: 'knowledge', document, part }, entry);
}
