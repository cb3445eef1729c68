import type { Connections } from '../models/connections.ts';
import { titleFrom } from '../protocol/title.ts';
import type { Chats } from '../store/chats.ts';
import { consult } from './consult.ts';
import { startWithin } from './context/tokens.ts';

const system = 'Give a title of at most six words for a chat that opens with this message, in its language. Reply with the title only.';

/** Has the title model, if there is one, name a new chat. If it fails, or the user names the chat first, nothing changes. */
export async function improveTitle(
  chats: Chats,
  connections: Connections,
  chat: string,
  message: string,
  signal: AbortSignal,
): Promise<void> {
  const connection = connections.forRole('title');
  if (!connection) return;
  try {
    const { text } = await consult(connections, connection, { system, text: `<message>${startWithin(message, 500)}</message>` }, signal);
    const title = titleFrom(text).replace(/^[\s#*"'“「《]*((title|标题)[:：])?[\s*"'“「《]*|[\s*"'”」》.。]+$/gi, '');
    if (title && chats.get(chat).title === titleFrom(message)) chats.change(chat, { title });
  } catch {
    // The start of the message serves.
  }
}
