import { GoogleLanguageModel } from '@ai-sdk/google/internal';
import { randomId } from '../../store/ids.ts';
import { signedBlocks } from './blocks.ts';
import { eventFetch, partsFrom } from './transport.ts';
import type { WireOpener } from './wire.ts';

export const open: WireOpener = (connection) => {
  const provider = new GoogleLanguageModel(connection.model, {
    provider: 'google.generative-ai',
    baseURL: '',
    generateId: () => randomId(9),
    fetch: eventFetch(connection),
  });
  const showingThoughts = { google: { thinkingConfig: { includeThoughts: true } } };
  return {
    ...signedBlocks,
    send: (call) => partsFrom(provider, call.reasoning && call.reasoning !== 'none' ? { ...call, providerOptions: showingThoughts } : call),
  };
};
