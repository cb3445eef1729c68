import { navigate } from 'wouter/use-browser-location';
import { create } from 'zustand';
import { ChatStorage } from './chat-storage.ts';

/** The top of the view lies `offset` pixels below the top of the message with this `seq`, or of that `part` of it. */
export interface Place {
  seq: number;
  part?: number;
  offset: number;
}

interface Jump {
  chat: string;
  seq: number;
}

const places = new ChatStorage('place', sessionStorage);

/** Where the user left off reading in this tab, or null at the end. */
export function savedPlace(chat: string): Place | null {
  return JSON.parse(places.get(chat) ?? 'null');
}

export function savePlace(chat: string, place: Place | null): void {
  places.set(chat, place ? JSON.stringify(place) : '');
}

/** A link to `/chats/ID?event=SEQ` is a jump too. */
function linkedJump(): Jump | null {
  const [, chat, seq] = /^\/chats\/(\w+)\?event=(\d+)$/.exec(location.pathname + location.search) ?? [];
  return chat ? { chat, seq: Number(seq) } : null;
}

/** A jump that the transcript has yet to make. */
export const useJump = create<{ jump: Jump | null }>(() => ({ jump: linkedJump() }));

/** Opens a chat at an event of its current branch, however far back, and marks the message that holds it. */
export function jumpToEvent(chat: string, seq: number): void {
  useJump.setState({ jump: { chat, seq } });
  navigate(`/chats/${chat}`);
}

export function forgetJump(): void {
  useJump.setState({ jump: null });
  history.replaceState(null, '', location.pathname);
}
