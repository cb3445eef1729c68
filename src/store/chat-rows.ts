import type { Chat } from '../protocol/events.ts';

export const summaryColumns = `id, title, workspace, model, pinned, project, status, updated_at AS updatedAt, shelved, brief,
  iif(parent IS NULL, NULL, json_object('chat', parent, 'turn', parent_turn, 'call', parent_call)) AS parent`;

export type ChatRow = Omit<Chat, 'model' | 'pinned' | 'shelved' | 'brief' | 'parent'> &
  Record<'model' | 'brief' | 'parent', string | null> &
  Record<'pinned' | 'shelved', number>;
export const chatOf = ({ shelved, brief, parent, ...row }: ChatRow): Chat => ({
  ...row,
  model: JSON.parse(row.model ?? 'null'),
  pinned: Boolean(row.pinned),
  ...(shelved && { shelved: true }),
  ...(brief && { brief: JSON.parse(brief) }),
  ...(parent && { parent: JSON.parse(parent) }),
});
