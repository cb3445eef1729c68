import type { CDPSession, Dialog, ElementHandle, Frame, Page, Request } from 'playwright-core';
import { within } from '../within.ts';
import { focused } from './in-page/elements.ts';
import type { Point } from './in-page/facts.ts';

const mostFrames = 20;
const frameWaitMs = 2000;
const mostQuietWaitMs = 1500;
const mostRequestWaitMs = 4000;
const mostPageWaitMs = 20_000;

/** Numbers run on through all tabs and pages of a browser, so that an old one never names something new. */
export interface RefCounter {
  next: number;
}

export const webAddress = (written: string | undefined): URL | undefined =>
  (/^https?:/.test(written ?? '') && URL.parse(written ?? '')) || undefined;

/** A blank or inline frame belongs to the site around it. */
export function siteOfFrame(frame: Frame | null): URL | undefined {
  return frame ? (webAddress(frame.url()) ?? siteOfFrame(frame.parentFrame())) : undefined;
}

export class Tab {
  /** Chromium's ids of this tab's frames. The first is the tab's own. */
  readonly frameIds: string[] = [];
  /** The sites on which the agent has acted since this page loaded. */
  touched: URL[] = [];
  /** The agent has typed or uploaded into this page. */
  holdsEntries = false;
  /** The outline that the model saw last of this page. */
  seen: string[] | undefined;
  /** The address and tabs that it was last told of. */
  seenAt = '';
  /** It opened another tab or was opened by one, so their scripts can talk. */
  isLinked = false;
  dialog: Dialog | undefined;
  status: number | undefined;
  readonly devtools: Promise<CDPSession>;
  private documents = 0;
  private readonly frameOfRef = new Map<number, Frame>();
  private readonly loading = new Map<Request, number>();

  constructor(
    readonly number: number,
    readonly page: Page,
    private readonly refs: RefCounter,
  ) {
    page.on('request', (request) => webAddress(request.url()) && this.loading.set(request, Date.now()));
    page.on('requestfinished', (request) => this.loading.delete(request));
    page.on('requestfailed', (request) => this.loading.delete(request));
    page.on('response', (response) => {
      if (this.isOwnPage(response.request())) this.status = response.status();
    });
    this.devtools = this.attach();
    this.devtools.catch(() => {});
  }

  /** Waits until the page has answered what was done to it. One that never rests is taken as it is. */
  async settle(): Promise<void> {
    const waitWhile = async (isBusy: () => boolean, end: number): Promise<void> => {
      while (isBusy() && Date.now() < end && !this.page.isClosed()) await Bun.sleep(20);
    };
    // A request that stays open, as for live news, holds up one action at most.
    const isLoading = (): boolean => this.loading.values().some((since) => Date.now() - since < mostRequestWaitMs);
    const isNavigating = (): boolean => this.loading.keys().some((request) => this.isOwnPage(request));
    const quiet = (frame: Frame) => frame.evaluate((ms) => window.__protean.quiet(ms), mostQuietWaitMs).catch(() => {});
    const pageEnd = Date.now() + mostPageWaitMs;
    for (let round = 1; round <= 3; round++) {
      await waitWhile(isNavigating, pageEnd);
      await waitWhile(isLoading, Date.now() + mostRequestWaitMs / round ** 2);
      const before = this.documents;
      await within(mostQuietWaitMs + 500, Promise.all(this.page.frames().slice(0, mostFrames).map(quiet)));
      if (before === this.documents && !isNavigating() && (round > 1 || !isLoading())) return;
    }
  }

  /** Chromium's own page, on which a warning about a certificate could be clicked away. */
  get showsError(): boolean {
    return this.page.url().startsWith('chrome-error:');
  }

  sites(): URL[] {
    return this.page.frames().flatMap((frame) => siteOfFrame(frame) ?? []);
  }

  outline(): Promise<string[]> {
    return this.outlineOf(this.page.mainFrame(), { x: 0, y: 0 }, { framesLeft: mostFrames });
  }

  async element(ref: number): Promise<ElementHandle<Element>> {
    const found = await this.frameOfRef
      .get(ref)
      ?.evaluateHandle((wanted) => [window.__protean.elementOf(wanted)].find((element) => element?.isConnected), ref)
      .catch(() => undefined);
    const element = found?.asElement();
    if (element) return element;
    throw new Error(`There is no ${ref} on this page now. Use browser_look for the current numbers.`);
  }

  /** The element that keys go to, within whichever frame. */
  async focus(frame = this.page.mainFrame()): Promise<ElementHandle<Element> | undefined> {
    const element = (await frame.evaluateHandle(focused)).asElement() ?? undefined;
    const inner = await element?.contentFrame();
    return inner ? this.focus(inner) : element;
  }

  private isOwnPage(request: Request): boolean {
    return request.isNavigationRequest() && request.frame() === this.page.mainFrame();
  }

  private async outlineOf(frame: Frame, origin: Point, budget: { framesLeft: number }): Promise<string[]> {
    const first = this.refs.next;
    const { lines, nextRef, frames } = await frame.evaluate(([ref, at]) => window.__protean.outline(ref, at), [first, origin] as const);
    // The page could answer anything.
    this.refs.next = Math.max(this.refs.next, Math.min(Number(nextRef) || 0, first + 100_000));
    for (let ref = first; ref < this.refs.next; ref++) this.frameOfRef.set(ref, frame);

    const inner = new Map<number, string[]>();
    for (const { ref, line } of frames) {
      if (budget.framesLeft-- <= 0) break;
      const reading = this.element(ref).then(async (element) => {
        const [child, box] = [await element.contentFrame(), await element.boundingBox()];
        return child?.url() && box ? this.outlineOf(child, box, budget) : [];
      });
      inner.set(line, (await within(frameWaitMs, reading).catch(() => undefined)) ?? ['(not loaded)']);
    }
    return lines.flatMap((text, line) => [text, ...(inner.get(line) ?? []).map((nested) => `  ${nested}`)]);
  }

  private async attach(): Promise<CDPSession> {
    const devtools = await this.page.context().newCDPSession(this.page);
    this.frameIds.push((await devtools.send('Target.getTargetInfo')).targetInfo.targetId);
    devtools.on('Page.frameAttached', ({ frameId }) => this.frameIds.push(frameId));
    // Unlike Playwright's event, this one tells a new document from a change of the address.
    devtools.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.documents++;
      this.touched = [];
      this.holdsEntries = false;
      this.seen = undefined;
      this.frameIds.length = 1;
      this.frameOfRef.clear();
      for (const request of this.loading.keys()) if (!request.isNavigationRequest()) this.loading.delete(request);
    });
    await devtools.send('Page.enable');
    return devtools;
  }
}
