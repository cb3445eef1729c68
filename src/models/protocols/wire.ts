import type { LanguageModelV4CallOptions, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import type { Reply } from '../../protocol/events.ts';
import type { Protocol, Traits } from '../../protocol/models.ts';
import type { Connection } from '../../protocol/requests.ts';
import type { AssistantMessage } from '../prompt.ts';

/** One protocol, set up for one model. `Opaque` is what the provider wants back with a reply, such as signatures. */
export interface Wire<Opaque = unknown> {
  /** Its servers run open models, whose reasoning and calls may be left in the text. */
  leaksMarkup?: true;
  send(call: LanguageModelV4CallOptions): AsyncIterable<LanguageModelV4StreamPart>;
  /** Watches the parts of one reply for the data that must be kept. */
  record(): { see(part: LanguageModelV4StreamPart): void; opaque(reply: Reply): Opaque | undefined };
  /** `opaque` is given only for a reply that this model made at this endpoint. */
  replay(reply: Reply, opaque: Opaque | undefined): AssistantMessage;
}

export type WireOpener = (connection: Connection, traits: Traits) => Wire;

export const wires: Record<Protocol, () => Promise<{ open: WireOpener }>> = {
  'openai-chat': () => import('./openai-chat.ts'),
  'openai-responses': () => import('./openai-responses.ts'),
  anthropic: () => import('./anthropic.ts'),
  gemini: () => import('./gemini.ts'),
  ollama: () => import('./ollama.ts'),
};
