import { type ClientRequestOptions, hc } from 'hono/client';
import { tokenStorage } from '../../frame/device.ts';
import { BareProblem } from '../../protocol/bare-problem.ts';
import type { Api } from '../../server/api.ts';

/** Moves a token from the address into this browser's storage, so that it stays out of the history and of copied links. */
export function takeTokenFromAddress(): boolean {
  const given = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (!given) return false;
  tokenStorage().setItem('token', decodeURIComponent(given));
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}

export function token(): string {
  return tokenStorage().getItem('token') ?? '';
}

/** Fires `write` for each request that changes something, and whose effect the socket should therefore report. */
export const requests = new EventTarget();

export function send(url: string, init: RequestInit): Promise<Response> {
  if (init.method !== 'GET') requests.dispatchEvent(new Event('write'));
  return fetch(url, init).then(BareProblem.expectOk, () => Promise.reject(new BareProblem('offline')));
}

/** Calls that fail throw a `BareProblem`. */
export const asUser: ClientRequestOptions = { headers: () => ({ authorization: `Bearer ${token()}` }), fetch: send as typeof fetch };
export const { api } = hc<Api>('/', asUser);
