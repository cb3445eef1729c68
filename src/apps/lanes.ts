import pLimit, { type LimitFunction } from 'p-limit';

/** Work with the same key is done one piece at a time, in the order in which it came. */
export class Lanes {
  private readonly busy = new Map<string, LimitFunction>();

  waiting(key: string): number {
    return this.busy.get(key)?.pendingCount ?? 0;
  }

  run<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const lane = this.busy.get(key) ?? pLimit(1);
    this.busy.set(key, lane);
    return lane(() => work().finally(() => lane.pendingCount || this.busy.delete(key)));
  }
}
