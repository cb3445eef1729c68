import { Hono } from 'hono';
import * as z from 'zod';
import { appName } from '../../protocol/manifest.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Core } from '../core.ts';
import { valid } from '../valid.ts';

const appChange = z.object({ name: appName.optional(), enabled: z.boolean().optional() });
const dialogAnswer = z.object({ value: z.string().nullable() });

export function appRoutes({ apps, bridge, versions }: Core) {
  return new Hono()
    .get('/', (c) => c.json(apps.list()))
    .post('/dialogs/:id', valid('json', dialogAnswer), (c) => {
      bridge.dialogs.answer(c.req.param('id'), c.req.valid('json').value);
      return c.body(null, 204);
    })
    .get('/downloads/:id', (c) => {
      const content = bridge.downloads.take(c.req.param('id'));
      if (!content) throw new Problem('not-found', { path: c.req.path });
      return new Response(content);
    })
    .get('/:id', (c) => c.json(apps.get(c.req.param('id'))))
    .patch('/:id', valid('json', appChange), async (c) => {
      const { id } = apps.get(c.req.param('id'));
      const { name, enabled } = c.req.valid('json');
      if (name !== undefined) await versions.change(id, { kind: 'rename' }, { files: () => apps.rename(id, name) });
      if (enabled !== undefined) apps.setEnabled(id, enabled);
      return c.json(apps.get(id));
    })
    .delete('/:id', async (c) => {
      await versions.deleteApp(c.req.param('id'));
      return c.body(null, 204);
    });
}
