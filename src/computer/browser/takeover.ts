import type { BrowserInput } from '../../protocol/browser.ts';
import { within } from '../within.ts';
import { privateMark } from './in-page/script.ts';
import { type Login, partFor } from './logins.ts';
import { type Session, viewport } from './session.ts';
import { type Tab, webAddress } from './tab.ts';

const mostInputMs = 3000;

/** The list of a plain select is a window of its own, which no picture of the page shows. */
function drawListsInPage(): void {
  const list = document.querySelector('select');
  if (!list || getComputedStyle(list).appearance === 'base-select') return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('select, ::picker(select) { appearance: base-select !important }');
  document.adoptedStyleSheets.push(sheet);
}

/** A stretch in which the user drives a chat's browser, and the agent waits. */
export class Takeover {
  private readonly ending = Promise.withResolvers<void>();
  readonly ended = this.ending.promise;
  private readonly hostnames = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  private size = viewport;
  /** What has been typed since the cursor last moved. */
  private run = '';

  constructor(private readonly session: Session) {
    session.on('change', this.follow).on('close', this.ending.resolve);
    session.emit('change');
  }

  /** Inputs are made in order. One that fails is not reported, since the error could quote it. */
  async send(inputs: BrowserInput[]): Promise<void> {
    for (const input of inputs) this.queue = this.queue.then(() => within(mostInputMs, this.make(input))).catch(() => {});
    await this.queue;
  }

  /** The cookies and storage of the sites that the user has been to. */
  async login(): Promise<Login | undefined> {
    const site = webAddress(this.session.current?.page.url())?.host;
    const hostnames = [...this.hostnames];
    await this.session.answerDialog(false);
    return site ? { site, hostnames, ...partFor(hostnames, await this.session.profile.storageState({ indexedDB: true })) } : undefined;
  }

  async end(): Promise<void> {
    const { session } = this;
    await this.send([{ kind: 'size', ...viewport }]);
    if (session.current) await within(mostInputMs, this.endRun(session.current)).catch(() => {});
    session.off('change', this.follow).off('close', this.ending.resolve);
    if (session.traffic.isUsers) {
      for (const tab of session.tabs) tab.touched = [];
      session.takeNotes();
      session.note('The user has worked in the browser. Whatever was waiting for permission was not sent.');
    }
    session.traffic.isUsers = false;
    this.ending.resolve();
    session.emit('change');
  }

  private readonly follow = (): void => {
    for (const { page } of this.session.tabs) {
      const hostname = webAddress(page.url())?.hostname;
      if (hostname) this.hostnames.add(hostname);
      if (!Bun.deepEquals(page.viewportSize(), this.size)) page.setViewportSize(this.size).catch(() => {});
    }
  };

  private async make(input: BrowserInput): Promise<unknown> {
    const { session } = this;
    const tab = session.current;
    if (!/^(size|move|wheel)$/.test(input.kind)) this.begin();
    if (input.kind === 'dialog') session.secrets.add(input.text ?? '');
    if (input.kind === 'dialog') return session.answerDialog(input.accepts, input.text);
    if (input.kind === 'size') this.size = { width: input.width, height: input.height };
    if (!tab || tab.dialog) return;
    const { page } = tab;
    if ('x' in input) await page.mouse.move(input.x, input.y);
    switch (input.kind) {
      case 'down':
        await this.endRun(tab);
        await page.evaluate(drawListsInPage).catch(() => {});
        return session.unlessBlocked(page.mouse.down({ clickCount: input.clicks }));
      case 'up':
        return session.unlessBlocked(page.mouse.up({ clickCount: input.clicks }));
      case 'wheel':
        return page.mouse.wheel(input.right, input.down);
      case 'key':
        if (input.key === 'Backspace') this.run = this.run.slice(0, -1);
        else await this.endRun(tab);
        return session.unlessBlocked(page.keyboard.press(input.key));
      case 'text':
        this.run += input.text;
        await (await tab.focus())?.evaluate((field, mark) => field.matches(':read-write') && field.setAttribute(mark, ''), privateMark);
        return input.text.length === 1 ? page.keyboard.type(input.text) : page.keyboard.insertText(input.text);
      case 'size':
        return Promise.all(session.tabs.map((each) => each.page.setViewportSize(this.size)));
      case 'tab':
        return session.show(session.tabs.find(({ number }) => number === input.number) ?? tab);
      case 'back':
        return page.goBack({ waitUntil: 'commit' });
      case 'reload':
        return page.reload({ waitUntil: 'commit' });
    }
  }

  /** Until the user has done something, what the page sends is still the agent's doing. */
  private begin(): void {
    const { traffic } = this.session;
    if (!traffic.isUsers) traffic.drop();
    traffic.isUsers = true;
  }

  /** The field's whole value counts too, since it may have been put together in several runs. */
  private async endRun(tab: Tab): Promise<void> {
    const { run } = this;
    this.run = '';
    if (!run) return;
    this.session.secrets.add(run);
    this.session.secrets.add((await (await tab.focus())?.evaluate((field) => (field as HTMLInputElement).value)) ?? '');
  }
}
