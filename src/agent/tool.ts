import type * as z from 'zod';
import type { Turn } from '../computer/snapshots.ts';
import type { ChatCaller } from '../guard/policy.ts';
import type { Effect, ProposeReason } from '../protocol/effects.ts';
import type { Chat, ToolResult } from '../protocol/events.ts';
import type { Filled, Form } from '../protocol/forms.ts';
import type { Connection } from '../protocol/requests.ts';
import type { Ability } from '../protocol/safety.ts';
import type { Crew } from './delegation/crew.ts';
import type { Remit } from './remit.ts';

export interface ToolContext {
  /** The chat whose model made the call. */
  chat: Chat;
  remit: Remit;
  workspace: string;
  /** The user's turn, even for a sub-agent's call. */
  turn: Turn;
  /** For a tool that must know what is allowed, or pass the gate as it goes. */
  caller: ChatCaller;
  /** The `PATH` of the terminal that started the run, if one did. */
  searchPath: string | undefined;
  /**
   * Puts an effect that showed only while running, such as a redirect, through the gate.
   * If the user must be asked, this throws and the call runs again from its start, so it must have changed nothing yet.
   */
  admit(effect: Effect): void;
  /** A person is there to answer. */
  isAttended: boolean;
  /** Set when the call runs again because its form was submitted or declined. */
  answered: { filled: Filled | undefined } | undefined;
  /** The model that the run talks to. */
  connection: Connection;
  /** Whether an earlier result that holds `text` is still in what the model gets. */
  modelHolds(text: string): boolean;
  /** Runs `work` once all of the reply's calls are done, and only once for each `name`. */
  afterCalls(name: string, work: () => void): void;
  /** For a tool that hands its work to sub-agents. */
  crew(): Crew;
  /** The tools and packs that this chat may use. */
  toolNames(): string[];
  /** Shows output while the call runs. */
  report(text: string): void;
  signal: AbortSignal;
  /** Whether a result's images reach the model, as they are or transcribed by one that sees. */
  seesImages: boolean;
  /** How many tokens of a result reach the model at once. The rest is stored, and the model is told how to read on. */
  outputRoom: number;
}

/** A call that is understood but has not run. Preparing it must change nothing, and read nothing that its effects cover. */
export interface Action {
  effects: Effect[];
  /** What the user sees if the gate asks, such as a diff. The model never does. */
  preview?(): Promise<string>;
  /** The call waits until the user has answered this. `run` then gets what they entered, or nothing if they declined. */
  form?: Form;
  /** A thrown error becomes a failed result, so its message should tell the model the way forward. */
  run(filled?: Filled): Promise<ToolResult> | ToolResult;
  /** In place of `run`, if the gate says so. An action with a `keep` effect needs it. */
  propose?(reason: ProposeReason): Promise<ToolResult>;
}

/** A tool or a pack leaves the prompt while the user has switched off something that it needs. The gate does the enforcing. */
export interface Switchable {
  needs?: Ability[];
  /** It is offered only while this is off. */
  standsInFor?: Ability;
}

export interface Tool<Schema extends z.ZodObject = z.ZodObject> extends Switchable {
  name: string;
  description: string;
  /** In its place, for a chat whose brief lists its tools and which can load only these packs. */
  narrowDescription?(packs: Pack[]): string;
  input: Schema;
  /** It keeps its place in the log, so a call that was stopped or interrupted goes on from there. */
  isResumable?: true;
  prepare(input: z.output<Schema>, context: ToolContext): Action | Promise<Action>;
}

/** Tools that stay out of the prompt until the model loads them. */
export interface Pack extends Switchable {
  name: string;
  /** A few words, for the description of `load`. */
  summary: string;
  tools: Tool[];
  /**
   * For a pack whose tools come from outside and are known only once it is opened: how their names begin.
   * Even a chat whose brief lists it must load it, and so passes the gate and is tainted.
   */
  prefix?: string;
  /** Runs at each `load`, adds to its result and may change `tools`. If it fails, the pack is not loaded. */
  open?(context: ToolContext): Promise<ToolResult>;
}

export type PackContents = Pick<Pack, 'tools' | 'open'>;

export function defineTool<Schema extends z.ZodObject>(tool: Tool<Schema>): Tool {
  return tool;
}

export function offered<Item extends Switchable>(items: Item[], off: readonly Ability[]): Item[] {
  return items.filter(
    ({ needs = [], standsInFor }) => !needs.some((need) => off.includes(need)) && (!standsInFor || off.includes(standsInFor)),
  );
}
