import type { Action, ToolContext } from '../../agent/tool.ts';
import type { Cause } from '../../knowledge/changes/history.ts';
import type { Learning } from '../../knowledge/learning.ts';
import { isTemporary } from '../../protocol/conversation.ts';
import type { ProposeReason } from '../../protocol/effects.ts';
import type { Keepsake, Revision } from '../../protocol/learning.ts';
import { previewChange } from '../preview.ts';

export interface Keeping {
  kind: Keepsake;
  title: string;
  /** What the inbox hands to the kind's applier. */
  data: unknown;
  /** All that the change adds, if it takes nothing away. */
  words?: string | undefined;
  texts(): Promise<[before: string, after: string]>;
  apply(cause: Cause): Promise<Revision | undefined>;
}

const savedAlready = { output: 'That is saved already.' };
const reasons: Record<ProposeReason, string> = {
  tainted: 'this chat holds text from outside',
  'wider-rights': 'it could give rights that this chat lacks',
};

/** A write to something that outlasts the chat, which the gate may turn into a proposal. */
export function keep({ inbox }: Learning, { turn: { chat } }: ToolContext, { kind, title, data, words, texts, apply }: Keeping): Action {
  expectLasting(chat);
  const preview = async (): Promise<string> => previewChange(...(await texts()));
  return {
    effects: [{ kind: 'keep', what: kind, name: title, words }],
    preview,
    async run() {
      const revision = await apply({ origin: 'agent', chat });
      if (!revision) return savedAlready;
      const overflow = revision.overflowed ? ' Memory is full, so what did not fit went to the knowledge base.' : '';
      return { output: `Saved.${overflow}`, learned: { revision: revision.id } };
    },
    async propose(reason) {
      const diff = await preview();
      if (!diff) return savedAlready;
      const proposal = inbox.propose({ kind, title, preview: diff, chat }, data);
      return { output: `Not saved yet: ${reasons[reason]}, so it waits in the user’s inbox. Say so, and go on.`, learned: { proposal } };
    },
  };
}

export function expectLasting(chat: string): void {
  if (isTemporary(chat)) throw new Error('This is a temporary chat, which keeps nothing. Tell the user so.');
}
