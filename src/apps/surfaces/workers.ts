import type { Clock } from '../../agent/scheduler/clock.ts';
import type { App } from '../../protocol/apps.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Worker } from '../../protocol/surfaces.ts';
import type { Store } from '../../store/store.ts';
import type { Apps } from '../apps.ts';
import { declaredWorker } from './declarations.ts';
import { SurfaceStates } from './states.ts';
import { WorkerRun } from './worker-run.ts';

const mostRunning = 8;

interface State {
  isOn: boolean;
  hasFailed: boolean;
  startCount: number;
}

/** Background workers. Each runs in a hidden frame of exactly one open tab, and moves to another when that one closes. */
export class Workers {
  private readonly states: SurfaceStates<State>;
  private readonly runs = new Map<string, WorkerRun>();
  private readonly latestWork = new Map<string, number>();
  /** One entry a connection, the newest last. A tab that reconnects may have two for a moment. */
  private readonly connections = new Set<{ tab: string }>();

  constructor(
    private readonly store: Store,
    private readonly apps: Apps,
    private readonly clock: Clock,
    private readonly isGranted: (app: App) => boolean,
  ) {
    this.states = new SurfaceStates(store.db, 'worker');
    store.notices.subscribe(({ type }) => ['app', 'app-deleted', 'settings'].includes(type) && this.place());
  }

  list(): Worker[] {
    return this.owners().map(({ id }) => ({ app: id, isOn: Boolean(this.states.get(id).isOn), view: this.runs.get(id)?.view ?? null }));
  }

  /** Offers a tab as a home for workers. Returns a function that withdraws it. */
  connect(tab: string): () => void {
    const connection = { tab };
    this.connections.add(connection);
    this.place();
    return () => {
      this.connections.delete(connection);
      this.place();
    };
  }

  /** Resolves once the script has run. `tab` is where the user asked, and so where the browser allows sound. */
  async start(app: App, tab: string): Promise<void> {
    if (!this.runs.has(app.id)) {
      declaredWorker(this.apps, app.id);
      if (!this.mayRun(app)) throw new Problem('permission-waiting', { permission: 'background', app: app.name });
      if (!this.connections.size) throw new Problem('worker-needs-tab');
      if (this.runs.size >= mostRunning) throw new Problem('too-many', { limit: `${mostRunning} background workers` });
      this.states.change(app.id, '', { isOn: true, hasFailed: false, startCount: this.stateOf(app.id).startCount + 1 });
      this.place(tab);
    }
    await this.runs.get(app.id)?.ready;
  }

  stop(app: string, hasFailed = false): void {
    this.states.change(app, '', { isOn: false, hasFailed });
    this.place();
    this.store.notices.publish({ type: 'surfaces' });
  }

  stateOf(app: string): { running: boolean; startCount: number; lastRun: string | null; state: 'running' | 'error' | null } {
    const { startCount = 0, hasFailed } = this.states.get(app);
    const running = this.runs.has(app);
    const latest = this.latestWork.get(app);
    const idleState = hasFailed ? 'error' : null;
    return { running, startCount, lastRun: latest ? new Date(latest).toISOString() : null, state: running ? 'running' : idleState };
  }

  /** The frame `view` says that the worker's script has run. */
  markReady(app: string, view: string): void {
    const run = this.runs.get(app);
    if (run?.view !== view) return;
    const { ticks } = declaredWorker(this.apps, app);
    this.latestWork.set(app, this.clock.now());
    run.begin(ticks, () => {
      this.latestWork.set(app, this.clock.now());
      const data = { trigger: ticks && 'cron' in ticks ? 'cron' : 'interval', at: this.stateOf(app).lastRun };
      this.store.notices.publish({ type: 'app-event', app, view, name: 'tick', data });
    });
  }

  /** The frame to send a message to, once it listens. */
  async listener(app: string): Promise<string | undefined> {
    const run = this.runs.get(app);
    await run?.ready;
    return run?.view;
  }

  close(): void {
    this.connections.clear();
    for (const run of this.runs.values()) run.end();
    this.runs.clear();
  }

  private owners(): App[] {
    return this.apps
      .list()
      .filter(({ id, enabled, permissions }) => enabled && permissions.includes('background') && this.apps.fileOf(id, 'background.json'));
  }

  private mayRun(app: App): boolean {
    return app.enabled && app.permissions.includes('background') && this.isGranted(app);
  }

  /** Ends the runs that have lost their tab or their right, and begins those that are due. */
  private place(preferredTab?: string): void {
    if (!this.connections.size && !this.runs.size) return;
    const tabs = Array.from(this.connections, ({ tab }) => tab);
    const home = tabs.find((tab) => tab === preferredTab) ?? tabs.at(-1);
    const due = this.owners().flatMap((app) => (this.states.get(app.id).isOn && this.mayRun(app) ? app.id : []));
    const ending = [...this.runs].filter(([app, { tab }]) => !due.includes(app) || !tabs.includes(tab));
    for (const [app, run] of ending) {
      run.end();
      this.runs.delete(app);
    }
    const beginning = due.filter((app) => !this.runs.has(app)).slice(0, mostRunning - this.runs.size);
    if (home) for (const app of beginning) this.runs.set(app, new WorkerRun(home, this.clock, () => this.stop(app, true)));
    if (ending.length || beginning.length) this.store.notices.publish({ type: 'surfaces' });
  }
}
