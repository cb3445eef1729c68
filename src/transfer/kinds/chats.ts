import type { Database } from 'bun:sqlite';
import { isAbsolute } from 'node:path';
import { isFolder, realPath } from '../../computer/paths.ts';
import { isWithin } from '../../guard/places.ts';
import type { ChatEvent } from '../../protocol/events.ts';
import { inTransaction } from '../../store/database.ts';
import { type EventRow, eventOf, insertEvent } from '../../store/event-rows.ts';
import type { Here } from '../here.ts';
import type { Item } from '../items.ts';
import { addContents, addRows, heldBy } from './held-files.ts';
import { canonical, column, type Kind } from './kind.ts';

type Chat = Item<'chat'>;

const mostGenerations = 16;
/** Fields of an event that mean nothing in another data folder. `learned` counts in its inbox and history. */
const ofThisFolder = { imported: undefined, learned: undefined };

/** A chat never loses a message. What the other side has and this one lacks is added to its tree, as more turns or as a branch. */
export const chats: Kind<'chat'> = {
  ids: ({ db }) => column(db, 'SELECT id FROM chats WHERE leaf > 0 ORDER BY rowid'),

  async read(here, id, keep) {
    const { chats } = here.store;
    const snapshot = here.db.transaction(() => {
      const leaf = here.db.query<{ leaf: number }, [string]>('SELECT leaf FROM chats WHERE id = ?').get(id)?.leaf;
      return leaf ? { ...chats.get(id), leaf, events: eventsOf(here, id) } : undefined;
    })();
    if (!snapshot) return undefined;
    const { status: _, ...chat } = snapshot;
    return { kind: 'chat', ...chat, files: await heldBy(here, 'chat', id, keep) };
  },

  async compare(here, { id, events }) {
    if (!here.db.query('SELECT 1 FROM chats WHERE id = ?').get(id)) return 'new';
    const known = new Set(marksOf(eventsOf(here, id)).values());
    return new Set(marksOf(events).values()).isSubsetOf(known) ? 'same' : 'different';
  },

  /** For a chat that is here. A new one goes through `writeUnseen` and `reveal`. */
  async put(here, chat, manner, stage) {
    const marks = marksOf(chat.events);
    inTransaction(here.db, () => {
      addRow(here, chat);
      const leaf = graft(here, chat, marks);
      addRows(here, 'chat', chat.id, chat.files);
      const current = here.store.chats.branch(chat.id).at(-1);
      // A chat that has only gone on in another product follows it to whichever branch.
      const goesOn = !current || current.foreign || here.store.chats.branch(chat.id, 0, leaf).some(({ seq }) => seq === current.seq);
      if (manner === 'replace') here.db.query('UPDATE chats SET title = ?, pinned = ? WHERE id = ?').run(chat.title, chat.pinned, chat.id);
      if (goesOn || manner === 'replace') {
        here.db
          .query(
            `UPDATE chats SET leaf = ?1, status = 'idle', updated_at = max(updated_at, ?2) WHERE id = ?3 AND owner IS NULL AND leaf != ?1`,
          )
          .run(leaf, chat.updatedAt, chat.id);
      }
    });
    addContents(here, chat.files, stage);
  },
};

/** With no leaf, a chat is in no list, search or export. */
export function* writeUnseen(here: Here, chat: Chat): Generator<void> {
  addRow(here, chat);
  addRows(here, 'chat', chat.id, chat.files);
  for (const event of chat.events) yield insert(here, chat.id, event);
}

/** Any other chat gets a leaf with its first event. */
export function unseenChats(db: Database): string[] {
  const isImported = `SELECT data ->> 'imported' FROM events WHERE chat = chats.id ORDER BY seq LIMIT 1`;
  return column(db, `SELECT id FROM chats WHERE leaf = 0 AND (${isImported})`);
}

/** A parent must have been revealed already, which rules out a circle. Without one, a sub-agent's chat stands by itself. */
export function reveal({ db, store }: Here, id: string, { leaf, project, parent }: Pick<Chat, 'leaf' | 'project' | 'parent'>): void {
  const hasParent =
    parent &&
    db.query('SELECT 1 FROM chats WHERE id = ? AND leaf > 0').get(parent.chat) &&
    store.chats.families.lineage(parent.chat).length < mostGenerations;
  const { chat = null, turn = null, call = null } = hasParent ? parent : {};
  db.query(
    `UPDATE chats SET leaf = ?, project = (SELECT id FROM projects WHERE id = ?), parent = ?, parent_turn = ?, parent_call = ?
     WHERE id = ? AND leaf = 0`,
  ).run(leaf, project, chat, turn, call, id);
}

function addRow({ db, workspaces }: Here, { id, title, workspace = '', model, pinned, brief, updatedAt }: Chat): void {
  // A chat may change all that is in its workspace, so an archive must not choose it.
  const usual = workspaces.usual();
  const isUsual =
    isAbsolute(workspace) && !workspace.includes('\0') && isWithin(realPath(workspace), realPath(usual)) && isFolder(workspace);
  db.query('INSERT OR IGNORE INTO chats (id, title, workspace, model, pinned, brief, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?)').run(
    id,
    title,
    isUsual ? realPath(workspace) : realPath(usual),
    model && JSON.stringify(model),
    pinned,
    brief ? JSON.stringify({ ...brief, tainted: true }) : null,
    updatedAt,
  );
}

function insert({ db }: Here, chat: string, event: ChatEvent): void {
  insertEvent(db, chat, { ...event, ...ofThisFolder, imported: true });
}

/** Adds the events that are missing, and returns where the arriving leaf now is. */
function graft(here: Here, { id, events, leaf }: Chat, marks: Marks): number {
  const local = eventsOf(here, id);
  const places = new Map(Array.from(marksOf(local), ([seq, mark]) => [mark as Mark | undefined, seq]));
  const placeOf = (seq: number): number => places.get(marks.get(seq)) ?? 0;
  let last = local.at(-1)?.seq ?? 0;
  for (const event of events) {
    if (placeOf(event.seq)) continue;
    places.set(marks.get(event.seq), ++last);
    const keepFrom = event.type === 'compaction' && { keepFrom: placeOf(event.keepFrom) || last };
    insert(here, id, { ...event, ...keepFrom, seq: last, parent: placeOf(event.parent) });
  }
  return placeOf(leaf);
}

function eventsOf({ db }: Here, chat: string): ChatEvent[] {
  const rows = db.query<EventRow, [string]>('SELECT seq, parent, at, type, data FROM events WHERE chat = ? ORDER BY seq').all(chat);
  return rows.map((row) => Object.assign(eventOf(row), ofThisFolder));
}

type Mark = number | bigint;
type Marks = Map<number, Mark>;

/** By `seq`. Each event's mark stands for it and all that led to it, however the events are numbered. */
function marksOf(events: ChatEvent[]): Marks {
  const marks: Marks = new Map();
  for (const { seq, parent, ...event } of events) {
    const mark =
      typeof event.foreign === 'string'
        ? Bun.hash(event.foreign)
        : Bun.hash(canonical({ ...event, ...ofThisFolder, keepFrom: undefined }), marks.get(parent) ?? 0);
    marks.set(seq, mark);
  }
  return marks;
}
