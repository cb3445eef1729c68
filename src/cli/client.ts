import { type ClientRequestOptions, hc } from 'hono/client';
import { expectOk, Problem } from '../protocol/problem.ts';
import type { Api } from '../server/api.ts';
import { findServer, type ServerAddress } from '../server/running-server.ts';
import { prepareHome } from '../store/home.ts';
import { usualEnvironment } from './environment.ts';

export type Client = ReturnType<typeof hc<Api>>['api'];

/** Does some work through the data folder's server or, if none is running, through the same routes in this process. */
export async function withClient<Result>(work: (api: Client) => Promise<Result>): Promise<Result> {
  const server = findServer(prepareHome(process.env));
  if (server) return work(hc<Api>(server.url, reaching(server)).api);

  const [{ openCore }, { createQuickApi }] = await Promise.all([import('../server/core.ts'), import('../server/quick-api.ts')]);
  const core = openCore(usualEnvironment());
  try {
    const api = createQuickApi(core);
    const send = async (url: string, init: RequestInit): Promise<Response> => expectOk(await api.request(url, init));
    return await work(hc<Api>('http://localhost', { fetch: send as typeof fetch }).api);
  } finally {
    await core.close();
  }
}

/** How a client calls a running server. Calls that fail throw a `Problem`. */
export function reaching({ token }: ServerAddress): ClientRequestOptions {
  const send = (url: string, init: RequestInit): Promise<Response> =>
    fetch(url, { ...init, proxy: false, timeout: false }).then(expectOk, () => Promise.reject(new Problem('offline')));
  return { headers: { authorization: `Bearer ${token}` }, fetch: send as typeof fetch };
}
