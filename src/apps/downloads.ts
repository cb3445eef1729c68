import { addAbortListener } from 'node:events';
import { randomId } from '../store/ids.ts';

const longestWaitMs = 10_000;

/** Files that apps want saved. Each is held while the frame's request waits for the host to take it. */
export class Downloads {
  private readonly offered = new Map<string, { content: Blob; release(): void }>();

  async offer(content: Blob, announce: (id: string) => void, abandoned: AbortSignal): Promise<void> {
    const id = randomId(16);
    const { promise, resolve } = Promise.withResolvers<void>();
    this.offered.set(id, { content, release: resolve });
    using _ = addAbortListener(abandoned, () => resolve());
    const timer = setTimeout(resolve, longestWaitMs);
    announce(id);
    await promise;
    clearTimeout(timer);
    this.offered.delete(id);
  }

  take(id: string): Blob | undefined {
    const file = this.offered.get(id);
    file?.release();
    return file?.content;
  }
}
