import { type App, frameSandbox } from '../protocol/apps.ts';
import { newTab, newView, readView } from '../protocol/surfaces.ts';
import { isOnDevice, withDeviceKey } from './device.ts';
import { FocusGuard } from './focus-guard.ts';
import type { ToFrame } from './messages.ts';

export type Offence = 'flood' | 'focus';

const mostMessagesPerSecond = 100;

/** A frame with a host name of its own gets a process of its own, so one that spins stalls no other app. Not every browser resolves such names. */
const hasOwnHostNames =
  !isOnDevice() &&
  fetch(`http://probe.localhost:${location.port}/libs/bridge.js`, { method: 'HEAD' }).then(
    (response) => response.ok,
    () => false,
  );

/** The host's end of the bridge: the one sandboxed frame in which all HTML that we did not write runs. */
export class Frame {
  private readonly element = document.createElement('iframe');
  private readonly removal = new AbortController();
  private readonly guard = new FocusGuard(this.element, () => this.stop('focus'), this.removal.signal);
  private recent = { since: 0, messages: 0 };

  constructor(
    private readonly container: HTMLElement,
    /** Called once the frame has been removed. */
    private readonly onStopped: (offence: Offence) => void,
    /** Tells this frame's requests from those of the app's other frames. */
    readonly view: string = newView(newTab(), 'page'),
  ) {
    this.element.className = 'app-frame';
    this.element.sandbox.value = frameSandbox(navigator.userAgent);
    this.element.allow = 'clipboard-write *; autoplay *';
    addEventListener('message', (event) => this.count(event), { signal: this.removal.signal });
    addEventListener('themechange', (event) => this.send({ type: 'theme', css: (event as CustomEvent).detail }), {
      signal: this.removal.signal,
    });
    // A game can be played at once, unless the user is busy elsewhere.
    if (readView(view).surface === 'slot') return;
    this.element.addEventListener('load', () => document.activeElement?.contains(this.element) && this.element.focus());
  }

  /** Loads the app, or loads it again. */
  async load({ name, ticket }: Pick<App, 'name' | 'ticket'>, page = ''): Promise<void> {
    const origin = (await hasOwnHostNames) ? `http://${this.view}.localhost:${location.port}` : location.origin;
    if (this.removal.signal.aborted) return;
    const url = origin + withDeviceKey(`/frame/${ticket}/${this.view}/${page}`);
    this.element.title = name;
    this.guard.forgive();
    // Setting `src` again would add to the tab's history.
    if (this.element.contentWindow) this.element.contentWindow.location.replace(`${url}${page.includes('?') ? '&' : '?'}${Date.now()}`);
    else this.container.append(Object.assign(this.element, { src: url }));
  }

  /** Loads one of our own pages for showing a part of a reply, and waits until it can be sent to. */
  async loadOwn(page: 'preview' | 'diagram', name: string): Promise<void> {
    await this.load({ name, ticket: page });
    await new Promise((resolve) => this.element.addEventListener('load', resolve, { once: true }));
  }

  send(message: ToFrame, ports: MessagePort[] = []): void {
    this.element.contentWindow?.postMessage(message, '*', ports);
  }

  hasFocus(): boolean {
    return this.guard.hasFocus();
  }

  /** Having the focus proves nothing, since a frame can take it. */
  isInUse(): boolean {
    return this.guard.isInUse();
  }

  focus(): void {
    this.guard.handOver();
  }

  stop(offence: Offence): void {
    this.remove();
    this.onStopped(offence);
  }

  remove(): void {
    this.removal.abort();
    this.element.remove();
  }

  /** Messages are never read, but the browser still has to deliver each. */
  private count({ source, timeStamp }: MessageEvent): void {
    if (source !== this.element.contentWindow) return;
    if (timeStamp - this.recent.since > 1000) this.recent = { since: timeStamp, messages: 0 };
    if (++this.recent.messages > mostMessagesPerSecond) this.stop('flood');
  }
}
