import { unescape as percentDecoded } from 'node:querystring';
import type { ToolContext } from '../../agent/tool.ts';
import type { HttpReply } from '../../computer/http/http.ts';
import type { ToolResult } from '../../protocol/events.ts';
import { messageOf } from '../../protocol/problem.ts';

export const formats = ['markdown', 'text', 'raw'] as const;
export type Format = (typeof formats)[number];

/** What a caller of an API needs, to go on to the next page or to try again. */
const usefulHeaders = ['location', 'link', 'retry-after'];
const longestErrorBody = 2000;
/** A page with scripts and less text than this is built in the browser. */
const leastPageText = 200;

/** Loads a page in the browser, and returns it as Markdown. */
export type Render = (page: Pick<HttpReply, 'url' | 'isPrivate'>, context: ToolContext) => Promise<string | undefined>;

interface Showing {
  render: Render | undefined;
  method: string;
  format: Format | undefined;
  hide(text: string): string;
}

interface Content {
  text: string;
  title?: string | undefined;
  images?: ToolResult['images'];
  isUnreadable?: true;
}

/** A server's reply, as the model reads it. */
export async function resultOf(reply: HttpReply, showing: Showing, context: ToolContext): Promise<ToolResult> {
  const { method, hide } = showing;
  const { status, url, headers } = reply;
  const isAboutHeaders = method === 'HEAD' || method === 'OPTIONS';
  const shown = [...headers].filter(([name]) => (isAboutHeaders ? name !== 'set-cookie' : usefulHeaders.includes(name)));
  const head = [`${status} ${url.href}`, ...shown.map((header) => header.join(': '))].join('\n');
  const { text, title, images, isUnreadable } = await contentOf(reply, showing, context).catch(
    (error): Content => ({ text: `[${messageOf(error)}]`, isUnreadable: true }),
  );
  const output = hide(`${head}\n\n${text}`.trim());
  if (status >= 400) {
    const start = output.slice(0, head.length + longestErrorBody).toWellFormed();
    return { output: start.length < output.length ? `${start}…` : output, failed: true, tainted: true };
  }
  if (isUnreadable && method === 'GET') return { output, failed: true, tainted: true };
  const source = {
    url: url.href,
    title: hide(title ?? '')
      .slice(0, 120)
      .toWellFormed(),
    isRead: true,
  } as const;
  return { output, tainted: true, ...(images?.length && { images }), ...(method === 'GET' && !reply.isPrivate && { sources: [source] }) };
}

async function contentOf(reply: HttpReply, { format, render }: Showing, context: ToolContext): Promise<Content> {
  const { url, headers, bytes } = reply;
  if (!bytes.length) return { text: '' };
  const head = Buffer.from(bytes.subarray(0, 4096)).toString('latin1');
  const mediaType = headers.get('content-type') ?? (/^\s*<(!doctype )?html/i.test(head) ? 'text/html' : '');
  const attached = /filename\*?=(?:UTF-8'')?"?([^";]+)/i.exec(headers.get('content-disposition') ?? '')?.[1];
  const name = percentDecoded(attached ?? url.pathname.split('/').at(-1) ?? '') || url.host;

  if (/^image\/(?!svg)/i.test(mediaType)) {
    if (!context.seesImages) throw new Error(`${name} is an image, and this model cannot see images.`);
    return { text: `The image ${name}:`, title: name, images: [{ name, data: bytes }] };
  }
  if (format === 'raw') {
    const { textOf } = await import('../../knowledge/documents/readers/text.ts');
    return { text: await textOf(bytes, name, `${mediaType} ${/<(meta[^>]*charset)[^>]*/i.exec(head)?.[0] ?? ''}`) };
  }
  const { readDocument } = await import('../../knowledge/documents/read-document.ts');
  const { markdown, images } = await readDocument(bytes, name, {
    url: url.href,
    mediaType,
    pictures: context.seesImages,
    signal: context.signal,
  });
  if (!/html/i.test(mediaType)) return { text: markdown, title: attached || /\.\w+$/.test(name) ? name : '', images };

  const isShell = markdown.length < leastPageText && /<script/i.test(Buffer.from(bytes).toString('latin1'));
  const rendered = isShell ? await render?.(reply, context).catch(() => undefined) : undefined;
  const page = rendered || markdown;
  const note = isShell && !rendered ? '\n\n[Scripts may build the rest of this page, and they could not be run here.]' : '';
  const title = /<title/i.test(head) ? page.trimStart().split('\n', 1)[0] : '';
  return { text: (format === 'text' ? plainText(page) : page) + note, title };
}

function plainText(markdown: string): string {
  const line = (text: string): string => `${text.trimEnd()}\n`;
  const cell = (text: string): string => `${text}\t`;
  const blocks = { heading: line, paragraph: line, code: line, listItem: line, tr: line, list: (items: string): string => `\n${items}` };
  return Bun.markdown.render(markdown, { ...blocks, th: cell, td: cell });
}
