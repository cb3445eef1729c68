import { AnthropicLanguageModel } from '@ai-sdk/anthropic/internal';
import type { LanguageModelV4Prompt } from '@ai-sdk/provider';
import { hasQuirk } from '../../protocol/models.ts';
import { signedBlocks } from './blocks.ts';
import { eventFetch, partsFrom } from './transport.ts';
import type { WireOpener } from './wire.ts';

const cached = { anthropic: { cacheControl: { type: 'ephemeral' } } };
/** Newer models bind their thinking to all that came before it, which `load` and compaction change. */
const droppingUnbound = { type: 'adaptive', display: 'summarized', blockBinding: { prefixMismatchBehavior: 'drop_block' } };

export const open: WireOpener = (connection, traits) => {
  const provider = new AnthropicLanguageModel(connection.model, {
    provider: 'anthropic.messages',
    baseURL: '',
    fetch: eventFetch(connection),
  });
  const providerOptions = hasQuirk(traits, 'bound-thinking') ? { anthropic: { thinking: droppingUnbound } } : undefined;
  return { ...signedBlocks, send: (call) => partsFrom(provider, { ...call, prompt: withCacheMarks(call.prompt), providerOptions }) };
};

/** Marks the system text, the end, and the end of the request before: the cache is searched only twenty blocks back from a mark. */
function withCacheMarks(prompt: LanguageModelV4Prompt): LanguageModelV4Prompt {
  const marked = [0, prompt.findLastIndex(({ role }) => role === 'assistant') - 1, prompt.length - 1];
  return prompt.map((message, index) => (marked.includes(index) ? { ...message, providerOptions: cached } : message));
}
