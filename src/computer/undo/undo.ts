import { Problem } from '../../protocol/problem.ts';
import type { Direction, Lasting, TurnChanges, Undone } from '../../protocol/undo.ts';
import type { Store } from '../../store/store.ts';
import type { Snapshots } from '../snapshots.ts';
import type { Change, Turn } from './changes.ts';
import { lastingWorkOf } from './lasting.ts';
import { plan } from './plan.ts';
import { leaveGitAlone, repositoryOf } from './repositories.ts';
import { summariseChanges, worthNaming } from './summary.ts';

export interface Decisions {
  direction: Direction;
  /** Held paths that the user agrees to lose, and those that they want left as they are. */
  overwrite: string[];
  keep: string[];
}

/** Runs the work that changes these paths. */
type Around = (paths: string[], work: () => Promise<void>) => Promise<void>;

/** Takes a turn's changes back, and makes them again. */
export class Undo {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly snapshots: Snapshots,
  ) {}

  /** Of the turns in a workspace's chats, the latest that has something left to undo, or to redo. */
  async latest(workspace: string, direction: Direction): Promise<Turn> {
    await this.snapshots.settle();
    for (const turn of this.snapshots.changes.turnsIn(workspace, direction === 'redo')) {
      if ((await this.workOf(turn)).undoable.some(isDueFor(direction))) return turn;
    }
    throw new Problem(`nothing-to-${direction}`, { path: workspace });
  }

  /** The turns of a chat that touched files, each with the time when that last changed. */
  async turnsOf(chat: string): Promise<{ seq: number; at: number }[]> {
    await this.snapshots.recover();
    return this.snapshots.changes.turnsOf(this.store.chats.get(chat).id);
  }

  async describe(turn: Turn): Promise<TurnChanges> {
    const { undoable, lasting } = await this.workOf(turn);
    return { ...(await summariseChanges(undoable)), lasting };
  }

  apply(turn: Turn, decisions: Decisions, around: Around = (_, work) => work()): Promise<Undone> {
    const work = this.queue
      .then(() => this.snapshots.settle())
      .then(() => this.snapshots.trees.withoutSweeps(() => this.perform(turn, decisions, around)));
    this.queue = Promise.allSettled([work]);
    return work;
  }

  /** The model would otherwise go on as if its changes were still there. */
  newsFor(chat: string): string[] {
    return this.snapshots.changes.wereUndoneSince(chat, this.store.chats.lastMessageTime(chat) ?? Infinity)
      ? ['the user undid some of your changes to files, so look before relying on them']
      : [];
  }

  private async perform(turn: Turn, { direction, overwrite, keep }: Decisions, around: Around): Promise<Undone> {
    const { changes, trees } = this.snapshots;
    if (this.store.chats.get(turn.chat).status === 'running') throw new Problem('chat-busy', { id: turn.chat });
    const { undoable, lasting } = await this.workOf(turn);
    const toKeep = new Set(keep);
    const { kept = [], due = [] } = Object.groupBy(undoable.filter(isDueFor(direction)), ({ path }) =>
      toKeep.has(repositoryOf(path) ?? path) || toKeep.has(path) ? 'kept' : 'due',
    );
    const { steps, done, held, lost } = await plan(due, direction, new Set(overwrite));
    const paths = steps.map(({ path }) => path);
    let failures = new Map<string, string>();
    await around(paths, async () => {
      failures = await trees.apply(steps);
    });
    const restored = paths.filter((path) => !failures.has(path));
    await changes.mark(turn, [...restored, ...done], direction === 'undo' ? 'undone' : 'done');
    await changes.mark(turn, [...lost, ...kept.map(({ path }) => path)], direction === 'undo' ? 'left' : 'done');
    this.store.notices.publish({ type: 'changes', id: turn.chat });
    const failed = Array.from(failures, ([path, cause]) => ({ path, cause }));
    return { chat: turn.chat, turn: turn.seq, restored: worthNaming(restored), held, lost, failed, lasting };
  }

  private async workOf(turn: Turn): Promise<{ undoable: Change[]; lasting: Lasting }> {
    const { undoable, committedIn } = leaveGitAlone(await this.snapshots.changes.of(turn));
    return { undoable, lasting: lastingWorkOf(turn, this.store.chats, committedIn) };
  }
}

function isDueFor(direction: Direction): (change: Change) => boolean {
  return ({ isUndone }) => isUndone === (direction === 'redo');
}
