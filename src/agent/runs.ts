import { basename } from 'node:path';
import type { Attachment } from '../protocol/attachments.ts';
import { isTemporary } from '../protocol/conversation.ts';
import { isOnlyForChat } from '../protocol/describe.ts';
import { type ChatEvent, type EventBody, openQuestion } from '../protocol/events.ts';
import type { Filled } from '../protocol/forms.ts';
import type { ChatUpdate } from '../protocol/notices.ts';
import { Problem } from '../protocol/problem.ts';
import type { Answer, Message, RunOptions } from '../protocol/requests.ts';
import { titleFrom } from '../protocol/title.ts';
import type { Opening } from '../store/chats.ts';
import { expectImagesToFit, withPages } from './attachments/carried.ts';
import { Crew } from './delegation/crew.ts';
import { LooseEnds } from './loose-ends.ts';
import { Run, type RunParts } from './run.ts';
import { systemClock } from './scheduler/clock.ts';
import { limitTime } from './time-limit.ts';
import { improveTitle } from './title.ts';
import { Transcript } from './transcript.ts';
import { type Said, userTurn } from './user-turn.ts';

const foreignRunPollMs = 200;

/** Starts, resumes and stops runs. They belong to the core: clients come and go through `watch`. */
export class Runs {
  private readonly active = new Map<string, { run: Run; ended: Promise<void> }>();
  private readonly closing = new AbortController();
  private latest: { chat: string; transcript: Transcript } | undefined;

  private readonly looseEnds: LooseEnds;

  constructor(private readonly parts: RunParts) {
    this.looseEnds = new LooseEnds(parts.store, (chat) => this.active.has(chat));
  }

  send(chat: string, { text, app, attachments = [], parent, piped, ...options }: Message): ChatEvent {
    if (parent && !this.parts.store.chats.isOnBranch(this.parts.store.chats.get(chat).id, parent))
      throw new Problem('bad-request', { detail: 'parent: not on the current branch' });
    return this.startTurn(chat, { text, app, parent, piped, attachments: this.filesFor(chat, attachments) }, options);
  }

  /** During a run the message waits: it steers after the next tool call, or else follows the reply. Otherwise it is sent. */
  queue(chat: string, message: Message): void {
    const { store } = this.parts;
    this.recover();
    if (store.chats.get(chat).status !== 'running' || message.parent !== undefined || message.piped) return void this.send(chat, message);
    const attachments = withPages(this.filesFor(chat, message.attachments ?? []));
    this.expectToFit(chat, attachments, message);
    store.chats.queue.add(chat, { text: message.text, app: message.app, attachments });
    store.attachments.moveInto(chat, attachments);
  }

  answer(chat: string, { question: seq, choice, ...options }: Answer, filled?: Filled): ChatEvent {
    const { store, grants } = this.parts;
    const open = openQuestion(store.chats.branch(store.chats.get(chat).id));
    if (open?.seq !== seq) throw new Problem('question-closed');
    const { question } = open;
    if (question.kind === 'form' && choice !== 'no' && !filled) throw new Problem('bad-request', { detail: 'a form needs its values' });
    if ('steps' in question && choice === 'no') return this.dismiss(chat);
    const event = this.start(chat, { type: 'answer', choice, filled }, options);
    // Only an answer that reached the log grants anything.
    const [root] = store.chats.families.lineage(chat);
    if (choice === 'browsing') grants.add({ kind: 'browsing' }, root.id);
    if (question.kind === 'permission' && (choice === 'chat' || choice === 'always')) {
      for (const { scope } of question.requests)
        if (scope) grants.add(scope, choice === 'chat' || isOnlyForChat(question) ? root.id : null);
    }
    return event;
  }

  /** Goes on from where a run failed or was stopped. An unfinished reply stays in the log, on a branch of its own. */
  retry(chat: string, options: RunOptions): ChatEvent {
    const { chats } = this.parts.store;
    this.recover();
    const [before, end] = chats.branch(chats.get(chat).id).slice(-2);
    if (!before || end?.type !== 'end' || end.outcome === 'finished' || end.outcome === 'waiting') throw new Problem('nothing-to-retry');
    const parent = before.type === 'assistant' && !before.calls.length ? before.parent : before.seq;
    return this.start(chat, { type: 'retry' }, options, { parent });
  }

  /** Has a chat that waits go to the gate again, which may by now allow what it asked for. */
  reconsider(chat: string, options: RunOptions): void {
    this.start(chat, { type: 'reconsider' }, options);
  }

  /** Stops its sub-agents too. */
  async stop(chat: string): Promise<void> {
    this.recover();
    const active = this.active.get(chat);
    active?.run.stop();
    await active?.ended;
    await this.stopSubAgents(chat);
    this.parts.summaries.cancel(chat);
    const { status } = this.parts.store.chats.get(chat);
    if (status === 'waiting') this.dismiss(chat);
    else if (status === 'running' && !active) throw new Problem('chat-busy');
  }

  /** Sends the events after `after` and the reply so far, then every change. Nothing can come between, so nothing is lost or doubled. */
  watch(chat: string, after: number, listener: (update: ChatUpdate) => void): () => void {
    const { chats, notices } = this.parts.store;
    this.recover();
    const draft = this.active.get(chat)?.run.streaming?.draft ?? null;
    const { summary, events, leaf } = chats.snapshot(chat, after);
    listener({ type: 'snapshot', chat, summary, events, draft });
    const output = this.active.get(chat)?.run.calls.output;
    if (output?.sent) listener({ type: 'output', chat, call: output.call, text: output.sent });
    const unsaved = this.looseEnds.problemOf(chat);
    if (unsaved) listener({ type: 'unsaved', chat, problem: unsaved.toJSON() });
    let seen = leaf;
    const unsubscribe = notices.subscribe((notice) => {
      if (!('chat' in notice) || notice.chat !== chat) return;
      if (notice.type === 'event' && notice.event.seq <= seen) return;
      if (notice.type === 'event') seen = notice.event.seq;
      listener(notice);
    });
    const isForeign = summary.status === 'running' && !this.active.has(chat) && !unsaved;
    const stopRelaying = isForeign ? this.relay(chat, () => seen) : undefined;
    return () => {
      unsubscribe();
      stopRelaying?.();
    };
  }

  /** Closes the runs whose process has died, keeping what they had written. */
  recover(): void {
    this.looseEnds.tieUp();
  }

  async close(): Promise<void> {
    const running = [...this.active.values()];
    for (const { run } of running) run.stop(new Problem('interrupted'));
    await Promise.all(running.map(({ ended }) => ended));
    this.parts.summaries.close();
    this.looseEnds.close();
    this.closing.abort();
  }

  private filesFor(chat: string, ids: string[]): Attachment[] {
    return ids.map((id) => this.parts.store.attachments.get(id, chat));
  }

  private expectToFit(chat: string, attachments: Attachment[], options: RunOptions): void {
    const { store, connections } = this.parts;
    expectImagesToFit(attachments, connections.forChat(store.chats.get(chat).model, options.connection).connection, connections);
  }

  private startTurn(id: string, said: Said, options: RunOptions): ChatEvent {
    const { store, connections } = this.parts;
    const chat = store.chats.get(id);
    const body = userTurn(this.parts, chat, said);
    this.expectToFit(id, body.attachments ?? [], options);
    // A temporary chat has no title, which a browser would keep in its history.
    const subject = isTemporary(id) ? '' : said.text.trim() || said.attachments.map(({ name }) => basename(name)).join(', ');
    const event = this.start(id, body, options, { title: titleFrom(subject), parent: said.parent });
    store.attachments.moveInto(id, body.attachments ?? []);
    if (subject && !chat.title) void improveTitle(store.chats, connections, id, subject, this.closing.signal);
    return event;
  }

  private start(chat: string, first: EventBody, options: RunOptions, opening: Omit<Opening, 'owner'> = {}): ChatEvent {
    const { chats, owners } = this.parts.store;
    const { connection, choice } = this.parts.connections.forChat(chats.get(chat).model, options.connection);
    this.recover();
    const event = chats.open(chat, first, { ...opening, model: choice, owner: owners.self() });
    const run = new Run(
      this.parts,
      chats.get(chat),
      this.transcriptOf(chat),
      connection,
      options,
      (employer) => new Crew(this, chats, employer),
    );
    const callOff = limitTime(this.parts.store.chats, chat, this.parts.clock ?? systemClock, (problem) => run.stop(problem));
    const ended = run
      .perform()
      .finally(callOff)
      .then(async (closing) => {
        if (!closing.some(({ type }) => type === 'question')) await this.stopSubAgents(chat);
        this.active.delete(chat);
        const end = this.looseEnds.closeRun(chat, closing);
        const [next] = end?.type === 'end' && end.outcome === 'finished' ? chats.queue.list(chat) : [];
        // Whoever queued it is there to answer questions, even if nobody was for this run.
        if (next) this.startTurn(chat, next, { ...options, unattended: undefined });
      })
      .catch((error) => console.error(Problem.from(error).message));
    this.active.set(chat, { run, ended });
    // The user has moved on from a call that waited, whose other sub-agents may be at work.
    if (first.type === 'user') void this.stopSubAgents(chat);
    return event;
  }

  /** The chat in use is not read again for each turn, unless an edit has left its branch. */
  private transcriptOf(chat: string): Transcript {
    const { chats } = this.parts.store;
    const parent = chats.get(chat).parent?.chat;
    if (parent) return new Transcript(chats.branch(chat), this.active.get(parent)?.run.transcript ?? new Transcript(chats.branch(parent)));
    const known = this.latest?.chat === chat ? this.latest.transcript : undefined;
    const later = known ? chats.branch(chat, known.leaf) : [];
    if (known && later[0]?.parent === known.leaf) {
      for (const event of later) known.add(event);
      return known;
    }
    this.latest = { chat, transcript: new Transcript(chats.branch(chat)) };
    return this.latest.transcript;
  }

  /** A CLI that started before the server runs its chat in its own process, where only the log tells of it. */
  private relay(chat: string, seen: () => number): () => void {
    const { chats } = this.parts.store;
    const timer = setInterval(() => {
      try {
        const isOver = chats.get(chat).status !== 'running';
        chats.announceSince(chat, seen());
        if (isOver) clearInterval(timer);
        else this.recover();
      } catch {
        // The chat was deleted, or the store closed.
        clearInterval(timer);
      }
    }, foreignRunPollMs);
    return () => clearInterval(timer);
  }

  /** One that another process runs is left to its time limit. */
  private async stopSubAgents(chat: string): Promise<void> {
    await Promise.allSettled(this.parts.store.chats.families.busyChildren(chat).map((child) => this.stop(child)));
  }

  private dismiss(chat: string): ChatEvent {
    const { chats, owners } = this.parts.store;
    return chats.open(chat, { type: 'end', outcome: 'stopped' }, { owner: owners.self() });
  }
}
