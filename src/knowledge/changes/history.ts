import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { type Difference, isSameContent, type Tree } from '../../computer/trees/entry.ts';
import type { Trees } from '../../computer/trees/trees.ts';
import type { Origin, Revision, Skill } from '../../protocol/learning.ts';
import { Problem } from '../../protocol/problem.ts';
import { eraseDeletedRows } from '../../store/database.ts';
import { randomId } from '../../store/ids.ts';
import { holding, tryLock } from '../../store/lock.ts';
import type { Store } from '../../store/store.ts';

const mostPerSubject = 50;
const sides = ['before', 'after'] as const;
type Side = (typeof sides)[number];

export interface Cause {
  origin: Origin;
  chat?: string | null | undefined;
}

/** What a change did outside its own files, which undoing it must take back too. */
export interface Elsewhere {
  /** Entries that it moved to the knowledge base, and those that it took out of there. */
  moved?: string[];
  taken?: string[];
  /** How the skills that it touched stood before it. */
  skills?: Skill[];
}

type Row = Omit<Revision, 'undone' | 'overflowed'> & { undone: number; trees: string; elsewhere: string };
const revisionOf = ({ trees: _, undone, elsewhere, ...row }: Row): Revision => ({
  ...row,
  undone: Boolean(undone),
  overflowed: Boolean(JSON.parse(elsewhere).moved?.length),
});

/** Changes to files and folders in the data folder. What they held before and after is in the snapshot store. */
export class History {
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly store: Store,
    readonly trees: Trees,
  ) {}

  /** Does the work, after any other, and records it unless it changed nothing. The work notes in `elsewhere` what else it did. */
  record(subject: string, { origin, chat = null }: Cause, work: (elsewhere: Elsewhere) => unknown): Promise<Revision | undefined> {
    return this.inTurn(async () => {
      const trees = randomId(10);
      try {
        const before = await this.trees.keep(`revision ${trees} before`, this.pathOf(subject));
        const elsewhere: Elsewhere = {};
        await work(elsewhere);
        const after = await this.trees.keep(`revision ${trees} after`, this.pathOf(subject));
        const reachedFurther = elsewhere.moved?.length || elsewhere.taken?.length || (elsewhere.skills?.length ?? 0) > 1;
        if (!reachedFurther && !(await this.between(before, after)).length) return void this.release(trees);
        const { lastInsertRowid } = this.store.db
          .query(
            'INSERT INTO revisions (subject, origin, chat, at, trees, elsewhere) VALUES (?, ?, (SELECT id FROM chats WHERE id = ?), ?, ?, ?)',
          )
          .run(subject, origin, chat, Date.now(), trees, JSON.stringify(elsewhere));
        this.drop(
          'subject = ?1 AND id NOT IN (SELECT id FROM revisions WHERE subject = ?1 ORDER BY id DESC LIMIT ?2)',
          subject,
          mostPerSubject,
        );
        return this.get(Number(lastInsertRowid));
      } catch (error) {
        this.release(trees);
        throw error;
      }
    });
  }

  /** The newest first. */
  list(subject?: string, before = Number.MAX_SAFE_INTEGER, limit = -1): Revision[] {
    return this.store.db
      .query<Row, [string | null, number, number]>(
        'SELECT * FROM revisions WHERE (?1 IS NULL OR subject = ?1) AND id < ?2 ORDER BY id DESC LIMIT ?3',
      )
      .all(subject ?? null, before, limit)
      .map(revisionOf);
  }

  get(id: number): Revision {
    return revisionOf(this.row(id));
  }

  elsewhere(id: number): Elsewhere {
    return JSON.parse(this.row(id).elsewhere);
  }

  tree(id: number, side: Side): Tree {
    return this.trees.named(`revision ${this.row(id).trees} ${side}`) ?? null;
  }

  /** The files that it changed, with paths from its subject. */
  differences(id: number): Promise<Difference[]> {
    return this.between(this.tree(id, 'before'), this.tree(id, 'after'));
  }

  /** Puts back what was there before. Unless `force` is set, it refuses if that would lose a later change. */
  async revert(id: number, force: boolean, skills: Skill[] = []): Promise<void> {
    const { subject } = this.get(id);
    await this.record(subject, { origin: 'undo' }, async (elsewhere) => {
      elsewhere.skills = skills;
      const path = this.pathOf(subject);
      const [now] = await this.trees.withoutSweeps(() => this.trees.record([path]));
      if (!force && (await this.between(now?.tree ?? null, this.tree(id, 'after'))).length)
        throw new Problem('changed-since', { path: subject });
      for (const [failed, detail] of await this.trees.restore(path, this.tree(id, 'before')))
        throw new Problem('restore-incomplete', { path: failed, detail });
    });
  }

  markUndone(id: number): void {
    this.store.db.query('UPDATE revisions SET undone = 1 WHERE id = ?').run(id);
    this.store.notices.publish({ type: 'learning' });
  }

  clear(): void {
    this.drop('1');
    eraseDeletedRows(this.store.db);
  }

  /** With no server running, each command line is a process of its own, and they must take turns too. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.oneAtATime(() => holding(() => tryLock(join(this.store.home, 'history.lock')), work));
  }

  private drop(condition: string, ...values: (string | number)[]): void {
    const dropped = this.store.db.query<Row, (string | number)[]>(`DELETE FROM revisions WHERE ${condition} RETURNING *`).all(...values);
    for (const { trees } of dropped) this.release(trees);
    this.store.notices.publish({ type: 'learning' });
  }

  private release(trees: string): void {
    for (const side of sides) this.trees.forget(`revision ${trees} ${side}`);
  }

  private async between(before: Tree, after: Tree): Promise<Difference[]> {
    const isFile = (tree: Tree): boolean => tree?.kind === 'file' || tree?.kind === 'link';
    const all = await this.trees.diff(before, after);
    return all.filter((pair) => (isFile(pair.before) || isFile(pair.after)) && !isSameContent(pair.before, pair.after));
  }

  /** People link these files from their dotfiles. */
  private pathOf(subject: string): string {
    const path = join(this.store.home, subject);
    mkdirSync(dirname(path), { recursive: true });
    return existsSync(path) ? realpathSync(path) : path;
  }

  private row(id: number): Row {
    const row = this.store.db.query<Row, [number]>('SELECT * FROM revisions WHERE id = ?').get(id);
    if (!row) throw new Problem('revision-missing');
    return row;
  }
}
