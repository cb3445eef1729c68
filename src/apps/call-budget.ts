export interface Allowance {
  /** The calls that an app which has been quiet may make at once. */
  burst: number;
  perSecond: number;
  /** How far an app may run ahead of its allowance before a call is refused. */
  mostAheadMs: number;
}

/** Keeps one app from flooding the server or the interface. */
export class CallBudget {
  private readonly paidUntil = new Map<string, number>();

  constructor(private readonly allowance: Allowance) {}

  /** Returns the milliseconds by which the app is now ahead of its allowance, or nothing if the call is refused. */
  spend(app: string, now: number = performance.now()): number | undefined {
    const { burst, perSecond, mostAheadMs } = this.allowance;
    const costMs = 1000 / perSecond;
    const until = Math.max(this.paidUntil.get(app) ?? -Infinity, now - burst * costMs) + costMs;
    if (until - now > mostAheadMs) return undefined;
    this.paidUntil.set(app, until);
    return Math.max(until - now, 0);
  }

  clear(): void {
    this.paidUntil.clear();
  }
}
