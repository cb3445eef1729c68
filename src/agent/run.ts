import type { Grants } from '../guard/grants.ts';
import type { Places } from '../guard/places.ts';
import type { Model, ModelRequest } from '../models/model.ts';
import type { Attachment } from '../protocol/attachments.ts';
import {
  applyDelta,
  type Chat,
  type Delta,
  type Draft,
  type EventBody,
  emptyDraft,
  type Gauge,
  type Question,
  type Reply,
  type ToolResult,
  type Work,
} from '../protocol/events.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import type { Connection, RunOptions } from '../protocol/requests.ts';
import type { Ruling } from '../protocol/safety.ts';
import { imageContents } from './attachments/images.ts';
import { admitNow, carryOut, FormNeeded, Refusal, requestsStillOpen, rulingsOn, Unanswered } from './clearance.ts';
import { Context, type ContextParts } from './context/context.ts';
import { type Crew, type Employer, Relayed } from './delegation/crew.ts';
import { briefingFor, type FinishHook, type ReadSkill, skillsOfBrief, type TurnHook } from './hooks.ts';
import { LiveOutput } from './live-output.ts';
import { defaultMaxSteps, runLoop } from './loop.ts';
import { limitOutput } from './output-limits.ts';
import { Remit } from './remit.ts';
import type { Clock } from './scheduler/clock.ts';
import type { SlashCommands } from './slash-commands.ts';
import { systemPromptFor } from './system-prompt.ts';
import type { Toolbox } from './toolbox.ts';
import { outcomeUnknown, type PendingCall, type Transcript } from './transcript.ts';
import { userTurn } from './user-turn.ts';

const draftSaveIntervalMs = 500;
/** A server could redirect somewhere new each time that the call runs. */
const mostRequestsPerCall = 10;
const nobodyToFillIn = 'Refused: nobody is there to answer. Choose sensible defaults, or say what you need.';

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
  /** The reply that is streaming now. */
  draft: Draft | null = null;
  output: LiveOutput | undefined;
  private readonly stopping = new AbortController();
  private readonly context: Context;
  private readonly remit: Remit;
  private readonly toolbox: Toolbox;
  /** Steering starts a new turn, but the hooks judge all of the run's work. */
  private readonly firstTurnSeq: number;
  private readonly deferred = new Map<string, () => void>();

  constructor(
    private readonly parts: RunParts,
    private readonly chat: Chat,
    readonly transcript: Transcript,
    private readonly connection: Connection,
    private readonly options: RunOptions,
    private readonly crewFor: (employer: Employer) => Crew,
  ) {
    const session = { chat: chat.id, transcript, signal: this.stopping.signal, record: this.record.bind(this) };
    this.firstTurnSeq = transcript.turnSeq;
    this.context = new Context(parts, session, connection);
    this.remit = new Remit(parts.store.chats.families, chat.id);
    this.toolbox = parts.toolbox.within(this.remit.toolLists);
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
          await this.context.send(prompt, this.toolbox.specs(this.packs()), (request, size) => this.askModel(model, request, size));
        },
        performCall: (pending) => this.performCall(pending).finally(() => this.transcript.pending.length || this.runDeferred()),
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
      this.runDeferred();
    }
  }

  /** With a problem, the run ends as failed and not as stopped by the user. */
  stop(problem?: Problem): void {
    this.stopping.abort(problem);
  }

  private async askModel(model: Model, request: ModelRequest, size: Omit<Gauge, 'ms'>): Promise<void> {
    const { store } = this.parts;
    const chat = this.chat.id;
    let saving: Timer | undefined;
    let firstPieceAt: number | undefined;
    const soFar = (): Reply => ({ ...(this.draft ?? emptyDraft), calls: [], model: model.name, finish: 'partial' });
    const saveDraft = (): void => {
      saving = undefined;
      try {
        store.chats.saveDraft(chat, soFar());
      } catch (error) {
        this.stop(Problem.from(error));
      }
    };
    const onDelta = (delta: Delta): void => {
      if (delta.kind !== 'wait') firstPieceAt ??= Date.now();
      this.draft = applyDelta(this.draft ?? emptyDraft, delta);
      store.notices.publish({ type: 'delta', chat, delta });
      saving ??= setTimeout(saveDraft, draftSaveIntervalMs);
    };

    let reply: Reply | undefined;
    try {
      reply = await model.reply(request, onDelta, this.stopping.signal);
    } finally {
      clearTimeout(saving);
      if (this.draft?.text || this.draft?.reasoning) reply ??= soFar();
      this.draft = null;
      if (reply) this.record({ type: 'assistant', ...reply, gauge: { ...size, ms: Date.now() - (firstPieceAt ?? Date.now()) } });
    }
  }

  private async performCall({ call, started, answer, form }: PendingCall): Promise<Question | undefined> {
    const { store, grants, places } = this.parts;
    const { toolbox, remit } = this;
    const { id: chat, workspace } = this.chat;
    const { typed, typedPaths, tainted, turnSeq } = this.transcript;
    const output = new LiveOutput(call.id, (live) => store.notices.publish({ type: 'output', chat, ...live }));
    this.output = output;
    const { signal } = this.stopping;
    const isResumable = (): boolean => toolbox.isResumable(call, this.packs());
    const laterRulings: Ruling[] = [];
    let result: EventBody & { type: 'tool-result' };
    try {
      if (started && !isResumable()) throw new Error(outcomeUnknown);
      const caller = {
        kind: 'chat',
        workspace,
        typed,
        typedPaths,
        hasBrief: Boolean(this.chat.brief),
        tainted,
        history: this.transcript.web,
        inDoubt: this.transcript.doubts.effects,
        grants: grants.forChat(remit.root.id),
        bounds: remit.bounds,
        safety: store.settings.safety(),
      } as const;
      const circumstances = { caller, places, answer, unattended: this.options.unattended };
      const action = await toolbox.prepare(call, this.packs(), {
        chat: this.chat,
        remit,
        workspace,
        caller,
        admit: (effect) => laterRulings.push(...admitNow([effect], circumstances)),
        isAttended: !this.options.unattended,
        answered: form,
        connection: this.connection,
        searchPath: this.options.searchPath,
        crew: () =>
          this.crewFor({
            chat: this.chat,
            call: call.id,
            transcript: this.transcript,
            options: this.options,
            packs: [...this.packs()],
            signal,
            record: this.record.bind(this),
          }),
        toolNames: () => toolbox.names(this.packs()),
        report: output.add,
        afterCalls: (name, work) => this.deferred.set(name, work),
        turn: remit.turn(turnSeq),
        signal,
        ...this.context.forTools(),
      });
      signal.throwIfAborted();
      const requests = requestsStillOpen(action.effects, circumstances);
      if (requests.length) return this.ask({ kind: 'permission', call: call.id, requests, preview: await action.preview?.() });
      if (action.form && !form) {
        if (this.options.unattended) throw new Error(nobodyToFillIn);
        return { kind: 'form', call: call.id, form: action.form };
      }
      if (!started) this.record({ type: 'tool-start', call: call.id, rulings: rulingsOn(action.effects, circumstances) });
      const { images, ...outcome } = await carryOut(action, circumstances, form?.filled);
      result = { type: 'tool-result', call: call.id, ...outcome, attachments: (await this.storeImages(images)) ?? outcome.attachments };
    } catch (error) {
      if (signal.aborted && isResumable()) return undefined;
      if (error instanceof Relayed) return error.question;
      if (error instanceof FormNeeded) return { kind: 'form', call: call.id, form: error.form };
      if (error instanceof Unanswered && (answer?.requests.length ?? 0) < mostRequestsPerCall)
        return this.ask({ kind: 'permission', call: call.id, requests: error.requests });
      result = { type: 'tool-result', call: call.id, output: messageOf(error), failed: true };
      if (error instanceof Refusal) laterRulings.push(...error.rulings);
    } finally {
      output.end();
      this.output = undefined;
    }
    if (result.failed && (started || signal.aborted)) result.cutOff = started || signal.reason instanceof Problem ? 'closed' : 'stopped';
    this.record({ ...result, output: limitOutput(result.output), ...(laterRulings.length > 0 && { rulings: laterRulings }) });
    return undefined;
  }

  /** Returns the question, unless the run answers it itself. */
  private ask(question: Question): Question | undefined {
    if (this.options.unattended !== 'approve') return question;
    this.record({ type: 'question', question }, { type: 'answer', choice: 'once' });
    return undefined;
  }

  private packs(): Set<string> {
    return new Set([...(this.chat.brief?.packs ?? []), ...this.transcript.packs]);
  }

  private steer(): void {
    const { chats } = this.parts.store;
    for (const message of chats.queue.list(this.chat.id)) {
      this.runDeferred();
      this.record(userTurn(this.parts, chats.get(this.chat.id), message));
    }
  }

  private runDeferred(): void {
    const works = [...this.deferred.values()];
    this.deferred.clear();
    for (const work of works) work();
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

  private async storeImages(images: ToolResult['images']): Promise<Attachment[] | undefined> {
    const contents = images && (await Promise.all(images.map(({ name = 'image', data }) => imageContents(name, data))));
    return contents?.map((content) => this.parts.store.attachments.add(this.chat.id, content));
  }

  private record(...bodies: EventBody[]): void {
    for (const event of this.parts.store.chats.append(this.chat.id, ...bodies)) this.transcript.add(event);
  }
}
