import type { Places } from '../guard/places.ts';
import { decide } from '../guard/policy.ts';
import { type App, type FrameRequest, largestDownload } from '../protocol/apps.ts';
import type { Effect } from '../protocol/effects.ts';
import { explainIssues } from '../protocol/issues.ts';
import { Problem } from '../protocol/problem.ts';
import type { Store } from '../store/store.ts';
import { Actions } from './actions/actions.ts';
import { AppData } from './app-data.ts';
import type { Apps } from './apps.ts';
import { CallBudget } from './call-budget.ts';
import { Dialogs } from './dialogs.ts';
import { Downloads } from './downloads.ts';
import { type BridgeCall, bridgeMethods } from './modules/index.ts';
import type { BridgeParts, Channel, Method } from './modules/method.ts';
import type { Outside } from './outside.ts';
import { Widgets } from './surfaces/widgets.ts';
import { Workers } from './surfaces/workers.ts';

export type { Channel };

/** A loop of calls is slowed down, not stopped halfway. Only one that awaits no answers can get far enough ahead to be refused. */
const calls = { burst: 1000, perSecond: 300, mostAheadMs: 5000 };
const interruptions = { burst: 50, perSecond: 15, mostAheadMs: 0 };
const longestFileName = 255;

/** Answers the calls that apps make. What each does is in `modules`. */
export class Bridge {
  readonly data: AppData;
  readonly dialogs: Dialogs;
  readonly actions: Actions;
  readonly widgets: Widgets;
  readonly workers: Workers;
  readonly downloads = new Downloads();
  protected readonly budgets = { quiet: new CallBudget(calls), interrupts: new CallBudget(interruptions) };
  private readonly parts: BridgeParts;
  /** Built at the first call, since their schemas would slow every start. */
  private methods: Map<string, Method> | undefined;

  constructor(
    private readonly store: Store,
    private readonly places: Places,
    apps: Apps,
    outside: Outside,
  ) {
    this.data = new AppData(store);
    this.dialogs = new Dialogs(store.notices);
    const emit: BridgeParts['emit'] = ({ app, view }, name, data) =>
      store.notices.publish({ type: 'app-event', app: app.id, view, name, data });
    this.actions = new Actions(apps, this, emit);
    this.widgets = new Widgets(store, apps);
    this.workers = new Workers(store, apps, outside.clock, (app) => outside.isGranted('background', app));
    this.parts = {
      store,
      outside,
      data: this.data,
      dialogs: this.dialogs,
      tellHost: (channel, request) => this.tellHost(channel, request),
      actions: this.actions,
      widgets: this.widgets,
      workers: this.workers,
      emit,
    };
  }

  /** The call comes from the app, so nothing about it is taken on trust. */
  async handle(call: BridgeCall, channel: Channel): Promise<unknown> {
    this.methods ??= new Map(Object.entries(bridgeMethods(this.parts)));
    const method = this.methods.get(call?.method);
    if (!method) throw new Problem('bad-request', { detail: 'method: there is no such call' });
    const input = method.input.safeParse(call);
    if (!input.success) throw new Problem('bad-request', { detail: explainIssues(input.error) });
    try {
      const aheadMs = this.charge(channel, method.cost);
      this.authorize(method.needs ? { kind: 'bridge', permission: method.needs } : method.effect?.(input.data), channel.app);
      const result = await method.run(input.data, channel);
      if (aheadMs) await Bun.sleep(aheadMs);
      return result ?? null;
    } catch (error) {
      const problem = Problem.from(error);
      // `localStorage.setItem` has long returned, so only the host can tell the user.
      if (call.method === 'storage.write' && problem.code !== 'too-many-calls')
        this.tellHost(channel, { kind: 'unsaved', what: 'changes', problem: problem.toJSON() });
      throw problem;
    }
  }

  /** The host decides whether the user is asked first. */
  async download(name: string, content: Blob, channel: Channel): Promise<void> {
    this.charge(channel, 'interrupts');
    if (content.size > largestDownload) {
      const problem = new Problem('too-large', { limit: `${largestDownload / 1e6} MB` });
      return this.tellHost(channel, { kind: 'unsaved', what: 'file', problem: problem.toJSON() });
    }
    const announce = (id: string): void =>
      this.tellHost(channel, { kind: 'download', id, name: name.slice(0, longestFileName) || 'download' });
    await this.downloads.offer(content, announce, channel.signal);
  }

  /** Returns how long the call's answer has to wait. */
  private charge(channel: Channel, cost: Method['cost'] = 'quiet'): number {
    if (cost === 'free') return 0;
    const budget = this.budgets[cost];
    const aheadMs = budget.spend(channel.app.id);
    if (aheadMs !== undefined) return aheadMs;
    // The alarm has a budget of its own, or it would be a flood too.
    if (cost === 'interrupts' && budget.spend(`${channel.app.id} flood`) !== undefined) this.tellHost(channel, { kind: 'flood' });
    throw new Problem('too-many-calls');
  }

  /** Where the gate says to ask, the method does. */
  private authorize(effect: Effect | undefined, { id, permissions }: App): void {
    if (
      effect &&
      decide(effect, { kind: 'app', id, permissions, grants: [], safety: this.store.settings.safety() }, this.places).verdict === 'deny'
    ) {
      throw new Problem('permission-denied', { permission: effect.kind === 'bridge' ? effect.permission : effect.kind });
    }
  }

  private tellHost({ app, view }: Channel, request: FrameRequest): void {
    this.store.notices.publish({ type: 'frame', app: app.id, view, request });
  }
}
