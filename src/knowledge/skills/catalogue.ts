import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Skill } from '../../protocol/learning.ts';
import { Problem } from '../../protocol/problem.ts';
import { inTransaction } from '../../store/database.ts';
import { termsToFind } from '../../store/search/query.ts';
import { termsOf } from '../../store/search/words.ts';
import type { Store } from '../../store/store.ts';
import { openPlainFile } from '../changes/plain-file.ts';
import { parseSkill, skillFile } from './format.ts';

type Row = Omit<Skill, 'pinned' | 'problem'> & { pinned: number; problem: string | null };
type Marks = Partial<Pick<Skill, 'author' | 'state' | 'pinned'>>;

const select = 'SELECT name, description, author, state, pinned, views, uses, patches, active_at AS activeAt, problem FROM skills';
const skillOf = (row: Row): Skill => ({ ...row, pinned: Boolean(row.pinned), problem: row.problem ? JSON.parse(row.problem) : null });
export const isUsable = ({ state, problem }: Skill): boolean => state !== 'archived' && !problem;

/** What is known of the skills' folders: their descriptions, their counts, and their place in the search index. */
export class Catalogue {
  readonly folder: string;

  constructor(
    private readonly store: Store,
    private readonly now: () => number,
  ) {
    this.folder = join(store.home, 'skills');
  }

  /** As of the last refresh. The pinned come first, then the latest in use. */
  list(): Skill[] {
    return this.store.db.query<Row, []>(`${select} ORDER BY pinned DESC, active_at DESC, name`).all().map(skillOf);
  }

  /** A folder that was made by hand may have spaces in its name, and a command cannot. */
  find(name: string): Skill | undefined {
    const row = this.store.db
      .query<Row, [string]>(`${select} WHERE replace(name, ' ', '-') = replace(?1, ' ', '-') COLLATE NOCASE ORDER BY name != ?1`)
      .get(name);
    return row ? skillOf(row) : undefined;
  }

  get(name: string): Skill {
    const skill = this.find(name);
    if (!skill) throw new Problem('skill-missing', { name });
    return skill;
  }

  /** Catches up with the folders, which any program may have changed. It reads only the files whose size or time differ. */
  async refresh(): Promise<Skill[]> {
    const known = new Map(this.store.db.query('SELECT name, stamp FROM skills').values() as [string, string][]);
    const present = new Set(existsSync(this.folder) ? readdirSync(this.folder) : []);
    for (const name of known.keys()) if (!present.has(name)) this.forget(name);
    for (const name of present) await this.refreshOne(name, known.get(name));
    return this.list();
  }

  /** The same for one folder, which is read unless its file still has the `known` stamp. */
  async refreshOne(name: string, known?: string): Promise<void> {
    const path = join(this.folder, name, skillFile);
    if (name.startsWith('.') || !existsSync(path)) return this.forget(name);
    const { size, ctimeMs, ino } = statSync(path);
    const stamp = `${size} ${ctimeMs} ${ino}`;
    if (stamp !== known) await this.take(name, path, stamp);
  }

  /** The usable skills that share at least two words with a text, or all of its words. The best comes first. */
  matching(text: string, most: number): Skill[] {
    const query = text.slice(0, 2000);
    const wanted = new Set(
      termsOf(
        termsToFind(query, false)
          .map((term) => term.text)
          .join(' '),
      ).words.split(' '),
    );
    const sharedBy = (passage: string): number => wanted.intersection(new Set(termsOf(passage).words.split(' '))).size;
    return this.store.index
      .search(query, { kinds: ['skill'], limit: 20, distinct: true })
      .filter((hit) => sharedBy(hit.text) >= Math.min(2, wanted.size))
      .flatMap((hit) => this.find(hit.document) ?? [])
      .filter(isUsable)
      .slice(0, most);
  }

  /** Any use revives a stale skill. */
  count(name: string, column: 'views' | 'uses' | 'patches'): void {
    this.store.db.query(`UPDATE skills SET ${column} = ${column} + 1 WHERE name = ?`).run(name);
    this.mark(name, { state: 'active' });
  }

  mark(name: string, { author, state, pinned }: Marks): void {
    this.store.db
      .query(
        `UPDATE skills SET author = coalesce(?1, author), state = coalesce(?2, state), pinned = coalesce(?3, pinned),
         active_at = iif(?2 = 'active', ?4, active_at) WHERE name = ?5`,
      )
      .run(author ?? null, state ?? null, pinned ?? null, this.now(), name);
    this.store.notices.publish({ type: 'learning' });
  }

  /** For a deleted skill whose files are back. */
  reinstate({ name, author, state, pinned, views, uses, patches }: Skill): void {
    this.store.db.query('UPDATE skills SET views = ?, uses = ?, patches = ? WHERE name = ?').run(views, uses, patches, name);
    this.mark(name, { author, state, pinned });
  }

  /** Whatever takes the name next must not inherit its author, which decides whether it is trusted. */
  private forget(name: string): void {
    const { db, index } = this.store;
    // Looked for first, since a stray file in the folder would otherwise cost a write in every turn.
    if (!db.query('SELECT 1 FROM skills WHERE name = ?').get(name)) return;
    index.remove('skill', name);
    db.query('DELETE FROM skills WHERE name = ?').run(name);
  }

  private async take(name: string, path: string, stamp: string): Promise<void> {
    const { db, index } = this.store;
    const read = await openPlainFile(path)
      .then(({ text }) => ({ ...parseSkill(text, skillFile), problem: null }))
      .catch((error) => ({ description: '', keywords: [], problem: JSON.stringify(Problem.from(error)) }));
    inTransaction(db, () => {
      db.query(
        `INSERT INTO skills (name, description, problem, stamp, active_at) VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET description = ?2, problem = ?3, stamp = ?4`,
      ).run(name, read.description, read.problem, stamp, this.now());
      index.put({ kind: 'skill', document: name, part: 0 }, [name.replaceAll('-', ' '), ...read.keywords, read.description].join(', '));
    });
  }
}
