import { addressOf, partFrom, storedScheme } from '../../agent/context/excerpt.ts';
import { textOf } from '../../agent/context/view.ts';
import { Transcript } from '../../agent/transcript.ts';
import type { Store } from '../../store/store.ts';

const address = new RegExp(`^${storedScheme}(\\d+)(?:\\.([1-9]\\d*))?(?:/(\\d+))?/?$`);

/** Goes on in a message, file or result of this chat that was too long to send whole. The note at the cut gives the path. */
export function readOn(store: Store, chat: string, path: string, room: number): string {
  const [, seq, number, from = 0] = address.exec(path) ?? [];
  const file = number ? Number(number) - 1 : undefined;
  const text = seq && storedText(store, chat, Number(seq), file);
  if (!text || Number(from) >= text.length) throw new Error(`There is nothing at ${path}. Use the path exactly as the note gave it.`);
  return partFrom(text, Number(from), addressOf(Number(seq), file), room);
}

/** Only the current branch counts, so what an edit took back stays out, and the chat's taint already covers the text. */
function storedText({ chats, attachments }: Store, chat: string, seq: number, file: number | undefined): string | undefined {
  const since = chats.branch(chat, seq - 1);
  const [event] = since;
  if (event?.seq !== seq || (event.type !== 'user' && event.type !== 'tool-result')) return undefined;
  if (file === undefined) return event.type === 'user' ? event.text : event.output;
  const attachment = event.attachments?.[file];
  return attachment && textOf(attachment, new Transcript(attachment.image ? chats.branch(chat) : []), attachments);
}
