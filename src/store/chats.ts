import type { Database } from 'bun:sqlite';
import type { Brief, ParentCall } from '../protocol/briefs.ts';
import { isTemporary, temporaryPrefix } from '../protocol/conversation.ts';
import { type Chat, type ChatEvent, type EventBody, openQuestion, type Reply } from '../protocol/events.ts';
import type { ModelChoice } from '../protocol/models.ts';
import { Problem } from '../protocol/problem.ts';
import type { ChatChange, ChatFilter } from '../protocol/requests.ts';
import { branchIn, forksIn, pageStartIn, subtreeOf } from './branches.ts';
import { ChatDatabases } from './chat-databases.ts';
import { type ChatRow, chatOf, summaryColumns } from './chat-rows.ts';
import { boundsOf, cursorAt, latestFirst, type Paging } from './cursors.ts';
import { eraseDeletedRows, inTransaction } from './database.ts';
import { insertEvent } from './event-rows.ts';
import { Families } from './families.ts';
import { randomId } from './ids.ts';
import type { Notices } from './notices.ts';
import { Queue } from './queue.ts';
import { chatKind } from './search/chat-index.ts';
import { SearchIndex } from './search/search-index.ts';

export interface NewChat {
  project?: string | undefined;
  temporary?: boolean | undefined;
  /** With one, no model is asked for a title. */
  title?: string | undefined;
  brief?: Brief | undefined;
  parent?: ParentCall | undefined;
}

export interface Opening {
  owner: string;
  /** Used if the chat has no title yet. */
  title?: string;
  model?: ModelChoice | undefined;
  /** The event to branch from, in place of the leaf. */
  parent?: number;
}

/** Chats and their append-only trees of events. */
export class Chats {
  readonly databases: ChatDatabases;
  readonly queue: Queue;
  readonly families: Families;

  constructor(
    private readonly db: Database,
    private readonly notices: Notices,
  ) {
    this.databases = new ChatDatabases(db);
    this.queue = new Queue(this.databases, notices);
    this.families = new Families(this.databases, (id) => this.get(id));
  }

  /** A temporary chat gets a row on disk too, which stays empty, for its grants and undo records to hang on. */
  create(workspace: string, { project, temporary, title = '', brief, parent }: NewChat = {}): Chat {
    const id = `${temporary || (parent && isTemporary(parent.chat)) ? temporaryPrefix : ''}${randomId(12)}`;
    for (const db of new Set([this.db, this.dbOf(id)]))
      db.query('INSERT INTO chats (id, workspace, project, parent, updated_at) VALUES (?, ?, ?, ?, ?)').run(
        id,
        workspace,
        project ?? null,
        parent?.chat ?? null,
        Date.now(),
      );
    if (title || brief || parent)
      this.dbOf(id)
        .query(`UPDATE chats SET title = ?2, brief = ?3, model = ?3 -> 'model', parent_turn = ?4, parent_call = ?5 WHERE id = ?1`)
        .run(id, title, brief ? JSON.stringify(brief) : null, parent?.turn ?? null, parent?.call ?? null);
    return this.get(id);
  }

  get(id: string): Chat {
    const chat = this.dbOf(id).query<ChatRow, [string]>(`SELECT ${summaryColumns} FROM chats WHERE id = ?`).get(id);
    if (!chat) throw new Problem('chat-missing', { id });
    return chatOf(chat);
  }

  isEmpty(id: string): boolean {
    return this.leafOf(id) === 0;
  }

  /** The user's own chats that have a message, the latest first. */
  list({ id, workspace, project, pinned, busy, ...paging }: ChatFilter & Paging = {}): Chat[] {
    const equal = Object.entries({ id, workspace, project }).flatMap(([column, value]) => (value ? { column, value } : []));
    // Only what is asked for is in the query, worded as its index is.
    const conditions = [
      ...equal.map(({ column }) => `${column} = ?`),
      ...(pinned === undefined ? [] : [pinned ? 'pinned' : 'NOT pinned']),
      ...(busy === undefined ? [] : [busy ? `status != 'idle'` : `status = 'idle'`]),
      ...(id ? [] : ['NOT shelved']),
      latestFirst,
    ];
    return this.db
      .query<ChatRow, (string | number)[]>(
        `SELECT ${summaryColumns} FROM chats WHERE leaf > 0 AND parent IS NULL AND ${conditions.join(' AND ')}`,
      )
      .all(...equal.map(({ value }) => value), ...boundsOf(paging))
      .map(chatOf);
  }

  cursorAt(chat: Chat): string {
    return cursorAt(this.db, 'chats', chat);
  }

  change(id: string, { title, model, pinned, project }: ChatChange): Chat {
    if (isTemporary(id) && (title || pinned || project)) throw new Problem('chat-temporary');
    const columns = { title, pinned, project, shelved: false, model: model && JSON.stringify(model) };
    for (const [column, value] of Object.entries(columns))
      if (value !== undefined) this.dbOf(id).query(`UPDATE chats SET ${column} = ? WHERE id = ?`).run(value, id);
    return this.announce(id);
  }

  /** Takes a chat off the lists, unless the user has made it their own by writing in it, pinning it or moving it. */
  shelve(id: string): void {
    const { changes } = this.db
      .query(
        `UPDATE chats SET shelved = 1 WHERE id = ?1 AND status = 'idle' AND NOT pinned AND project IS NULL
         AND (SELECT count(*) FROM events WHERE chat = ?1 AND type = 'user') = 1`,
      )
      .run(id);
    if (changes) this.announce(id);
  }

  delete(id: string): void {
    inTransaction(this.db, () => {
      if (this.owned().some((chat) => chat.id === id)) throw new Problem('chat-busy', { id });
      if (!this.db.query('DELETE FROM chats WHERE id = ?').run(id).changes) throw new Problem('chat-missing', { id });
      new SearchIndex(this.db).remove(chatKind, id);
    });
    if (isTemporary(id)) this.dbOf(id).query('DELETE FROM chats WHERE id = ?').run(id);
    eraseDeletedRows(this.db);
    this.notices.publish({ type: 'chat-deleted', id });
  }

  /** The temporary chats, those of a server that has crashed included. */
  temporary(): string[] {
    return this.db
      .query<{ id: string }, []>(`SELECT id FROM chats WHERE id GLOB '${temporaryPrefix}*' AND parent IS NULL`)
      .all()
      .map(({ id }) => id);
  }

  forks(chat: string): number[][] {
    return forksIn(this.dbOf(chat), this.get(chat).id);
  }

  isOnBranch(chat: string, seq: number): boolean {
    return this.branch(chat, seq - 1)[0]?.seq === seq;
  }

  /** Moves to the latest branch that holds an event, unless the current one does. Returns whether it moved. */
  moveTo(chat: string, seq: number): boolean {
    const db = this.dbOf(chat);
    const events = inTransaction(db, () => {
      if (this.isOnBranch(this.get(chat).id, seq)) return [];
      const leaf = subtreeOf(db, chat, seq).at(-1);
      if (!leaf) throw new Problem('bad-request', { detail: 'seq: no such event' });
      const left = new Set(this.branch(chat).map((event) => event.seq));
      if (!db.query('UPDATE chats SET leaf = ? WHERE id = ? AND owner IS NULL').run(leaf, chat).changes) throw new Problem('chat-busy');
      const entered = this.branch(chat).filter((event) => !left.has(event.seq));
      db.query('UPDATE chats SET status = ? WHERE id = ?').run(openQuestion(entered) ? 'waiting' : 'idle', chat);
      return entered;
    });
    if (events.length) this.notices.publish({ type: 'snapshot', chat, summary: this.announce(chat), events, draft: null });
    return events.length > 0;
  }

  lastEvent(chat: string): ChatEvent | undefined {
    return this.branch(chat, this.leafOf(chat) - 1)[0];
  }

  lastMessageTime(chat: string): number | undefined {
    return this.dbOf(chat)
      .query<{ at: number }, [string]>(`SELECT at FROM events WHERE chat = ? AND type = 'user' ORDER BY seq DESC LIMIT 1`)
      .get(chat)?.at;
  }

  /** The events from the root to the leaf, or to the event `last`, leaving out those up to `after`. */
  branch(chat: string, after = 0, last?: number): ChatEvent[] {
    return branchIn(this.dbOf(chat), chat, after, last);
  }

  /** The event after which a page of whole turns begins, if it ends at `last` and holds the event `reaching`. No earlier event is read. */
  pageStart(chat: string, last = this.leafOf(chat), reaching = last): number {
    return pageStartIn(this.dbOf(chat), chat, last, reaching);
  }

  /** A chat and its branch as of one moment, even while another process writes. */
  snapshot(chat: string, after: number): { summary: Chat; events: ChatEvent[]; leaf: number } {
    return this.dbOf(chat).transaction(() => ({ summary: this.get(chat), events: this.branch(chat, after), leaf: this.leafOf(chat) }))();
  }

  /** Starts a run with its first event. Only one run owns a chat at a time; an `end` event gives it back. */
  open(chat: string, body: EventBody, { owner, title = '', model, parent }: Opening): ChatEvent {
    const event = inTransaction(this.dbOf(chat), () => {
      const { changes } = this.dbOf(chat)
        .query(
          `UPDATE chats SET owner = ?, status = 'running', shelved = 0, title = iif(title = '', ?, title), leaf = coalesce(?, leaf),
           model = coalesce(?, model) WHERE id = ? AND owner IS NULL`,
        )
        .run(owner, title, parent ?? null, model ? JSON.stringify(model) : null, chat);
      if (!changes) throw new Problem('chat-busy', { id: this.get(chat).id });
      return this.insert(chat, body);
    });
    this.announceEvents(chat, [event]);
    if (event.type !== 'end') this.announce(chat);
    return event;
  }

  /** Commits all of the events or none. */
  append(chat: string, ...bodies: EventBody[]): ChatEvent[] {
    const events = inTransaction(this.dbOf(chat), () => bodies.map((body) => this.insert(chat, body)));
    return this.announceEvents(chat, events);
  }

  /** Adds finished turns that no run made, at the leaf or in place of the branch. */
  record(chat: string, bodies: EventBody[], { title, replace }: { title: string; replace: boolean }): ChatEvent[] {
    const db = this.dbOf(chat);
    const events = inTransaction(db, () => {
      if (this.get(chat).status !== 'idle') throw new Problem('chat-busy', { id: chat });
      db.query(`UPDATE chats SET title = iif(title = '', ?, title), leaf = iif(?, 0, leaf) WHERE id = ?`).run(title, replace, chat);
      return bodies.map((body) => this.insert(chat, body));
    });
    this.notices.publish({ type: 'snapshot', chat, summary: this.announce(chat), events, draft: null });
    return events;
  }

  /** Announces the events that another process has appended after `seq`. */
  announceSince(chat: string, seq: number): ChatEvent[] {
    return this.announceEvents(chat, this.branch(chat, seq));
  }

  owned(): { id: string; owner: string }[] {
    return this.databases
      .all()
      .flatMap((db) => db.query<{ id: string; owner: string }, []>('SELECT id, owner FROM chats WHERE owner IS NOT NULL').all());
  }

  /** False if another process took the chat first. */
  takeOver(chat: string, from: string, to: string): boolean {
    return this.dbOf(chat).query('UPDATE chats SET owner = ? WHERE id = ? AND owner = ?').run(to, chat, from).changes > 0;
  }

  saveDraft(chat: string, reply: Reply): void {
    this.dbOf(chat).query('REPLACE INTO drafts (chat, data) VALUES (?, ?)').run(chat, JSON.stringify(reply));
  }

  savedDraft(chat: string): Reply | undefined {
    const row = this.dbOf(chat).query<{ data: string }, [string]>('SELECT data FROM drafts WHERE chat = ?').get(chat);
    return row ? JSON.parse(row.data) : undefined;
  }

  private dbOf(chat: string): Database {
    return this.databases.of(chat);
  }

  private leafOf(chat: string): number {
    return this.dbOf(chat).query<{ leaf: number }, [string]>('SELECT leaf FROM chats WHERE id = ?').get(chat)?.leaf ?? 0;
  }

  private insert(chat: string, body: EventBody): ChatEvent {
    const db = this.dbOf(chat);
    // One INSERT … SELECT … RETURNING would do, but builds two temporary tables each time.
    const place = db
      .query<{ seq: number; parent: number }, [string]>(
        'SELECT (SELECT coalesce(max(seq), 0) + 1 FROM events WHERE chat = ?1) AS seq, leaf AS parent FROM chats WHERE id = ?1',
      )
      .get(chat);
    if (!place) throw new Problem('chat-missing', { id: chat });
    const event = { ...place, at: Date.now(), ...body };
    insertEvent(db, chat, event);
    db.query('UPDATE chats SET leaf = ? WHERE id = ?').run(event.seq, chat);
    // The time is in several indexes, which every step would otherwise have to write to the disk.
    if (body.type === 'user' || body.type === 'end') db.query('UPDATE chats SET updated_at = ? WHERE id = ?').run(event.at, chat);
    if (body.type === 'user' && body.queued) this.queue.remove(chat, body.queued);
    if (body.type === 'assistant' || body.type === 'end') db.query('DELETE FROM drafts WHERE chat = ?').run(chat);
    if (body.type === 'end')
      db.query('UPDATE chats SET owner = NULL, status = ? WHERE id = ?').run(body.outcome === 'waiting' ? 'waiting' : 'idle', chat);
    return event;
  }

  private announceEvents(chat: string, events: ChatEvent[]): ChatEvent[] {
    for (const event of events) this.notices.publish({ type: 'event', chat, event });
    if (events.some((event) => 'queued' in event)) this.queue.announce(chat);
    if (events.at(-1)?.type === 'end') this.announce(chat);
    return events;
  }

  private announce(id: string): Chat {
    const summary = this.get(id);
    this.notices.publish({ type: 'chat', summary });
    return summary;
  }
}
