// What the export and import commands share.
import { describeMore, stepNames } from '../protocol/describe-transfer.ts';
import { describeProblem } from '../protocol/problem.ts';
import { type Part, parts, type Skipped, type Some } from '../protocol/transfer.ts';
import { UsageError } from './arguments.ts';
import type { Client } from './client.ts';
import { withProgress } from './meanwhile.ts';
import { language, note, say } from './terminal.ts';

export function partsIn(only: string | undefined): Part[] {
  const named = only?.split(/[,，]/).map((name) => name.trim().toLowerCase()) ?? [...parts];
  if (named.every((name) => parts.includes(name as Part))) return named as Part[];
  throw new UsageError({ en: `--only takes any of: ${parts.join(',')}`, zh: `--only 的取值可以是：${parts.join(',')}` });
}

export function listed<Entry>({ first, count }: Some<Entry>, line: (entry: Entry) => string): string[] {
  return [...first.map(line), ...(count > first.length ? [say(describeMore(count - first.length))] : [])];
}

export function noteSkipped(skipped: Some<Skipped>): void {
  const lines = listed(skipped, ({ name, problem }) => `${name}: ${describeProblem(problem, language)}`);
  if (lines.length) note([say({ en: 'Left out:', zh: '已略过：' }), ...lines].join('\n  '));
}

/** Shows how far the work is, and stops it on Ctrl+C. */
export function followed<Result>(api: Client, work: Promise<Result>): Promise<Result> {
  const stop = (): void => void api.transfer.$delete().catch(() => {});
  process.once('SIGINT', stop);
  return withProgress(work, async () => {
    const state = await (await api.transfer.$get()).json();
    return state.phase === 'working' ? `${say(stepNames[state.progress.step])} ${Math.floor(state.progress.share * 100)}%` : undefined;
  }).finally(() => process.off('SIGINT', stop));
}
