import { Database } from 'bun:sqlite';
import { mkdirSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '../protocol/problem.ts';
import { type ItemKind, itemKinds, type Standing } from '../protocol/transfer.ts';
import { randomId } from '../store/ids.ts';
import { type Content, contentsOf, type Item } from './items.ts';
import type { Keep } from './sources/source.ts';

export interface Staged {
  place: number;
  kind: ItemKind;
  id: string;
  standing: Standing;
  /** Of its JSON, in bytes. */
  size: number;
  /** A chat's leaf, project and parent as JSON, so that it can be revealed without being read again. */
  links: string;
}

const schema = `
  CREATE TABLE items (
    place INTEGER PRIMARY KEY, kind TEXT NOT NULL, id TEXT NOT NULL COLLATE NOCASE, standing TEXT NOT NULL, size INTEGER NOT NULL,
    links TEXT NOT NULL,
    UNIQUE (kind, id)
  ) STRICT;
  CREATE INDEX items_in_order ON items (kind);
  CREATE TABLE bodies (place INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT`;

/** An import that has been read and checked, in a folder of its own. What the preview showed is what arrives, whatever becomes of the input. */
export class Stage {
  private readonly db: Database;

  constructor(readonly folder: string) {
    const isNew = mkdirSync(join(folder, 'files'), { recursive: true, mode: 0o700 });
    this.db = new Database(join(folder, 'stage.db'), { strict: true });
    this.db.run('PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = NORMAL');
    // Half a stage is of no use, so it is filled in one transaction, which writes each page once.
    this.db.run(isNew ? `PRAGMA journal_mode = MEMORY; BEGIN; ${schema}` : 'PRAGMA journal_mode = WAL');
  }

  /** Ends the filling of a new stage. */
  seal(): void {
    this.db.run('COMMIT');
  }

  /** It is not synced: most files are copied before the import is committed, or never wanted. */
  readonly keep: Keep = async (bytes) => {
    const temporary = join(this.folder, 'files', randomId(12));
    const hasher = new Bun.SHA256();
    let size = 0;
    {
      await using file = await open(temporary, 'wx', 0o600);
      for await (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
        hasher.update(chunk);
        size += chunk.length;
        await file.appendFile(chunk);
      }
    }
    const content = { hash: hasher.digest('hex'), size };
    await rename(temporary, this.pathOf(content));
    return content;
  };

  pathOf({ hash }: Content): string {
    return join(this.folder, 'files', hash);
  }

  expectContents(item: Item): void {
    for (const content of contentsOf(item)) {
      if (statSync(this.pathOf(content), { throwIfNoEntry: false })?.size !== content.size) throw new Problem('item-lacks-file');
    }
  }

  /** Returns false for an item that is there already. */
  add(item: Item, standing: Standing): boolean {
    const json = JSON.stringify(item);
    const twin = this.db
      .query<{ json: string }, [string, string]>('SELECT json FROM items JOIN bodies USING (place) WHERE kind = ? AND id = ?')
      .get(item.kind, item.id);
    if (twin && twin.json !== json) throw new Problem('item-twice');
    if (twin) return false;
    const links = item.kind === 'chat' ? { leaf: item.leaf, project: item.project, parent: item.parent } : null;
    const { lastInsertRowid: place } = this.db
      .query('INSERT INTO items (kind, id, standing, size, links) VALUES (?, ?, ?, ?, ?)')
      .run(item.kind, item.id, standing, Buffer.byteLength(json), JSON.stringify(links));
    this.db.query('INSERT INTO bodies VALUES (?, ?)').run(place, json);
    return true;
  }

  /** In the order of arrival. It reads one row at a time, so items may be changed or dropped meanwhile. */
  *list(kinds: readonly ItemKind[] = itemKinds): Generator<Staged> {
    const next = this.db.query<Staged, [string, number]>('SELECT * FROM items WHERE kind = ? AND place > ? ORDER BY place LIMIT 1');
    for (const kind of kinds) for (let row = next.get(kind, 0); row; row = next.get(kind, row.place)) yield row;
  }

  item<Kind extends ItemKind>({ place }: Staged): Item<Kind> {
    return JSON.parse(this.db.query<{ json: string }, [number]>('SELECT json FROM bodies WHERE place = ?').get(place)?.json ?? 'null');
  }

  mark({ place }: Staged, standing: Standing): void {
    this.db.query('UPDATE items SET standing = ? WHERE place = ?').run(standing, place);
  }

  drop({ place }: Staged): void {
    this.db.query('DELETE FROM items WHERE place = ?').run(place);
  }

  totals(): { count: number; size: number } {
    const query = this.db.query<{ count: number; size: number }, []>('SELECT count(*) AS count, total(size) AS size FROM items');
    return query.get() ?? { count: 0, size: 0 };
  }

  get replaces(): boolean {
    return this.db.query('PRAGMA user_version').values()[0]?.[0] === 1;
  }

  set replaces(replaces: boolean) {
    this.db.run(`PRAGMA user_version = ${Number(replaces)}`);
  }

  /** Closing puts the items safely on disk. */
  [Symbol.dispose](): void {
    if (!this.db.inTransaction) this.db.run('PRAGMA wal_checkpoint(TRUNCATE)');
    this.db.close();
  }
}

export async function syncFile(path: string): Promise<void> {
  await using file = await open(path, 'r+');
  await file.datasync();
}
