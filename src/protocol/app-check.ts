import type { FindingCode } from './finding-texts.ts';
import type { Values } from './language.ts';
import type { ProblemData } from './problem.ts';

/** What the check was doing. `name` is a control's, a scenario's, a file's or an action's. */
export interface Moment {
  doing: 'opening' | 'reloading' | 'filling' | 'pressing' | 'keys' | 'waiting' | 'importing' | 'scenario' | 'page' | 'action' | 'use';
  name?: string;
}

export interface Finding {
  code: FindingCode;
  values: Values;
  moment?: Moment | undefined;
  file?: string | undefined;
  line?: number | undefined;
  /** The text of that line. */
  source?: string | undefined;
}

export interface AppCheck {
  app: string;
  /** The app's own, when it was checked. */
  updatedAt: number;
  verdict: 'tested' | 'broken' | 'untested';
  findings: Finding[];
  /** What may be a fault, or may be meant. */
  doubts: Finding[];
  /** What was done in the browser, if the app got that far. */
  tried?: { fields: number; controls: string[]; scenarios: string[]; files: string[] } | undefined;
  /** Why the browser was not used. */
  problem?: ProblemData | undefined;
}

/** What the check enters. No app says these words by itself, so the check can tell where its own entries went. */
export const ownEntries = { first: 'Quokka', second: 'Wombat', inAction: 'Numbat', number: 12 };
