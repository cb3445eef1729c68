import { addAbortListener } from 'node:events';
import type { Clock } from '../../agent/scheduler/clock.ts';
import { type Progress, SideChat, type SideChatParts } from '../../agent/side-chat.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Channel } from '../modules/method.ts';
import type { ModelMessage, ModelService, Outside } from '../outside.ts';
import type { Budgets } from './budgets.ts';
import { rightsOf } from './model-rights.ts';

const mostOfAnApp = 3;
const longestIdleMs = 30 * 60_000;

interface Conversation {
  /** Made for the first message. */
  chat?: SideChat;
  /** The caller, while a reply is being written. */
  speaker?: Channel | undefined;
  usedAt: number;
}

type Parts = SideChatParts & Pick<Outside, 'permit' | 'fetch'> & { budgets: Budgets; clock: Clock };

/** Apps' conversations with the user's model. They are held in memory, and a new one replaces the one that has rested longest. */
export class Conversations implements ModelService {
  /** By ticket, so that an app which is deleted leaves nothing to the next one with its id. */
  private readonly byTicket = new Map<string, Map<string, Conversation>>();

  constructor(private readonly parts: Parts) {}

  async open(id: string, channel: Channel): Promise<boolean> {
    const isKnown = this.of(channel).has(id);
    this.find(id, channel);
    return isKnown;
  }

  async say({ id, system, text }: ModelMessage, onProgress: Progress, channel: Channel): Promise<string> {
    await this.parts.permit('ai', channel);
    const conversation: Conversation = id === undefined ? { usedAt: 0 } : this.find(id, channel);
    if (conversation.speaker) throw new Problem('ai-busy');
    const speaker = (): Channel => conversation.speaker ?? channel;
    const chat = conversation.chat ?? new SideChat(this.parts, rightsOf(system, speaker, this.parts));
    Object.assign(conversation, { chat, speaker: channel });
    try {
      channel.signal.throwIfAborted();
      using _ = addAbortListener(channel.signal, () => chat.stop());
      return await chat.say(text, onProgress);
    } finally {
      Object.assign(conversation, { speaker: undefined, usedAt: this.parts.clock.now() });
      if (id === undefined) await chat.close();
    }
  }

  abort(id: string, channel: Channel): void {
    void this.of(channel).get(id)?.chat?.stop();
  }

  async close(id: string, channel: Channel): Promise<void> {
    await drop(this.of(channel), id);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.byTicket.values()].flatMap((all) => Array.from(all.keys(), (id) => drop(all, id))));
  }

  private find(id: string, channel: Channel): Conversation {
    const all = this.of(channel);
    const conversation = all.get(id) ?? { usedAt: this.parts.clock.now() };
    if (!all.has(id) && all.size >= mostOfAnApp) {
      const [oldest] = [...all].filter(([, { speaker }]) => !speaker).sort(([, a], [, b]) => a.usedAt - b.usedAt);
      if (!oldest) throw new Problem('too-many', { limit: `${mostOfAnApp} conversations` });
      void drop(all, oldest[0]);
    }
    all.set(id, conversation);
    return conversation;
  }

  private of({ app }: Channel): Map<string, Conversation> {
    const idleSince = this.parts.clock.now() - longestIdleMs;
    for (const all of this.byTicket.values())
      for (const [id, { speaker, usedAt }] of all) if (!speaker && usedAt < idleSince) void drop(all, id);
    const own = this.byTicket.get(app.ticket) ?? new Map();
    this.byTicket.set(app.ticket, own);
    return own;
  }
}

async function drop(all: Map<string, Conversation>, id: string): Promise<void> {
  const chat = all.get(id)?.chat;
  all.delete(id);
  await chat?.close();
}
