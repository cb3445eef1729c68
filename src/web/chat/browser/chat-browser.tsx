import type { ReactNode } from 'react';
import { onDemand } from '../../parts/on-demand.tsx';
import { api } from '../../state/api.ts';
import { useWatched } from '../../state/use-loaded.ts';

const BrowserCard = onDemand(async () => (await import('./browser-card.tsx')).BrowserCard);

/** The browser of the chat or of one of its sub-agents, for as long as it has a page open. */
export function ChatBrowser({ chat }: { chat: string }): ReactNode {
  const { value: state } = useWatched([`browser ${chat}`], async () => (await api.browser[':chat'].$get({ param: { chat } })).json());
  return state && <BrowserCard key={state.chat} chat={state.chat} state={state} />;
}
