import { Hono } from 'hono/quick';
import type { Core } from './core.ts';
import { failureIn } from './failure.ts';
import { bodyOfAtMost, largestBodyMegabytes } from './limits.ts';
import { chatRoutes } from './routes/chats.ts';
import { refuseModelsHands } from './routes/desktop.ts';

/** The API for a command that runs with no server. Most need only the chats' routes, so the others load when one is called. */
export function createQuickApi(core: Core): Pick<Hono, 'request'> {
  let whole: Promise<Pick<Hono, 'fetch'>> | undefined;
  return new Hono()
    .use('/api/chats/*', refuseModelsHands(core), bodyOfAtMost(largestBodyMegabytes))
    .route('/api/chats', chatRoutes(core))
    .notFound(async ({ req }) => {
      whole ??= import('./api.ts').then(({ createApi }) => createApi(core));
      return (await whole).fetch(req.raw);
    })
    .onError(failureIn(core));
}
