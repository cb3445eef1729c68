import * as z from 'zod';
import { defineTool, type PackContents } from '../../agent/tool.ts';
import type { ToolResult } from '../../protocol/events.ts';
import { Problem } from '../../protocol/problem.ts';
import { type Findings, type Hit, periods } from './engines.ts';
import type { WebSearch } from './web-search.ts';

const usualCount = 6;
const longestSnippet = 500;

export function searchPack(web: WebSearch): PackContents {
  const search = defineTool({
    name: 'search',
    description: 'Search the web. To read a result, fetch its URL.',
    input: z.object({
      query: z.string().trim().min(1).max(300),
      within: z.enum(periods).optional().describe('only recent pages'),
      count: z.int().min(1).max(20).optional(),
    }),
    prepare: ({ query, within, count = usualCount }, { connection, signal }) => ({
      effects: [{ kind: 'search', query }],
      async run() {
        try {
          return resultOf(await web.search({ text: query, count, within }, connection, signal), count);
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          const output = `${error.message} Tell the user this, and do not invent results.`;
          // The detail is in the service's words.
          return { output, failed: true, ...('detail' in error.values && { tainted: true }) };
        }
      },
    }),
  });
  return { tools: [search] };
}

function resultOf({ hits, remark }: Findings, count: number): ToolResult {
  const distinct = Map.groupBy(hits, (hit) => linkOf(hit) || hit.title).values();
  const shown = Array.from(distinct, ([first = {}]) => first)
    .filter((hit) => linkOf(hit) || hit.text)
    .slice(0, count);
  const entries = shown.map((hit) => {
    const [title, url] = [oneLine(hit.title, 120), linkOf(hit)];
    // Zhipu gives some results without an address.
    const heading = url ? `[${title.replace(/[[\]]/g, ' ') || url}](${url.replace(/[()]/g, '\\$&')})` : title;
    return `${heading} ${oneLine(hit.date, 30)}\n${oneLine(hit.text, longestSnippet)}`.trim();
  });
  const closing = shown.length ? '[Cite what you use as Markdown links, with these exact URLs.]' : '[No results. Try other words.]';
  const sources = shown.map((hit) => ({ url: linkOf(hit), title: oneLine(hit.title, 120) })).filter(({ url }) => url);
  return { output: [remark, ...entries, closing].filter(Boolean).join('\n\n'), tainted: true, sources };
}

function linkOf(hit: Hit): string {
  const url = URL.parse(hit.url ?? '');
  return url && /^https?:$/.test(url.protocol) ? url.href : '';
}

function oneLine(text: Hit['text'], most: number): string {
  const line = (text ?? '').replace(/\s+/g, ' ').trim();
  return line.length > most ? `${line.slice(0, most).toWellFormed()}…` : line;
}
