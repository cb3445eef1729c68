// The user's schedules. The code calls one a routine, since the scheduler has schedules of many other kinds.
import { type Scope, scopeAsText } from './effects.ts';
import type { Ending } from './events.ts';
import type { ProblemData } from './problem.ts';
import type { SavedChannel } from './web.ts';

export const defaultRunBudget = 500_000;
export const leastRunBudget = 1000;
export const longestRoutineText = 20_000;
export const longestRoutineTitle = 200;
export const longestCycle = 366;

/** Once at a moment, by a cron expression, or at an interval. Times are in milliseconds. */
export type Timing = { at: number } | CronTiming | { every: number };

export interface CronTiming {
  cron: string;
  /** With none, it is this computer's. */
  zone?: string | undefined;
  cycle?: Cycle | undefined;
}

/** Only every so many days or weeks count, beginning with that of the date `from`. */
export interface Cycle {
  every: number;
  unit: 'days' | 'weeks';
  from: string;
}

export interface Routine {
  title: string;
  timing: Timing;
  paused: boolean;
  /** A reminder shows its text, and needs no model. A task sends it as the first message of a new chat. */
  kind: 'reminder' | 'task';
  text: string;
  /** A model wrote the text, so the paths and addresses in it do not count as typed by the user. */
  byModel: boolean;
  /** It came from an archive or a tainted chat, so its text may be from outside. */
  tainted?: true | undefined;
  workspace: string;
  /** The id of the agent that does a task, or empty. */
  agent: string;
  /** For each run. */
  maxTokens: number;
  /** They hold in its runs only. A reminder also goes to each channel among them. */
  grants: Scope[];
}

export interface RoutineRun {
  id: number;
  routine: string;
  /** When it should have begun. Null if the user started it. */
  due: number | null;
  at: number;
  /** `skipped`: the run before it was not over. */
  outcome: Ending['outcome'] | 'running' | 'skipped';
  /** Null for a reminder, and once the chat is deleted. */
  chat: string | null;
  tokens: number;
  problem: ProblemData | null;
}

export interface SavedRoutine {
  id: string;
  routine: Routine;
  /** Null while it is paused, and once a one-off is over. */
  next: number | null;
  latest: RoutineRun | null;
}

/** With no `before` it is new, and with no `after` it is deleted. */
export interface RoutineChange {
  id: string;
  before: Routine | null;
  after: Routine | null;
}

/** A reminder that has come due, and that the user has not dismissed. */
export interface Reminder {
  routine: string;
  title: string;
  text: string;
  at: number;
}

export function isOpen({ outcome }: Pick<RoutineRun, 'outcome'>): boolean {
  return outcome === 'running' || outcome === 'waiting';
}

/** The scopes that are not among the others, each once. */
export function scopesBeyond(scopes: Scope[], others: readonly Scope[] = []): Scope[] {
  const known = new Set(others.map(scopeAsText));
  return scopes.filter((scope) => !known.has(scopeAsText(scope)) && known.add(scopeAsText(scope)));
}

/** Sending to a channel. Mail goes to its usual recipient only. */
export function messageScope({ name, kind, target }: SavedChannel): Scope {
  return { kind: 'message', channel: name, ...(kind === 'mail' && { to: target }) };
}
