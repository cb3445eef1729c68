import type { AppCheck } from './app-check.ts';
import type { Attachment } from './attachments.ts';
import type { Brief, ParentCall } from './briefs.ts';
import type { Display } from './displays.ts';
import type { AskReason, Effect, Scope } from './effects.ts';
import type { Filled, Form } from './forms.ts';
import type { Citation } from './knowledge.ts';
import type { Learned } from './learning.ts';
import type { ModelChoice } from './models.ts';
import type { ProblemData } from './problem.ts';
import type { ProducedFile } from './produced-files.ts';
import type { Ruling } from './safety.ts';
import type { BoardChange } from './tasks.ts';
import type { Source } from './web.ts';

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be malformed. */
  input: string;
  /** The reply hit its length limit within this call. */
  cut?: true;
}

export interface Usage {
  input: number;
  output: number;
  cached: number;
}

export function totalUsage(...usages: (Usage | undefined)[]): Usage {
  const total = (kind: keyof Usage): number => usages.reduce((sum, usage) => sum + (usage?.[kind] ?? 0), 0);
  return { input: total('input'), output: total('output'), cached: total('cached') };
}

/** A reply, or as much of it as has arrived. */
export interface Draft {
  text: string;
  reasoning: string;
  calls: ToolCall[];
  /** Only until the reply begins. */
  wait?: Wait | undefined;
}

/** A request has failed, and will be sent again at the time `until`. */
export interface Wait {
  until: number;
  nextTry: number;
  mostTries: number;
  problem: ProblemData;
}

export type Delta =
  | { kind: 'text' | 'reasoning'; text: string }
  | { kind: 'call'; id: string; name: string }
  | { kind: 'input'; id: string; text: string }
  /** Replaces all that came before, as when text turns out to have been reasoning. */
  | { kind: 'redraft'; draft: Draft }
  | ({ kind: 'wait' } & Wait);

export interface Reply extends Draft {
  model: string;
  /** `partial`: stopped or broken off. */
  finish: 'complete' | 'length' | 'filtered' | 'partial';
  usage?: Usage;
  /** What the provider wants back with the reply, such as signatures. It is sent only to the endpoint and model that `origin` stands for. */
  opaque?: { origin: string; json: string };
  /** What the user should know of how the request was served. */
  warnings?: ProblemData[];
}

export interface ToolResult {
  /** What the model reads. */
  output: string;
  failed?: true;
  /** Protean closed, or the user stopped the run, while the call ran. Its outcome is unknown. */
  cutOff?: 'closed' | 'stopped';
  /** The output holds text from outside, which may try to instruct the model. */
  tainted?: true;
  /** Images for the model, in any common format and size. The log holds them as attachments. */
  images?: { name?: string; mediaType?: string; data: Uint8Array }[];
  /** Files that the chat holds already, for the model. */
  attachments?: Attachment[] | undefined;
  /** What the user sees below the call. */
  display?: Display;
  /** The latest output under each such name, such as a plan, is kept word for word through compaction. */
  pin?: string;
  /** Files that the call made for the user. */
  files?: ProducedFile[];
  /** The public pages that the output came from. */
  sources?: Source[];
  /** The passages of the knowledge base that the output holds. */
  citations?: Citation[];
  /** The app that the call opened or changed. */
  app?: string | undefined;
  /** What the call's sub-agents used. */
  usage?: Usage;
  checks?: AppCheck[];
  /** What the call kept for later chats, or proposed to keep. */
  learned?: Learned;
  /** The pack of tools that the call loaded. */
  pack?: string;
}

/** What hooks added to a turn before the model saw it. */
export interface Briefing {
  /** For the model. It follows the note of the user's message. */
  note: string;
  /** It follows the system text for the rest of the chat. Only a first turn has it. */
  standing?: string;
  tainted?: true;
  /** The passages of the knowledge base that the note holds. */
  citations?: Citation[];
}

/** What a hook made of a turn that was about to end. */
export interface Review {
  /** For the model, and replayed unchanged. With it, the turn goes on. */
  feedback?: string;
  tainted?: true;
  checks?: AppCheck[];
}

export type Work = 'summary' | 'transcription' | 'check';

export interface PermissionRequest {
  effect: Effect;
  reason: AskReason;
  /** What "this chat" or "always" would grant. */
  scope?: Scope;
}

/** The sub-agent's question that a question stands for. */
export interface Asker {
  chat: string;
  question: number;
  title: string;
}

export type Question =
  | { kind: 'permission'; call: string; requests: PermissionRequest[]; preview?: string; from?: Asker }
  | { kind: 'form'; call: string; form: Form; from?: Asker }
  | { kind: 'step-limit' | 'repeating'; steps: number };

/** `browsing` lets this chat search and read any public page. */
export const choices = ['once', 'chat', 'always', 'browsing', 'no'] as const;
export type Choice = (typeof choices)[number];

export type Ending = { outcome: 'finished' | 'waiting' | 'stopped' } | { outcome: 'failed'; problem: ProblemData };

/** How a reply's request was sized, and how fast the reply came. */
export interface Gauge {
  /** Our own count of the request's tokens. The reported usage corrects it for the next request. */
  estimate: number;
  contextLength?: number | undefined;
  /** From the first piece of the reply to the last. */
  ms: number;
}

/** What stands in a request for the messages before `keepFrom`. The log keeps them all. */
export interface Compaction {
  keepFrom: number;
  summary: string;
  /** Sentences of the user's that set a rule, word for word. */
  rules: string[];
  /** The outputs that tools have pinned. */
  pinned: string[];
  /** The model that wrote the summary, and what that cost. */
  model: string;
  usage: Usage;
}

export type EventBody =
  /** `note` is for the model and is replayed unchanged; `paths` are those that the text names; `queued` was its id in the queue. */
  | {
      type: 'user';
      text: string;
      note: string;
      paths: string[];
      queued?: number;
      tainted?: true;
      /** The user did not type it. */
      byModel?: true;
      /** It came through a pipe, so it is text from outside. */
      piped?: true;
      attachments?: Attachment[] | undefined;
    }
  | ({ type: 'assistant'; gauge?: Gauge } & Reply)
  | { type: 'tool-start'; call: string; rulings: Ruling[] }
  | ({ type: 'tool-result'; call: string; rulings?: Ruling[] } & Omit<ToolResult, 'images'>)
  /** A running call's sub-agents have got further. It also passes on what the gate must know of their work. */
  | ({ type: 'tasks'; call: string; tainted?: true; sources?: Source[]; visits?: number; inDoubt?: Effect[] } & BoardChange)
  /** The reply has to wait for this work. */
  | { type: 'preparing'; work: Work }
  | ({ type: 'briefing' } & Briefing)
  | ({ type: 'review' } & Review)
  | ({ type: 'compaction' } & Compaction)
  /** The turn's message or its files were too long to send whole. */
  | { type: 'message-cut'; model: string }
  /** A model that sees has put an image into words, for one that does not. */
  | { type: 'transcription'; image: Attachment; model: string; text: string }
  /** Earlier images are left out for a model that cannot see. */
  | { type: 'images-withheld'; images: string[]; model: string }
  | { type: 'question'; question: Question }
  | { type: 'answer'; choice: Choice; filled?: Filled | undefined }
  | { type: 'retry' }
  /** A sub-agent's open question goes to the gate again. */
  | { type: 'reconsider' }
  | ({ type: 'end' } & Ending);

/** `seq` counts a chat's events from 1, and `parent` is the `seq` of the event before it on its branch, or 0. */
export type ChatEvent = EventBody & {
  seq: number;
  parent: number;
  at: number;
  /** It came with an import, so anyone may have written it. It is text from outside, and allows nothing. */
  imported?: true;
  /** For one from another product: what a later export knows it by, even if that export lacks a file or words it differently. */
  foreign?: string;
};
export type EventOf<Type extends ChatEvent['type']> = Extract<ChatEvent, { type: Type }>;

export interface Chat {
  id: string;
  title: string;
  workspace: string;
  /** The saved model that it goes on with. A chat gets the main one with its first message. */
  model: ModelChoice | null;
  pinned: boolean;
  project: string | null;
  /** A schedule's earlier run, which is in no list until it is used, pinned or moved. */
  shelved?: true;
  brief?: Brief;
  parent?: ParentCall;
  status: 'idle' | 'running' | 'waiting';
  updatedAt: number;
}

export const emptyDraft: Draft = { text: '', reasoning: '', calls: [] };

export function applyDelta({ wait: _, ...draft }: Draft, delta: Delta): Draft {
  switch (delta.kind) {
    case 'text':
    case 'reasoning':
      return { ...draft, [delta.kind]: draft[delta.kind] + delta.text };
    case 'call':
      return { ...draft, calls: [...draft.calls, { id: delta.id, name: delta.name, input: '' }] };
    case 'input':
      return { ...draft, calls: draft.calls.map((call) => (call.id === delta.id ? { ...call, input: call.input + delta.text } : call)) };
    case 'redraft':
      return delta.draft;
    case 'wait':
      return { ...draft, wait: delta };
  }
}

/** Joins later events to a branch. If they fork from it, what followed the fork is left behind. */
export function extendBranch(branch: ChatEvent[], later: ChatEvent[]): ChatEvent[] {
  const [first] = later;
  if (!first) return branch;
  return [...branch.slice(0, branch.findLastIndex((event) => event.seq <= first.parent) + 1), ...later];
}

/** The question that a branch is parked on, if any. */
export function openQuestion(branch: ChatEvent[]): EventOf<'question'> | undefined {
  const [question, end] = branch.slice(-2);
  return question?.type === 'question' && !question.imported && end?.type === 'end' && end.outcome === 'waiting' ? question : undefined;
}
