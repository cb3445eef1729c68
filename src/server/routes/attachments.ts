import { isAbsolute } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { takeIn } from '../../agent/attachments/intake.ts';
import { realPath } from '../../computer/paths.ts';
import { protectionOf } from '../../guard/policy.ts';
import { largestAttachmentMegabytes } from '../../protocol/attachments.ts';
import { isTemporary } from '../../protocol/conversation.ts';
import { Problem } from '../../protocol/problem.ts';
import { id, path } from '../../protocol/requests.ts';
import type { Core } from '../core.ts';
import { failureResponse } from '../failure.ts';
import { downloadHeaders, inertHeaders } from '../file-headers.ts';
import { bodyOfAtMost } from '../limits.ts';
import { valid } from '../valid.ts';

/** A file for a temporary chat names it, and stays in memory. */
const upload = z.object({ name: path, chat: id.optional() });

export function attachmentRoutes({ store, places }: Core) {
  return new Hono()
    .get('/', (c) => c.json({ bytes: store.attachments.bytesUsed() }))
    .post('/', bodyOfAtMost(largestAttachmentMegabytes), valid('query', upload), async (c) => {
      const { name, chat } = c.req.valid('query');
      if (isAbsolute(name) && protectionOf(realPath(name), places)) throw new Problem('attachment-protected', { name });
      return c.json(await takeIn(store, name, await c.req.raw.bytes(), chat && isTemporary(chat) ? store.chats.get(chat).id : null), 201);
    })
    .delete('/:id', (c) => {
      store.attachments.discard(c.req.param('id'));
      return c.body(null, 204);
    });
}

/** Serves a file to whoever knows its id. Only an image that we encoded ourselves is shown; anything else is a download. */
export function attachmentFiles({ store: { attachments } }: Core) {
  const send = (bytes: Uint8Array, headers: Record<string, string>): Response =>
    new Response(bytes as Uint8Array<ArrayBuffer>, { headers: { ...headers, ...inertHeaders } });
  return new Hono()
    .basePath('/attachments')
    .get('/:id/:form', (c) => {
      const { id, name, image } = attachments.get(c.req.param('id'));
      if (image && c.req.param('form') === 'reading') return send(attachments.read(id, 'reading'), { 'content-type': image.mediaType });
      return send(attachments.read(id, 'original'), downloadHeaders(name));
    })
    .onError(failureResponse);
}
