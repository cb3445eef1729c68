import { isTerminal, note, noteInPlace } from './terminal.ts';

const everyMs = isTerminal.notes ? 200 : 2000;

/** Shows how far `work` is while it goes on: in one line that changes at a terminal, and now and then in a log. */
export async function withProgress<Result>(work: Promise<Result>, describe: () => Promise<string | undefined>): Promise<Result> {
  let isOver = false;
  async function tell(): Promise<void> {
    // If the server has gone, the work itself says so.
    const text = await describe().catch(() => undefined);
    if (text && !isOver) (isTerminal.notes ? noteInPlace : note)(text);
  }
  const timer = setInterval(tell, everyMs);
  try {
    return await work;
  } finally {
    isOver = true;
    clearInterval(timer);
    noteInPlace('');
  }
}
