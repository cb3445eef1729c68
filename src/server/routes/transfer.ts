import { isAbsolute } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { Problem } from '../../protocol/problem.ts';
import { parts as allParts, erasables } from '../../protocol/transfer.ts';
import type { Core } from '../core.ts';
import { failureResponse } from '../failure.ts';
import { downloadHeaders, inertHeaders } from '../file-headers.ts';
import { filesIn } from '../form-files.ts';
import { valid } from '../valid.ts';

const path = z
  .string()
  .max(4096)
  .refine((text) => !text.includes('\0') && (isAbsolute(text) || text.startsWith('~')), 'give a full path');
const parts = z
  .array(z.enum(allParts))
  .min(1)
  .default([...allParts]);

const exportRequest = z.object({ parts, path: path.optional() });
const previewRequest = z.union([z.object({ path }), z.object({ upload: z.string() })]);
const importRequest = z.object({ token: z.string(), parts, replace: z.boolean().default(false) });
const soFar = z.object({ offset: z.coerce.number<string>().int().min(0) });

/** Each POST answers when its work has ended. Meanwhile, GET tells the progress and DELETE stops it. */
export function transferRoutes({ transfers, commands }: Core) {
  return new Hono()
    .get('/usage', async (c) => c.json(await transfers.usage()))
    .post('/erase', valid('json', z.object({ what: z.enum(erasables) })), async (c) => {
      await transfers.erase(c.req.valid('json').what, (chat) => commands.forget(chat));
      return c.body(null, 204);
    })
    .get('/', (c) => c.json(transfers.state))
    .delete('/', async (c) => {
      await transfers.dismiss();
      return c.body(null, 204);
    })
    .post('/export', valid('json', exportRequest), async (c) => {
      const { parts, path } = c.req.valid('json');
      return c.json((await transfers.export(parts, path)).exported);
    })
    .post('/uploads', async (c) => c.json({ id: await transfers.uploads.begin() }, 201))
    .put('/uploads/:id', valid('query', soFar), async (c) => {
      await transfers.uploads.add(c.req.param('id'), c.req.valid('query').offset, await filesIn(c.req.raw));
      return c.body(null, 204);
    })
    .post('/preview', valid('json', previewRequest), async (c) => c.json((await transfers.preview(c.req.valid('json'))).preview))
    .post('/import', valid('json', importRequest), async (c) => {
      const { token, ...choice } = c.req.valid('json');
      return c.json((await transfers.import(token, choice)).imported);
    });
}

/** Serves the latest export to whoever knows its address. */
export function exportFiles({ transfers }: Core) {
  return new Hono()
    .get('/exports/:ticket/:name', (c) => {
      const file = transfers.download(c.req.param('ticket'));
      if (!file) return c.notFound();
      return new Response(Bun.file(file), {
        headers: { ...inertHeaders, ...downloadHeaders(c.req.param('name')), 'cache-control': 'no-store' },
      });
    })
    .notFound((c) => failureResponse(new Problem('not-found', { path: c.req.path })))
    .onError(failureResponse);
}
