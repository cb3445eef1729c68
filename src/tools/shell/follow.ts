import type { ToolContext } from '../../agent/tool.ts';
import type { Commands } from '../../computer/commands/commands.ts';
import type { Task } from '../../computer/commands/task.ts';
import type { Tail } from '../../computer/processes/tail.ts';
import type { ToolResult } from '../../protocol/events.ts';

const foregroundSeconds = 30;
/** Long enough for a server to start or a mistake to show. */
const startUpMs = 1000;

const refusal = /Read-only file system|Operation not permitted|resource busy|not a git repository|\/[^\s/]+['"]?: No such file/i;
const sandboxHint = `[The sandbox shows only the system, the workspace and granted folders, and keeps git's settings, hooks and files too large to undo read-only. If that is the cause, name the file or folder in "paths". Install packages into the workspace, such as in .venv.]`;

/** Resolves when the time is up, the signal aborts or `sooner` resolves. */
export async function pause(ms: number, signal: AbortSignal, ...sooner: Promise<unknown>[]): Promise<void> {
  if (signal.aborted) return;
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const timer = setTimeout(resolve, ms);
  signal.addEventListener('abort', resolve);
  await Promise.race([promise, ...sooner]);
  clearTimeout(timer);
  signal.removeEventListener('abort', resolve);
}

/** Shows a task's output live until it ends or `seconds` pass. Stopping the run stops it. */
export async function watchTask(
  task: Task,
  seconds: number,
  { signal, report }: ToolContext,
  ...sooner: Promise<unknown>[]
): Promise<void> {
  task.process.onOutput = report;
  await pause(seconds * 1000, signal, task.process.exited, ...sooner);
  task.process.onOutput = undefined;
  if (signal.aborted) await task.stop();
  else if (task.process.hasExited) await task.done;
}

/** Follows a command that has just started, and leaves it in the background if it is slow or meant to stay. */
export async function followNew(task: Task, commands: Commands, context: ToolContext, background = false): Promise<ToolResult> {
  const leftRunning = task.process.leftRunning.promise.then(() => pause(startUpMs, context.signal, task.process.exited));
  await watchTask(task, background ? startUpMs / 1000 : foregroundSeconds, context, leftRunning);
  task.isInBackground = task.isRunning;
  if (task.isInBackground) commands.store.notices.publish({ type: 'processes', id: context.turn.chat });
  return reportOn(task);
}

/** How it stands, and its output since the last report. */
export function reportOn(task: Task): ToolResult {
  const { id, process, exitCode, blocked, setAside, trouble, isRunning, isInBackground } = task;
  const [out, errors] = [textOf(process.stdout), textOf(process.stderr)];
  const seconds = Math.round((Date.now() - process.startedAt) / 1000);
  const ending = process.wasStopped ? 'Stopped.' : (exitCode || isInBackground || !(out || errors)) && `Exit code ${exitCode}.`;
  const lines = [
    isRunning ? `Still running after ${seconds} s, in the background as "${id}". Follow or stop it with the process tool.` : ending,
    out,
    errors && (out ? `[stderr]\n${errors}` : errors),
    blocked.size && `[The sandbox blocked connections to ${[...blocked].join(', ')}. If they are needed, run it again with "hosts".]`,
    setAside.length &&
      `[Other programs would run these on their own, so they were renamed: ${setAside.join(', ')}. To keep one, name it in "paths".]`,
    task.terms.isConfined && exitCode && refusal.test(errors) && sandboxHint,
    task.terms.isConfined &&
      /No such process/.test(errors) &&
      '[A command sees only its own processes. Stop others with the process tool.]',
    trouble && `[Its changes could not all be checked and recorded: ${trouble}]`,
  ];
  blocked.clear();
  return {
    output: lines.filter(Boolean).join('\n'),
    tainted: true,
    ...(exitCode && !process.wasStopped ? { failed: true } : {}),
    ...(isRunning && { pack: 'process' }),
  };
}

export function textOf(tail: Tail): string {
  const { text, dropped } = tail.take();
  // A progress bar redraws its line, and only the last drawing counts.
  const lines = Bun.stripANSI(text).split(/\r?\n/);
  const shown = lines
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n')
    .trimEnd();
  return dropped ? `[${dropped} earlier characters were not kept]\n${shown}` : shown;
}
