import { readCallInput } from '../protocol/call-input.ts';
import { describeCall } from '../protocol/describe.ts';
import { describeContextEvent, isContextEvent } from '../protocol/describe-context.ts';
import { describeEnding } from '../protocol/describe-result.ts';
import { describeRoutine } from '../protocol/describe-routine.ts';
import { type ChatEvent, type Delta, type EventOf, type ToolCall, totalUsage, type Usage } from '../protocol/events.ts';
import type { Learned } from '../protocol/learning.ts';
import type { LiveText } from '../protocol/notices.ts';
import { describeProblem } from '../protocol/problem.ts';
import { checkInWords } from './check-app.ts';
import { showCountdown } from './countdown.ts';
import { displayInText } from './display-text.ts';
import type { Follower } from './follow.ts';
import { TaskLines } from './task-lines.ts';
import { language, note, print, say } from './terminal.ts';

const longestLine = 2000;

export function callInWords({ name, input }: ToolCall): string {
  const { verb, subject } = describeCall(name, readCallInput(input), language);
  return `${say(verb)} ${subject.trim().replace(/\n.*/s, ' …')}`.trim();
}

/** A terminal has no card on which to read a schedule, or to accept a proposal. */
function noteKept(learned: Learned): void {
  if ('routine' in learned && learned.routine.after) note(describeRoutine(learned.routine.after, language));
  if (!('proposal' in learned)) return;
  const command = `protean memory accept ${learned.proposal}`;
  note(say({ en: `· This is a proposal. To accept it: ${command}`, zh: `· 这是一项提议。接受请运行：${command}` }));
}

/** Shows a run as it goes, and gathers its result. Only when `live` does the reply reach stdout before the end. */
export class Progress implements Follower {
  reply = '';
  question: EventOf<'question'> | undefined;
  usage = totalUsage();
  readonly apps = new Set<string>();
  private readonly calls = new Map<string, ToolCall>();
  private readonly tasks = new TaskLines();
  private printed = 0;
  /** Undefined until the running call has printed something. */
  private unendedLine: string | undefined;
  private endCountdown: (() => void) | undefined;

  constructor(private readonly live: boolean) {}

  delta(delta: Delta): void {
    this.endCountdown?.();
    this.endCountdown = delta.kind === 'wait' ? showCountdown(delta) : undefined;
    if (!this.live) return;
    if (delta.kind === 'text') {
      print(delta.text, '');
      this.printed += delta.text.length;
    } else if (delta.kind === 'redraft') {
      // What is printed cannot be taken back, so the reply starts afresh below it.
      if (this.printed) print('\n');
      print(delta.draft.text, '');
      this.printed = delta.draft.text.length;
    }
  }

  output({ call: id, text }: LiveText): void {
    const call = this.calls.get(id);
    if (call && this.unendedLine === undefined) note(`… ${callInWords(call)}`);
    const lines = `${this.unendedLine ?? ''}${text}`.split(/\r?\n/).map((line) => line.split('\r').findLast(Boolean) ?? '');
    this.unendedLine = `${lines.pop()?.slice(-longestLine)}${text.endsWith('\r') ? '\r' : ''}`;
    for (const line of lines) note(`  ${line}`);
  }

  event(event: ChatEvent): void {
    if (this.unendedLine) note(`  ${this.unendedLine}`);
    this.unendedLine = undefined;
    this.endCountdown?.();
    this.endCountdown = undefined;
    if (event.type === 'assistant') this.replied(event);
    if (isContextEvent(event)) note(`· ${say(describeContextEvent(event))}`);
    if (event.type === 'compaction') this.count(event.usage);
    if (event.type === 'review') for (const check of event.checks ?? []) note(checkInWords(check));
    if (event.type === 'question') this.question = event;
    if (event.type === 'tasks') for (const line of this.tasks.after(event)) note(line);
    if (event.type !== 'tool-result') return;
    this.count(event.usage);
    const call = this.calls.get(event.call);
    if (call) note(event.failed ? `✗ ${callInWords(call)}: ${whyFailed(event)}` : `✓ ${callInWords(call)}`);
    const shown = event.display && displayInText(event.display);
    if (shown) note(shown);
    if (event.learned) noteKept(event.learned);
    if (event.app) this.apps.add(event.app);
  }

  private replied({ text, calls, usage, warnings = [] }: EventOf<'assistant'>): void {
    if (text && this.live) print(text.slice(this.printed));
    else if (text && calls.length) note(text);
    for (const warning of warnings) note(`· ${describeProblem(warning, language)}`);
    this.printed = 0;
    this.reply = calls.length ? '' : text;
    for (const call of calls) this.calls.set(call.id, call);
    this.count(usage);
  }

  private count(usage: Usage | undefined): void {
    this.usage = totalUsage(this.usage, usage);
  }
}

/** The model's own text says more, and is in English. */
function whyFailed(result: EventOf<'tool-result'>): string {
  return (language !== 'en' && describeEnding(result)?.[language]) || (result.output.split('\n', 1)[0] ?? '');
}
