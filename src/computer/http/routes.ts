import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { aborted } from 'node:util';
import { isPrivateHost } from '../../guard/addresses.ts';
import { Problem } from '../../protocol/problem.ts';
import type { WebEffect } from '../../protocol/web.ts';
import type { Environment } from '../../store/home.ts';
import { proxyFor } from './proxy.ts';
import { hostOf, portOf } from './url-parts.ts';

export type Reach = WebEffect['reach'];

/** How to get to a host: at the addresses that were checked, or through the user's proxy. */
export interface Route {
  reach: Reach;
  addresses: string[];
  proxy?: URL | undefined;
}

/** Says where a web address leads. */
export class Routes {
  constructor(
    private readonly env: Environment,
    private readonly ownPort: () => number | undefined,
    /** Whether an address leads to what Protean serves to other devices. */
    private readonly isForDevices: (url: URL, isHere: boolean) => boolean = () => false,
  ) {}

  async resolve(name: string): Promise<string[]> {
    return (await lookup(name, { all: true })).map(({ address }) => address);
  }

  /** Asks no name server, since the question itself could carry data out. */
  reachAsWritten(url: URL): Reach {
    return this.reachOf(url, addressesAsWritten(url) ?? []);
  }

  async find(url: URL, signal = new AbortController().signal): Promise<Route> {
    const found = addressesAsWritten(url) ?? (await Promise.race([this.resolve(url.hostname).catch(() => []), aborted(signal, url)])) ?? [];
    signal.throwIfAborted();
    // A broken IPv6 network is common, and hangs.
    const addresses = found.toSorted((a, b) => isIP(a) - isIP(b));
    const reach = this.reachOf(url, addresses);
    const proxy = reach === 'public' ? proxyFor(url, this.env) : undefined;
    if (!addresses.length && !proxy) throw new Problem('web-unknown-host', { host: url.hostname });
    return { reach, addresses, proxy };
  }

  private reachOf(url: URL, addresses: string[]): Reach {
    const isHere = addresses.some(isThisComputer);
    if ((isHere && portOf(url) === this.ownPort()) || this.isForDevices(url, isHere)) return 'own';
    return isHere || [url.hostname, ...addresses].some(isPrivateHost) ? 'private' : 'public';
  }
}

function addressesAsWritten(url: URL): string[] | undefined {
  if (isIP(hostOf(url))) return [hostOf(url)];
  return /(^|\.)localhost\.?$/.test(url.hostname) ? ['127.0.0.1', '::1'] : undefined;
}

export function isLoopback(address: string): boolean {
  // The URL parser gives an IPv6 address its one spelling, in which 127.x is 7fxx.
  const normal = URL.parse(`http://[${address}]`)?.hostname ?? address;
  return /^(127\.|0\.0\.0\.0$|\[::1?\]|\[::ffff:(7f..:|0:0\]))/.test(normal);
}

function isThisComputer(address: string): boolean {
  return isLoopback(address) || Object.values(networkInterfaces()).some((own) => own?.some((entry) => entry.address === address));
}
