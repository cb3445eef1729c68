import type { Database } from 'bun:sqlite';
import { type KnowledgeItem, longestTitle } from '../../protocol/knowledge.ts';
import { Problem } from '../../protocol/problem.ts';
import { boundsOf, cursorAt, latestFirst, type Paging } from '../../store/cursors.ts';
import { eraseDeletedRows, inTransaction } from '../../store/database.ts';
import { randomId } from '../../store/ids.ts';
import { joinPassages } from '../../store/search/questions/stretches.ts';
import type { Entry } from '../../store/search/sections.ts';
import { inSlices } from '../../store/slices.ts';
import type { Store } from '../../store/store.ts';
import { kind } from './find.ts';

export interface Item extends KnowledgeItem {
  /** The state of the file when it was last read. */
  fingerprint: string | null;
  /** It may hold text from outside, so it taints a chat that it is recalled into. */
  tainted: boolean;
}

/** No file has this fingerprint, so an item is left out of searches while it is half written, and is read again if it stays so. */
const halfWritten = 'half written';
const deletedAtOnce = 100;

type Row = Omit<Item, 'problem' | 'tainted'> & { problem: string | null; tainted: number };
type NewItem = Pick<Item, 'kind' | 'title'> & Partial<Pick<Item, 'source' | 'folder' | 'tainted'>>;

/** What was read from a source, or why nothing was. */
export interface Reading {
  item: Item | NewItem;
  entries: Entry[];
  fingerprint?: string | null;
  problem?: Problem | undefined;
}

/** The rows of the knowledge base, and their passages. */
export class Items {
  private readonly db: Database;

  constructor(private readonly store: Store) {
    this.db = store.db;
  }

  isEmpty(): boolean {
    return !this.db.query('SELECT 1 FROM knowledge LIMIT 1').get();
  }

  find(id: string): Item | undefined {
    return this.where('id = ?', id)[0];
  }

  get(id: string): Item {
    const item = this.find(id);
    if (!item) throw new Problem('knowledge-missing', { id });
    return item;
  }

  at(source: string): Item | undefined {
    return this.where('source = ?', source)[0];
  }

  /** The ids of the notes that hold just this text. */
  notesSaying(text: string): string[] {
    return this.where(`kind = 'note' AND text = ?`, text.toWellFormed()).map(({ id }) => id);
  }

  /** A folder's files or, with null, all that was added by itself. The latest comes first. */
  in(folder: string | null, paging: Paging = {}): Item[] {
    return this.where(`folder IS ? AND ${latestFirst}`, folder, ...boundsOf(paging));
  }

  cursorAt(item: Item): string {
    return cursorAt(this.db, 'knowledge', item);
  }

  counts(): { documents: number; passages: number } {
    const count = (rows: string): number => this.db.query<{ n: number }, []>(`SELECT count(*) AS n FROM ${rows}`).get()?.n ?? 0;
    return { documents: count(`knowledge WHERE kind != 'folder' AND problem IS NULL`), passages: count(`passages WHERE kind = '${kind}'`) };
  }

  /** A source that is there already keeps its row. */
  add({ kind, title, source = null, folder = null, tainted = true }: NewItem): Item {
    const id = randomId(8);
    this.db
      .query(
        `INSERT INTO knowledge (id, kind, title, source, folder, tainted, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (source) DO UPDATE SET kind = excluded.kind, title = excluded.title`,
      )
      .run(id, kind, title.slice(0, longestTitle).toWellFormed(), source, folder, tainted, Date.now());
    return (source && this.at(source)) || this.get(id);
  }

  /** A file that was added by itself stays when the folder around it is removed. */
  detach(source: string): void {
    this.db.query('UPDATE knowledge SET folder = NULL WHERE source = ? AND folder IS NOT NULL').run(source);
  }

  writeNote(id: string, title: string, text: string, tainted: boolean, entries: Entry[]): void {
    inTransaction(this.db, () => {
      this.db
        .query('UPDATE knowledge SET title = ?, text = ?, tainted = ?, updated_at = ? WHERE id = ?')
        .run(title, text, tainted, Date.now(), id);
      this.store.index.remove(kind, id);
      for (const [part, entry] of entries.entries()) this.store.index.add({ kind, document: id, part }, entry);
    });
  }

  /** Replaces items' passages, a few milliseconds at a time. Those that have not changed are kept, and their vectors with them. */
  write(readings: Reading[]): Promise<void> {
    const steps = readings.values().flatMap((reading) => this.writing(reading));
    return inSlices(this.db, () => !steps.next().done);
  }

  /** A folder's files go with it. Follow it with `erase`. */
  async remove(ids: string[]): Promise<void> {
    const left = ids.flatMap((id) => [id, ...this.in(id).map((file) => file.id)]);
    const some = this.db.query('DELETE FROM passages WHERE id IN (SELECT id FROM passages WHERE kind = ? AND document = ? LIMIT ?)');
    await inSlices(this.db, () => {
      const id = left.at(-1);
      if (id && !some.run(kind, id, deletedAtOnce).changes) this.db.query('DELETE FROM knowledge WHERE id = ?').run(left.pop() ?? id);
      return left.length > 0;
    });
  }

  /** Takes what was removed out of the index's file and the write-ahead log. */
  async erase(): Promise<void> {
    eraseDeletedRows(this.db);
    await this.store.index.eraser.run();
  }

  noteText(id: string): string | undefined {
    return this.db.query<{ text: string | null }, [string]>('SELECT text FROM knowledge WHERE id = ?').get(id)?.text ?? undefined;
  }

  /** The passages that begin between two offsets, as one text. `next` is where the rest begins. */
  read(id: string, from: number, to: number): { start: number; text: string; next: number | null } {
    const later = `FROM passages WHERE kind = '${kind}' AND document = ?1 AND start >= ?2`;
    const passages = this.db
      .query<{ start: number; text: string }, [string, number, number]>(`SELECT start, text ${later} AND start < ?3 ORDER BY part`)
      .all(id, from, to);
    const next =
      this.db.query<{ start: number | null }, [string, number]>(`SELECT min(start) AS start ${later}`).get(id, to)?.start ?? null;
    return { start: passages[0]?.start ?? from, text: joinPassages(passages), next };
  }

  /** The user may remove the item, or its folder, wherever this yields. */
  private *writing({ item, entries, fingerprint = null, problem }: Reading): Generator<void> {
    const { db } = this;
    if (item.folder && !this.find(item.folder)) return;
    const { id } = 'id' in item ? item : this.add(item);
    const mark = (state: string | null, problem?: Problem): number =>
      db
        .query('UPDATE knowledge SET fingerprint = ?, problem = ?, updated_at = ? WHERE id = ?')
        .run(state, problem ? JSON.stringify(problem) : null, Date.now(), id).changes;
    const keyOf = ({ heading, text }: Entry): string => `${heading}\n${text}`;
    const old = db.query<Entry & { id: number }, [string, string]>(
      'SELECT id, heading, text FROM passages WHERE kind = ? AND document = ?',
    );
    const unused = Map.groupBy(old.all(kind, id), keyOf);
    for (const [part, entry] of entries.entries()) {
      if (!mark(halfWritten)) return;
      const same = unused.get(keyOf(entry))?.pop();
      if (same) db.query('UPDATE passages SET part = ?, start = ? WHERE id = ?').run(part, entry.start, same.id);
      else this.store.index.add({ kind, document: id, part }, entry);
      yield;
    }
    for (const passage of [...unused.values()].flat()) {
      if (!mark(halfWritten)) return;
      db.query('DELETE FROM passages WHERE id = ?').run(passage.id);
      yield;
    }
    mark(fingerprint, problem);
    yield;
  }

  private where(condition: string, ...values: (string | number | null)[]): Item[] {
    const columns = 'id, kind, title, source, folder, fingerprint, tainted, problem, updated_at AS updatedAt';
    const rows = this.db.query<Row, typeof values>(`SELECT ${columns} FROM knowledge WHERE ${condition}`).all(...values);
    return rows.map((row) => ({ ...row, tainted: Boolean(row.tainted), problem: JSON.parse(row.problem ?? 'null') }));
  }
}
