import type { ToolContext } from '../../agent/tool.ts';
import { Session } from '../../computer/browser/session.ts';
import { within } from '../../computer/within.ts';
import type { Render } from '../fetch/result.ts';
import { type CallParts, judgeFor } from './call.ts';
import { markdownOf } from './look.ts';

const mostMs = 30_000;

/**
 * A page that `fetch` was allowed to read, as Markdown once its scripts have run.
 * The browser has no logins and lasts for this one page, and a request that would need a question is not sent.
 */
export async function render(
  parts: CallParts,
  { url, isPrivate }: Parameters<Render>[0],
  context: ToolContext,
): Promise<string | undefined> {
  const session = new Session(parts.browsers.parts);
  const { traffic } = session;
  traffic.judge = judgeFor(parts, context);
  traffic.asks = false;
  if (isPrivate) traffic.allow({ kind: 'web', method: 'GET', url: url.href, reach: 'private' });
  await session.start();
  const stop = (): Promise<void> => session.close();
  context.signal.addEventListener('abort', stop);
  session.on('blocked', () => session.answerDialog(false));
  async function read(): Promise<string | undefined> {
    context.signal.throwIfAborted();
    if (!(await session.open(url, false))) return undefined;
    await session.current?.settle();
    return session.current && markdownOf(session.current);
  }
  try {
    return await within(mostMs, read());
  } finally {
    context.signal.removeEventListener('abort', stop);
    await stop();
  }
}
