import { Hono } from 'hono';
import * as z from 'zod';
import { tryModel } from '../../models/trial.ts';
import { type EventBody, openQuestion } from '../../protocol/events.ts';
import { longestMessage, runOptions } from '../../protocol/requests.ts';
import { titleFrom } from '../../protocol/title.ts';
import type { Core } from '../core.ts';
import { valid } from '../valid.ts';

const written = z.object({ role: z.enum(['user', 'assistant']), text: z.string().min(1).max(longestMessage) });
const transcript = z.object({
  messages: z
    .array(written)
    .min(1)
    .max(10_000)
    .refine(([first]) => first?.role === 'user', 'the first message is the user’s'),
  replace: z.boolean().default(false).describe('Start a new branch at the top of the chat. The old one is kept.'),
});

/** Anyone may have written them, so they count as imported: text from outside, which allows nothing. */
function eventsOf(messages: z.infer<typeof written>[]): EventBody[] {
  return messages.flatMap(({ role, text }, index) => {
    const message: EventBody =
      role === 'user'
        ? { type: 'user', text, note: '', paths: [], tainted: true }
        : { type: 'assistant', text, reasoning: '', calls: [], model: '', finish: 'complete' };
    const end: EventBody[] = messages[index + 1]?.role === 'assistant' ? [] : [{ type: 'end', outcome: 'finished' }];
    return [message, ...end].map((body) => ({ ...body, imported: true }));
  });
}

/** What scripts need and the interface does not. */
export function scriptingRoutes({ store: { chats }, connections }: Core, shutDown: () => void) {
  return new Hono()
    .get('/questions', (c) =>
      c.json(
        chats.list({ busy: true }).flatMap(({ id, title }) => {
          const open = openQuestion(chats.branch(id, chats.pageStart(id)));
          return open ? [{ chat: id, title, seq: open.seq, question: open.question }] : [];
        }),
      ),
    )
    .post('/chats/:id/transcript', valid('json', transcript), (c) => {
      const { messages, replace } = c.req.valid('json');
      const title = titleFrom(messages[0]?.text ?? '');
      return c.json(chats.record(c.req.param('id'), eventsOf(messages), { title, replace }), 201);
    })
    .post('/models/test', valid('json', runOptions.pick({ connection: true })), async (c) => {
      const connection = connections.resolve(c.req.valid('json').connection);
      await tryModel(await connections.open(connection));
      return c.json({ model: connection.model });
    })
    .post('/shutdown', (c) => {
      shutDown();
      return c.body(null, 202);
    });
}
