import type { ModelMessage } from '../models/model.ts';
import type { Attachment } from '../protocol/attachments.ts';
import type { Asker, ChatEvent, Choice, EventOf, PermissionRequest, Question, Reply, ToolCall } from '../protocol/events.ts';
import type { Filled } from '../protocol/forms.ts';
import { type Board, withChanges } from '../protocol/tasks.ts';
import { boardLeft } from './delegation/board-text.ts';
import { Doubts } from './doubts.ts';
import { WebTrail } from './web-trail.ts';

export const outcomeUnknown = 'This call was interrupted, and may or may not have taken effect. Check before repeating it.';
const didNotRun = 'This call did not run.';

export interface PendingCall {
  call: ToolCall;
  started: boolean;
  answer?: { requests: PermissionRequest[]; choice: Choice };
  /** Set once the call's form is submitted or declined. */
  form?: { filled: Filled | undefined };
  /** What it has handed to sub-agents, and the latest answer for one of them. */
  board?: Board;
  relayed?: { from: Asker; choice: Choice; filled: Filled | undefined };
}

export interface LoggedPlan {
  turn: number;
  board: Board;
  /** Whether the chat was tainted when the model wrote it. */
  wasTainted: boolean;
}

/** A message as the log has it: whole, and with its files still in the store. */
export type LoggedMessage = ModelMessage & { seq: number; note?: string; piped?: true | undefined; attachments?: Attachment[] | undefined };

/** A branch of the log as the loop needs it. Events are folded in one at a time, so a step costs the same in a long chat. */
export class Transcript {
  /** The messages that follow the latest summary. A compaction replaces the array; otherwise it only grows. */
  messages: LoggedMessage[] = [];
  compaction: EventOf<'compaction'> | undefined;
  /** The note of the first turn, which tells what holds for the whole chat. */
  firstNote: string | undefined;
  readonly pinned = new Map<string, { seq: number; output: string }>();
  readonly transcriptions = new Map<string, EventOf<'transcription'>>();
  readonly withheldImages = new Set<string>();
  latestReply: EventOf<'assistant'> | undefined;
  /** The branch has held something from outside. A summary may carry it on, so compaction does not clear this. */
  tainted = false;
  readonly web: WebTrail;
  readonly doubts: Doubts;
  readonly packs = new Set<string>();
  readonly typed: string[] = [];
  readonly typedPaths: string[] = [];
  readonly plans: LoggedPlan[] = [];
  /** Calls of the latest reply that have no result yet. */
  pending: PendingCall[] = [];
  /** A fingerprint of each step's calls and results, since the user last spoke or said to go on. */
  steps: string[] = [];
  /** The reply that ended the turn, once there is one. */
  finalReply: Reply | undefined;
  turnSeq = 0;
  turns = 0;
  /** The persona, memory and skills as they were when the chat began. */
  standing: string | undefined;
  /** The turn's message, until the hooks have added to it or the model has answered it. */
  unbriefed: EventOf<'user'> | undefined;
  /** The latest turn whose message is known to have been cut. */
  cutTurn = 0;
  /** The `seq` of the last event that was folded in. */
  leaf = 0;
  private question: Question | undefined;

  /** A sub-agent inherits what the gate knows of its parent, and none of its messages. */
  constructor(branch: ChatEvent[], parent?: Transcript) {
    this.web = new WebTrail(parent?.web);
    this.doubts = new Doubts(parent?.doubts.effects);
    this.tainted = parent?.tainted ?? false;
    this.typed.push(...(parent?.typed ?? []));
    this.typedPaths.push(...(parent?.typedPaths ?? []));
    for (const event of branch) this.add(event);
  }

  add(event: ChatEvent): void {
    const { seq } = event;
    this.web.add(event);
    this.doubts.add(event);
    this.leaf = seq;
    if (('tainted' in event && event.tainted) || ('attachments' in event && event.attachments?.length)) this.tainted = true;
    if (event.imported) this.tainted = true;
    // An imported call never runs, whatever the log says was asked and answered.
    else if (this.latestReply?.imported) for (const pending of this.pending.splice(0)) this.abandon(pending, event.parent);
    switch (event.type) {
      case 'user':
        for (const pending of this.pending) this.abandon(pending, event.parent);
        this.messages.push({ role: 'user', seq, text: event.text, note: event.note, piped: event.piped, attachments: event.attachments });
        this.firstNote ??= event.note;
        if (isTyped(event)) this.typed.push(event.text);
        if (!event.imported) this.typedPaths.push(...event.paths);
        this.pending = [];
        this.steps = [];
        this.finalReply = undefined;
        this.turnSeq = event.seq;
        this.turns++;
        this.unbriefed = event;
        break;
      case 'briefing': {
        const message = this.messages.at(-1);
        if (message && event.note) message.note = `${message.note}\n${event.note}`;
        this.standing ??= event.standing;
        this.unbriefed = undefined;
        break;
      }
      case 'assistant':
        this.unbriefed = undefined;
        if (event.text || event.calls.length) this.messages.push({ role: 'assistant', seq, reply: event });
        this.latestReply = event;
        this.pending = event.calls.map((call) => ({ call, started: false }));
        if (event.calls.length) this.steps.push('');
        else this.finalReply = event;
        break;
      case 'tool-start':
        this.updatePending(event.call, { started: true });
        break;
      case 'tasks':
        this.noteTasks(event);
        break;
      case 'tool-result': {
        const [settled] = this.pending.splice(0, 1);
        if (!settled) break;
        this.messages.push({ role: 'tool', seq, call: settled.call, output: event.output, attachments: event.attachments });
        if (event.pin) this.pinned.set(event.pin, event);
        this.steps.push(`${this.steps.pop() ?? ''} ${fingerprint(settled.call, event.output)}`);
        if (event.pack) this.packs.add(event.pack);
        break;
      }
      case 'review':
        if (!event.feedback) break;
        // As a note, since only what the user typed may be kept as their rules.
        this.messages.push({ role: 'user', seq, text: '', note: event.feedback });
        this.finalReply = undefined;
        break;
      case 'compaction':
        this.compaction = event;
        this.messages = this.messages.filter(
          (message) => message.seq >= event.keepFrom || (message.role === 'user' && message.seq === this.turnSeq),
        );
        break;
      case 'message-cut':
        this.cutTurn = this.turnSeq;
        break;
      case 'transcription':
        this.transcriptions.set(event.image.id, event);
        break;
      case 'images-withheld':
        for (const id of event.images) this.withheldImages.add(id);
        break;
      case 'question':
        this.question = event.question;
        // A call that stopped to ask has changed nothing, or knows where it was.
        if ('call' in event.question && !event.question.from) this.updatePending(event.question.call, { started: false });
        break;
      case 'answer':
        if (this.question && 'from' in this.question && this.question.from)
          this.updatePending(this.question.call, { relayed: { from: this.question.from, choice: event.choice, filled: event.filled } });
        else if (this.question?.kind === 'form') this.updatePending(this.question.call, { form: { filled: event.filled } });
        else if (this.question?.kind !== 'permission') this.steps = [];
        else this.noteAnswer(this.question.call, this.question.requests, event.choice);
        break;
      case 'retry':
        this.steps = [];
        break;
    }
  }

  /** Whether the last steps are one cycle, of up to three steps, gone through three times with the same results. */
  isRepeating(): boolean {
    return [1, 2, 3].some((period) => {
      const recent = this.steps.slice(-3 * period);
      return recent.length === 3 * period && recent.every((step, index) => step === recent[index % period]);
    });
  }

  /** Strict endpoints want a result for every call. */
  private abandon({ call, started, board }: PendingCall, seq: number): void {
    const output = board ? boardLeft(board) : started ? outcomeUnknown : didNotRun;
    this.messages.push({ role: 'tool', seq, call, output });
    if (board?.goal) this.pinned.set('plan', { seq, output });
  }

  private noteTasks(event: EventOf<'tasks'>): void {
    const board = withChanges(this.pending[0]?.board, event);
    this.updatePending(event.call, { board });
    if (event.goal) this.plans.push({ turn: this.turnSeq, board, wasTainted: this.tainted });
    const plan = board.goal && this.plans.at(-1);
    if (plan) plan.board = board;
  }

  /** A call may ask again as it goes, and what was allowed before stays allowed. */
  private noteAnswer(id: string, asked: PermissionRequest[], choice: Choice): void {
    const before = (choice !== 'no' && this.pending.find(({ call }) => call.id === id)?.answer?.requests) || [];
    this.updatePending(id, { answer: { requests: [...before, ...asked], choice } });
  }

  private updatePending(id: string, change: Partial<PendingCall>): void {
    this.pending = this.pending.map((pending) => (pending.call.id === id ? { ...pending, ...change } : pending));
  }
}

export const isTyped = ({ byModel, piped, imported }: EventOf<'user'>): boolean => !byModel && !piped && !imported;

function fingerprint({ name, input }: ToolCall, output: string): bigint | number {
  return Bun.hash(`${name}\n${canonical(input)}\n${output}`);
}

/** The same arguments, whatever their order and spacing. */
function canonical(input: string): string {
  try {
    return JSON.stringify(Object.entries(JSON.parse(input)).sort(([a], [b]) => (a < b ? -1 : 1)));
  } catch {
    return input;
  }
}
