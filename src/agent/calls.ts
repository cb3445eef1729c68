import type { ChatCaller } from '../guard/policy.ts';
import type { ToolSpec } from '../models/model.ts';
import type { Attachment } from '../protocol/attachments.ts';
import type { EventBody, Question, ToolResult } from '../protocol/events.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import type { Connection } from '../protocol/requests.ts';
import type { Ruling } from '../protocol/safety.ts';
import { imageContents } from './attachments/images.ts';
import { admitNow, carryOut, FormNeeded, Refusal, requestsStillOpen, rulingsOn, Unanswered } from './clearance.ts';
import type { Context } from './context/context.ts';
import { type Crew, type Employer, Relayed } from './delegation/crew.ts';
import { LiveOutput } from './live-output.ts';
import { limitOutput } from './output-limits.ts';
import type { Remit } from './remit.ts';
import type { RunParts } from './run.ts';
import type { ToolContext } from './tool.ts';
import type { Toolbox } from './toolbox.ts';
import { outcomeUnknown, type PendingCall } from './transcript.ts';

/** A server could redirect somewhere new each time that the call runs. */
const mostRequestsPerCall = 10;
const nobodyToFillIn = 'Refused: nobody is there to answer. Choose sensible defaults, or say what you need.';

/** The run whose calls these are. */
interface CallingRun extends Omit<Employer, 'call' | 'packs'> {
  remit: Remit;
  context: Context;
  connection: Connection;
  crewFor(employer: Employer): Crew;
}

/** The one wrapper around every tool: validation, the gate, the log, cancellation and the limit on output. */
export class Calls {
  /** That of the call that is running. */
  output: LiveOutput | undefined;
  private readonly toolbox: Toolbox;
  private readonly deferred = new Map<string, () => void>();

  constructor(
    private readonly parts: RunParts,
    private readonly run: CallingRun,
  ) {
    this.toolbox = parts.toolbox.within(run.remit.toolLists);
  }

  specs(): ToolSpec[] {
    return this.toolbox.specs(this.packs());
  }

  /** Records the call's result, or returns the question that must be answered first. */
  async perform(pending: PendingCall): Promise<Question | undefined> {
    const { chat, transcript } = this.run;
    const output = new LiveOutput(pending.call.id, (live) => this.parts.store.notices.publish({ type: 'output', chat: chat.id, ...live }));
    this.output = output;
    try {
      return await this.attempt(pending, output);
    } finally {
      if (!transcript.pending.length) this.runDeferred();
    }
  }

  runDeferred(): void {
    const works = [...this.deferred.values()];
    this.deferred.clear();
    for (const work of works) work();
  }

  private async attempt(pending: PendingCall, output: LiveOutput): Promise<Question | undefined> {
    const { call, started, answer, form } = pending;
    const { signal, options, record } = this.run;
    const isResumable = (): boolean => this.toolbox.isResumable(call, this.packs());
    const laterRulings: Ruling[] = [];
    let result: EventBody & { type: 'tool-result' };
    try {
      if (started && !isResumable()) throw new Error(outcomeUnknown);
      const caller = this.caller();
      const circumstances = { caller, places: this.parts.places, answer, unattended: options.unattended };
      const action = await this.toolbox.prepare(call, this.packs(), {
        ...this.contextOf(pending),
        caller,
        admit: (effect) => laterRulings.push(...admitNow([effect], circumstances)),
        report: output.add,
      });
      signal.throwIfAborted();
      const requests = requestsStillOpen(action.effects, circumstances);
      if (requests.length) return this.ask({ kind: 'permission', call: call.id, requests, preview: await action.preview?.() });
      if (action.form && !form) {
        if (options.unattended) throw new Error(nobodyToFillIn);
        return { kind: 'form', call: call.id, form: action.form };
      }
      if (!started) record({ type: 'tool-start', call: call.id, rulings: rulingsOn(action.effects, circumstances) });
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
    record({ ...result, output: limitOutput(result.output), ...(laterRulings.length > 0 && { rulings: laterRulings }) });
    return undefined;
  }

  /** All that the gate knows of the chat. */
  private caller(): ChatCaller {
    const { chat, transcript, remit } = this.run;
    return {
      kind: 'chat',
      workspace: chat.workspace,
      typed: transcript.typed,
      typedPaths: transcript.typedPaths,
      hasBrief: Boolean(chat.brief),
      tainted: transcript.tainted,
      history: transcript.web,
      inDoubt: transcript.doubts.effects,
      grants: this.parts.grants.forChat(remit.root.id),
      bounds: remit.bounds,
      safety: this.parts.store.settings.safety(),
    };
  }

  private contextOf({ call, form }: PendingCall): Omit<ToolContext, 'caller' | 'admit' | 'report'> {
    const { chat, transcript, remit, context, connection, options, signal, record, crewFor } = this.run;
    return {
      chat,
      remit,
      connection,
      signal,
      workspace: chat.workspace,
      turn: remit.turn(transcript.turnSeq),
      isAttended: !options.unattended,
      answered: form,
      searchPath: options.searchPath,
      crew: () => crewFor({ chat, call: call.id, transcript, options, packs: [...this.packs()], signal, record }),
      toolNames: () => this.toolbox.names(this.packs()),
      afterCalls: (name, work) => this.deferred.set(name, work),
      ...context.forTools(),
    };
  }

  /** Returns the question, unless the run answers it itself. */
  private ask(question: Question): Question | undefined {
    if (this.run.options.unattended !== 'approve') return question;
    this.run.record({ type: 'question', question }, { type: 'answer', choice: 'once' });
    return undefined;
  }

  private packs(): Set<string> {
    return new Set([...(this.run.chat.brief?.packs ?? []), ...this.run.transcript.packs]);
  }

  private async storeImages(images: ToolResult['images']): Promise<Attachment[] | undefined> {
    const contents = images && (await Promise.all(images.map(({ name = 'image', data }) => imageContents(name, data))));
    return contents?.map((content) => this.parts.store.attachments.add(this.run.chat.id, content));
  }
}
