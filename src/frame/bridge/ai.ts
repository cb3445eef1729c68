import { messageOf } from '../../protocol/bare-problem.ts';
import { Listeners, onEvent } from './events.ts';
import { call, callSlowly, uniqueName } from './transport.ts';

const pauseBetweenAbortsMs = 100;

type Message = { id?: string; system?: string | undefined; text: string };

export const aiApi: Protean.Ai = {
  ask: (text, { system, onChunk } = {}) => say({ system, text }, (kind, piece) => kind === 'chunk' && onChunk?.(piece)),

  async createConversation({ conversationId, system } = {}) {
    const id = conversationId || uniqueName();
    const resumed = await call({ method: 'ai.open', id });
    const listeners = new Listeners();
    let isWriting = false;

    function finish(event: 'done' | 'error', text: string): void {
      isWriting = false;
      listeners.emit(event, text);
    }
    return {
      id,
      resumed,
      async send(text) {
        if (isWriting) throw new Error('The previous reply is still being written.');
        isWriting = true;
        say({ id, system, text }, (kind, piece) => listeners.emit(kind, piece)).then(
          (reply) => finish('done', reply),
          (error) => finish('error', messageOf(error)),
        );
      },
      async abort() {
        // The first try may overtake the message that it is meant to stop.
        let isOver = !isWriting;
        const stops = ['done', 'error'].map((event) => listeners.on(event, () => (isOver = true)));
        while (!isOver) {
          await call({ method: 'ai.abort', id });
          await new Promise((resolve) => setTimeout(resolve, pauseBetweenAbortsMs));
        }
        for (const stop of stops) stop();
      },
      close: () => call({ method: 'ai.close', id }),
      on: (event, listener) => listeners.on(event, listener),
    };
  },
};

/** The pieces and the whole reply come by different ways. Whatever the pieces lack at the end is passed on as one more. */
async function say(message: Message, onPiece: (kind: string, text: string) => unknown): Promise<string> {
  const stream = uniqueName();
  let heard = '';
  const stop = onEvent<{ kind: string; text: string }>(stream, ({ kind, text }) => {
    if (kind === 'chunk') heard += text;
    onPiece(kind, text);
  });
  const reply = await callSlowly({ method: 'ai.say', stream, ...message }).finally(stop);
  if (reply !== heard && reply.startsWith(heard)) onPiece('chunk', reply.slice(heard.length));
  return reply;
}
