import { aborted } from 'node:util';
import { Interruption, Unanswered } from '../../agent/clearance.ts';
import type { ToolContext } from '../../agent/tool.ts';
import type { Browsers } from '../../computer/browser/browsers.ts';
import type { ChatBrowser } from '../../computer/browser/chat-browser.ts';
import type { Session } from '../../computer/browser/session.ts';
import type { Tab } from '../../computer/browser/tab.ts';
import type { Judge } from '../../computer/browser/traffic.ts';
import { within } from '../../computer/within.ts';
import type { Places } from '../../guard/places.ts';
import { decide } from '../../guard/policy.ts';
import type { PermissionRequest, ToolResult } from '../../protocol/events.ts';
import { messageOf } from '../../protocol/problem.ts';
import type { Settings } from '../../store/settings.ts';
import type { Files } from '../files.ts';
import { saveDownloads } from './save-downloads.ts';

const mostActionSeconds = 45;
const noPage = 'No page is open: the browser closes when it is idle, and when Protean restarts. Use browser_open.';

export interface CallParts {
  browsers: Browsers;
  files: Files;
  places: Places;
  settings: Settings;
}

interface Steps {
  /** Tells this call from any other of its turn. */
  name: string;
  /** It is made once, however often the call runs. */
  act?(session: Session): Promise<unknown>;
  report(session: Session, tab: Tab): Promise<ToolResult>;
}

export function judgeFor({ places, settings }: CallParts, { caller }: ToolContext, isTainted = caller.tainted): Judge {
  return (effect, answered) =>
    decide(effect, { ...caller, tainted: isTainted, grants: [...caller.grants, ...answered], safety: settings.safety() }, places);
}

export function currentTab({ current }: Session): Tab {
  if (!current) throw new Error(noPage);
  return current;
}

/** What every call does around its action: it waits for the user's hands and for the page, and asks about what the page would send. */
export async function browserCall(parts: CallParts, context: ToolContext, steps: Steps): Promise<ToolResult> {
  const { signal, turn, chat } = context;
  const browser = parts.browsers.find(chat.id);
  if (!browser) {
    const address = parts.browsers.lastAddress(chat.id);
    return { output: noPage, failed: true, ...(address && { output: `${noPage} It was last at ${address}`, tainted: true }) };
  }
  const { session } = browser;
  const stoppable = async <Result>(work: Promise<Result>): Promise<Result> => {
    const result = await Promise.race([work, aborted(signal, work)]);
    signal.throwIfAborted();
    return result as Result;
  };
  const inTime = async <Result>(work: Promise<Result>): Promise<Result> => {
    const done = await stoppable(within(mostActionSeconds * 1000, Promise.all([work])));
    if (done) return done[0];
    await within(3000, session.current?.page.close() ?? Promise.resolve());
    throw new Error(`The page did not answer in ${mostActionSeconds} seconds, so its tab was closed.`);
  };
  async function awaitUser(): Promise<void> {
    while (browser?.takeover && session.current) await stoppable(within(1000, browser.takeover.ended));
  }

  try {
    await awaitUser();
    session.traffic.judge = judgeFor(parts, context);
    const call = `${turn.seq} ${steps.name}`;
    const resumed = resume(browser, call, turn.seq);
    // What the page asked for between calls comes first, and the action is yet to be made.
    if (!resumed?.action) askAboutHeld(browser, context, call, undefined);
    const action = resumed?.action ?? steps.act?.(session) ?? Promise.resolve();
    action.catch(() => {});
    do {
      askAboutHeld(browser, context, call, action);
      await inTime(session.unlessBlocked(action.then(() => settle(session))));
    } while (session.traffic.questions().length);

    browser.unfinished = { call, asked: [], action };
    const files = await stoppable(saveDownloads(session, parts.files, context));
    browser.unfinished = undefined;
    await awaitUser();
    const result = session.current ? await inTime(steps.report(session, session.current)) : { output: 'No tab is open.' };
    return { ...result, output: withNotes(session, result.output), tainted: true, ...(files.length > 0 && { files }) };
  } catch (error) {
    if (error instanceof Unanswered) throw error;
    session.traffic.drop(browser.unfinished?.asked);
    browser.unfinished = undefined;
    if (error instanceof Interruption || signal.aborted) throw error;
    return { output: withNotes(session, explain(error)), failed: true, tainted: true };
  } finally {
    session.traffic.judge = judgeFor(parts, context, true);
    parts.browsers.keepOpen(chat.id);
  }
}

/** A call that is declined never runs again, so it is the next one that learns of it. */
function resume(browser: ChatBrowser, call: string, turn: number): ChatBrowser['unfinished'] {
  const { unfinished, session } = browser;
  browser.unfinished = undefined;
  if (unfinished?.call === call) return unfinished;
  if (unfinished) session.traffic.drop(unfinished.asked);
  if (unfinished && !unfinished.asked.length) for (const arrival of session.downloads.waiting) arrival.discard();
  session.traffic.beginCall(turn !== browser.lastTurn);
  browser.lastTurn = turn;
  return undefined;
}

function askAboutHeld(browser: ChatBrowser, { admit }: ToolContext, call: string, action: Promise<unknown> | undefined): void {
  const { traffic } = browser.session;
  const requests: PermissionRequest[] = [];
  traffic.release();
  browser.unfinished = { call, asked: traffic.questions(), action };
  for (const effect of browser.unfinished.asked) {
    try {
      admit(effect);
      traffic.allow(effect);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      requests.push(...error.requests);
    }
  }
  if (requests.length) throw new Unanswered(requests);
  browser.unfinished = undefined;
}

/** The action may have opened another tab, or closed its own. */
async function settle(session: Session): Promise<void> {
  const before = session.current;
  await before?.settle();
  await session.newWindows();
  if (session.current !== before) await session.current?.settle();
}

function withNotes(session: Session, text: string): string {
  return session.secrets.hide([text, ...session.takeNotes().map((note) => `(${note})`)].join('\n')).toWellFormed();
}

/** Playwright's errors go on with a log of its attempts. */
function explain(error: unknown): string {
  const message = messageOf(error);
  if (/has been closed/.test(message)) return 'The tab was closed meanwhile. Use browser_look or browser_open.';
  if (/context was destroyed|not attached|detached/.test(message))
    return 'The page changed meanwhile. Use browser_look to see where it stands.';
  return message.replace(/\nCall log:.*/s, '').replace(/^\w+\.\w+: /, '');
}
