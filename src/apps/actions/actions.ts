import * as z from 'zod';
import { runScript } from '../../computer/quickjs/run-script.ts';
import type { App } from '../../protocol/apps.ts';
import { explainIssues } from '../../protocol/issues.ts';
import type { ActionDeclaration } from '../../protocol/manifest.ts';
import { messageOf, Problem } from '../../protocol/problem.ts';
import type { Apps } from '../apps.ts';
import type { Bridge } from '../bridge.ts';
import { Lanes } from '../lanes.ts';
import { type BridgeParts, type Channel, windowless } from '../modules/method.ts';
import { PageActions } from './page-actions.ts';
import { scriptApi, scriptOpening } from './script-api.ts';

export const actionsFile = 'actions.js';
const longestArguments = 16_384;
const longestResult = 4_000_000;
const mostWaiting = 100;
const limits = { action: { seconds: 60, megabytes: 128 }, job: { seconds: 300, megabytes: 128 } };
const scriptHint = 'actions.js has no DOM, localStorage, fetch, URL or Intl. Use protean.storage and protean.fetch';

/** What an app can be told to do: by the agent, by its own pages and by the scheduler. */
export class Actions {
  readonly inPages: PageActions;
  /** An app's actions run one at a time, so that each sees what the last one stored. So do its jobs. */
  private readonly lanes = new Lanes();

  constructor(
    private readonly apps: Apps,
    private readonly bridge: Pick<Bridge, 'handle'>,
    emit: BridgeParts['emit'],
  ) {
    this.inPages = new PageActions(emit);
  }

  /** What the agent is offered now. */
  list(app: App): ActionDeclaration[] {
    const registered = this.inPages.list(app).filter(({ name }) => !app.actions.some((declared) => declared.name === name));
    return app.enabled && app.permissions.includes('tools') ? [...app.actions, ...registered] : [];
  }

  /** The result is text for the model. */
  async runForAgent(app: App, action: ActionDeclaration, args: unknown, signal: AbortSignal): Promise<string> {
    if (!app.actions.some(({ name }) => name === action.name)) return this.inPages.call(app, action.name, args, signal);
    const result = await this.runScript('action', action.name, args, windowless(app, signal));
    return typeof result === 'string' ? result : JSON.stringify(result ?? null);
  }

  /** An app's pages may run its jobs too, as for "refresh now". */
  runOwn(name: string, args: unknown, channel: Channel): Promise<unknown> {
    const { actions, jobs } = channel.app;
    const action = actions.find((declared) => declared.name === name);
    if (action) return this.runScript('action', name, checkedArguments(action, args), channel);
    if (jobs.some((job) => job.name === name)) return this.runScript('job', name, {}, channel);
    throw new Problem('action-missing', { name, known: [...actions, ...jobs].map((known) => known.name).join(', ') || '–' });
  }

  private async runScript(kind: 'action' | 'job', name: string, args: unknown, channel: Channel): Promise<unknown> {
    const key = `${channel.app.id} ${kind}`;
    if (this.lanes.waiting(key) >= mostWaiting) throw new Problem('too-many-calls');
    if (!this.apps.fileOf(channel.app.id, actionsFile))
      throw new Problem('action-failed', { name, detail: `the app has no ${actionsFile}` });

    return this.lanes.run(key, async () => {
      const { seconds } = limits[kind];
      // What the script has started must not outlast it.
      const signal = AbortSignal.any([channel.signal, AbortSignal.timeout((seconds + 1) * 1000)]);
      const host = scriptApi(this.bridge, { ...channel, signal });
      try {
        const source = scriptOpening + this.apps.readText(channel.app.id, actionsFile);
        const result = await runScript({ source, host, invoke: { name, args: [args] }, limits: limits[kind], signal });
        if (JSON.stringify(result ?? null).length > longestResult) throw new Error(`its result is longer than ${longestResult} characters`);
        return result;
      } catch (error) {
        const hint = /is not defined/.test(messageOf(error)) ? ` (${scriptHint})` : '';
        throw new Problem('action-failed', { name, detail: messageOf(error).slice(0, 2000) + hint });
      }
    });
  }
}

/** Throws unless the arguments fit the action's `parameters`. */
export function checkedArguments({ name, parameters }: ActionDeclaration, given: unknown): unknown {
  const args = given ?? {};
  if (JSON.stringify(args).length > longestArguments) throw new Problem('too-large', { limit: `${longestArguments} characters` });
  const { error } = schemaOf(parameters).safeParse(args);
  if (error) throw new Problem('action-failed', { name, detail: `${explainIssues(error)}. It takes ${JSON.stringify(parameters)}` });
  return args;
}

function schemaOf(parameters: object = {}): z.ZodType {
  // An app's patterns and references could keep the server busy for ever.
  const isCostly = (key: string, value: unknown): boolean =>
    key === 'patternProperties' || ((key === 'pattern' || key === '$ref') && typeof value === 'string');
  try {
    return z.fromJSONSchema(JSON.parse(JSON.stringify(parameters), (key, value) => (isCostly(key, value) ? undefined : value)));
  } catch {
    // What a schema says beyond zod's reach is left to the action.
    return z.unknown();
  }
}
