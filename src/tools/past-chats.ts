import * as z from 'zod';
import { boardInWords } from '../agent/delegation/board-text.ts';
import { defineTool, type Tool } from '../agent/tool.ts';
import { Transcript } from '../agent/transcript.ts';
import { searchChats } from '../knowledge/base/search.ts';
import type { Store } from '../store/store.ts';

const mostHits = 8;
const messagesAround = 3;
const longestReply = 400;
const longestMessage = 1500;

const dayOf = (at: number): string => new Date(at).toLocaleDateString('sv');

/** Another chat may have held anything, so what comes from it taints this one. */
export function pastChatTools(store: Store): Tool[] {
  const { chats, db } = store;
  /** What is wanted is more often in the reply than in the question that matched. It reads that turn only, as a chat may be long. */
  function replyTo(chat: string, seq: number): string {
    const next = db
      .query<{ seq: number }, [string, number]>(`SELECT seq FROM events WHERE chat = ? AND seq > ? AND type = 'user' ORDER BY seq LIMIT 1`)
      .get(chat, seq);
    const [asked, ...later] = chats.branch(chat, seq - 1, next ? next.seq - 1 : undefined);
    const reply = asked?.type === 'user' && asked.seq === seq && later.findLast((event) => event.type === 'assistant')?.text;
    return reply ? `\nReply: ${reply.slice(0, longestReply).toWellFormed()}` : '';
  }
  const search = defineTool({
    name: 'chat_search',
    description: 'Search past chats.',
    input: z.object({ query: z.string().min(1) }),
    prepare: ({ query }, { turn }) => ({
      effects: [],
      async run() {
        const { hits: all, unindexed } = await searchChats(store, query, mostHits + 1);
        const gap = unindexed ? `\n\n${unindexed} older chats are still being indexed and were not searched. Tell the user.` : '';
        const hits = all.filter(({ id }) => id !== turn.chat).slice(0, mostHits);
        const found = hits.map(
          ({ id, seq, title, updatedAt, text }) =>
            `chat ${id}, seq ${seq}, “${title}”, ${dayOf(updatedAt)}\n${text}${replyTo(id, seq || 1)}`,
        );
        return hits.length
          ? { output: found.join('\n\n') + gap, tainted: true }
          : { output: `No other chat matches. Try other words.${gap}` };
      },
    }),
  });
  const read = defineTool({
    name: 'chat_read',
    description: 'Read the messages and plans around a hit, without tool calls.',
    input: z.object({ chat: z.string(), seq: z.number().int().min(0) }),
    prepare: ({ chat, seq }) => ({
      effects: [],
      run() {
        const side = (condition: string, limit: number): string =>
          `SELECT * FROM (SELECT seq, at, type, data ->> 'text' AS text FROM events
           WHERE chat = ?1 AND type IN ('user', 'assistant') AND data ->> 'text' != '' AND ${condition} LIMIT ${limit})`;
        const messages = db
          .query<{ seq: number; at: number; type: string; text: string }, [string, number]>(
            `${side('seq < ?2 ORDER BY seq DESC', messagesAround)} UNION ALL ${side('seq >= ?2 ORDER BY seq', messagesAround + 1)} ORDER BY seq`,
          )
          .all(chats.get(chat).id, seq);
        const shown = messages.map(({ text, ...message }) => {
          const isCut = message.seq !== seq && text.length > longestMessage;
          return `[${message.seq}, ${dayOf(message.at)}] ${message.type}: ${isCut ? `${text.slice(0, longestMessage).toWellFormed()}…` : text}`;
        });
        const plans = new Transcript(chats.branch(chat, (messages[0]?.seq ?? 1) - 1, messages.at(-1)?.seq)).plans;
        shown.push(...plans.map(({ board }) => boardInWords(board)));
        return { output: shown.join('\n\n') || 'This chat has no saved messages.', tainted: true };
      },
    }),
  });
  return [search, read];
}
