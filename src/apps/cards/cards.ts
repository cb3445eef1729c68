import type { Scheduler } from '../../agent/scheduler/scheduler.ts';
import type { Card, CardFace } from '../../protocol/cards.ts';
import type { Language } from '../../protocol/language.ts';
import type { Notice } from '../../protocol/notices.ts';
import { messageOf, Problem } from '../../protocol/problem.ts';
import type { Store } from '../../store/store.ts';
import type { Apps } from '../apps.ts';
import { Lanes } from '../lanes.ts';
import { SurfaceStates } from '../surfaces/states.ts';
import { cardKey, cardsIn, readCardKey } from './catalogue.ts';
import { type CardSource, cardsFolder } from './config.ts';
import { cardWriter, type Logic } from './logic.ts';

const afterChangeMs = 1000;
const leastGapMs = 3000;

type State = Pick<Card, 'enabled' | 'face' | 'publishedAt' | 'error'>;

/** Cards: what each last published, and when it runs again. That is at the start, on its timer, and after its app's files or data change. */
export class Cards {
  private readonly states: SurfaceStates<State>;
  private readonly lanes = new Lanes();
  private readonly latestStarts = new Map<string, number>();
  /** The cards that are about to run. A further change does not put that off, or a busy app's card would never run. */
  private readonly stale = new Set<string>();
  private language: Language;

  constructor(
    private readonly store: Store,
    private readonly apps: Apps,
    private readonly scheduler: Scheduler,
    private readonly logic: Logic,
  ) {
    this.states = new SurfaceStates(store.db, 'card');
    this.language = logic.language();
    for (const kind of ['card-timer', 'card-change'])
      scheduler.handle(kind, ({ app = '', name }, signal) => this.refresh(cardKey(app, name), signal));
    store.notices.subscribe((notice) => this.follow(notice));
  }

  start(): void {
    for (const { id } of this.apps.list()) this.plan(id);
  }

  list(): Card[] {
    const apps = this.apps.list().sort((a, b) => a.id.localeCompare(b.id));
    return apps.flatMap((app) => cardsIn(this.apps, app)).map((source) => this.describe(source));
  }

  get(key: string): Card {
    return this.describe(this.sourceOf(key));
  }

  setEnabled(key: string, enabled: boolean): Card {
    const { app, id } = this.sourceOf(key);
    this.states.change(app, id, { enabled });
    this.plan(app, id);
    return this.get(key);
  }

  /** Runs a card now, after any run that is under way. A failure is the card's `error`. */
  async refresh(key: string, signal: AbortSignal): Promise<Card> {
    const { key: ownKey } = this.get(key);
    await this.lanes.run(ownKey, () => this.run(ownKey, signal));
    return this.get(key);
  }

  private async run(key: string, signal: AbortSignal): Promise<void> {
    this.stale.delete(key);
    const source = this.sourceOf(key);
    const { app, id } = source;
    this.scheduler.remove({ kind: 'card-change', app, name: id });
    this.latestStarts.set(key, this.scheduler.clock.now());
    const published = (face: CardFace): Partial<State> => ({ face, publishedAt: this.scheduler.clock.now(), error: null });
    const outcome = await this.logic.run(source, signal).then(published, (error) => ({ error: messageOf(error).slice(0, 500) }));
    signal.throwIfAborted();
    this.states.change(app, id, outcome);
    this.store.notices.publish({ type: 'cards' });
  }

  private follow(notice: Notice): void {
    if (notice.type === 'app') this.plan(notice.app.id);
    if (notice.type === 'settings' && this.language !== this.logic.language()) {
      this.language = this.logic.language();
      this.start();
    }
    if (notice.type === 'app-deleted') for (const key of this.stale) if (readCardKey(key).app === notice.id) this.stale.delete(key);
    // What cards write starts no run, or one that keeps a counter would never rest.
    if (notice.type === 'app-data' && notice.page !== cardWriter)
      for (const { name } of this.scheduler.list('card-timer', notice.app)) this.runSoon(notice.app, name);
  }

  /** Brings an app's schedules in line with its files. Its cards then run, or just the one that is named. */
  private plan(app: string, only?: string): void {
    const sources = cardsIn(this.apps, this.apps.get(app));
    const deleted = this.states.names(app).filter((name) => !this.apps.fileOf(app, `${cardsFolder}/${name}/widget.json`));
    for (const name of deleted) this.states.forget(app, name);
    const active = sources.filter((source) => this.describe(source).enabled);
    const planned = this.scheduler.list('card-timer', app).map(({ name }) => name);
    for (const name of planned.filter((name) => !active.some(({ id }) => id === name))) {
      for (const kind of ['card-timer', 'card-change']) this.scheduler.remove({ kind, app, name });
      this.stale.delete(cardKey(app, name));
    }
    for (const { id, config } of active) {
      // Protean may run for weeks, so a card with no timer still gets each new day.
      const timing = config.updateIntervalMin ? { every: Math.max(config.updateIntervalMin, 1) * 60_000 } : { cron: '0 0 * * *' };
      this.scheduler.set({ kind: 'card-timer', app, name: id, timing });
      if ((only ?? id) === id) this.runSoon(app, id);
    }
    if (sources.length || planned.length || deleted.length) this.store.notices.publish({ type: 'cards' });
  }

  private runSoon(app: string, id: string): void {
    const key = cardKey(app, id);
    if (this.stale.has(key)) return;
    this.stale.add(key);
    const at = Math.max(this.scheduler.clock.now() + afterChangeMs, (this.latestStarts.get(key) ?? 0) + leastGapMs);
    this.scheduler.set({ kind: 'card-change', app, name: id, timing: { at } });
  }

  private sourceOf(key: string): CardSource {
    const { app, id } = readCardKey(key);
    const owner = this.apps.find(app);
    const source = owner && cardsIn(this.apps, owner).find((candidate) => candidate.id === id);
    if (!source) throw new Problem('card-missing', { key });
    return source;
  }

  private describe({ app, id, config, fault }: CardSource & { fault?: string }): Card {
    const { enabled = config.enabled, face = null, publishedAt = null, error = null } = this.states.get(app, id);
    const { label, description, size, tapPath, updateIntervalMin } = config;
    return {
      key: cardKey(app, id),
      app,
      id,
      label: label || id,
      description,
      size,
      tapPath,
      updateIntervalMin,
      enabled,
      face,
      publishedAt,
      error: fault ?? error,
    };
  }
}
