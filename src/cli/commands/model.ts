import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Problem } from '../../protocol/problem.ts';
import { endpointName } from '../../protocol/providers.ts';
import { describePull, type PullProgress } from '../../protocol/pull-progress.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { type Client, withClient } from '../client.ts';
import { findModel, savedModels } from '../saved-models.ts';
import { isTerminal, note, noteInPlace, onInterrupt, print, printList, say } from '../terminal.ts';

const pollMs = 200;

export default async function modelCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, { json: { type: 'boolean' }, mirror: { type: 'string' } }, 2);
  const [action, name] = positionals;
  if (action === 'pull') return withClient((api) => pull(api, name, values.mirror ?? process.env.HF_ENDPOINT));
  if (action === 'list' && !name) {
    await withClient((api) => list(api, Boolean(values.json)));
  } else if (action === 'use' && name) {
    await withClient(async (api) => api.models.role.$put({ json: { role: 'main', choice: await findModel(api, name) } }));
  } else if (action === 'remove' && name) {
    await withClient(async (api) => api.models.$delete({ json: await findModel(api, name) }));
  } else {
    throw new UsageError({
      en: 'Use: protean model list | use NAME | remove NAME | pull [NAME|FILE].',
      zh: '用法：protean model list | use 名称 | remove 名称 | pull [名称|文件]。',
    });
  }
  return 0;
}

async function list(api: Client, asJson: boolean): Promise<void> {
  printList(
    await savedModels(api),
    asJson,
    ({ endpoint, model, roles }) => [model, say(endpointName(endpoint)), roles.join(', ')].join('\t').trimEnd(),
    { en: 'No model is saved. Try protean model pull.', zh: '还没有保存的模型。可试试 protean model pull。' },
  );
}

async function pull(api: Client, name: string | undefined, mirror: string | undefined): Promise<number> {
  const source = name && existsSync(name) ? resolve(name) : name;
  let status = await (await api.models['built-in'].pull.$post({ json: { source, mirror } })).json();
  const model = status.progress?.model;
  let isStopped = false;
  onInterrupt(() => {
    isStopped = true;
  });
  const show = progressShower();
  while (status.progress) {
    show(status.progress);
    await Bun.sleep(pollMs);
    status = await (await (isStopped ? api.models['built-in'].pull.$delete() : api.models['built-in'].$get())).json();
  }
  show(undefined);
  if (status.problem) throw new Problem(status.problem.code, status.problem.values);
  if (status.isStopped) {
    note(say({ en: 'Stopped. The same command goes on from here.', zh: '已停止。再次运行同一命令即可继续。' }));
    return 130;
  }
  print(say({ en: `${model} is ready, and new chats will use it.`, zh: `${model} 已就绪，新对话将使用它。` }));
  return 0;
}

/** A terminal gets one line that changes; a log gets a line for each tenth. */
function progressShower(): (progress: PullProgress | undefined) => void {
  let shown = '';
  return (progress) => {
    const text = progress ? say(describePull(progress)) : '';
    const stage = progress && `${progress.step} ${progress.step === 'download' && Math.floor((10 * progress.done) / progress.total)}`;
    if (isTerminal.notes) noteInPlace(text);
    else if (stage && stage !== shown) note(text);
    shown = stage ?? '';
  };
}
