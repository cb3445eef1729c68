import { addAbortListener } from 'node:events';
import type { App } from '../../protocol/apps.ts';
import { explainIssues } from '../../protocol/issues.ts';
import { type ActionDeclaration, actionDeclaration } from '../../protocol/manifest.ts';
import { Problem } from '../../protocol/problem.ts';
import { randomId } from '../../store/ids.ts';
import type { BridgeParts, Channel } from '../modules/method.ts';

const mostOfAnApp = 8;
const secondsToPickUp = 5;
const secondsToAnswer = 30;

type Outcome = { text: string } | { error: string };

interface Registration {
  declaration: ActionDeclaration;
  /** The address that the page was loaded from, and the version of its code. Either changing has ended the page. */
  build: string;
  view: string;
  page: string;
}

const buildOf = ({ ticket, updatedAt }: App): string => `${ticket} ${updatedAt}`;

/** Amiba's `tools.register`: actions whose handlers live in an open page. If several pages offer one, the latest is asked. */
export class PageActions {
  private readonly byApp = new Map<string, Registration[]>();
  private readonly calls = new Map<string, (outcome: Outcome | undefined) => void>();

  constructor(private readonly emit: BridgeParts['emit']) {}

  register(given: unknown[], page: string, { app, view }: Channel): Protean.Registered {
    const result: Protean.Registered = { registered: [], rejected: [] };
    // A frame shows one page at a time.
    this.forget(app, (other) => other.view === view && other.page !== page);
    for (const candidate of given) {
      const { data: declaration, error } = actionDeclaration.safeParse(candidate);
      const name = String(Object(candidate).name);
      const isFull = this.list(app).filter((other) => other.name !== name).length >= mostOfAnApp;
      if (!declaration || isFull) {
        result.rejected.push({ name, reason: error ? explainIssues(error) : `an app registers at most ${mostOfAnApp} tools` });
        continue;
      }
      this.unregister([name], page, app);
      this.byApp.set(app.id, [...this.current(app), { declaration, build: buildOf(app), view, page }].slice(-100));
      result.registered.push(name);
    }
    return result;
  }

  unregister(names: string[] | null, page: string, app: App): void {
    this.forget(app, (other) => other.page === page && (names?.includes(other.declaration.name) ?? true));
  }

  list(app: App): ActionDeclaration[] {
    return [...new Map(this.current(app).map(({ declaration }) => [declaration.name, declaration])).values()];
  }

  async call(app: App, name: string, args: unknown, signal: AbortSignal): Promise<string> {
    for (const { view, page } of this.current(app)
      .filter(({ declaration }) => declaration.name === name)
      .reverse()) {
      const outcome = await this.ask({ app, view }, { page, name, args }, signal);
      if (outcome && 'text' in outcome) return outcome.text;
      if (outcome) throw new Problem('action-failed', { name, detail: outcome.error });
      // A page that crashed had no time to unregister.
      this.unregister(null, page, app);
    }
    throw new Problem('action-failed', { name, detail: 'it works only while the app is open, and the app has been closed' });
  }

  answer(id: string, outcome: Outcome | undefined): void {
    this.calls.get(id)?.(outcome);
  }

  /** Resolves to nothing if the page does not pick up. */
  private async ask(to: Pick<Channel, 'app' | 'view'>, call: object, signal: AbortSignal): Promise<Outcome | undefined> {
    const id = randomId(24);
    const { promise, resolve, reject } = Promise.withResolvers<Outcome | undefined>();
    const absence = setTimeout(resolve, secondsToPickUp * 1000);
    const timeout = setTimeout(resolve, secondsToAnswer * 1000, { error: `there was no answer within ${secondsToAnswer} seconds` });
    using _ = addAbortListener(signal, () => reject(signal.reason));
    this.calls.set(id, (outcome) => (outcome ? resolve(outcome) : clearTimeout(absence)));
    this.emit(to, 'tool-call', { id, ...call });
    try {
      return await promise;
    } finally {
      for (const timer of [absence, timeout]) clearTimeout(timer);
      this.calls.delete(id);
    }
  }

  private current(app: App): Registration[] {
    return (this.byApp.get(app.id) ?? []).filter(({ build }) => build === buildOf(app));
  }

  private forget(app: App, isGone: (registration: Registration) => boolean): void {
    this.byApp.set(
      app.id,
      this.current(app).filter((registration) => !isGone(registration)),
    );
  }
}
