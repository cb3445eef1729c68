import { Hono } from 'hono';
import * as z from 'zod';
import { personaOf } from '../../knowledge/memory/persona.ts';
import { type MemoryName, memoryNames } from '../../protocol/learning.ts';
import { Problem } from '../../protocol/problem.ts';
import { diffOf } from '../../tools/change-diff.ts';
import type { Core } from '../core.ts';
import { byId, paged } from '../paging.ts';
import { valid } from '../valid.ts';

const answer = z.string().trim().max(500).default('');
const text = z.string().max(200_000);
const byUser = { origin: 'user' } as const;

function nameOf(written: string): MemoryName {
  const name = memoryNames.find((known) => known === written);
  if (!name) throw new Problem('not-found', { path: written });
  return name;
}

export function memoryRoutes({ store, learning: { memory, carryOver } }: Core) {
  return new Hono()
    .get('/', async (c) => c.json(await memory.all()))
    .post('/introduction', valid('json', z.object({ user: answer, assistant: answer, style: answer })), async (c) => {
      const answers = personaOf(c.req.valid('json'));
      const { text: earlier, version } = await memory.read('persona');
      if (answers) await memory.apply({ name: 'persona', action: 'save', text: `${earlier}\n${answers}`, version }, byUser);
      store.settings.set('introduced', true);
      return c.body(null, 204);
    })
    .post('/carry-over', valid('json', z.object({ chat: z.string() })), (c) => {
      carryOver.leave(c.req.valid('json').chat);
      return c.body(null, 204);
    })
    .put('/:name', valid('json', z.object({ text, version: z.string() })), async (c) => {
      const name = nameOf(c.req.param('name'));
      const revision = await memory.apply({ name, action: 'save', ...c.req.valid('json') }, byUser);
      return c.json({ ...(await memory.read(name)), overflowed: Boolean(revision?.overflowed) });
    })
    .post('/:name', valid('json', z.object({ action: z.enum(['add', 'remove']), text: text.trim().min(1) })), async (c) => {
      const name = nameOf(c.req.param('name'));
      const change = c.req.valid('json');
      const revision = await memory.apply({ name, ...change, old: change.text }, byUser);
      return c.json({ ...(await memory.read(name)), overflowed: Boolean(revision?.overflowed) });
    });
}

export function revisionRoutes({ learning, snapshots }: Core) {
  const { history } = learning;
  return new Hono()
    .get('/', valid('query', byId(200).extend({ subject: z.string().optional() })), (c) => {
      const { subject, before, limit } = c.req.valid('query');
      return c.json(paged(c, history.list(subject, before, limit), limit, ({ id }) => id));
    })
    .delete('/', async (c) => {
      history.clear();
      await snapshots.prune();
      return c.body(null, 204);
    })
    .get('/:id', async (c) => {
      const id = Number(c.req.param('id'));
      const files = [];
      for (const difference of await history.differences(id))
        files.push({ path: difference.path, diff: (await diffOf(difference, history.trees.contents)).diff });
      return c.json({ ...history.get(id), files });
    })
    .post('/:id/undo', valid('json', z.object({ force: z.boolean().default(false) })), async (c) => {
      await learning.undo(Number(c.req.param('id')), c.req.valid('json').force);
      return c.body(null, 204);
    });
}

export function inboxRoutes({ learning: { inbox } }: Core) {
  return new Hono()
    .get('/', (c) => c.json(inbox.waiting()))
    .get('/count', (c) => c.json(inbox.count()))
    .get('/:id', (c) => c.json(inbox.get(Number(c.req.param('id')))))
    .post('/:id/accept', async (c) => c.json(await inbox.accept(Number(c.req.param('id')))))
    .post('/:id/decline', (c) => c.json(inbox.decline(Number(c.req.param('id')))));
}
