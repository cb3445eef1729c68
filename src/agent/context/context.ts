import type { Connections } from '../../models/connections.ts';
import type { ModelRequest, ToolSpec } from '../../models/model.ts';
import { defaultCompactAt } from '../../protocol/conversation.ts';
import type { EventBody, Gauge } from '../../protocol/events.ts';
import type { Traits } from '../../protocol/models.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Connection } from '../../protocol/requests.ts';
import type { Store } from '../../store/store.ts';
import { standInForImages } from '../attachments/sight.ts';
import type { ToolContext } from '../tool.ts';
import type { Transcript } from '../transcript.ts';
import { type Anchor, anchored, budgetOf, replyLimit } from './budget.ts';
import { Compactor, type Load } from './compactor.ts';
import { toldBy } from './overflow.ts';
import type { Summaries } from './summaries.ts';
import { estimateTokens } from './tokens.ts';
import { resultRoom, View } from './view.ts';

const mostRefusals = 4;
const shortestGuess = 2048;
const backgroundLeadPercent = 10;

export interface ContextParts {
  store: Store;
  connections: Connections;
  summaries: Summaries;
}

/** The run that a context serves. */
export interface Session {
  chat: string;
  transcript: Transcript;
  signal: AbortSignal;
  record(...events: EventBody[]): void;
}

type Ask = (request: ModelRequest, gauge: Omit<Gauge, 'ms'>) => Promise<void>;

/** Makes each request of a run fit its model: in size, and in what the model can see. */
export class Context {
  private readonly compactor: Compactor;
  private readonly compactAt: number;
  private traits: Traits;
  private anchor: Anchor | undefined;
  private view: View | undefined;
  /** The system text and the tools, and their tokens. */
  private prefix = '';
  private overhead = 0;

  constructor(
    private readonly parts: ContextParts,
    private readonly session: Session,
    private readonly connection: Connection,
  ) {
    this.compactor = new Compactor(parts, session);
    this.compactAt = parts.store.settings.get('compactAt') ?? defaultCompactAt;
    // A length that was only guessed from an overflow holds for this chat, not for the model.
    const { latestReply } = session.transcript;
    const guessed = latestReply?.model === connection.model ? latestReply.gauge?.contextLength : undefined;
    this.traits = { ...connection.traits, contextLength: connection.traits?.contextLength ?? guessed };
    this.takeAnchor();
  }

  forTools(): Pick<ToolContext, 'seesImages' | 'outputRoom' | 'modelHolds'> {
    return {
      modelHolds: (text) => this.session.transcript.messages.some((message) => message.role === 'tool' && message.output.includes(text)),
      seesImages: this.traits.images !== false || Boolean(this.parts.connections.forRole('vision')),
      outputRoom: resultRoom(budgetOf(this.traits), this.session.transcript.latestReply?.calls.length ?? 1),
    };
  }

  /** Hands `ask` a request that fits, and a better one if the endpoint refuses that for its length or its images. */
  async send(system: string, tools: ToolSpec[], ask: Ask): Promise<void> {
    const prefix = system + JSON.stringify(tools);
    if (prefix !== this.prefix) [this.prefix, this.overhead] = [prefix, estimateTokens(prefix)];
    for (let refusals = 0, refusal: unknown; ; refusals++) {
      const { view, tokens } = await this.fit();
      const { contextLength } = this.traits;
      // Some servers would drop a part of such a request and say nothing.
      if (contextLength && tokens >= contextLength)
        throw refusal ?? new Problem(this.compactAt ? 'message-too-long' : 'context-full', { contextLength });
      const estimate = this.overhead + view.tokens;
      try {
        const request = { system, tools, messages: view.messages, outputLimit: replyLimit(this.traits, tokens) };
        await ask(request, { estimate, contextLength });
        break;
      } catch (error) {
        const hasSpoken = Boolean(this.session.transcript.finalReply);
        if (hasSpoken || !this.learnFrom(error, estimate, tokens) || refusals === mostRefusals) throw error;
        if (toldBy(error)) refusal = error;
        this.view = undefined;
      }
    }
    this.takeAnchor();
    // Only after the reply, since a local server does one thing at a time.
    const load = await this.measure();
    if (this.reaches(load, Math.max(1, this.compactAt - backgroundLeadPercent))) this.compactor.prepare(load);
  }

  private async fit(): Promise<Load & { view: View }> {
    let load = await this.measure();
    while (this.reaches(load, this.compactAt) && (await this.compactor.compact(load))) load = await this.measure();
    return load;
  }

  private async measure(): Promise<Load & { view: View }> {
    const { parts, session, traits } = this;
    const { transcript } = session;
    const budget = budgetOf(traits);
    const seesImages = traits.images !== false;
    if (!this.view || this.view.isStale) this.view = new View(transcript, parts.store.attachments, budget, seesImages);
    const { view } = this;
    if (!seesImages) await standInForImages(view.fresh(), this.connection.model, parts, session);
    view.extend();
    if (view.isRequestCut && transcript.cutTurn !== transcript.turnSeq)
      session.record({ type: 'message-cut', model: this.connection.model });
    const tokens = anchored(this.overhead + view.tokens, this.anchor);
    return { view, shown: view.shown, tokens, budget, connection: { ...this.connection, traits } };
  }

  private reaches({ tokens, budget }: Load, percent: number): boolean {
    return this.compactAt > 0 && tokens >= (budget.input * percent) / 100;
  }

  private takeAnchor(): void {
    const { model, usage, gauge } = this.session.transcript.latestReply ?? {};
    if (model === this.connection.model && usage && gauge) this.anchor = { estimate: gauge.estimate, reported: usage.input };
  }

  /** Returns whether the refusal has shown how to do better. */
  private learnFrom(error: unknown, estimate: number, tokens: number): boolean {
    const { connections } = this.parts;
    if (error instanceof Problem && error.code === 'images-unsupported' && this.traits.images !== false) {
      connections.learn(this.connection, { images: false });
      this.traits = { ...this.traits, images: false };
      return true;
    }
    const overflow = toldBy(error);
    if (!overflow) return false;
    if (overflow.contextLength) connections.learn(this.connection, { contextLength: overflow.contextLength });
    const believed = this.traits.contextLength ?? Infinity;
    // With no news of the window, it is shorter than the request, or the model counts more tokens than we do.
    const told = overflow.contextLength ?? Infinity;
    const contextLength = told < believed ? told : Math.max(shortestGuess, Math.floor(Math.min(believed, overflow.tokens ?? tokens) * 0.8));
    this.traits = { ...this.traits, contextLength };
    this.anchor = { estimate, reported: overflow.tokens ?? Math.max(tokens, contextLength) };
    return true;
  }
}
