import { EventEmitter, once } from 'node:events';
import { within } from '../within.ts';
import type { Tab } from './tab.ts';

const unwatchedMs = 5000;
/** A longer wait would tie up one of the few connections that a browser opens to a server. */
const mostWaitMs = 1000;

export interface Picture {
  number: number;
  jpeg: Buffer<ArrayBuffer>;
}

/** Pictures of a tab as it changes. Chromium makes them only while someone asks, and they are never stored. */
export class Screencast {
  private latest: Picture | undefined;
  private count = 0;
  private readonly arrivals = new EventEmitter();
  private filmed: { tab: Tab; stop(): void } | undefined;
  private unwatched: Timer | undefined;

  /** The picture after `seen`, if there is one soon. */
  async next(tab: Tab, seen: number): Promise<Picture | undefined> {
    clearTimeout(this.unwatched);
    this.unwatched = setTimeout(() => this.stop(), unwatchedMs).unref();
    if (this.filmed?.tab !== tab) await within(mostWaitMs, this.start(tab)).catch(() => this.stop());
    const isNew = (): boolean => Boolean(this.latest) && this.latest?.number !== seen;
    if (!isNew()) await once(this.arrivals, 'picture', { signal: AbortSignal.timeout(mostWaitMs) }).catch(() => {});
    return isNew() ? this.latest : undefined;
  }

  private async start(tab: Tab): Promise<void> {
    this.stop();
    const devtools = await tab.devtools;
    const receive = ({ data, sessionId }: { data: string; sessionId: number }): void => {
      this.latest = { number: ++this.count, jpeg: Buffer.from(data, 'base64') };
      this.arrivals.emit('picture');
      // The next one is not made before this, which keeps an animation from taking a whole core.
      setTimeout(() => devtools.send('Page.screencastFrameAck', { sessionId }).catch(() => {}), 80);
    };
    this.stop();
    devtools.on('Page.screencastFrame', receive);
    this.filmed = {
      tab,
      stop: () =>
        devtools
          .off('Page.screencastFrame', receive)
          .send('Page.stopScreencast')
          .catch(() => {}),
    };
    await devtools.send('Page.startScreencast', { format: 'jpeg', quality: 80 });
  }

  private stop(): void {
    this.filmed?.stop();
    this.filmed = undefined;
  }
}
