const keptCharacters = 65_536;

/** The end of a stream of text, however much passes through. */
export class Tail {
  private kept = '';
  private total = 0;
  private taken = 0;

  add(text: string): void {
    this.total += text.length;
    this.kept += text;
    if (this.kept.length > 2 * keptCharacters) this.kept = this.kept.slice(-keptCharacters);
  }

  /** What has come since the last call, and how much of that was not kept. */
  take(): { text: string; dropped: number } {
    const fresh = this.total - this.taken;
    const length = Math.min(fresh, keptCharacters);
    this.taken = this.total;
    return { text: this.kept.slice(this.kept.length - length).toWellFormed(), dropped: fresh - length };
  }
}
