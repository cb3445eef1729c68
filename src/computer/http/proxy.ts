import type { Environment } from '../../store/home.ts';
import { portOf } from './url-parts.ts';

/**
 * The proxy that the environment names for a public address, by the rules of Bun's own `fetch`.
 * Bun cannot decide this for us: it would see the checked address, not the name.
 */
export function proxyFor(url: URL, env: Environment): URL | undefined {
  const variable = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
  const named = variable(`${url.protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  const proxy = named ? URL.parse(named.includes('://') ? named : `http://${named}`) : null;
  if (!proxy || !/^https?:$/.test(proxy.protocol)) return undefined;

  const names = [url.hostname, `${url.hostname}:${portOf(url)}`];
  const covers = (entry: string): boolean => entry === '*' || names.some((name) => `.${name}`.endsWith(entry.replace(/^(\*?\.)?/, '.')));
  const exceptions = variable('no_proxy')
    .toLowerCase()
    .match(/[^\s,]+/g);
  return exceptions?.some(covers) ? undefined : proxy;
}
