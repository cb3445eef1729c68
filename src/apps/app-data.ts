import { mostStorageKeys, type StorageEntry, storageQuota } from '../protocol/apps.ts';
import { Problem } from '../protocol/problem.ts';
import { inTransaction } from '../store/database.ts';
import type { Store } from '../store/store.ts';

/** Beyond this many, a notice says that anything may have changed. */
const mostAnnouncedKeys = 100;

/** Each app's keys and values. Both are stored as JSON, since a JavaScript string need not be valid Unicode. */
export class AppData {
  constructor(private readonly store: Store) {}

  all(app: string): StorageEntry[] {
    return this.select(`'[' || key || ',' || value || ']'`, app);
  }

  keys(app: string): string[] {
    return this.select('key', app);
  }

  isEmpty(app: string): boolean {
    return !this.store.db.query('SELECT 1 FROM app_data WHERE app = ?').get(app);
  }

  get(app: string, key: string): string | null {
    const row = this.store.db
      .query<{ value: string }, [string, string]>('SELECT value FROM app_data WHERE app = ? AND key = ?')
      .get(app, JSON.stringify(key));
    return row ? JSON.parse(row.value) : null;
  }

  /** What to write so that an app's data becomes just `entries`. */
  replacing(app: string, entries: StorageEntry[]): StorageEntry[] {
    const changes = new Map(entries);
    for (const [key, value] of this.all(app)) {
      if (changes.get(key) === value) changes.delete(key);
      else if (!changes.has(key)) changes.set(key, null);
    }
    return [...changes];
  }

  /** Writes all of the entries or none. `page` is the writer, which need not hear of its own change. */
  write(app: string, entries: StorageEntry[], page: string): void {
    inTransaction(this.store.db, () => this.put(app, entries));
    const keys = entries.map(([key]) => key);
    const isShort = keys.length <= mostAnnouncedKeys && keys.every((key) => key.length <= 1000);
    this.store.notices.publish({ type: 'app-data', app, page, keys: isShort ? keys : null });
  }

  private put(app: string, entries: StorageEntry[]): void {
    const { db } = this.store;
    const find = db.query<{ size: number }, [string, string]>('SELECT size FROM app_data WHERE app = ? AND key = ?');
    const remove = db.query('DELETE FROM app_data WHERE app = ? AND key = ?');
    const set = db.query(
      'INSERT INTO app_data (app, key, size, value) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET size = ?3, value = ?4',
    );
    let growth = 0;
    let hasNewKey = false;
    for (const [key, value] of entries) {
      const stored = JSON.stringify(key);
      const old = find.get(app, stored);
      const size = value === null ? 0 : key.length + value.length;
      if (value === null) remove.run(app, stored);
      else set.run(app, stored, size, JSON.stringify(value));
      growth += size - (old?.size ?? 0);
      hasNewKey ||= !old;
    }
    const figure = (sql: string, ...values: (string | number)[]): number => Number(db.query(sql).values(...values)[0]?.[0]);
    const size = figure('UPDATE apps SET data_size = data_size + ? WHERE id = ? RETURNING data_size', growth, app);
    // Counting takes as long as the app has keys.
    if (size > storageQuota || (hasNewKey && figure('SELECT count(*) FROM app_data WHERE app = ?', app) > mostStorageKeys))
      throw new Problem('storage-full', { limit: storageQuota });
  }

  /** In the order in which the keys came. Only the rows' numbers are sorted, and not their values with them. */
  private select<Item>(json: string, app: string): Item[] {
    const rows = this.store.db
      .query(`SELECT ${json} FROM app_data WHERE rowid IN (SELECT rowid FROM app_data WHERE app = ?) ORDER BY rowid`)
      .values(app);
    return JSON.parse(`[${rows.join()}]`);
  }
}
