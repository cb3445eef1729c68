const messagesPerSecond = 500;
const burstMs = 2000;

/** Slows the reading of what one device sends. The sender's own buffers then fill, and nothing is lost. */
export class Intake {
  private caughtUpAt = -Infinity;

  constructor(private readonly bytesPerSecond = 8e6) {}

  /** How long to wait before taking a message. */
  delayFor(bytes: number, now: number = performance.now()): number {
    this.caughtUpAt = Math.max(this.caughtUpAt, now) + 1000 * Math.max(1 / messagesPerSecond, bytes / this.bytesPerSecond);
    return Math.max(0, this.caughtUpAt - now - burstMs);
  }
}

/** At most so many in any stretch of time. */
export class Attempts {
  private recent: { who: string; at: number }[] = [];

  constructor(
    private readonly most: number,
    private readonly withinMs: number,
  ) {}

  allows(who = '', now: number = performance.now()): boolean {
    this.recent = this.recent.filter(({ at }) => now - at < this.withinMs);
    if (this.recent.filter((attempt) => attempt.who === who).length >= this.most) return false;
    this.recent.push({ who, at: now });
    return true;
  }
}
