import { Problem } from '../protocol/problem.ts';
import type { EndpointAccess } from '../protocol/requests.ts';

const pastedRoute = /\/(chat\/completions|responses|messages|models(\/[^/]+:\w*generateContent)?|(?<=\/api\/)chat)$/i;
/** Not all of azure.com: a server on one of its virtual machines is an ordinary one. */
const azureHost = /\.((openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)|api\.cognitive\.microsoft\.com)$/;

/** Accepts an address as people paste it: without a scheme or `/v1`, or with the path of one route. A second pass changes nothing. */
export function normalizeBaseUrl(pasted: string): string {
  const text = pasted.trim();
  const isLocal = /^(localhost|\[|\d+\.\d+\.\d+\.\d+)|^[^/]*:\d+/.test(text);
  const url = URL.parse(text.includes('://') ? text : `${isLocal ? 'http' : 'https'}://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Problem('bad-address', { url: text });
  url.hash = '';
  // Azure's portal shows several addresses for one resource. Its v1 routes serve them all, and refuse a dated version.
  if (azureHost.test(url.hostname) && !/^\/(openai\/deployments\/|anthropic\b)/.test(url.pathname)) {
    url.searchParams.delete('api-version');
    url.pathname = '/openai/v1';
  }
  const path = withVersion(url.pathname);
  const root = rootOf(path);
  // The route stays where the rest could not stand alone, as for a server with no `/v1`.
  url.pathname = root === withVersion(rootOf(root)) ? root : path;
  return url.href;
}

export function normalizeAccess<Access extends EndpointAccess>(access: Access): Access {
  const apiKey = access.apiKey?.trim().replace(/^Bearer\s+/i, '');
  if (apiKey && /[^!-~]/.test(apiKey)) throw new Problem('bad-key');
  return { ...access, baseUrl: normalizeBaseUrl(access.baseUrl), apiKey };
}

export function routeUrl(baseUrl: string, route: string): string {
  const url = new URL(baseUrl);
  url.pathname = rootOf(url.pathname) + route;
  return url.href;
}

/** The address without the parts that may hold a key. */
export function displayUrl(baseUrl: string): string {
  return Object.assign(new URL(baseUrl), { username: '', password: '', search: '', hash: '' }).href;
}

/** All that may be a key: in its own field, or within the address. */
export function secretsOf({ baseUrl, apiKey = '' }: EndpointAccess): string[] {
  const { username, password, searchParams } = new URL(baseUrl);
  searchParams.delete('api-version');
  // Shorter values are placeholders such as "ollama", and would match ordinary words.
  return [apiKey, (password || username).replace(/%[0-7][\da-f]/gi, decodeURIComponent), ...searchParams.values()].filter(
    ({ length }) => length >= 8,
  );
}

export function authHeaders({ apiKey, protocol, baseUrl }: EndpointAccess): Record<string, string> {
  const version: Record<string, string> = protocol === 'anthropic' ? { 'anthropic-version': '2023-06-01' } : {};
  if (!apiKey) return version;
  if (protocol === 'anthropic') return { ...version, 'x-api-key': apiKey };
  if (protocol === 'gemini') return { 'x-goog-api-key': apiKey };
  const { hostname, pathname } = new URL(baseUrl);
  const isAzure = azureHost.test(hostname) || pathname.includes('/openai/deployments/');
  return isAzure ? { 'api-key': apiKey } : { authorization: `Bearer ${apiKey}` };
}

/**
 * A local model may think for many minutes before its first byte, and is not behind the user's proxy.
 * On a redirect to another host, fetch drops only `Authorization`, so a key under any other name is not redirected at all.
 */
export function fetchEndpoint(url: string | URL | Request, init?: BunFetchRequestInit): Promise<Response> {
  const { hostname } = new URL(url instanceof Request ? url.url : url);
  const isLoopback = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
  const hasOtherKey = [...new Headers(init?.headers).keys()].some((name) => name.endsWith('api-key'));
  return fetch(url, { timeout: false, ...init, ...(isLoopback && { proxy: false }), ...(hasOtherKey && { redirect: 'error' }) });
}

/** Providers give an address that ends in `/anthropic` as Anthropic's own library takes it, which adds the version. */
function withVersion(path: string): string {
  return withoutSlash(path).replace(/^$|\/anthropic$/, '$&/v1');
}

function rootOf(path: string): string {
  return withoutSlash(path.replace(pastedRoute, ''));
}

function withoutSlash(path: string): string {
  return path.replace(/(?<!\/)\/+$/, '');
}
