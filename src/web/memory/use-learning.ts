import { api } from '../state/api.ts';
import { type Loaded, useWatched } from '../state/use-loaded.ts';

/** Loads something of memory, skills or the inbox, and again when those change or the user comes back from an editor. */
export function useLearning<Value>(load: () => Promise<Value>): Loaded<Value> {
  return useWatched(['learning', 'chat-deleted', 'focus'], load);
}

export function useWaitingCount(): number {
  return useLearning(async () => (await api.inbox.count.$get()).json()).value ?? 0;
}
