import type { ToolContext } from '../../agent/tool.ts';
import { changesBetween } from '../../computer/browser/changes.ts';
import { privateMark } from '../../computer/browser/in-page/script.ts';
import type { Session } from '../../computer/browser/session.ts';
import { shownHtml } from '../../computer/browser/shown-html.ts';
import { type Tab, webAddress } from '../../computer/browser/tab.ts';
import { within } from '../../computer/within.ts';
import { readDocument } from '../../knowledge/documents/read-document.ts';
import type { ToolResult } from '../../protocol/events.ts';
import { pageOf } from '../page.ts';
import { browserCall, type CallParts } from './call.ts';
import type { Look } from './pack.ts';

/** An outline comes with every new page, so it is kept shorter than other results. */
const mostOutlineTokens = 4000;
const linesAround = 2;
export const notLoaded = 'The page could not be loaded. Use the action back or reload, or open another.';

export function look(parts: CallParts, context: ToolContext, input: Look): Promise<ToolResult> {
  if (input.view === 'screenshot' && !context.seesImages)
    throw new Error('This model cannot see images. The outline gives shapes and places.');
  return browserCall(parts, context, {
    name: `look ${JSON.stringify(input)}`,
    async report(session, tab) {
      if (tab.dialog || !input.view || input.view === 'outline') return reportOutline(session, tab, context, input);
      if (input.view === 'markdown')
        return headed(session, tab, await paged(session.secrets.hide(await markdownOf(tab)).split('\n'), input, context.outputRoom));
      const data = await tab.page.screenshot({ style: `[${privateMark}] { -webkit-text-security: disc !important }`, timeout: 20_000 });
      const { width, height } = tab.page.viewportSize() ?? {};
      return {
        ...(await headed(session, tab, `${width}x${height}. A target "x,y" is in these pixels.`)),
        images: [{ name: 'page.png', data }],
      };
    },
  });
}

export async function markdownOf({ page }: Tab): Promise<string> {
  const frames = page.frames().filter((frame) => frame.url());
  const texts = frames.map(async (frame) => {
    const html = frame.parentFrame() ? await within(2000, shownHtml(frame)).catch(() => '') : await shownHtml(frame);
    return html && (await readDocument(Buffer.from(html), 'The page', { mediaType: 'text/html', url: frame.url() })).markdown;
  });
  return (await Promise.all(texts)).filter(Boolean).join('\n\n');
}

export async function reportOutline(
  session: Session,
  tab: Tab,
  context: ToolContext,
  wanted: Look & { onlyChanges?: boolean },
): Promise<ToolResult> {
  if (tab.dialog)
    return { output: `The page asks (${tab.dialog.type()}): ${JSON.stringify(tab.dialog.message())}\nUse the action accept or dismiss.` };
  if (tab.showsError) return { output: notLoaded, failed: true };
  const before = wanted.onlyChanges ? tab.seen : undefined;
  // Before anything is searched or cut short, which would give part of a secret away.
  const lines = (await tab.outline()).map(session.secrets.hide);
  const changes = before && changesBetween(before, lines);
  const room = Math.min(context.outputRoom, mostOutlineTokens);
  const inBrief = changes && (changes.length ? await pageOf(changes.join('\n'), { room }) : 'Nothing on the page changed.');
  tab.seen = lines;
  if (!inBrief) return headed(session, tab, await paged(lines, wanted, room));
  const output = inBrief.replace(/\[Lines \d+-\d+\. There is more.*$/, '[More has changed. Use browser_look with find.]');
  return tab.seenAt === placeOf(session, tab) ? { output } : headed(session, tab, output);
}

async function paged(lines: string[], { find, offset }: Look, room: number): Promise<string> {
  const isMatch = lines.map((line) => line.toLowerCase().includes(find?.toLowerCase() ?? ''));
  const kept = lines.filter((_, index) => isMatch.slice(Math.max(index - linesAround, 0), index + linesAround + 1).includes(true));
  if (find && !kept.length) return `"${find}" is not on the page.`;
  return (await pageOf(kept.join('\n'), { offset, room })).replace(/use (offset \d+\.\])$/, 'use browser_look with find, or with $1');
}

function placeOf({ tabs }: Session, tab: Tab): string {
  return [tab.page.url(), ...tabs.map(({ number }) => number)].join(' ');
}

async function headed(session: Session, tab: Tab, body: string): Promise<ToolResult> {
  const { secrets, tabs, traffic } = session;
  const title = secrets.hide(await tab.page.title()).slice(0, 120);
  const address = secrets.hide(tab.page.url()).slice(0, 2000);
  const others = tabs.filter((other) => other !== tab).map(({ number, page }) => `${number} ${page.url().slice(0, 100)}`);
  const head = [
    [title, address, (tab.status ?? 0) >= 400 && `(HTTP ${tab.status})`].filter(Boolean).join(' '),
    ...(others.length ? [`This is tab ${tab.number}. Others: ${others.join(', ')}`] : []),
  ];
  tab.seenAt = placeOf(session, tab);
  const url = webAddress(address);
  const isPublic = url && traffic.reachOf(url) === 'public';
  return {
    output: [...head, body].join('\n'),
    ...(isPublic && { sources: [{ url: url.href, title: title.toWellFormed(), isRead: true }] }),
  };
}
