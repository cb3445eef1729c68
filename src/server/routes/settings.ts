import { Hono } from 'hono';
import * as z from 'zod';
import { defaultCompactAt } from '../../protocol/conversation.ts';
import { Problem } from '../../protocol/problem.ts';
import { typedPath } from '../../protocol/requests.ts';
import type { Core } from '../core.ts';
import { valid } from '../valid.ts';

const newGrant = z.object({ path: typedPath, access: z.enum(['read', 'write']) });
const settingsChange = z.object({
  language: z.enum(['system', 'en', 'zh']).optional(),
  workspace: typedPath.optional(),
  /** 0 turns compaction off. */
  compactAt: z.int().min(0).max(100).optional(),
  /** In megabytes; 0 is no limit. */
  attachmentQuota: z.int().min(0).max(10_000_000).optional(),
});

export function settingsRoutes({ store, grants, connections, workspaces, search, channels, namedSecrets, learning, desktop }: Core) {
  const current = () => ({
    language: store.settings.get('language') ?? 'system',
    workspace: workspaces.usual(),
    home: store.home,
    introduced: store.settings.get('introduced') ?? learning.memory.hasPersona(),
    compactAt: store.settings.get('compactAt') ?? defaultCompactAt,
    attachmentQuota: store.settings.get('attachmentQuota') ?? 0,
    model: connections.status(),
    safety: store.settings.safety(),
    grants: grants.all(),
    search: search.status(),
    channels: channels.all(),
    namedSecrets: namedSecrets.all(),
    desktopChat: desktop.controller,
    suggestedFolders: workspaces.suggested(),
  });
  return new Hono()
    .get('/', (c) => c.json(current()))
    .patch('/', valid('json', settingsChange), (c) => {
      const { language, workspace, compactAt, attachmentQuota } = c.req.valid('json');
      if (workspace) store.settings.set('workspace', workspaces.chosen(workspace));
      if (language) store.settings.set('language', language);
      if (compactAt !== undefined) store.settings.set('compactAt', compactAt);
      if (attachmentQuota !== undefined) store.settings.set('attachmentQuota', attachmentQuota);
      return c.json(current());
    })
    .post('/grants', valid('json', newGrant), (c) => {
      const { access, path } = c.req.valid('json');
      grants.add({ kind: 'file', access, path: workspaces.chosen(path) }, null);
      return c.json(current());
    })
    .post('/grants/:id/confirm', (c) => {
      const grant = grants.all().find(({ id }) => String(id) === c.req.param('id'));
      // An app's grants are confirmed on its own card.
      if (!grant || grant.kind === 'app') throw new Problem('not-found', { path: c.req.path });
      const { id: _, isHeld: __, chat, ...scope } = grant;
      grants.add(scope, chat);
      return c.body(null, 204);
    })
    .delete('/grants/:id', (c) => {
      grants.revoke(Number(c.req.param('id')));
      return c.json(current());
    });
}
