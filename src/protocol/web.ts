import type { Access, Effect } from './effects.ts';
import type { Phrase } from './language.ts';

/** One HTTP request. A redirect is another, and so is a name that turns out to lead to a private address. */
export interface WebEffect {
  kind: 'web';
  method: string;
  url: string;
  /** `own` is Protean's own port. */
  reach: 'public' | 'private' | 'own';
  /** The address that redirected here, and whether it was private. */
  via?: { url: string; isPrivate: boolean } | undefined;
  /** The model added headers or a secret, so the address alone does not say what is sent. */
  hasExtras?: boolean | undefined;
  /** In the browser: `via` is the page that asks for it, and not a redirect. */
  isForPage?: boolean | undefined;
  /** In the browser: a public page asks for it without leaving, as for an image or a script's request. */
  isWithinPublicPage?: true;
  /** In the browser: it may carry what the agent did or entered on this host, which `reach` and a grant are then about. */
  submitsTo?: string | undefined;
  /** The start of a submission's body. */
  sends?: string | undefined;
}

export type OutwardEffect =
  | WebEffect
  | { kind: 'search'; query: string }
  | { kind: 'message'; channel: string; to?: string | undefined }
  | { kind: 'clipboard'; access: Access };

export type OutwardScope =
  /** Writing is any method, and includes reading. A grant for a public host does not follow its name to a private address. */
  | { kind: 'web'; access: Access; host: string; isPrivate: boolean }
  /** Searching, and reading any public page. */
  | { kind: 'browsing' }
  | Extract<OutwardEffect, { kind: 'message' | 'clipboard' }>;

export function isReading(method: string): boolean {
  return method === 'GET' || method === 'HEAD';
}

export function isSending({ method, submitsTo }: WebEffect): boolean {
  return !isReading(method) || Boolean(submitsTo);
}

/** Whether a grant of `browsing` covers it. */
export function isBrowsing(effect: Effect): boolean {
  return effect.kind === 'search' || (effect.kind === 'web' && effect.reach === 'public' && isReading(effect.method));
}

/** A public page that a result rests on: one that a search listed, or one that was read. */
export interface Source {
  url: string;
  title: string;
  isRead?: true;
}

export const searchServices = ['searxng', 'tavily', 'anysearch', 'zhipu'] as const;
export type SearchService = (typeof searchServices)[number];

export const channelKinds = ['feishu', 'wecom', 'dingtalk', 'slack', 'webhook', 'mail'] as const;
export type ChannelKind = (typeof channelKinds)[number];
export const desktopChannel = 'desktop';

export const serviceNames: Record<SearchService | ChannelKind, Phrase> = {
  searxng: { en: 'SearXNG', zh: 'SearXNG' },
  tavily: { en: 'Tavily', zh: 'Tavily' },
  anysearch: { en: 'AnySearch', zh: 'AnySearch' },
  zhipu: { en: 'Zhipu', zh: '智谱' },
  feishu: { en: 'Feishu', zh: '飞书' },
  wecom: { en: 'WeCom', zh: '企业微信' },
  dingtalk: { en: 'DingTalk', zh: '钉钉' },
  slack: { en: 'Slack', zh: 'Slack' },
  webhook: { en: 'Webhook', zh: 'Webhook' },
  mail: { en: 'E-mail', zh: '电子邮件' },
};

/** Where a named secret goes in a request. The user chooses, so that the model cannot put it into a post or a file. */
export const placements = ['bearer', 'header', 'query', 'basic'] as const;
export type Placement = (typeof placements)[number];

// What the settings hold. Keys, passwords and webhook addresses are with the secrets.

export interface SavedSearch {
  service: SearchService;
  url: string;
}

export interface SavedChannel {
  name: string;
  kind: ChannelKind;
  /** The webhook's host, or the usual recipient of mail. */
  target: string;
}

export interface SavedSecret {
  name: string;
  /** The secret goes only to this address's origin. Its path is what a test requests. */
  url: string;
  placement: Placement;
  /** The name of the header or parameter, or the user name. */
  field: string;
}
