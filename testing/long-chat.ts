import type { EventBody } from '../src/protocol/events.ts';
import { Store } from '../src/store/store.ts';

const reply = { type: 'assistant', reasoning: '', model: 'm', finish: 'complete', gauge: { estimate: 100, ms: 0 } } as const;

/** Writes a chat straight into a data folder. Returns its id. */
function writeChat(home: string, title: string, events: EventBody[]): string {
  const store = new Store(home);
  const { id } = store.chats.create(home);
  store.chats.change(id, { title });
  store.chats.append(id, ...events);
  store.close();
  return id;
}

function turn(question: string, ...events: EventBody[]): EventBody[] {
  return [{ type: 'user', text: question, note: '', paths: [] }, ...events, { type: 'end', outcome: 'finished' }];
}

/** "Question 1", "Answer 1" and so on. */
export function writeLongChat(home: string, turns: number): string {
  const events = Array.from({ length: turns }, (_, index) =>
    turn(`Question ${index + 1}`, {
      ...reply,
      calls: [],
      text: `Answer ${index + 1}\n\nA reply of **ordinary** length, with \`code\` and a list:\n\n${'- One more point that is worth making.\n'.repeat(2 + (index % 4))}`,
      usage: { input: 10, output: 1, cached: 0 },
    }),
  );
  return writeChat(home, `${turns} turns`, events.flat());
}

/** "Step 1", "Step 2" and so on, each with a call and too much text to be folded away. */
export function writeLongTurn(home: string, steps: number): string {
  const events = Array.from({ length: steps }, (_, index): EventBody[] => [
    {
      ...reply,
      text: `Step ${index + 1}\n\n${'A remark. '.repeat(21)}`,
      calls: [{ id: `${index}`, name: 'read', input: '{"path":"a.txt"}' }],
    },
    { type: 'tool-result', call: `${index}`, output: 'A note', tainted: true },
  ]);
  return writeChat(home, `${steps} steps`, turn('Read', ...events.flat()));
}

export function writeReply(home: string, title: string, text: string): string {
  return writeChat(home, title, turn(title, { ...reply, calls: [], text }));
}
