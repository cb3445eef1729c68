import { create } from 'zustand';
import type { ChatEvent, EventOf } from '../../protocol/events.ts';
import { slotPrefix } from '../../protocol/themes.ts';

/** The app that the user put beside a chat, or null if they closed it, and the chat's last event at that time. */
interface Choice {
  app: string | null;
  seq: number;
}

const useChoices = create<Record<string, Choice | undefined>>(() => ({}));

export function chooseSideApp(chat: string | null, app: string | null, seq = 0): void {
  useChoices.setState({ [chat ?? 'new']: { app, seq } });
}

/** The latest result, from the event `from` on, that worked on an app. A slot shows in its own place. */
export function lastTouch(events: ChatEvent[], from: number): EventOf<'tool-result'> | undefined {
  const event = events.findLast((candidate) => candidate.type === 'tool-result' && candidate.app && !candidate.app.startsWith(slotPrefix));
  return event?.type === 'tool-result' && event.seq >= from ? event : undefined;
}

/** The later of the user's choice and the agent's last work on an app. */
export function useSideApp(chat: string | null, touched: EventOf<'tool-result'> | undefined): string | null {
  const choice = useChoices((choices) => choices[chat ?? 'new']);
  return (touched && touched.seq > (choice?.seq ?? 0) ? touched : choice)?.app ?? null;
}
