import type { Credential } from '../../guard/named-secrets.ts';
import { parseAddress } from '../../guard/web-address.ts';
import { Problem } from '../../protocol/problem.ts';
import { version } from '../../protocol/version.ts';
import { isReading, type WebEffect } from '../../protocol/web.ts';
import { readBody } from './body.ts';
import { connect, connectionProblem } from './connect.ts';
import type { Route, Routes } from './routes.ts';
import { loginOf } from './url-parts.ts';

const mostRedirects = 10;
const usualHeaders = { 'user-agent': `Mozilla/5.0 (compatible; Protean/${version})`, 'accept-encoding': 'gzip, br' };
const transportHeaders = /^(host|connection|content-length|transfer-encoding|upgrade|proxy-.*)$/i;

export interface HttpRequest {
  url: URL;
  method?: string | undefined;
  /** These stay behind when a redirect leads to another origin. */
  headers?: Record<string, string> | undefined;
  body?: string | Uint8Array<ArrayBuffer> | undefined;
  credential?: Credential | undefined;
  /** Throws to refuse a request. It is asked before each name is looked up, and again if the name leads to a private address. */
  admit?(effect: WebEffect): void;
  signal?: AbortSignal | undefined;
  /** For the whole exchange, with its redirects. */
  seconds?: number;
  /** For the body, once it is unpacked. */
  megabytes?: number;
}

export interface HttpReply {
  /** Where the redirects ended. */
  url: URL;
  isPrivate: boolean;
  status: number;
  headers: Headers;
  bytes: Uint8Array;
}

/** All outgoing HTTP but the models'. Whatever a caller admits, it never reaches Protean's own port. */
export class Http {
  constructor(readonly routes: Routes) {}

  /** Only GET and HEAD follow redirects: what the user allowed to be sent to one address is not sent to another. */
  async send(request: HttpRequest): Promise<HttpReply> {
    const { url, seconds = 60 } = request;
    const timeUp = AbortSignal.timeout(seconds * 1000);
    try {
      return await this.follow(request, AbortSignal.any([timeUp, ...(request.signal ? [request.signal] : [])]));
    } catch (error) {
      request.signal?.throwIfAborted();
      throw timeUp.aborted ? new Problem('web-slow', { host: url.host, seconds }) : error;
    }
  }

  private async follow(request: HttpRequest, signal: AbortSignal): Promise<HttpReply> {
    const { method = 'GET', body, megabytes = 50 } = request;
    let url = request.url;
    let via: WebEffect['via'];

    for (let redirects = 0; redirects <= mostRedirects; redirects++) {
      const effect = { kind: 'web', method, url: url.href, reach: this.routes.reachAsWritten(url), via } as const;
      const route = await this.admitted(effect, request, signal);
      const isPrivate = route.reach === 'private';
      const { address, headers } = dress(url, request);
      try {
        const response = await connect(address, route, { method, headers, body, signal });
        const location = isReading(method) && redirectOf(response);
        if (!location) {
          const bytes = await readBody(response, megabytes * 2 ** 20);
          if (!bytes) throw new Problem('web-too-large', { host: url.host, limit: megabytes });
          return { url, isPrivate, status: response.status, headers: response.headers, bytes };
        }
        await response.body?.cancel();
        via = { url: url.href, isPrivate };
        url = withoutCredential(parseAddress(location, url), request.credential);
      } catch (error) {
        throw connectionProblem(error, url, route.proxy);
      }
    }
    throw new Problem('web-redirects', { host: url.host });
  }

  private async admitted(effect: WebEffect, { admit }: HttpRequest, signal: AbortSignal): Promise<Route> {
    admit?.(effect);
    const route = await this.routes.find(new URL(effect.url), signal);
    if (route.reach !== effect.reach) admit?.({ ...effect, reach: route.reach });
    if (route.reach === 'own') throw new Problem('web-own-port');
    return route;
  }
}

/** The address and headers as they are sent. */
function dress(url: URL, { url: first, headers: given = {}, credential }: HttpRequest): { address: URL; headers: Headers } {
  const address = new URL(url);
  const own = Object.entries(url.origin === first.origin ? given : {}).filter(([name]) => !transportHeaders.test(name));
  const bound = credential?.origin === url.origin ? credential : undefined;
  const headers = new Headers(usualHeaders);
  for (const [name, value] of [...Object.entries(loginOf(url)), ...own, ...Object.entries(bound?.headers ?? {})]) headers.set(name, value);
  for (const [name, value] of Object.entries(bound?.query ?? {})) address.searchParams.set(name, value);
  address.username = address.password = '';
  return { address, headers };
}

function redirectOf({ status, headers }: Response): string | undefined {
  const location = [301, 302, 303, 307, 308].includes(status) ? headers.get('location') : null;
  // Headers arrive as bytes, and servers write addresses in UTF-8.
  return location ? Buffer.from(location, 'latin1').toString() : undefined;
}

/** A redirect often repeats the query, with the secret that was added to it. */
function withoutCredential(url: URL, credential: Credential | undefined): URL {
  for (const [name, value] of Object.entries(credential?.query ?? {})) if (url.searchParams.has(name, value)) url.searchParams.delete(name);
  return url;
}
