import { appendFile, mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mostAppMegabytes } from '../protocol/app-packages.ts';
import type { Arrival, Preview, ShareKind } from '../protocol/nearby.ts';
import { Problem } from '../protocol/problem.ts';
import { randomId } from '../store/ids.ts';
import type { Link } from './link.ts';
import { largestShare, outcome, piece } from './messages.ts';
import type { Call, Nearby } from './nearby.ts';
import { Intake } from './rates.ts';

const pieceBytes = 256 * 1024;
const pieceMs = 30_000;
// Far more than a session may send, since there is one share at a time and it goes to disk.
const bytesPerSecond = 64e6;
// As long as the import's own offer lasts.
const decisionMs = 10 * 60_000;

/** How one kind of thing leaves, and how it is offered to the user on arrival. */
export interface Goods {
  filesOf(name: string): Promise<Map<string, Blob>>;
  offer(file: Blob, from: string): Promise<Preview>;
  withdraw(token: string): void;
}

/** Sends apps and skills. What arrives is held in memory as an ordinary import's offer, and only the user installs it. */
export class Sharing {
  arrival: Arrival | undefined;
  readonly sent = new Map<string, number>();
  private settle: ((isInstalled: boolean) => void) | undefined;
  private isReceiving = false;

  constructor(
    private readonly nearby: Nearby,
    private readonly goods: Record<ShareKind, Goods>,
  ) {
    nearby.answerers.share = (call, { kind, size }) => this.receive(call, kind, size);
  }

  /** Resolves to whether the other user installed it. */
  async send(kind: ShareKind, name: string, to: string, signal: AbortSignal): Promise<boolean> {
    await using archive = await scratchFile();
    const { packInto } = await import('../computer/archives.ts');
    await packInto(new WritableStream({ write: archive.append }), await this.goods[kind].filesOf(name));
    const file = Bun.file(archive.path);
    if (file.size > largestShare) throw new Problem('too-large', { limit: `${mostAppMegabytes} MB` });
    using link = (await this.nearby.call(to, { type: 'share', kind, size: file.size }, signal)).link;
    using _ = link.closingOn(signal);
    try {
      for (let at = 0; at < file.size; at += pieceBytes) {
        await link.send({ type: 'piece', bytes: (await file.slice(at, at + pieceBytes).bytes()).toBase64() });
        this.noteProgress(to, Math.min(1, Math.floor((50 * (at + pieceBytes)) / file.size) / 50));
      }
      return (await link.receive(outcome)).isInstalled;
    } finally {
      this.sent.delete(to);
      this.nearby.announce();
    }
  }

  /** The user has closed the offer. */
  answer(id: string, isInstalled: boolean): void {
    if (this.arrival?.id === id) this.settle?.(isInstalled);
  }

  private noteProgress(to: string, share: number): void {
    if (this.sent.get(to) === share) return;
    this.sent.set(to, share);
    this.nearby.announce();
  }

  private async receive({ link, device }: Call, kind: ShareKind, size: number): Promise<void> {
    if (this.isReceiving) throw link.refuse('device-busy');
    this.isReceiving = true;
    try {
      link.say({ type: 'accepted' });
      link.trust(new Intake(bytesPerSecond));
      const preview = await download(link, size, (file) =>
        this.goods[kind].offer(file, device.name).catch(() => Promise.reject(link.refuse('share-unfit'))),
      );
      // The offer stands even if the sender leaves now.
      const { promise, resolve } = Promise.withResolvers<boolean>();
      const deadline = setTimeout(resolve, decisionMs, false).unref();
      this.settle = resolve;
      this.arrival = { ...preview, id: randomId(16), from: device.name };
      this.nearby.announce();
      link.say({ type: 'outcome', isInstalled: await promise });
      clearTimeout(deadline);
      this.goods[kind].withdraw(preview.offer.token);
    } finally {
      link.close();
      this.isReceiving = false;
      this.arrival = undefined;
      this.nearby.announce();
    }
  }
}

async function download(link: Link, size: number, read: (file: Blob) => Promise<Preview>): Promise<Preview> {
  await using archive = await scratchFile();
  for (let at = 0; at < size; ) {
    const bytes = Buffer.from((await link.within(pieceMs, link.receive(piece))).bytes, 'base64');
    at += bytes.length;
    if (at > size) throw link.refuse('device-incompatible');
    await archive.append(bytes);
  }
  return await read(Bun.file(archive.path));
}

/** At both ends the archive goes through a file, so that it takes up no memory. */
async function scratchFile() {
  const folder = await mkdtempDisposable(join(tmpdir(), 'protean-share-'));
  const path = join(folder.path, 'package');
  return { path, append: (bytes: Uint8Array) => appendFile(path, bytes), [Symbol.asyncDispose]: () => folder.remove() };
}
