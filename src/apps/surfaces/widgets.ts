import type { App } from '../../protocol/apps.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Widget } from '../../protocol/surfaces.ts';
import type { Store } from '../../store/store.ts';
import type { Apps } from '../apps.ts';
import { declaredWidgets, mostWidgets, type WidgetConfig } from './declarations.ts';
import { SurfaceStates } from './states.ts';

interface State {
  /** Given by `widgets.register`. It replaces a declared one with the same id. */
  registered: WidgetConfig | null;
  isHidden: boolean;
  isOff: boolean;
}

/** Floating widgets: those that apps declare or register, with what their apps and the user have hidden. Each app has its own ids. */
export class Widgets {
  private readonly states: SurfaceStates<State>;

  constructor(
    private readonly store: Store,
    private readonly apps: Apps,
  ) {
    this.states = new SurfaceStates(store.db, 'widget');
  }

  list(): Widget[] {
    const owners = this.apps.list().filter(({ enabled, permissions }) => enabled && permissions.includes('widgets'));
    return owners.sort((a, b) => a.id.localeCompare(b.id)).flatMap((app) => this.of(app));
  }

  register(app: App, config: WidgetConfig): void {
    this.apps.expectFile(app.id, config.page);
    if (this.of(app).filter(({ id }) => id !== config.id).length >= mostWidgets)
      throw new Problem('too-many', { limit: `${mostWidgets} widgets` });
    this.states.change(app.id, config.id, { registered: config, isHidden: config.hidden });
    this.announce();
  }

  /** A declared widget is only hidden, since its file still names it. */
  remove(app: App, id: string): void {
    // The user's choice to hide it is kept, or registering it again would bring it back.
    const isKept = this.states.get(app.id, id).isOff || this.declared(app.id).some((config) => config.id === id);
    if (isKept) this.states.change(app.id, id, { registered: null, isHidden: true });
    else this.states.forget(app.id, id);
    this.announce();
  }

  /** An unknown id is ignored. */
  change(app: App, id: string, change: Partial<Pick<State, 'isHidden' | 'isOff'>>): void {
    const before = this.states.get(app.id, id);
    if (Bun.deepEquals({ ...before, ...change }, before) || !this.of(app).some((widget) => widget.id === id)) return;
    this.states.change(app.id, id, change);
    this.announce();
  }

  private of({ id: app, icon }: App): Widget[] {
    const registered = this.states.names(app).flatMap((id) => this.states.get(app, id).registered ?? []);
    const configs = new Map([...this.declared(app), ...registered].map((config) => [config.id, config]));
    return Array.from(configs.values(), ({ hidden, ...config }) => {
      const { isHidden = hidden, isOff } = this.states.get(app, config.id);
      const label = config.label || (configs.size > 1 ? config.id : '');
      return { ...config, app, label, icon: config.icon || icon || '', isHidden, isOn: !isOff };
    });
  }

  /** One app's broken file must not take the others' widgets away. The app check reports it. */
  private declared(app: string): WidgetConfig[] {
    try {
      return declaredWidgets(this.apps, app);
    } catch {
      return [];
    }
  }

  private announce(): void {
    this.store.notices.publish({ type: 'surfaces' });
  }
}
