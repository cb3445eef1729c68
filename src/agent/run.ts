import type { Grants } from '../guard/grants.ts';
import type { Places } from '../guard/places.ts';
import type { Model, ModelRequest } from '../models/model.ts';
import type { Chat, EventBody, Gauge, Reply, Work } from '../protocol/events.ts';
import { Problem } from '../protocol/problem.ts';
import type { Connection, RunOptions } from '../protocol/requests.ts';
import { Calls } from './calls.ts';
import { Context, type ContextParts } from './context/context.ts';
import type { Crew, Employer } from './delegation/crew.ts';
import { briefingFor, type FinishHook, type ReadSkill, skillsOfBrief, type TurnHook } from './hooks.ts';
import { defaultMaxSteps, runLoop } from './loop.ts';
import { Remit } from './remit.ts';
import type { Clock } from './scheduler/clock.ts';
import type { SlashCommands } from './slash-commands.ts';
import { Streaming } from './streaming.ts';
import { systemPromptFor } from './system-prompt.ts';
import type { Toolbox } from './toolbox.ts';
import type { Transcript } from './transcript.ts';
import { userTurn } from './user-turn.ts';

export interface RunParts extends ContextParts {
  toolbox: Toolbox;
  grants: Grants;
  places: Places;
  /** What has happened outside the chat since its last message, for the model. */
  newsFor(chat: string): string[];
  /** For the user's own chats: a sub-agent starts with nothing but its task. */
  beforeTurn?: TurnHook[];
  readSkill?: ReadSkill;
  beforeFinishing: FinishHook[];
  slashCommands?: SlashCommands;
  clock?: Clock;
  /** In place of Protean's own prompt. */
  system?: string;
}

/** One stretch of work in a chat that this process owns: it connects the loop to the model, the gate and the log. */
export class Run {
  streaming: Streaming | undefined;
  readonly calls: Calls;
  private readonly stopping = new AbortController();
  private readonly context: Context;
  private readonly remit: Remit;
  /** Steering starts a new turn, but the hooks judge all of the run's work. */
  private readonly firstTurnSeq: number;

  constructor(
    private readonly parts: RunParts,
    private readonly chat: Chat,
    readonly transcript: Transcript,
    private readonly connection: Connection,
    private readonly options: RunOptions,
    crewFor: (employer: Employer) => Crew,
  ) {
    const session = { chat: chat.id, transcript, signal: this.stopping.signal, record: this.record.bind(this) };
    this.firstTurnSeq = transcript.turnSeq;
    this.context = new Context(parts, session, connection);
    this.remit = new Remit(parts.store.chats.families, chat.id);
    this.calls = new Calls(parts, { ...session, chat, remit: this.remit, context: this.context, connection, options, crewFor });
  }

  /** Runs the loop, and returns the events that close the run. */
  async perform(): Promise<EventBody[]> {
    const { signal } = this.stopping;
    const { connections, system = systemPromptFor(this.chat, this.remit) } = this.parts;
    const limits = [this.options.maxSteps, this.chat.brief?.maxSteps].flatMap((limit) => limit ?? []);
    try {
      const model = await connections.open(this.connection);
      const result = await runLoop({
        transcript: this.transcript,
        signal,
        maxSteps: limits.length ? Math.min(...limits) : defaultMaxSteps,
        askModel: async () => {
          // Bun serves no socket or timer while replies keep arriving, as they do from dozens of sub-agents.
          if (this.chat.parent) await new Promise(setImmediate);
          this.remit.expectTokensLeft();
          await this.brief();
          const prompt = [system, this.transcript.standing].filter(Boolean).join('\n\n');
          await this.context.send(prompt, this.calls.specs(), (request, size) => this.askModel(model, request, size));
        },
        performCall: (pending) => this.calls.perform(pending),
        steer: () => this.steer(),
        review: () => this.review(),
      });
      signal.throwIfAborted();
      if ('outcome' in result) return [{ type: 'end', ...result }];
      if ((this.options.unattended || this.chat.parent) && 'steps' in result) throw new Problem(result.kind, { steps: result.steps });
      return [
        { type: 'question', question: result },
        { type: 'end', outcome: 'waiting' },
      ];
    } catch (error) {
      if (signal.aborted && !(signal.reason instanceof Problem)) return [{ type: 'end', outcome: 'stopped' }];
      return [{ type: 'end', outcome: 'failed', problem: Problem.from(signal.reason ?? error).toJSON() }];
    } finally {
      this.calls.runDeferred();
    }
  }

  /** With a problem, the run ends as failed and not as stopped by the user. */
  stop(problem?: Problem): void {
    this.stopping.abort(problem);
  }

  private async askModel(model: Model, request: ModelRequest, size: Omit<Gauge, 'ms'>): Promise<void> {
    const streaming = new Streaming(this.parts.store, this.chat.id, model.name, (problem) => this.stop(problem));
    this.streaming = streaming;
    let whole: Reply | undefined;
    try {
      whole = await model.reply(request, streaming.add, this.stopping.signal);
    } finally {
      this.streaming = undefined;
      const { partial, ms } = streaming.end();
      const reply = whole ?? partial;
      if (reply) this.record({ type: 'assistant', ...reply, gauge: { ...size, ms } });
    }
  }

  private steer(): void {
    const { chats } = this.parts.store;
    for (const message of chats.queue.list(this.chat.id)) {
      this.calls.runDeferred();
      this.record(userTurn(this.parts, chats.get(this.chat.id), message));
    }
  }

  private async brief(): Promise<void> {
    const { chat, transcript } = this;
    const message = transcript.unbriefed;
    const { readSkill, beforeTurn = [] } = this.parts;
    const hooks = [...(chat.parent ? [] : beforeTurn), skillsOfBrief(readSkill, this.remit.root.id)];
    const briefing = message && (await briefingFor({ chat, message, transcript, signal: this.stopping.signal }, hooks));
    if (briefing) this.record({ type: 'briefing', ...briefing });
  }

  private async review(): Promise<void> {
    const { store, beforeFinishing } = this.parts;
    const announce = (work: Work): void => this.record({ type: 'preparing', work });
    for (const hook of beforeFinishing) {
      const events = store.chats.branch(this.chat.id, this.firstTurnSeq - 1);
      const review = await hook({ events, signal: this.stopping.signal, announce });
      if (review) this.record({ type: 'review', ...review });
      if (review?.feedback) return;
    }
  }

  private record(...bodies: EventBody[]): void {
    for (const event of this.parts.store.chats.append(this.chat.id, ...bodies)) this.transcript.add(event);
  }
}
