import { useEffect } from 'react';
import { create } from 'zustand';
import { api } from './api.ts';
import { watch } from './watch.ts';

const useChangedTurns = create<{ chat: string; turns: { seq: number; at: number }[] }>(() => ({ chat: '', turns: [] }));

/** When a turn's files were last changed or undone, if it touched any. */
export function useChangeTime(chat: string, seq: number): number | undefined {
  return useChangedTurns((known) => (known.chat === chat ? known.turns.find((turn) => turn.seq === seq)?.at : undefined));
}

/** Keeps `useChangeTime` current for the chat on screen. */
export function useWatchedChanges(chat: string): void {
  useEffect(() => {
    const load = async () => (await api.undo.turns.$get({ query: { chat } })).json();
    return watch([`changes ${chat}`], load, (turns) => useChangedTurns.setState({ chat, turns }));
  }, [chat]);
}
