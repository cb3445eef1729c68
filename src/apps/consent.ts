import { addAbortListener } from 'node:events';
import { appScopeFor, declaredScopes, permissionFor } from '../guard/app-rules.ts';
import type { Grants } from '../guard/grants.ts';
import type { Places } from '../guard/places.ts';
import { decide } from '../guard/policy.ts';
import { type AppReview, type AppScope, type FolderWish, keyOf, type Standing } from '../protocol/app-permissions.ts';
import type { App } from '../protocol/apps.ts';
import type { Effect } from '../protocol/effects.ts';
import { Problem } from '../protocol/problem.ts';
import { randomId } from '../store/ids.ts';
import type { Store } from '../store/store.ts';
import type { Apps } from './apps.ts';
import { type Channel, hasWindow } from './modules/method.ts';

const mostUnanswered = 50;

/** What one app has asked for since Protean started. */
interface Asking {
  wanted: Map<string, AppScope>;
  folder?: (FolderWish & { id: string; settle(path: string | null): void }) | undefined;
}

/** Gets the user's word on what an app does beyond its own data. Calls from an open window wait for the answer. */
export class Consent {
  private readonly asking = new Map<string, Asking>();

  constructor(
    private readonly parts: { store: Store; apps: Apps; grants: Grants; places: Places },
    /** Called when an app with no window starts to wait. */
    private readonly remind: (app: App) => void,
  ) {
    parts.store.notices.subscribe((notice) => notice.type === 'app-deleted' && this.asking.delete(notice.id));
  }

  /** Throws if no answer could allow it. */
  allows(effect: Effect, id: string): boolean {
    const { store, apps, grants, places } = this.parts;
    const { permissions, enabled } = apps.get(id);
    const { verdict } = decide(
      effect,
      { kind: 'app', id, permissions, grants: grants.forApp(id), safety: store.settings.safety() },
      places,
    );
    if (verdict === 'deny' || !enabled) throw denial(effect);
    return verdict === 'allow';
  }

  async require(effect: Effect, channel: Channel): Promise<void> {
    const { app, signal } = channel;
    while (!this.allows(effect, app.id)) {
      const scope = appScopeFor(effect, app.id);
      const { wanted } = this.askingOf(app.id);
      if (!scope || this.declined(app.id).some((other) => keyOf(other) === keyOf(scope))) throw denial(effect);
      if (!wanted.has(keyOf(scope)) && wanted.size < mostUnanswered) {
        if (!wanted.size && !hasWindow(channel)) this.remind(app);
        wanted.set(keyOf(scope), scope);
        this.announce();
      }
      if (!hasWindow(channel)) throw new Problem('permission-waiting', { permission: scope.permission, app: app.name });
      await this.nextChange(signal);
    }
  }

  /** The user picks a folder, which is then granted. An app has one such question open at a time. */
  async askForFolder(wish: FolderWish, channel: Channel): Promise<string> {
    const { app, signal } = channel;
    if (!hasWindow(channel)) throw new Problem('permission-waiting', { permission: 'fileAccess', app: app.name });
    const asking = this.askingOf(app.id);
    const { promise, resolve } = Promise.withResolvers<string | null>();
    asking.folder?.settle(null);
    asking.folder = { ...wish, id: randomId(16), settle: resolve };
    using _ = addAbortListener(signal, () => resolve(null));
    this.announce();
    const path = await promise;
    if (asking.folder?.settle === resolve) asking.folder = undefined;
    this.announce();
    if (path === null) throw new Problem('permission-denied', { permission: 'fileAccess' });
    return path;
  }

  answerFolder(app: string, id: string, path: string | null): void {
    const { folder } = this.askingOf(app);
    if (folder?.id !== id) throw new Problem('question-closed');
    if (path !== null) this.answer(app, [{ kind: 'app', app, permission: 'fileAccess', target: path }], []);
    folder.settle(path);
  }

  /** An answer covers just what was shown. Declining something that was granted revokes it. */
  answer(app: string, allowed: AppScope[], refused: AppScope[]): void {
    const { grants, store } = this.parts;
    for (const scope of allowed) {
      store.db.query('DELETE FROM app_refusals WHERE key = ?').run(keyOf(scope));
      grants.add(scope, null);
    }
    for (const scope of refused) {
      store.db.query('REPLACE INTO app_refusals (key, app, scope) VALUES (?, ?, ?)').run(keyOf(scope), app, JSON.stringify(scope));
      grants.withdraw(scope);
    }
    for (const scope of [...allowed, ...refused]) this.askingOf(app).wanted.delete(keyOf(scope));
    this.announce();
  }

  review(app: App): AppReview {
    const { wanted, folder } = this.askingOf(app.id);
    const items = new Map<string, AppReview['items'][number]>();
    const list = (scope: AppScope, standing: Standing): unknown => items.set(keyOf(scope), { scope, standing });
    for (const scope of [...declaredScopes(app), ...wanted.values()]) list(scope, 'asked');
    for (const scope of this.declined(app.id)) list(scope, 'declined');
    for (const { scope, isHeld } of this.parts.grants.ofApp(app.id)) list(scope, isHeld ? 'held' : 'granted');
    return {
      app: app.id,
      items: [...items.values()].filter(({ scope }) => app.permissions.includes(scope.permission)),
      isWaiting: [...wanted.keys()].some((key) => items.get(key)?.standing !== 'granted'),
      folder: folder && { id: folder.id, path: folder.path, purpose: folder.purpose },
    };
  }

  private declined(app: string): AppScope[] {
    const rows = this.parts.store.db.query<{ scope: string }, [string]>('SELECT scope FROM app_refusals WHERE app = ?').all(app);
    return rows.map(({ scope }) => JSON.parse(scope));
  }

  private askingOf(app: string): Asking {
    const asking = this.asking.get(app) ?? { wanted: new Map() };
    this.asking.set(app, asking);
    return asking;
  }

  private announce(): void {
    this.parts.store.notices.publish({ type: 'app-requests' });
  }

  /** Anything that may change the gate's verdict. */
  private async nextChange(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { promise, resolve } = Promise.withResolvers<void>();
    const changes = ['app-requests', 'settings', 'app', 'app-deleted'];
    const unsubscribe = this.parts.store.notices.subscribe(({ type }) => changes.includes(type) && resolve());
    using _ = addAbortListener(signal, () => resolve());
    await promise.finally(unsubscribe);
  }
}

function denial(effect: Effect): Problem {
  return new Problem('permission-denied', { permission: permissionFor(effect) ?? effect.kind });
}
