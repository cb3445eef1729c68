import type { BrowserState } from '../../protocol/browser.ts';
import type { WebEffect } from '../../protocol/web.ts';
import { within } from '../within.ts';
import type { Login, Logins } from './logins.ts';
import { Screencast } from './screencast.ts';
import { Session, type SessionParts } from './session.ts';
import { Takeover } from './takeover.ts';

/** A call that waits for an answer. It will be run again, and must not repeat its action. */
export interface Unfinished {
  call: string;
  asked: WebEffect[];
  /** Nothing, if the question came before it. */
  action: Promise<unknown> | undefined;
}

/** What another browser needs to go on where this one is signed in. It is only ever in memory. */
export interface Visit extends Pick<Login, 'cookies' | 'origins'> {
  typed: string[];
}

/** What a chat's calls, and the user who watches them, share. */
export class ChatBrowser {
  readonly session: Session;
  readonly screencast = new Screencast();
  takeover: Takeover | undefined;
  unfinished: Unfinished | undefined;
  lastTurn = 0;
  /** An action of the current reply has failed. */
  hasFailed = false;
  private cookiesAtStart: Login['cookies'] = [];

  constructor(
    parts: SessionParts,
    private readonly logins: Logins,
  ) {
    this.session = new Session(parts);
  }

  async start(earlier: Visit | undefined): Promise<this> {
    const kept = this.logins.state();
    const { cookies = [], origins = [], typed = [] } = earlier ?? {};
    for (const text of typed) this.session.secrets.add(text);
    this.cookiesAtStart = [...cookies, ...kept.cookies];
    await this.session.start({
      cookies: [...kept.cookies, ...cookies],
      origins: [...kept.origins.filter(({ origin }) => !origins.some((later) => later.origin === origin)), ...origins],
    });
    return this;
  }

  /** Nothing, if a page keeps the browser from telling. */
  async visit(): Promise<Visit | undefined> {
    const { profile, secrets } = this.session;
    const state = await within(5000, profile.storageState({ indexedDB: true })).catch(() => undefined);
    return state && { ...state, typed: [...secrets.typed] };
  }

  /** As the model may be told it. */
  get lastAddress(): string | undefined {
    const { current, secrets } = this.session;
    return current && secrets.hide(current.page.url()).slice(0, 2000);
  }

  /** The agent has filled something in, or the page wants a password, which only the user can give. */
  get hasOpenForm(): boolean {
    return this.session.tabs.some(({ holdsEntries, seen = [] }) => holdsEntries || seen.some((line) => /\[\d+ password\b/.test(line)));
  }

  state(): Omit<BrowserState, 'chat'> | null {
    const { tabs, current } = this.session;
    if (!current) return null;
    return {
      url: current.page.url(),
      tabs: tabs.map((tab) => ({ number: tab.number, url: tab.page.url(), isCurrent: tab === current })),
      isUsers: Boolean(this.takeover),
      dialog: current.dialog ? { type: current.dialog.type(), message: current.dialog.message().slice(0, 1000) } : null,
    };
  }

  takeOver(): void {
    this.takeover ??= new Takeover(this.session);
  }

  async handBack(keepsLogin: boolean): Promise<void> {
    const { takeover } = this;
    const login = keepsLogin && (await takeover?.login());
    if (login) this.logins.keep(login);
    if (login) this.cookiesAtStart = [...login.cookies, ...this.cookiesAtStart];
    this.takeover = undefined;
    await takeover?.end();
  }

  async signOut({ hostnames, cookies, origins }: Login): Promise<void> {
    const { profile, current } = this.session;
    for (const domain of new Set([...hostnames, ...cookies.map((cookie) => cookie.domain)])) await profile.clearCookies({ domain });
    const devtools = await current?.devtools;
    for (const { origin } of origins) await devtools?.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
  }

  async close(): Promise<void> {
    const cookies = await within(2000, this.session.profile.cookies()).catch(() => undefined);
    await this.session.close();
    if (cookies) this.logins.renew(this.cookiesAtStart, cookies);
  }
}
