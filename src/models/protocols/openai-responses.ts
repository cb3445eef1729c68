import { OpenAIResponsesLanguageModel } from '@ai-sdk/openai/internal';
import { hasQuirk } from '../../protocol/models.ts';
import { signedBlocks } from './blocks.ts';
import { eventFetch, partsFrom } from './transport.ts';
import type { WireOpener } from './wire.ts';

/** Nothing is stored with the provider: reasoning comes back encrypted, and goes out again with the history. */
export const open: WireOpener = (connection, traits) => {
  const provider = new OpenAIResponsesLanguageModel(connection.model, {
    provider: 'openai.responses',
    url: ({ path }) => path,
    fetch: eventFetch(connection),
  });
  const reasoningSummary = hasQuirk(traits, 'no-reasoning-summary') ? null : undefined;
  return {
    ...signedBlocks,
    // The library knows reasoning models by name, which a deployment or a gateway may have changed.
    send: (call) =>
      partsFrom(provider, {
        ...call,
        providerOptions: { openai: { store: false, reasoningSummary, forceReasoning: call.reasoning && true } },
      }),
  };
};
