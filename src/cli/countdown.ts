import { describeCountdown, describeWaitCause, secondsLeft } from '../protocol/describe-wait.ts';
import type { Wait } from '../protocol/events.ts';
import { isTerminal, note, noteInPlace, say } from './terminal.ts';

/** Tells of a wait before a retry. At a terminal it counts down until the returned function is called. */
export function showCountdown(wait: Wait): (() => void) | undefined {
  const cause = `· ${say(describeWaitCause(wait))}`;
  const countdown = (): string => say(describeCountdown(wait, secondsLeft(wait)));
  if (!isTerminal.notes) {
    note(`${cause} ${countdown()}`);
    return undefined;
  }
  note(cause);
  const draw = (): void => noteInPlace(`  ${countdown()}`);
  draw();
  const timer = setInterval(draw, 250).unref();
  return () => {
    clearInterval(timer);
    noteInPlace('');
  };
}
