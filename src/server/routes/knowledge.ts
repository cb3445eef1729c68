import { basename, isAbsolute } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import type { Item } from '../../knowledge/base/items.ts';
import { largestDocumentMegabytes } from '../../knowledge/documents/limits.ts';
import { isAddress, type KnowledgeHit, type KnowledgeItem, longestNote, longestTitle, mostHits } from '../../protocol/knowledge.ts';
import type { Core } from '../core.ts';
import { bodyOfAtMost } from '../limits.ts';
import { byTime, paged } from '../paging.ts';
import { valid } from '../valid.ts';

const charactersAtOnce = 30_000;

const note = z.object({ title: z.string().max(longestTitle).optional(), text: z.string().max(longestNote).regex(/\S/) });
const source = z
  .string()
  .refine((text) => isAddress(text) || isAbsolute(text) || text.startsWith('~'), 'a full path or an http(s) address');
const search = z.object({ query: z.string(), limit: z.number().int().min(1).max(mostHits).default(10) });
const embedding = z.object({ endpoint: z.string().min(1), model: z.string(), apiKey: z.string().optional() });

const shown = ({ fingerprint: _, tainted: __, ...item }: Item): KnowledgeItem => item;

/** It has a limit of its own, so it is mounted before the others'. */
export function knowledgeUploadRoutes({ knowledge }: Core) {
  return new Hono().post('/', bodyOfAtMost(largestDocumentMegabytes), valid('query', z.object({ name: z.string().min(1) })), async (c) =>
    c.json(await knowledge.sources.upload(basename(c.req.valid('query').name), new Uint8Array(await c.req.arrayBuffer()))),
  );
}

export function knowledgeRoutes({ knowledge }: Core) {
  const { items } = knowledge;
  const done = (): Response => new Response(null, { status: 204 });
  return new Hono()
    .get('/', valid('query', byTime.extend({ folder: z.string().optional() })), (c) => {
      const { folder = null, ...paging } = c.req.valid('query');
      return c.json(paged(c, items.in(folder, paging), paging.limit, (last) => items.cursorAt(last)).map(shown));
    })
    .post('/', valid('json', z.object({ sources: z.array(source).min(1) })), async (c) =>
      c.json(await knowledge.sources.add(c.req.valid('json').sources)),
    )
    .delete('/', () => knowledge.clear().then(done))
    .get('/status', (c) => c.json(knowledge.status()))
    .post('/stop', () => knowledge.stop().then(done))
    .post('/search', valid('json', search), async (c) => {
      const { query, limit } = c.req.valid('json');
      const hits = await knowledge.search(query, { limit });
      return c.json(
        hits.map(({ text, source, score, isRelevant: _, tainted: __, ...rest }): KnowledgeHit => ({ text, source, score, ...rest })),
      );
    })
    .put('/embedding', valid('json', z.object({ model: embedding.nullable() })), (c) =>
      knowledge.useEmbeddings(c.req.valid('json').model).then(done),
    )
    .post('/embed', async (c) => {
      await knowledge.embed();
      return c.json(knowledge.status());
    })
    .post('/notes', valid('json', note), (c) => c.json(knowledge.addNote(c.req.valid('json')), 201))
    .put('/:id', valid('json', note), async (c) => {
      const { id, tainted } = items.get(c.req.param('id'));
      await knowledge.editNote(id, { ...c.req.valid('json'), tainted });
      return done();
    })
    .get('/:id', valid('query', z.object({ from: z.coerce.number<string>().int().default(0) })), (c) => {
      const item = items.get(c.req.param('id'));
      const { from } = c.req.valid('query');
      const text = items.noteText(item.id);
      return c.json({
        ...shown(item),
        ...(text === undefined ? items.read(item.id, from, from + charactersAtOnce) : { start: 0, text, next: null }),
      });
    })
    .delete('/:id', (c) => knowledge.remove(c.req.param('id')).then(done));
}
