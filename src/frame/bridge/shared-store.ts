import pLimit from 'p-limit';
import { Entries } from './entries.ts';
import { Outbox, type Write } from './outbox.ts';
import { call, callAndWait, Refusal, uniqueName } from './transport.ts';

const mostUpdateTries = 100;

/** The app's stored data, mirrored in the page so that `localStorage` can answer at once. */
export class SharedStore {
  readonly page = uniqueName();
  readonly outbox = new Outbox(this.page);
  readonly entries = new Entries((key, value) => {
    if (this.outdated.has(key)) return;
    this.changedDuringRead.add(key);
    this.outbox.add(key, value);
    this.onChange();
  });
  /** The page is going because it missed a change to these keys, so it may not save them on its way out. */
  readonly outdated = new Set<string>();
  onChange = (): void => {};
  private readonly changedDuringRead = new Set<string>();
  private readonly reads = pLimit(1);

  /** Throws if the data cannot be read, since an app that started empty would overwrite it. */
  constructor(lastWrite: Write | undefined) {
    try {
      if (lastWrite) callAndWait(lastWrite);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    try {
      for (const [key, value] of callAndWait({ method: 'storage.read', keys: null })) this.entries.adopt(key, value);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'permission-denied')) throw error;
    }
  }

  /** Catches up with another page's changes. With no keys, any may have changed. */
  refresh(keys: string[] | null): Promise<void> {
    return this.inTurn(async () => {
      const stored = new Map(await call({ method: 'storage.read', keys }));
      for (const key of keys ?? new Set([...this.entries.keys(), ...stored.keys()])) this.receive(key, stored.get(key) ?? null);
    });
  }

  /** Changes one value, starting again if another page changed it meanwhile. */
  update(key: string, change: (current: string | null) => string | null): Promise<string | null> {
    return this.inTurn(async () => {
      let expected = this.entries.get(key);
      for (let tries = 1; tries <= mostUpdateTries; tries++) {
        const swap = { method: 'storage.swap', page: this.page, key, expected, value: change(expected) } as const;
        const outcome = await call(swap);
        if (outcome.swapped) {
          if (!this.changedDuringRead.has(key)) this.entries.adopt(key, outcome.current);
          return outcome.current;
        }
        expected = outcome.current;
        await new Promise((resolve) => setTimeout(resolve, Math.random() * 5 * tries));
      }
      throw new Error(`“${key}” keeps changing, and was not updated.`);
    });
  }

  /** One read at a time, after the page's own changes have landed, so that an old answer never replaces a newer value. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.reads(async () => {
      this.changedDuringRead.clear();
      await this.outbox.saved();
      return work();
    });
  }

  private receive(key: string, newValue: string | null): void {
    const oldValue = this.entries.peek(key);
    if (oldValue === newValue || this.changedDuringRead.has(key) || this.outbox.holds(key)) return;
    this.entries.adopt(key, newValue);
    const event = new StorageEvent('storage', { key, oldValue, newValue, url: location.href });
    dispatchEvent(Object.defineProperty(event, 'storageArea', { value: localStorage }));
  }
}
