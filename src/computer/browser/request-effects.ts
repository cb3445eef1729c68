import { isReading, type WebEffect } from '../../protocol/web.ts';
import type { Reach } from '../http/routes.ts';

const longestShown = 1000;

/** One request of the browser's, with what the agent had done to the page that makes it. */
export interface Outgoing {
  url: URL;
  method: string;
  /** `page` loads a tab, `part` is anything within one, and `message` is sent over a `socket` that is open. */
  kind: 'page' | 'part' | 'beacon' | 'socket' | 'message';
  body?: string | undefined;
  /** The address that redirected here, or else the page that asks. The agent's own request has none. */
  from?: URL | undefined;
  isRedirect?: boolean;
  referrer?: URL | undefined;
  /** The agent asked for just this address, and the gate has let it. */
  isAdmitted?: boolean;
  /** The sites on which the agent has clicked or pressed a key since their page loaded. */
  touched: URL[];
  /** The sites that hold text or files from the agent. A script can put those into any request, in any form. */
  entered: URL[];
}

/** What the gate must allow for a request to be sent. */
export function effectsOf(request: Outgoing, reach: Reach, reachOf: (url: URL) => Reach, hide: (text: string) => string): WebEffect[] {
  const { url, method, kind, from, referrer } = request;
  const isFromPublic = [from, referrer].some((source) => source && reachOf(source) === 'public');

  const shown = (address: URL): string => address.origin + hide(address.pathname + address.search).slice(0, longestShown);
  const via = from && { url: shown(from), isPrivate: reachOf(from) !== 'public' };
  const reading: WebEffect = { kind: 'web', method: 'GET', url: shown(url), reach, via, isForPage: via && !request.isRedirect };
  if (isFromPublic && kind !== 'page') reading.isWithinPublicPage = true;

  // What a page sends by itself, as many do to load their content, is not the agent's doing. A form always is.
  const writes = !isReading(method);
  const isForm = writes && kind === 'page';
  const changesOther = writes && kind !== 'message' && reach === 'private' && url.host !== from?.host;
  const sites = [
    ...(isForm || changesOther ? [{ host: url.host, reach }] : []),
    ...[...(writes && !isForm && kind !== 'socket' ? request.touched : []), ...request.entered].map((site) => ({
      host: site.host,
      reach: reachOf(site),
    })),
  ];
  const sends = request.body && hide(request.body).slice(0, longestShown).toWellFormed();
  const submissions = sites.map(
    (site): WebEffect => ({ kind: 'web', method, url: shown(url), reach: site.reach, submitsTo: site.host, sends }),
  );
  return request.isAdmitted || kind === 'message' ? submissions : [reading, ...submissions];
}
