import { realpathSync } from 'node:fs';
import { connectionFromEnvironment } from '../../models/environment.ts';
import type { Chat, Ending } from '../../protocol/events.ts';
import type { ModelChoice } from '../../protocol/models.ts';
import { describeProblem } from '../../protocol/problem.ts';
import type { RunOptions } from '../../protocol/requests.ts';
import { readArguments, UsageError, wholeNumber } from '../arguments.ts';
import { type Attached, withAttachments } from '../attach.ts';
import { type Client, withClient } from '../client.ts';
import { followRun } from '../follow.ts';
import { PipedInput, pipedText } from '../piped-input.ts';
import { Progress } from '../progress.ts';
import { findModel } from '../saved-models.ts';
import { isTerminal, language, note, onInterrupt, print, printJson, say } from '../terminal.ts';

const options = {
  yes: { type: 'boolean', short: 'y' },
  json: { type: 'boolean' },
  continue: { type: 'boolean', short: 'c' },
  agent: { type: 'string' },
  model: { type: 'string' },
  attach: { type: 'string', multiple: true },
  'max-steps': { type: 'string' },
} as const;

const exitCodes: Record<Ending['outcome'], number> = { finished: 0, failed: 1, waiting: 1, stopped: 130 };

export default async function runCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, options, Infinity);
  const typed = positionals.filter((word, index) => word !== '-' || (index > 0 && index < positionals.length - 1));
  const prompt = typed.join(' ');
  using input = new PipedInput();
  const piped = await input.read(!prompt.trim() || typed.length < positionals.length);
  // Beside a prompt it is material, which may come from anywhere, and so goes along as a file.
  const text = prompt.trim() || !piped ? prompt : await pipedText(piped);
  const files = [...(values.attach ?? []), ...(piped && prompt.trim() ? [piped] : [])];
  if (!text.trim()) throw new UsageError({ en: 'Say what to do: protean run "PROMPT".', zh: '请说明要做什么：protean run "提示词"。' });
  if (values.continue && values.agent !== undefined)
    throw new UsageError({
      en: 'A chat keeps its agent, so --continue takes no --agent.',
      zh: '对话会沿用原来的智能体，因此 --continue 不能与 --agent 同用。',
    });
  const canAsk = isTerminal.input && isTerminal.notes;
  const runOptions: RunOptions = {
    connection: connectionFromEnvironment(process.env),
    unattended: values.yes ? 'approve' : canAsk ? undefined : 'refuse',
    searchPath: process.env.PATH,
    maxSteps: wholeNumber('max-steps', values['max-steps'], 1, 1_000_000),
  };
  const live = isTerminal.output && !values.json;
  const progress = new Progress(live);

  return withClient(async (api) => {
    const model = values.model === undefined ? undefined : await switchableModel(api, values.model, runOptions);
    const chat = await chatToUse(api, Boolean(values.continue), values.agent);
    if (model) await api.chats[':id'].$patch({ param: { id: chat.id }, json: { model } });
    const ending = await converse(api, chat.id, { text, files, piped: !prompt.trim() }, runOptions, progress);
    const error = ending.outcome === 'failed' ? ending.problem : undefined;
    const { reply, usage, apps } = progress;
    if (values.json) printJson({ chat: chat.id, outcome: ending.outcome, reply, apps: [...apps], usage, error });
    else if (reply && !live) print(reply);
    if (error) note(describeProblem(error, language));
    for (const app of apps)
      note(say({ en: `To use the app, run protean and open /apps/${app}`, zh: `要使用这个应用，请运行 protean 并打开 /apps/${app}` }));
    return exitCodes[ending.outcome];
  });
}

async function switchableModel(api: Client, name: string, { connection }: RunOptions): Promise<ModelChoice> {
  if (connection || (await (await api.models.$get()).json())?.fromEnvironment)
    throw new UsageError({ en: '--model cannot be used while PROTEAN_MODEL is set.', zh: '设置了 PROTEAN_MODEL 时不能使用 --model。' });
  return findModel(api, name);
}

async function chatToUse(api: Client, goOn: boolean, agent: string | undefined): Promise<Chat> {
  const workspace = realpathSync.native('.');
  const recent = goOn ? await (await api.chats.$get({ query: { workspace, limit: '100' } })).json() : [];
  const latest = recent.find(({ brief }) => !brief?.isScheduled);
  if (goOn && !latest)
    note(say({ en: 'This folder has no chat yet, so this is a new one.', zh: '这个文件夹还没有对话，将开始新的对话。' }));
  const choice = agent === undefined ? {} : await (await import('../agent-file.ts')).chosenAgent(api, agent);
  return latest ?? (await api.chats.$post({ json: { workspace, ...choice } })).json();
}

async function converse(
  api: Client,
  id: string,
  { files, ...said }: { text: string; files: Attached[]; piped: boolean },
  options: RunOptions,
  progress: Progress,
): Promise<Ending> {
  const chat = api.chats[':id'];
  const param = { id };
  const stop = (): Promise<unknown> => chat.stop.$post({ param }).catch(() => {});
  const interruption = new AbortController();
  onInterrupt(() => interruption.abort());
  interruption.signal.addEventListener('abort', stop);

  let first: { seq: number } = await withAttachments(api, files, async (attachments) =>
    (await chat.messages.$post({ param, json: { ...said, attachments, ...options } })).json(),
  );
  for (;;) {
    // An interruption that came while the run was starting found nothing to stop.
    if (interruption.signal.aborted) await stop();
    const ending = await followRun(api, id, first.seq, progress);
    if (ending.outcome !== 'waiting' || !progress.question) return ending;
    const answer = await (await import('../ask.ts')).answerAtTerminal(api, id, progress.question, options, interruption);
    if (!answer) return stop().then(() => ({ outcome: 'stopped' }));
    first = answer;
  }
}
