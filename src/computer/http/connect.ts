import { isIP } from 'node:net';
import { hasCode } from '../../protocol/error-code.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Route } from './routes.ts';
import { hostOf } from './url-parts.ts';

/** Sends one request along a route. It dials the addresses that were checked, so a second answer from the name server changes nothing. */
export async function connect(url: URL, { addresses, proxy }: Route, request: RequestInit & { headers: Headers }): Promise<Response> {
  const init = { ...request, redirect: 'manual', decompress: false, timeout: false } as const;
  if (proxy) return fetch(url, { ...init, proxy: { url: proxy.href, respectNoProxy: false } });

  init.headers.set('host', url.host);
  const tls = url.protocol === 'https:' && !isIP(hostOf(url)) ? { serverName: url.hostname } : undefined;
  let failure: unknown;
  for (const address of addresses) {
    const dialled = new URL(url);
    dialled.hostname = isIP(address) === 6 ? `[${address}]` : address;
    try {
      return await fetch(dialled, { ...init, tls, proxy: false });
    } catch (error) {
      // After any other failure, the request may have arrived.
      if (!hasCode(error, 'ECONNREFUSED', 'ENETUNREACH', 'EHOSTUNREACH', 'EADDRNOTAVAIL')) throw error;
      failure ??= error;
    }
  }
  throw failure;
}

/** Only the error's code is passed on: its message may quote an address that holds a secret. */
export function connectionProblem(error: unknown, { host }: URL, proxy: URL | undefined): Problem {
  if (error instanceof Problem) return error;
  const { code = 'no reply', status } = error as { code?: string; status?: number };
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) return new Problem('web-certificate', { host, detail: code });
  if (proxy) return new Problem('web-proxy', { host, proxy: proxy.host, detail: status ? `HTTP ${status}` : code });
  return new Problem('web-unreachable', { host, detail: code });
}
