import { runScript } from '../../computer/quickjs/run-script.ts';
import { ownEntries } from '../../protocol/app-check.ts';
import type { ActionDeclaration } from '../../protocol/manifest.ts';
import { messageOf } from '../../protocol/problem.ts';
import { actionsFile as file } from '../actions/actions.ts';
import { scriptApi, scriptOpening } from '../actions/script-api.ts';
import type { Channel } from '../modules/method.ts';
import { type Reader, syntaxFinding } from './reading.ts';
import type { Stage } from './stage.ts';

const seconds = 20;
/** An action may well refuse the check's made-up arguments. It never means to fail like this. */
const mistake = /is not defined|not a function|not a constructor|ran for more than/;
const samples: Record<string, unknown> = { string: ownEntries.inAction, number: 1, integer: 1, boolean: true, array: [], object: {} };

/** Loads `actions.js`, and runs each declared action and job once. */
export async function tryActions(stage: Stage, read: Reader): Promise<void> {
  const { findings, app, signal } = stage;
  const declared: Pick<ActionDeclaration, 'name' | 'parameters'>[] = [...app.actions, ...app.jobs];
  if (!declared.length) return;
  const source = read(file);
  if (source === undefined) return findings.add({ code: 'missing', values: { path: file }, moment: undefined });
  stage.ran.add(file);
  const fail = (error: unknown): void => findings.add({ code: 'error', values: { message: messageOf(error).slice(0, 500) }, file });

  let exported: string[];
  try {
    exported = new Bun.Transpiler({ loader: 'ts' }).scan(source).exports;
  } catch (error) {
    return findings.add({ ...syntaxFinding(error, file), moment: undefined });
  }
  try {
    findings.moment = { doing: 'page', name: file };
    await runScript({
      source: scriptOpening + source,
      host: scriptApi(stage.bridge, channelOf(stage, signal)),
      limits: { seconds, megabytes: 128 },
      signal,
    });
  } catch (error) {
    if (!stage.isAccountedFor(messageOf(error))) return fail(error);
  }
  for (const { name, parameters } of declared) {
    findings.moment = { doing: 'action', name };
    if (!exported.includes(name)) findings.add({ code: 'unexported', values: { name }, file, moment: undefined });
    else await runAction(stage, name, argumentsFor(parameters)).catch((error) => mistake.test(messageOf(error)) && fail(error));
  }
}

export async function runAction(stage: Stage, name: string, args: unknown): Promise<unknown> {
  stage.bridge.forgetCalls();
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(new Error(`it ran for more than ${seconds} seconds`)), seconds * 1000);
  try {
    return await stage.bridge.actions.runOwn(name, args, channelOf(stage, AbortSignal.any([stop.signal, stage.signal])));
  } finally {
    clearTimeout(timer);
  }
}

function channelOf({ app }: Stage, signal: AbortSignal): Channel {
  return { app, view: 'check', signal };
}

function argumentsFor(parameters: ActionDeclaration['parameters']): object {
  const properties: Record<string, { type?: string; enum?: unknown[] } | null> = Object(parameters?.properties);
  return Object.fromEntries(
    Object.entries(properties).map(([name, schema]) => [name, schema?.enum?.[0] ?? samples[schema?.type ?? 'string']]),
  );
}
