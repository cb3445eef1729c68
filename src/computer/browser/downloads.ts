import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Download } from 'playwright-core';
import { randomId } from '../../store/ids.ts';
import { namesIn } from '../trees/survey.ts';

const mostMegabytes = 200;
const mostWaiting = 10;

export interface Arrival {
  name: string;
  /** Where it lies in Protean's own data, once it is whole. */
  path?: string;
  ended: Promise<void>;
  discard(): void;
}

/** What pages have downloaded. It stays out of the user's folders until the gate lets it in. */
export class Downloads {
  readonly folder: string;
  readonly waiting = new Set<Arrival>();

  constructor(
    parent: string,
    private readonly note: (text: string) => void,
  ) {
    this.folder = join(parent, `downloads-${randomId(12)}`);
  }

  add(download: Download): void {
    const name = download.suggestedFilename();
    const cancel = (): void => void download.cancel().catch(() => {});
    if (this.waiting.size >= mostWaiting) {
      cancel();
      return;
    }
    const watching = setInterval(() => this.isOverfull() && cancel(), 250);
    const discard = (): void => {
      this.waiting.delete(arrival);
      download.delete().catch(() => {});
    };
    const ended = download
      .path()
      .then((path) => {
        if (this.isOverfull()) throw new Error('Too large');
        arrival.path = path;
      })
      .catch(() => {
        this.note(`The download of ${name} broke off, or passed the limit of ${mostMegabytes} MB.`);
        discard();
      })
      .finally(() => clearInterval(watching));
    const arrival: Arrival = { name, ended, discard };
    this.waiting.add(arrival);
  }

  close(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private isOverfull(): boolean {
    const sizes = namesIn(this.folder)?.map((name) => Bun.file(join(this.folder, name)).size) ?? [];
    return sizes.reduce((bytes, size) => bytes + size, 0) > mostMegabytes * 2 ** 20;
  }
}
