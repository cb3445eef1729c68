import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { onDemand } from '../../parts/on-demand.tsx';
import { useRoutines } from '../../schedules/use-routines.ts';
import { api } from '../../state/api.ts';
import { useSession } from '../../state/session.ts';
import { useRequests, useWatchedRequests } from './state.ts';

const Cards = onDemand(async () => (await import('./cards.tsx')).Cards);

/** Apps' questions and notifications, and the user's reminders, in a corner of every page. They block nothing, and no app can draw over them. */
export function AppRequests(): ReactNode {
  useWatchedRequests();
  const { reviews, notes, shown, opened } = useRequests();
  const { value: reminders = [] } = useRoutines(async () => (await api.schedules.reminders.$get()).json());
  const [path] = useLocation();
  // An app that is still being written may yet ask for more, and the chat on screen may be asking the same.
  const isSettled = useSession(
    ({ chats }) => !chats.some(({ id, status }) => status === 'running' || (status === 'waiting' && path === `/chats/${id}`)),
  );
  const asking = reviews.find(({ app, items, isWaiting, folder }) => {
    const open = items.filter(({ standing }) => standing === 'asked' || standing === 'held');
    // The app works without its actions, and a chat asks for them when the agent first needs one.
    const isUnanswered = open.some(({ scope }) => isWaiting || scope.permission !== 'tools');
    return folder || (isUnanswered && (isWaiting || (isSettled && shown.includes(app))));
  });
  return (asking || opened || notes.length + reminders.length > 0) && <Cards asking={asking} reminders={reminders} />;
}
