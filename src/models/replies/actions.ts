import type { ToolCall } from '../../protocol/events.ts';
import { MarkerScanner } from './marker-scanner.ts';
import type { ReplyBuilder, TextReader } from './reply-builder.ts';

const spellings = (label: string): string[] => [`${label}:`, `${label}：`, `**${label}:**`, `**${label}**:`];
const labels = ['Thought', 'Action', 'Final Answer'].flatMap(spellings);
const actionHead = /^[ \t]*[`"*]*([\w.-]+)[`"*]*\s+\**Action Input\**[:：]\**\s*(?:`+(?:json)?\s*(?=\{)|(?=[^\s`*]))/;
const longestHead = 120;
/** Text after an action is an observation that the model is making up. A little is let pass, so that the usage still arrives. */
const longestTail = 24;

/** Reads the text protocol as it streams: a thought becomes reasoning, an action a call, and the rest is the answer. */
export class Actions implements TextReader {
  private state: 'answer' | 'after-label' | 'thought' | 'head' | 'tail' | ToolCall = 'answer';
  private readonly scanner = new MarkerScanner(labels, true);
  private label = '';
  private held = '';
  private thought = '';
  private isObject: boolean | undefined;
  private readonly json = { depth: 0, inString: false, isEscaped: false };

  constructor(
    private readonly reply: ReplyBuilder,
    private readonly answer: TextReader,
  ) {}

  write(text: string): void {
    if (typeof this.state === 'object') this.readInput(this.state, text);
    else if (this.state === 'answer') this.readAnswer(text);
    else if (this.state === 'thought') this.readThought(text);
    else if (this.state === 'head') this.readHead(text);
    else if (this.state === 'tail') {
      this.held += text;
      this.reply.isOver ||= this.held.length > longestTail;
    } else if (text.trim()) this.enter('answer', text.trimStart());
  }

  end(isWhole: boolean): void {
    while (this.state === 'head') this.takeHeadAsText();
    this.answer.write(this.scanner.release());
    this.answer.end(isWhole);
    const { text, reasoning, calls } = this.reply.draft;
    // A model that only thinks aloud has put its answer in the thought.
    if (isWhole && this.thought && !text.trim() && !calls.length)
      this.reply.redraft({ text: this.thought.trim(), reasoning: reasoning.slice(0, -this.thought.length) });
  }

  private enter(state: typeof this.state, text: string): void {
    this.state = state;
    this.held = '';
    this.write(text);
  }

  private readAnswer(text: string): void {
    const { before, marker, after } = this.scanner.scan(text);
    this.answer.write(this.reply.draft.text ? before : before.trimStart());
    if (!marker) return;
    this.label = marker;
    if (marker.includes('Action')) this.enter('head', after);
    else if (this.reply.draft.text) this.takeAsText(after);
    else this.enter(marker.includes('Thought') ? 'thought' : 'after-label', after);
  }

  private readThought(more: string): void {
    const text = this.thought ? more : more.trimStart();
    const end = text.indexOf('\n');
    const thought = end < 0 ? text : text.slice(0, end + 1);
    this.thought += thought;
    this.reply.add('reasoning', thought);
    if (end >= 0) this.enter('after-label', text.slice(end));
  }

  /** "Action:" also begins lines of ordinary prose, so it counts only when "Action Input:" follows. */
  private readHead(text: string): void {
    this.held += text;
    const [head, name] = actionHead.exec(this.held.slice(0, longestHead)) ?? [];
    if (head && name) this.enter(this.reply.startCall(name), this.held.slice(head.length));
    else if (this.held.length >= longestHead) this.takeHeadAsText();
  }

  private takeHeadAsText(): void {
    this.takeAsText(this.held);
  }

  private takeAsText(after: string): void {
    this.answer.write(this.label);
    this.enter('answer', after);
  }

  /** Input that is no object ends with its line. It is still a call, so that the model is told what was wrong with it. */
  private readInput(call: ToolCall, text: string): void {
    // Looking at `call.input` would copy all of it, for each piece.
    if (text) this.isObject ??= text.startsWith('{');
    if (this.isObject) {
      this.readObject(call, text);
      return;
    }
    const [line = ''] = text.split('\n', 1);
    this.reply.addInput(call, line);
    if (line !== text) this.enter('tail', text.slice(line.length));
  }

  private readObject(call: ToolCall, text: string): void {
    const { json } = this;
    let length = 0;
    for (const character of text) {
      length += character.length;
      if (json.isEscaped) json.isEscaped = false;
      else if (character === '"') json.inString = !json.inString;
      else if (json.inString) json.isEscaped = character === '\\';
      else if (character === '{') json.depth++;
      else if (character === '}' && --json.depth === 0) break;
    }
    this.reply.addInput(call, text.slice(0, length));
    if (length && !json.depth) this.enter('tail', text.slice(length));
  }
}
