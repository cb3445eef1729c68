import { Problem } from '../../../protocol/problem.ts';
import { titleFrom } from '../../../protocol/title.ts';
import type { Offered } from '../../items.ts';
import { idFrom, type Keep, Skip } from '../source.ts';
import type { Conversation } from './conversation.ts';
import { Holder } from './holder.ts';
import { Log } from './log.ts';
import { type Node, turnEndingAt, turnsOf } from './turns.ts';

/** Makes chats of one product's conversations. */
export class ChatMaker {
  private missingFiles = 0;

  constructor(
    private readonly product: string,
    private readonly keep: Keep,
  ) {}

  /** None for a conversation in which nothing was said. */
  async chatsOf(conversation: Conversation): Promise<Offered<'chat'>[]> {
    const { ends, shown } = turnsOf(conversation);
    if (!shown) return [];
    const id = idFrom(this.product, conversation.id);
    const holder = new Holder(id, this.keep);
    const log = new Log(holder, conversation.model || this.product);
    const seqOf = new Map<Node | undefined, number>();
    for (const end of ends) {
      const turn = turnEndingAt(end);
      seqOf.set(end, await log.addTurn(turn, seqOf.get(turn[0].above) ?? 0));
    }
    this.missingFiles += holder.missing;

    const { events } = log;
    const { title, updatedAt = shown.at, pinned = false, project = null } = conversation;
    const opening = events.find((event) => event.type === 'user')?.text ?? '';
    const name = title?.trim() || titleFrom(opening);
    return [{ kind: 'chat', id, title: name, updatedAt, pinned, project, leaf: seqOf.get(shown) ?? 0, events, files: holder.files }];
  }

  /** One line for all of them, since there may be thousands. */
  shortfall(): Skip[] {
    return this.missingFiles ? [new Skip(this.product, new Problem('item-files-absent', { count: this.missingFiles }))] : [];
  }
}
