import type * as z from 'zod';
import type { modelChoice, pullRequest, traits } from './model-requests.ts';

export const protocols = ['openai-chat', 'openai-responses', 'anthropic', 'gemini', 'ollama'] as const;
export type Protocol = (typeof protocols)[number];

/** What a model is for. Title and summary fall to no model and the main one; `vision` describes images for a model that cannot see. */
export const roles = ['main', 'title', 'summary', 'vision'] as const;
export type Role = (typeof roles)[number];

/** Ways of sending or reading that one model's endpoint has been found to need. docs/endpoints.md explains each. */
export const quirks = [
  'responses-only',
  'max-completion-tokens',
  'no-reasoning-effort',
  'no-reasoning-summary',
  'no-reasoning-replay',
  'reasoning-required',
  'signature-required',
  'bound-thinking',
  'alternating-roles',
  'no-system-role',
  'unopened-think',
] as const;
export type Quirk = (typeof quirks)[number];

export function hasQuirk(known: Traits, quirk: Quirk): boolean {
  return known.quirks?.includes(quirk) ?? false;
}

export type Traits = z.infer<typeof traits>;

/** What is known of one model: what its endpoint told or a request showed, and what the user set, which wins. */
export interface TraitRecord {
  found?: Traits;
  set?: Traits;
}

export interface SavedEndpoint {
  /** Its address without the parts that may hold a key. This is also its identity. */
  url: string;
  protocol: Protocol;
  models: string[];
}

export type ModelChoice = z.infer<typeof modelChoice>;

/** Stands for an address where a model runs in Protean's own engine. */
export const builtIn = 'built-in:';

export type PullRequest = z.infer<typeof pullRequest>;
