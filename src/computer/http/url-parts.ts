import { unescape as percentDecoded } from 'node:querystring';
import { basicAuthorization } from '../../guard/named-secrets.ts';

/** Without the brackets of an IPv6 address. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}

/** The header for the name and password within an address, if it has any. */
export function loginOf({ username, password }: URL): Record<string, string> {
  return username || password ? basicAuthorization(percentDecoded(username), percentDecoded(password)) : {};
}
