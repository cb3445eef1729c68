import { join } from 'node:path';
import type { Environment } from '../../store/home.ts';
import type { Store } from '../../store/store.ts';
import type { Routes } from '../http/routes.ts';
import type { ChatBrowser, Visit } from './chat-browser.ts';
import { giveMemoryBack, idleMs } from './headless.ts';
import { Logins } from './logins.ts';
import type { SessionParts } from './session.ts';

/** As many as one call has sub-agents. */
const mostBrowsers = 8;
/** For a page with a form that someone may be about to finish. */
const formMs = 10 * 60_000;
const waitingMs = 60 * 60_000;

type After = (milliseconds: number, action: () => void) => () => void;

interface Entry {
  starting: Promise<ChatBrowser>;
  /** The chat and those above it, in each of which it can be watched. */
  lineage: string[];
  browser?: ChatBrowser;
  cancelIdle?(): void;
}

/** The browsers of chats and sub-agents, one each. A browser starts on first use and exits when idle. */
export class Browsers {
  readonly logins: Logins;
  readonly parts: SessionParts;
  /** The least recently used comes first. */
  private readonly entries = new Map<string, Entry>();
  /** What is left for a while of those that exited when idle, so that a pause signs nobody out. */
  private readonly resting = new Map<string, { url: string | undefined; visit: Promise<Visit | undefined>; cancelEnd(): void }>();

  constructor(
    private readonly store: Store,
    routes: Routes,
    env: Environment,
    private readonly after: After,
  ) {
    this.parts = { env, routes, folder: join(store.home, 'browser') };
    this.logins = new Logins(this.parts.folder);
    store.notices.subscribe((notice) => {
      if (notice.type === 'chat-deleted') void this.close(notice.id);
      if (notice.type !== 'chat') return;
      const { id, parent, status } = notice.summary;
      // Nothing more will be asked of a sub-agent that has finished, but the user may be halfway through a login.
      if (parent && status === 'idle' && !this.find(id)?.takeover) void this.close(id);
      else this.keepOpen(id);
    });
  }

  find(chat: string): ChatBrowser | undefined {
    return this.entries.get(chat)?.browser;
  }

  /** Whose browser a chat's card shows: one that the user has taken over, or else a sub-agent's before its own. */
  shownIn(chat: string): string {
    const open = [...this.entries].filter(([, { lineage, browser }]) => lineage.includes(chat) && browser?.session.current);
    const delegated = open.map(([id]) => id).filter((id) => id !== chat);
    return open.find(([, { browser }]) => browser?.takeover)?.[0] ?? delegated.sort()[0] ?? chat;
  }

  /** Where the chat's browser was when it exited. */
  lastAddress(chat: string): string | undefined {
    return this.resting.get(chat)?.url;
  }

  open(chat: string): Promise<ChatBrowser> {
    const known = this.entries.get(chat);
    if (known) return known.starting;
    this.makeRoom();
    const lineage = this.store.chats.families.lineage(chat).map(({ id }) => id);
    const earlier = this.visitOf(lineage);
    const announce = (): void => {
      for (const id of lineage) this.store.notices.publish({ type: 'browser', id });
    };
    const forget = (): void => {
      entry.cancelIdle?.();
      if (this.entries.get(chat) === entry) this.entries.delete(chat);
      announce();
    };
    const entry: Entry = {
      lineage,
      starting: import('./chat-browser.ts').then(async ({ ChatBrowser }) => {
        const browser = new ChatBrowser(this.parts, this.logins);
        browser.session.on('change', announce).once('close', forget);
        entry.browser = await browser.start(await earlier);
        this.endRest(chat);
        this.keepOpen(chat);
        return browser;
      }),
    };
    entry.starting.catch(forget);
    this.entries.set(chat, entry);
    return entry.starting;
  }

  /** Counts the idle time from now. */
  keepOpen(chat: string): void {
    const entry = this.entries.get(chat);
    if (!entry?.browser) return;
    this.entries.delete(chat);
    this.entries.set(chat, entry);
    entry.cancelIdle?.();
    const patience = this.isInUse(chat) ? waitingMs : entry.browser.hasOpenForm ? formMs : idleMs;
    entry.cancelIdle = this.after(patience, () => this.putToRest(chat));
  }

  /** Browsers that are open or at rest lose the login too. */
  async forgetLogin(site: string): Promise<void> {
    const login = this.logins.forget(site);
    if (login) {
      for (const chat of this.resting.keys()) this.endRest(chat);
      await Promise.allSettled([...this.entries.values()].map(async ({ starting }) => (await starting).signOut(login)));
    }
    this.store.notices.publish({ type: 'settings' });
  }

  async close(chat: string): Promise<void> {
    const [entry, exiting] = [this.entries.get(chat), this.resting.get(chat)?.visit];
    this.entries.delete(chat);
    this.endRest(chat);
    await Promise.allSettled([exiting, entry?.starting.then((browser) => browser.close())]);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.keys(), ...this.resting.keys()].map((chat) => this.close(chat)));
  }

  private isInUse(chat: string): boolean {
    return Boolean(this.find(chat)?.takeover) || this.store.chats.get(chat).status !== 'idle';
  }

  /** A sub-agent starts signed in wherever the nearest chat above it is. */
  private visitOf(lineage: string[]): Promise<Visit | undefined> | undefined {
    const nearest = lineage.findLast((chat) => this.find(chat) || this.resting.has(chat)) ?? '';
    return this.find(nearest)?.visit() ?? this.resting.get(nearest)?.visit;
  }

  private putToRest(chat: string): void {
    const browser = this.find(chat);
    if (!browser) return;
    this.entries.delete(chat);
    const visit = browser.visit().finally(() => browser.close().then(giveMemoryBack, () => {}));
    this.resting.set(chat, { url: browser.lastAddress, visit, cancelEnd: this.after(waitingMs, () => this.endRest(chat)) });
  }

  private endRest(chat: string): void {
    this.resting.get(chat)?.cancelEnd();
    this.resting.delete(chat);
  }

  private makeRoom(): void {
    if (this.entries.size < mostBrowsers) return;
    const spare = this.entries.keys().find((chat) => this.find(chat) && !this.isInUse(chat));
    if (!spare) throw new Error(`${mostBrowsers} other chats are using a browser now, which is the most. Use fetch, or try again later.`);
    this.putToRest(spare);
  }
}
