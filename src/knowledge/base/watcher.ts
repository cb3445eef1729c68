import { type FSWatcher, watch } from 'node:fs';
import { basename, join } from 'node:path';

const settleMs = 1000;

/** Hears from the system when folders change, so that nothing is polled. */
export class Watcher {
  /** False if the system refused a folder. Changes are then looked for before each search. */
  isComplete = true;
  private readonly watchers = new Map<string, FSWatcher>();
  private timer: Timer | undefined;

  constructor(
    private readonly onChange: () => void,
    private readonly matters: (path: string) => boolean,
  ) {}

  /** Whether a change has been heard of and not yet passed on. */
  get isPending(): boolean {
    return Boolean(this.timer);
  }

  /** Each folder by itself: a recursive watch would enter all that the base leaves out. */
  add(folders: string[]): void {
    for (const folder of folders) {
      // A folder that was deleted and made again needs a new watch.
      const old = this.watchers.get(folder);
      try {
        const watcher = watch(folder, { persistent: false }, (_, name) => {
          // A folder that is moved away gives its own name.
          if (!name || name === basename(folder) || this.matters(join(folder, name))) this.hear();
        });
        this.watchers.set(folder, watcher.on('error', this.hear));
      } catch {
        this.isComplete = false;
      }
      old?.close();
    }
  }

  keepOnly(folders: Set<string>): void {
    for (const [folder, watcher] of this.watchers) {
      if (folders.has(folder)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }

  /** Forgets what it has heard, since the caller is about to look. */
  reset(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isComplete = true;
  }

  close(): void {
    this.reset();
    this.keepOnly(new Set());
  }

  private readonly hear = (): void => {
    this.timer ??= setTimeout(this.onChange, settleMs).unref();
  };
}
