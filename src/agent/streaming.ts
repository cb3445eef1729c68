import { applyDelta, type Delta, type Draft, emptyDraft, type Reply } from '../protocol/events.ts';
import { Problem } from '../protocol/problem.ts';
import type { Store } from '../store/store.ts';

const saveIntervalMs = 500;

/** A reply while it streams. Watchers hear of each piece, and a draft row keeps it through a crash. The log gets it only at its end. */
export class Streaming {
  draft: Draft | null = null;
  private saving: Timer | undefined;
  private firstPieceAt: number | undefined;

  constructor(
    private readonly store: Store,
    private readonly chat: string,
    private readonly model: string,
    private readonly onUnsaved: (problem: Problem) => void,
  ) {}

  readonly add = (delta: Delta): void => {
    if (delta.kind !== 'wait') this.firstPieceAt ??= Date.now();
    this.draft = applyDelta(this.draft ?? emptyDraft, delta);
    this.store.notices.publish({ type: 'delta', chat: this.chat, delta });
    this.saving ??= setTimeout(() => this.save(), saveIntervalMs);
  };

  /** What had come, if anything, and how long it took from its first piece. */
  end(): { partial: Reply | undefined; ms: number } {
    clearTimeout(this.saving);
    const partial = this.draft?.text || this.draft?.reasoning ? this.soFar() : undefined;
    return { partial, ms: Date.now() - (this.firstPieceAt ?? Date.now()) };
  }

  private soFar(): Reply {
    return { ...(this.draft ?? emptyDraft), calls: [], model: this.model, finish: 'partial' };
  }

  private save(): void {
    this.saving = undefined;
    try {
      this.store.chats.saveDraft(this.chat, this.soFar());
    } catch (error) {
      this.onUnsaved(Problem.from(error));
    }
  }
}
