import { useEffect } from 'react';
import type { Standing } from '../../../protocol/tasks.ts';
import { api } from '../../state/api.ts';
import { useWatched } from '../../state/use-loaded.ts';

const lookEveryMs = 1000;

/** Where a sub-agent stands, for as long as its parent's log hears nothing of it. A tab's socket follows only one chat, so while it works this asks. */
export function useStanding(chat: string | undefined): Standing | undefined {
  const { value, problem, reload } = useWatched(
    [`chat ${chat}`],
    async () => (chat ? (await api.chats[':id'].standing.$get({ param: { id: chat } })).json() : undefined),
    chat,
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: each answer, or failure, starts the wait for the next
  useEffect(() => {
    if (!chat || value?.status !== 'running') return;
    const timer = setTimeout(reload, lookEveryMs);
    return () => clearTimeout(timer);
  }, [chat, value, problem]);
  return chat ? value : undefined;
}
