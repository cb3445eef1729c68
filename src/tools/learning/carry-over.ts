import type { TurnHook } from '../../agent/hooks.ts';
import { isTyped, Transcript } from '../../agent/transcript.ts';
import { isTemporary } from '../../protocol/conversation.ts';
import type { ChatEvent } from '../../protocol/events.ts';
import type { Store } from '../../store/store.ts';

const carried = { messages: 12, characters: 200 };

/** After `/new`, the user's next chat starts with the end of the last one, from where memory was last written. */
export class CarryOver {
  constructor(private readonly store: Store) {}

  leave(chat: string): void {
    if (!isTemporary(chat)) this.store.settings.set('carryOver', { from: this.store.chats.get(chat).id });
  }

  /** Only a chat that the user starts in the interface may take it. A script's or a schedule's does not. */
  offerTo(chat: string): void {
    const { from } = this.store.settings.get('carryOver') ?? {};
    if (from && !isTemporary(chat)) this.store.settings.set('carryOver', { from, to: chat });
  }

  readonly hook: TurnHook = ({ chat }) => {
    const { from, to } = this.store.settings.get('carryOver') ?? {};
    if (!from || to !== chat.id) return undefined;
    this.store.settings.set('carryOver', null);
    const events = this.store.chats.branch(from);
    // A new chat starts untainted, so only the user's typing comes along from one that was.
    const { tainted } = new Transcript(events);
    const messages = sinceLastSave(events)
      .flatMap((event) => ((event.type === 'user' || event.type === 'assistant') && event.text ? event : []))
      .filter((event) => (event.type === 'user' ? isTyped(event) : !tainted))
      .slice(-carried.messages);
    if (!messages.some(({ type }) => type === 'user')) return undefined;
    const lines = messages.map(({ type, text }) => `${type}: ${text.replace(/\s+/g, ' ').slice(0, carried.characters).toWellFormed()}`);
    const note = `<previous-chat>\n${lines.join('\n')}\n</previous-chat>\nThat chat is over. Remember any lasting fact in it that is not saved.`;
    return { note };
  };
}

function sinceLastSave(events: ChatEvent[]): ChatEvent[] {
  const calls = events.flatMap((event) => (event.type === 'assistant' ? event.calls : []));
  const saves = new Set(calls.filter(({ name }) => name === 'remember' || name === 'memory').map(({ id }) => id));
  return events.slice(events.findLastIndex((event) => event.type === 'tool-result' && event.learned && saves.has(event.call)) + 1);
}
