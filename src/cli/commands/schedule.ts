import { realpathSync } from 'node:fs';
import { connectionFromEnvironment } from '../../models/environment.ts';
import { describeRoutine, runOutcomes } from '../../protocol/describe-routine.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { describeMoment, describeTiming } from '../../protocol/repeats.ts';
import { leastRunBudget, type RoutineRun, type SavedRoutine } from '../../protocol/routines.ts';
import { titleFrom } from '../../protocol/title.ts';
import { timingOf } from '../../tools/schedule/timing.ts';
import { readArguments, UsageError, wholeNumber } from '../arguments.ts';
import { type Client, withClient } from '../client.ts';
import { followRun } from '../follow.ts';
import { Progress } from '../progress.ts';
import { language, note, onInterrupt, print, printJson, printList, say } from '../terminal.ts';

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const options = {
  json: flag,
  remind: flag,
  cron: text,
  at: text,
  every: text,
  zone: text,
  title: text,
  agent: text,
  tokens: text,
} as const;

const usage = (): UsageError =>
  new UsageError({
    en: 'Use: protean schedule list | add TEXT --cron EXPR (or --at TIME, --every PT2H), or show, run, pause, resume or remove ID.',
    zh: '用法：protean schedule list | add 文字 --cron 表达式（或 --at 时间、--every PT2H），或 show、run、pause、resume、remove ID。',
  });

const lineOf = ({ id, routine, next }: SavedRoutine): string =>
  [id, routine.title, say(describeTiming(routine.timing)), next ? describeMoment(next, language) : '-'].join('\t');

const runLineOf = ({ at, outcome, chat, problem }: RoutineRun): string =>
  [describeMoment(at, language), say(runOutcomes[outcome]), chat, problem && describeProblem(problem, language)].filter(Boolean).join('\t');

export default function scheduleCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, options, 2);
  const [action = 'list', word] = positionals;
  const param = { id: encodeURIComponent(word ?? '') };
  const show = (value: unknown, lines: string): void => (values.json ? printJson(value) : print(lines));
  if ((action === 'list') === Boolean(word)) throw usage();
  return withClient(async (api) => {
    const routes = api.schedules[':id'];
    if (action === 'run') return runNow(api, param);
    if (action === 'list') {
      printList(await (await api.schedules.$get()).json(), values.json, lineOf, { en: 'Nothing is scheduled.', zh: '还没有定时任务。' });
    } else if (action === 'add' && word) {
      const saved = await (await api.schedules.$post({ json: routineFrom(word, values) })).json();
      show(saved, lineOf(saved));
      note(say({ en: 'Schedules run while protean serve is running.', zh: '定时任务只在 protean serve 运行时执行。' }));
    } else if (action === 'show') {
      const saved = await (await routes.$get({ param })).json();
      show(saved, [describeRoutine(saved.routine, language), ...saved.runs.map(runLineOf)].join('\n'));
    } else if (action === 'pause' || action === 'resume') {
      const saved = await (await routes.$patch({ param, json: { paused: action === 'pause' } })).json();
      show(saved, lineOf(saved));
    } else if (action === 'remove') await routes.$delete({ param });
    else throw usage();
    return 0;
  });
}

function routineFrom(text: string, values: ReturnType<typeof readArguments<typeof options>>['values']) {
  let timing: ReturnType<typeof timingOf>;
  try {
    timing = timingOf(values, Date.now());
  } catch {
    // Its messages are worded for the model.
  }
  if (!timing) throw usage();
  return {
    title: values.title ?? titleFrom(text),
    kind: values.remind ? ('reminder' as const) : ('task' as const),
    text,
    timing,
    workspace: realpathSync.native('.'),
    agent: values.agent,
    maxTokens: wholeNumber('tokens', values.tokens, leastRunBudget, 1e9),
  };
}

async function runNow(api: Client, param: { id: string }): Promise<number> {
  const json = { connection: connectionFromEnvironment(process.env), searchPath: process.env.PATH };
  const run = await (await api.schedules[':id'].run.$post({ param, json })).json();
  const { chat } = run;
  if (!chat) {
    print(runLineOf(run));
    return run.problem ? 1 : 0;
  }
  onInterrupt(() => void api.chats[':id'].stop.$post({ param: { id: chat } }).catch(() => {}));
  const progress = new Progress(false);
  const ending = await followRun(api, chat, 1, progress);
  if (progress.reply) print(progress.reply);
  if (ending.outcome === 'failed') note(describeProblem(ending.problem, language));
  if (ending.outcome === 'waiting')
    note(
      say({
        en: `It waits for your answer. Run protean and open /chats/${chat}`,
        zh: `它在等你回答。请运行 protean 并打开 /chats/${chat}`,
      }),
    );
  return ending.outcome === 'finished' ? 0 : 1;
}
