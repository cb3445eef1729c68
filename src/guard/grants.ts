import type { AppScope } from '../protocol/app-permissions.ts';
import { type Grant, type Scope, scopeAsText } from '../protocol/effects.ts';
import type { Store } from '../store/store.ts';

/** What the user has allowed beyond the defaults. */
export class Grants {
  constructor(private readonly store: Store) {}

  all(): Grant[] {
    const rows = this.store.db
      .query<{ id: number; chat: string | null; scope: string; held: number }, []>('SELECT * FROM grants ORDER BY id')
      .all();
    return rows.map(({ id, chat, scope, held }) => ({ id, chat, isHeld: Boolean(held), ...JSON.parse(scope) }));
  }

  /** A schedule's grants hold in the chat of one of its runs, until that run is over. */
  forChat(chat: string): Scope[] {
    const rows = this.store.db
      .query<{ scope: string }, [string]>(`SELECT scope FROM grants WHERE (chat IS NULL OR chat = ?1) AND NOT held
         UNION ALL
         SELECT value FROM routine_runs JOIN routines ON routines.id = routine, json_each(data, '$.grants')
         WHERE chat = ?1 AND outcome IN ('running', 'waiting')`)
      .all(chat);
    return rows.map(({ scope }) => JSON.parse(scope));
  }

  forApp(app: string): AppScope[] {
    return this.ofApp(app).flatMap(({ scope, isHeld }) => (isHeld ? [] : scope));
  }

  /** Those that are held too. */
  ofApp(app: string): { scope: AppScope; isHeld: boolean }[] {
    return this.store.db
      .query<{ scope: string; held: number }, [string]>('SELECT scope, held FROM grants WHERE app = ? AND chat IS NULL ORDER BY id')
      .all(app)
      .map(({ scope, held }) => ({ scope: JSON.parse(scope), isHeld: Boolean(held) }));
  }

  add(scope: Scope, chat: string | null): void {
    const { db, notices } = this.store;
    const app = scope.kind === 'app' ? scope.app : null;
    const { changes } = db.query('UPDATE grants SET held = 0 WHERE chat IS ? AND scope = ?').run(chat, scopeAsText(scope));
    // An app may be deleted while a question about it is open.
    if (!changes)
      db.query('INSERT INTO grants (chat, app, scope) SELECT ?1, ?2, ?3 WHERE ?2 IS NULL OR ?2 IN (SELECT id FROM apps)').run(
        chat,
        app,
        scopeAsText(scope),
      );
    notices.publish({ type: 'settings' });
  }

  /** For a grant that came with an import. It is held, unless the user has given it already. */
  request(scope: Scope): void {
    this.store.db
      .query(
        'INSERT INTO grants (app, scope, held) SELECT ?1, ?2, 1 WHERE NOT EXISTS (SELECT 1 FROM grants WHERE chat IS NULL AND scope = ?2)',
      )
      .run(scope.kind === 'app' ? scope.app : null, scopeAsText(scope));
    this.store.notices.publish({ type: 'settings' });
  }

  /** The user granted them to code that has since been changed by someone who may be hostile. They count again once they are added again. */
  hold(app: string): void {
    const { changes } = this.store.db.query('UPDATE grants SET held = 1 WHERE app = ? AND chat IS NULL AND NOT held').run(app);
    if (changes) this.store.notices.publish({ type: 'settings' });
  }

  withdraw(scope: Scope): void {
    this.store.db.query('DELETE FROM grants WHERE scope = ?').run(scopeAsText(scope));
    this.store.notices.publish({ type: 'settings' });
  }

  revoke(id: number): void {
    this.store.db.query('DELETE FROM grants WHERE id = ?').run(id);
    this.store.notices.publish({ type: 'settings' });
  }
}
