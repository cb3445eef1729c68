// What each search service is sent, and where its results are in the reply.
import * as z from 'zod';
import type { SearchService } from '../../protocol/web.ts';

export const periods = ['day', 'week', 'month', 'year'] as const;

export interface Query {
  text: string;
  count: number;
  within?: (typeof periods)[number] | undefined;
}

export interface Hit {
  url?: string | null | undefined;
  title?: string | null | undefined;
  text?: string | null | undefined;
  date?: string | null | undefined;
}

export interface Findings {
  hits: Hit[];
  /** A provider's summary, or what kept the service from doing all that was asked. */
  remark?: string | undefined;
}

export interface Engine {
  /** `route` follows the base address. With no `body` it is a GET; with no `headers`, the key is a bearer token. */
  request(query: Query, access: { key: string; model: string }): { route: string; body?: object; headers?: Record<string, string> };
  reply: z.ZodType<Findings>;
  /** In characters, if the service takes fewer than the tool does. */
  longestQuery?: number;
}

export const words = z.string().nullish();
const result = z.object({ url: words, title: words, content: words, snippet: words, publishedDate: words, published_date: words });
const results = z.array(
  result.transform(({ url, title, ...rest }) => ({
    url,
    title,
    text: rest.content || rest.snippet,
    date: rest.publishedDate ?? rest.published_date,
  })),
);
const zhipuPeriods = { day: 'oneDay', week: 'oneWeek', month: 'oneMonth', year: 'oneYear' };

export const engines: Record<SearchService, Engine & { baseUrl?: string }> = {
  searxng: {
    request: ({ text, within }) => ({
      route: `search?${new URLSearchParams({ q: text, format: 'json', ...(within && { time_range: within }) })}`,
    }),
    reply: z.object({ results, unresponsive_engines: z.array(z.array(z.string())).default([]) }).transform((reply) => {
      const down = reply.results.length ? '' : reply.unresponsive_engines.map((engine) => engine.join(': ')).join('; ');
      return { hits: reply.results, remark: down && `These engines did not answer: ${down}.` };
    }),
  },
  tavily: {
    baseUrl: 'https://api.tavily.com',
    request: ({ text, count, within }) => ({ route: 'search', body: { query: text, max_results: count, time_range: within } }),
    reply: z.object({ results }).transform((reply) => ({ hits: reply.results })),
  },
  anysearch: {
    baseUrl: 'https://api.anysearch.com/v1',
    // It has no filter by date.
    request: ({ text, count, within }) => ({
      route: 'search',
      body: { query: within ? `${text} past ${within}` : text, max_results: count },
    }),
    reply: z.object({ code: z.literal(0).nullish(), data: z.object({ results }) }).transform(({ data }) => ({ hits: data.results })),
  },
  zhipu: {
    baseUrl: 'https://open.bigmodel.cn/api/paas/v4',
    longestQuery: 70,
    request: ({ text, count, within }) => ({
      route: 'web_search',
      body: {
        search_query: text,
        search_engine: 'search_std',
        search_intent: false,
        count,
        search_recency_filter: within ? zhipuPeriods[within] : 'noLimit',
      },
    }),
    reply: z
      .object({ search_result: z.array(z.object({ link: words, title: words, content: words, publish_date: words })) })
      .transform((reply) => ({
        hits: reply.search_result.map(({ link, title, content, publish_date }) => ({
          url: link,
          title,
          text: content,
          date: publish_date,
        })),
      })),
  },
};
