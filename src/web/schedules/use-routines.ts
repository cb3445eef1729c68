import { api } from '../state/api.ts';
import { type Loaded, useWatched } from '../state/use-loaded.ts';

export const routes = api.schedules[':id'];

/** Loads something of the schedules, and again when they change. */
export function useRoutines<Value>(load: () => Promise<Value>): Loaded<Value> {
  return useWatched(['routines'], load);
}
