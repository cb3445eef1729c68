// The gate's rules for what a chat sends out: web requests, searches, messages and the clipboard.
import { type AskReason, type Decision, ofKind, type Scope } from '../protocol/effects.ts';
import {
  desktopChannel,
  isBrowsing,
  isReading,
  isSending,
  type OutwardEffect,
  type OutwardScope,
  type WebEffect,
} from '../protocol/web.ts';

/** Even a choice among given links says something to a site, a few bits at a time. */
const mostVisitsPerTurn = 40;

/** What a chat's log says about the web. */
export interface WebHistory {
  /** Requests and searches since the user last spoke. */
  readonly visits: number;
  /** `given`: the user typed it, it was read before, or a search or a public page gave it before the model wrote it. */
  originOf(url: URL): 'given' | 'model' | 'unseen';
}

interface Caller {
  tainted: boolean;
  grants: readonly Scope[];
  history: WebHistory;
}

export function decideOutward(effect: OutwardEffect, caller: Caller): Decision {
  if (effect.kind === 'web' && effect.reach === 'own') return { verdict: 'deny', reason: 'own-port' };
  if (effect.kind === 'web' && effect.reach === 'private' && effect.isWithinPublicPage) return { verdict: 'deny', reason: 'public-page' };
  const reason = reasonToAsk(effect, caller);
  return reason && !isGranted(effect, caller.grants) ? { verdict: 'ask', reason } : { verdict: 'allow' };
}

function reasonToAsk(effect: OutwardEffect, caller: Caller): AskReason | undefined {
  const pastTheCap = caller.history.visits >= mostVisitsPerTurn ? 'many-visits' : undefined;
  switch (effect.kind) {
    case 'clipboard':
      return 'clipboard';
    case 'message':
      return effect.channel === desktopChannel ? undefined : 'message';
    case 'search':
      return pastTheCap;
    case 'web':
      if (effect.submitsTo) return 'web-submit';
      if (effect.reach === 'private') return 'private-address';
      if (!isReading(effect.method)) return 'web-change';
      if (caller.tainted && mayCarryData(effect, caller.history)) return 'composed-address';
      return effect.via ? undefined : pastTheCap;
  }
}

function mayCarryData({ url, via, hasExtras }: WebEffect, history: WebHistory): boolean {
  const target = new URL(url);
  if (!via) return Boolean(hasExtras) || history.originOf(target) !== 'given';
  // The model may be running the private server itself.
  if (via.isPrivate) return history.originOf(target) !== 'given';
  // A public server chose the address, unless it only passes on one that the model put into the request.
  return siteOf(target) !== siteOf(new URL(via.url)) && history.originOf(target) === 'model';
}

export function siteOf({ host }: Pick<URL, 'host'>): string {
  return host.replace(/^www\./, '');
}

function isGranted(effect: OutwardEffect, grants: readonly Scope[]): boolean {
  const exact = outwardScope(effect);
  const wider = exact?.kind === 'web' ? { ...exact, access: 'write' } : exact;
  if (isBrowsing(effect) && ofKind(grants, 'browsing').length) return true;
  return grants.some((grant) => Bun.deepEquals(grant, exact) || Bun.deepEquals(grant, wider));
}

export function outwardScope(effect: OutwardEffect): OutwardScope | undefined {
  if (effect.kind === 'search') return undefined;
  if (effect.kind !== 'web') return effect;
  const { url, reach, submitsTo = new URL(url).host } = effect;
  return { kind: 'web', access: isSending(effect) ? 'write' : 'read', host: submitsTo, isPrivate: reach !== 'public' };
}
