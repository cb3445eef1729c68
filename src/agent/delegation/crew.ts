import type { Brief } from '../../protocol/briefs.ts';
import {
  type Chat,
  type ChatEvent,
  type EventBody,
  type EventOf,
  openQuestion,
  type Question,
  type ToolResult,
} from '../../protocol/events.ts';
import { isMcpName } from '../../protocol/mcp.ts';
import type { ProblemData } from '../../protocol/problem.ts';
import type { RunOptions } from '../../protocol/requests.ts';
import { type Board, isUnderWay, type Task, type TaskChange } from '../../protocol/tasks.ts';
import type { Source } from '../../protocol/web.ts';
import type { Chats } from '../../store/chats.ts';
import { Interruption } from '../clearance.ts';
import type { Runs } from '../runs.ts';
import { Transcript } from '../transcript.ts';
import { visitsIn } from '../web-trail.ts';
import { isInterruption } from './resume.ts';
import { displaysIn, doingIn, resultsIn, unrepeatableIn, yieldOf } from './traces.ts';

/** A sub-agent has a question, which its parent's chat must put to the user. */
export class Relayed extends Interruption {
  constructor(readonly question: Question) {
    super('A sub-agent is waiting for an answer.');
  }
}

/** The call that is running, in the run that it belongs to. */
export interface Employer {
  chat: Chat;
  call: string;
  transcript: Transcript;
  options: RunOptions;
  packs: string[];
  signal: AbortSignal;
  record(...events: EventBody[]): void;
}

export interface Errand {
  task: string;
  chat: string;
  /** Which of that chat's messages this is, from 1. It is sent only if the chat has fewer. */
  number: number;
  text(): string;
  options?: RunOptions;
}

/**
 * The sub-agents of one call. All of its state is in their logs and in the parent's, so the call can leave off at any moment,
 * for a question or a crash, and pick up again. Sub-agents that need no answer work on meanwhile.
 */
export class Crew {
  private readonly leaving = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly runs: Runs,
    private readonly chats: Chats,
    readonly employer: Employer,
  ) {
    this.signal = AbortSignal.any([employer.signal, this.leaving.signal]);
  }

  get board(): Board {
    return this.employer.transcript.pending[0]?.board ?? { tasks: [] };
  }

  task(id: string): Task {
    const task = this.board.tasks.find((candidate) => candidate.id === id);
    if (!task) throw new Error(`There is no task "${id}".`);
    return task;
  }

  update(changes: TaskChange[], news: Omit<EventBody & { type: 'tasks' }, 'type' | 'call' | 'changes'> = {}): void {
    this.signal.throwIfAborted();
    this.employer.record({ type: 'tasks', call: this.employer.call, changes, ...news });
  }

  /** Ends a task, and shows in the parent's chat what its sub-agent showed and kept. */
  settle(change: TaskChange & { state: 'done' | 'failed' }): void {
    this.signal.throwIfAborted();
    const log = this.logOf(this.task(change.id).chat);
    const event = { type: 'tasks', call: this.employer.call } as const;
    const kept = log.flatMap((logged) => ('learned' in logged && logged.learned ? { ...event, changes: [], learned: logged.learned } : []));
    const inDoubt = change.state === 'failed' ? unrepeatableIn(log) : [];
    this.employer.record(...kept, { ...event, changes: [{ ...change, doing: null, displays: displaysIn(log) }], inDoubt });
  }

  /** Makes a sub-agent's chat. It goes on with its parent's model, unless its brief names one. */
  hire(title: string, brief: Brief): string {
    const { chat, call, transcript, packs } = this.employer;
    const parent = { chat: chat.id, turn: transcript.turnSeq, call };
    // One of our packs costs less than the step that would load it. A server's can hold hundreds of tools.
    const isHandedOn = (pack: string): boolean => pack !== 'delegate' && (Boolean(brief.tools) || !isMcpName(pack));
    const inherited = { packs: packs.filter(isHandedOn), ...brief, model: brief.model ?? chat.model ?? undefined };
    return this.chats.create(chat.workspace, { title, parent, brief: inherited }).id;
  }

  logOf(chat: string | null | undefined): ChatEvent[] {
    return chat ? this.chats.branch(chat) : [];
  }

  /** Starts each task once those that it needs are done, and takes up those that are under way. It ends when none can start. */
  async workThrough(mostAtOnce: number, perform: (id: string) => Promise<void>): Promise<void> {
    this.deliverAnswer();
    const running = new Map<string, Promise<unknown>>();
    const isReady = ({ state, needs = [] }: Task): boolean => state === 'pending' && needs.every((id) => this.task(id).state === 'done');
    while (!this.signal.aborted) {
      const { tasks } = this.board;
      const next = [...tasks.filter(isUnderWay), ...(this.hasUserWritten() ? [] : tasks.filter(isReady))];
      for (const { id } of next.filter(({ id }) => !running.has(id)).slice(0, mostAtOnce - running.size)) {
        const work = perform(id).catch((error) => this.leaving.abort(error));
        running.set(
          id,
          work.then(() => running.delete(id)),
        );
      }
      if (!running.size) return;
      await Promise.race(running.values());
    }
    await Promise.all(running.values());
    throw this.signal.reason;
  }

  /** A message that waits in the queue may change the work, so no more of it starts. */
  hasUserWritten(): boolean {
    return this.chats.queue.list(this.employer.chat.id).length > 0;
  }

  /** Sees a sub-agent through one message, from wherever it has got to. Returns the problem that ended it, if one did. */
  async send({ task, chat, number, text, options: own }: Errand): Promise<ProblemData | undefined> {
    const options = { ...this.employer.options, ...own };
    for (let isFirstLook = true; ; isFirstLook = false) {
      this.signal.throwIfAborted();
      const branch = this.chats.branch(chat);
      const end = branch.at(-1);
      const question = openQuestion(branch);
      if (branch.filter(({ type }) => type === 'user').length < number) this.runs.send(chat, { ...options, text: text() });
      // An answer to another sub-agent may have granted what this one asks for.
      else if (question?.question.kind === 'permission' && isFirstLook) this.runs.reconsider(chat, options);
      else if (question) this.relay(task, chat, question);
      else if (end?.type === 'end') {
        const problem = end.outcome === 'failed' ? end.problem : undefined;
        if (end.outcome !== 'stopped' && !isInterruption(problem)) {
          this.takeIn(branch);
          return problem;
        }
        this.runs.retry(chat, options);
      }
      if (this.task(task).state === 'asking') this.update([{ id: task, state: 'working' }]);
      await this.follow(task, chat, end?.seq ?? 0);
    }
  }

  /** What all of the call's sub-agents have made, read and spent. */
  gathered(): Omit<ToolResult, 'output'> {
    const { chat, call, transcript } = this.employer;
    const isOwn = (id: string): boolean => Bun.deepEquals(this.chats.get(id).parent, { chat: chat.id, turn: transcript.turnSeq, call });
    const own = this.chats.families.descendants(chat.id, transcript.turnSeq).filter(isOwn);
    const logs = own.map((id) => this.chats.branch(id));
    return { ...yieldOf(logs.flat()), sources: logs.flatMap((log) => this.sourcesIn(log)) };
  }

  /** The gate must know of the parent what it knew of the sub-agent. */
  private takeIn(branch: ChatEvent[]): void {
    const latest = branch.slice(branch.findLastIndex(({ type }) => type === 'user'));
    const news = { sources: this.sourcesIn(branch), visits: latest.reduce((sum, event) => sum + visitsIn(event), 0) };
    this.update([], { ...news, ...(new Transcript(branch).tainted && { tainted: true }) });
  }

  /** Only the addresses count as given. What the sub-agent says of them is a model's writing. */
  private sourcesIn(branch: ChatEvent[]): Source[] {
    const found = resultsIn(branch).flatMap(({ sources = [] }) => sources);
    const trail = found.length ? new Transcript(branch, this.employer.transcript).web : undefined;
    return found.filter(({ url }) => trail?.originOf(new URL(url)) === 'given').map(({ url, title }) => ({ url, title }));
  }

  private relay(task: string, chat: string, { question, seq }: EventOf<'question'>): never {
    this.update([{ id: task, state: 'asking' }]);
    const title = ('from' in question && question.from?.title) || this.task(task).title;
    const relayed = { ...question, call: this.employer.call, from: { chat, question: seq, title } };
    this.leaving.abort(new Relayed(relayed));
    throw this.signal.reason;
  }

  private deliverAnswer(): void {
    const { transcript, options } = this.employer;
    const { from, choice, filled } = transcript.pending[0]?.relayed ?? {};
    if (from && choice && openQuestion(this.chats.branch(from.chat))?.seq === from.question)
      this.runs.answer(from.chat, { ...options, question: from.question, choice }, filled);
  }

  /** Until the sub-agent's run ends, or this call leaves off. */
  private async follow(task: string, chat: string, after: number): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const leave = (): void => resolve();
    const unwatch = this.runs.watch(chat, after, (update) => {
      if (update.type === 'snapshot' && update.summary.status !== 'running') resolve();
      if (update.type !== 'event' || this.signal.aborted) return;
      if (update.event.type === 'end') resolve();
      const doing = doingIn(update.event);
      if (doing) Promise.try(() => this.update([{ id: task, doing }])).catch(reject);
    });
    this.signal.addEventListener('abort', leave);
    await promise.finally(() => {
      unwatch();
      this.signal.removeEventListener('abort', leave);
    });
  }
}
