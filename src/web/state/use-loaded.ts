import { useEffect, useEffectEvent, useState } from 'react';
import type { BareProblem } from '../../protocol/bare-problem.ts';
import { type Change, watch } from './watch.ts';

export interface Loaded<Value> {
  value: Value | undefined;
  problem: BareProblem | undefined;
  reload(): void;
}

/** Loads something, and again whenever `revision` changes. The old value stays until the new one is there. */
export function useLoaded<Value>(load: () => Promise<Value>, revision?: unknown): Loaded<Value> {
  return useWatched([], load, revision);
}

/** Like `useLoaded`, for something that the server may change. */
export function useWatched<Value>(changes: Change[], load: () => Promise<Value>, revision?: unknown): Loaded<Value> {
  const [state, setState] = useState<Omit<Loaded<Value>, 'reload'>>({ value: undefined, problem: undefined });
  const [reloads, setReloads] = useState(0);
  const loadNow = useEffectEvent(load);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `changes` is new at every render, and `revision` is a cause
  useEffect(
    () =>
      watch(
        changes,
        () => loadNow(),
        (value) => setState({ value, problem: undefined }),
        (problem) => setState(({ value }) => ({ value, problem })),
      ),
    [changes.join(), revision, reloads],
  );
  return { ...state, reload: () => setReloads((count) => count + 1) };
}
