import { api } from '../state/api.ts';
import { type Loaded, useWatched } from '../state/use-loaded.ts';
import type { Change } from '../state/watch.ts';

export const learningChanges: Change[] = ['learning', 'chat-deleted', 'focus'];

/** Loads something of memory, skills or the inbox, and again when those change or the user comes back from an editor. */
export function useLearning<Value>(load: () => Promise<Value>): Loaded<Value> {
  return useWatched(learningChanges, load);
}

export function useWaitingCount(): number {
  return useLearning(async () => (await api.inbox.count.$get()).json()).value ?? 0;
}
