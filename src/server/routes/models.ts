import { Hono } from 'hono';
import * as z from 'zod';
import { findLocalServers, listModels } from '../../models/discovery.ts';
import { modelChoice, pullRequest, traits } from '../../protocol/model-requests.ts';
import { roles } from '../../protocol/models.ts';
import { connection, endpointAccess } from '../../protocol/requests.ts';
import type { Core } from '../core.ts';
import { valid } from '../valid.ts';

const traitChange = modelChoice.extend({ traits });

const roleChange = z
  .object({ role: z.enum(roles), choice: modelChoice.nullable() })
  .refine(({ role, choice }) => choice || role !== 'main', 'the main role needs a model');

export function modelRoutes({ connections, env }: Core) {
  const { saved, builtIn } = connections;
  return new Hono()
    .get('/', (c) => c.json(connections.status()))
    .post('/', valid('json', connection), async (c) => {
      await connections.add(c.req.valid('json'), c.req.raw.signal);
      return c.json(connections.status());
    })
    .delete('/', valid('json', modelChoice), async (c) => {
      await connections.remove(c.req.valid('json'));
      return c.json(connections.status());
    })
    .put('/current', valid('json', connection), async (c) => {
      saved.assign('main', await connections.add(c.req.valid('json'), c.req.raw.signal));
      return c.json(connections.status());
    })
    .put('/role', valid('json', roleChange), (c) => {
      const { role, choice } = c.req.valid('json');
      saved.assign(role, choice ?? undefined);
      return c.json(connections.status());
    })
    .put('/traits', valid('json', traitChange), (c) => {
      const { traits, ...choice } = c.req.valid('json');
      connections.adjust(choice, traits);
      return c.json(connections.status());
    })
    .post('/discover', valid('json', modelChoice), async (c) => {
      await connections.rediscover(c.req.valid('json'));
      return c.json(connections.status());
    })
    .get('/local', async (c) => c.json(await findLocalServers(env)))
    .post('/list', valid('json', endpointAccess), async (c) => {
      const models = await listModels(await connections.withSavedKey(c.req.valid('json')));
      return c.json(models.map(({ id }) => id));
    })
    .get('/built-in', (c) => c.json(builtIn.status()))
    .post('/built-in/pull', valid('json', pullRequest), (c) => {
      builtIn.pull(c.req.valid('json'));
      return c.json(builtIn.status(), 202);
    })
    .delete('/built-in/pull', async (c) => {
      await builtIn.stopPull();
      return c.json(builtIn.status());
    });
}
