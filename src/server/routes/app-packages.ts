import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import * as z from 'zod';
import { exportApp } from '../../apps/packages/export.ts';
import { type Package, packageOf } from '../../apps/packages/package.ts';
import { packageAt, packageInFile } from '../../apps/packages/sources.ts';
import { realPath } from '../../computer/paths.ts';
import { exportFormats, mostAppFiles, mostAppMegabytes } from '../../protocol/app-packages.ts';
import { Problem } from '../../protocol/problem.ts';
import { folder } from '../../protocol/requests.ts';
import type { Core } from '../core.ts';
import { failureResponse } from '../failure.ts';
import { downloadHeaders, inertHeaders } from '../file-headers.ts';
import { filesIn } from '../form-files.ts';
import { valid } from '../valid.ts';

const dataChoice = z.object({ replaceData: z.boolean().default(false) });
const inRegistry = z.object({ registry: z.string(), folder: z.string().default('') });
const exporting = z.object({ format: z.enum(exportFormats).default('zip'), data: z.stringbool().default(false) });

/** These lie under /apps. */
export function importRoutes({ apps, installer, requirements, bridge, assets, places }: Core) {
  return new Hono()
    .post('/import', valid('json', dataChoice.extend(folder.shape)), async (c) => {
      const { path, replaceData } = c.req.valid('json');
      return c.json(await installer.install(await packageAt(realPath(path, places.userHome), places), replaceData), 201);
    })
    .get('/:id/export', valid('query', exporting), async (c) => {
      const id = c.req.param('id');
      const { format, data } = c.req.valid('query');
      const file = await exportApp({ apps, requirements, data: bridge.data, libraries: assets }, id, format, data);
      return new Response(file, { headers: { ...inertHeaders, ...downloadHeaders(`${id}.${format}`) } });
    });
}

/** A package is read and offered first, and installed once the user has seen what it asks for. */
export function offerRoutes({ installer, registries, places }: Core) {
  const tooLarge = (): Response => failureResponse(new Problem('app-too-large', { files: mostAppFiles, megabytes: mostAppMegabytes }));
  return new Hono()
    .use(bodyLimit({ maxSize: mostAppMegabytes * 1.1e6, onError: tooLarge }))
    .post('/upload', async (c) => c.json(installer.offer(await uploaded(c.req.raw))))
    .post('/path', valid('json', folder), async (c) =>
      c.json(installer.offer(await packageAt(realPath(c.req.valid('json').path, places.userHome), places))),
    )
    .post('/registry', valid('json', inRegistry.extend({ app: z.string() })), async (c) => {
      const { registry, folder, app } = c.req.valid('json');
      return c.json(installer.offer(await registries.fetch(registry, folder, app, c.req.raw.signal)));
    })
    .post('/:token/install', valid('json', dataChoice), async (c) =>
      c.json(await installer.accept(c.req.param('token'), c.req.valid('json').replaceData), 201),
    );
}

/** A form with one package, or with the files of a folder. */
async function uploaded(request: Request): Promise<Package> {
  const files = await filesIn(request);
  const [first] = files;
  if (files.length === 1 && !first.path.includes('/')) return packageInFile(first.file, first.path);
  const members = files.map(({ path, file }) => ({ path, size: file.size, read: () => file.bytes() }));
  return packageOf(members, first.path.includes('/') ? first.path.replace(/\/.*/, '') : `${first.path}…`);
}

export function registryRoutes({ registries }: Core) {
  const address = z.object({ address: z.string().min(1) });
  return new Hono()
    .get('/', (c) => c.json(registries.added()))
    .post('/', valid('json', address), async (c) =>
      c.json({ address: await registries.add(c.req.valid('json').address, c.req.raw.signal) }, 201),
    )
    .delete('/', valid('query', address), (c) => {
      registries.remove(c.req.valid('query').address);
      return c.body(null, 204);
    })
    .get('/listing', valid('query', inRegistry), async (c) => {
      const { registry, folder } = c.req.valid('query');
      return c.json(await registries.browse(registry, folder, c.req.raw.signal));
    });
}
