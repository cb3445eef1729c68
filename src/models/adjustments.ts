import type { Reply } from '../protocol/events.ts';
import { hasQuirk, type Quirk, type Traits } from '../protocol/models.ts';
import type { RequestFailure } from './failures.ts';

/** The words by which an endpoint asks for each way of sending. The first that matches, and is not yet in use, is tried. */
const complaints: [Quirk, RegExp][] = [
  ['responses-only', /(use|only supported in) \/?v1\/responses/i],
  ['reasoning-required', /reasoning_content.{0,80}(missing|passed back)|missing.{0,40}reasoning_content/i],
  ['no-reasoning-replay', /reasoning_(content|details)|(messages|property|assistant).{0,40}\Wreasoning['"`]/i],
  ['signature-required', /missing.{0,20}thought.?signature/i],
  ['bound-thinking', /prefix_mismatch_behavior/],
  ['no-reasoning-summary', /reasoning.summar/i],
  [
    'no-reasoning-effort',
    /reasoning.effort|not support (thinking|reasoning)|think(ing)?.(value|level|budget).{0,60}(not supported|invalid)/i,
  ],
  ['alternating-roles', /roles must alternate|after role .tool|successive user|last role/i],
  [
    'no-system-role',
    /system (role|message)s? (is |are )?not (supported|allowed)|developer instruction is not enabled|only user and assistant roles/i,
  ],
];
const refusesTools =
  /(not|n't|that) support (tool|function)|(tools?|function.calling|tool.calling|tool.use)\W{1,3}((is|are) )?(not (supported|enabled)|unsupported)|enable-auto-tool-choice|tools param requires|(unsupported|unrecognized|unknown) (param\w*|request argument supplied|field)\W+tools\b/i;
const refusesName = /unsupported|not supported|unrecognized|unknown|extra.(inputs|forbidden)|not permitted|instead/i;

/** Too many tools, or one schema that the server cannot use. Either would fail every later request of the chat. */
const refusesToolList = /tools\W+(array too long|maximum number of items)|flavored json schema|failed to parse grammar/i;
const smallestLimit = 1024;
const usualLimit = 4096;
/** In place of a server's default, which includes the reasoning and is often too little to write an app. */
const ampleLimit = 32_000;

/** The endpoint no longer takes reasoning data that it once gave out. */
export const refusesOpaque =
  /invalid.{0,20}signature|signature.{0,20}(invalid|not valid)|corrupted thought|encrypted.content|thinking.{0,80}cannot be modified/i;

/** What to do differently after a refusal, if its words tell. `limit` is the output limit that was sent. */
export function adjustmentFor({ code, evidence }: RequestFailure, traits: Traits, limit: number | undefined): Traits | undefined {
  const { said = '', status } = evidence;
  if (code !== 'model-failed' && code !== 'model-unknown') return undefined;

  if (traits.usage !== false && (status === 400 || status === 422) && /stream_options|include_usage/.test(said)) return { usage: false };
  const [quirk] = complaints.find(([name, words]) => !hasQuirk(traits, name) && words.test(said)) ?? [];
  if (quirk) return withQuirk(traits, quirk, true);
  if (traits.tools !== false && refusesTools.test(said)) return { tools: false };
  if (!limit || !/max[_ ]?(completion_|output_?)?tokens/i.test(said)) return undefined;

  if (refusesName.test(said)) return withQuirk(traits, 'max-completion-tokens', !hasQuirk(traits, 'max-completion-tokens'));

  const lower = Array.from(said.matchAll(/\b\d{4,7}\b(?![-\w])/g), Number).filter((number) => number >= smallestLimit && number < limit);
  // A range may be given with its end excluded, as 8193.
  if (lower.length) return { outputLimit: Math.max(...lower) & ~1 };
  return limit > 4 * smallestLimit ? { outputLimit: limit >> 1 } : undefined;
}

/** A way round a refusal that is due to the account or the chat, and so says nothing of the model. */
export function detourFor({ code, values, evidence }: RequestFailure, traits: Traits, limit: number | undefined): Traits | undefined {
  const { said = '' } = evidence;
  if (traits.tools !== false && refusesToolList.test(said)) return { tools: false };
  // The run in which the limit was raised has not fitted it to the window, of which it keeps a quarter for the reply.
  const reserve = Math.floor(Number(values.limit ?? traits.contextLength) / 4);
  if (code === 'context-overflow' && limit === ampleLimit && reserve < limit) return { outputLimit: reserve };
  // OpenRouter holds the whole output limit against the balance, and Groq against the tokens for a minute.
  const [, affordable] = /can only afford (\d+)/.exec(said) ?? [];
  const [, allowed, requested] = /request too large.*Limit (\d+), Requested (\d+)/i.exec(said) ?? [];
  const room = affordable ? Number(affordable) : Number(limit) - Number(requested) + Number(allowed);
  // The rest is left for the next step.
  const outputLimit = Math.floor(room * 0.75);
  return outputLimit >= smallestLimit && outputLimit < (limit ?? Infinity) ? { outputLimit } : undefined;
}

/** The raised limit is a guess, so a refusal that nothing else explains may be of it. */
export function lastResortFor({ code, evidence: { status } }: RequestFailure, limit: number | undefined): Traits | undefined {
  return code === 'model-failed' && (status === 400 || status === 422) && limit === ampleLimit ? { outputLimit: usualLimit } : undefined;
}

/** What a reply has shown of its model. `isUnopened` is what it showed about think tags, if anything. */
export function shownBy({ finish, usage }: Reply, isUnopened: boolean | undefined, traits: Traits): Traits | undefined {
  const { input = 0, output = 0 } = usage ?? {};
  const metDefault = finish === 'length' && !traits.outputLimit && output >= smallestLimit && output < ampleLimit;
  if (metDefault && input + output < (traits.contextLength ?? Infinity) * 0.9) return { outputLimit: ampleLimit };
  const hasChanged = isUnopened !== undefined && isUnopened !== hasQuirk(traits, 'unopened-think');
  return hasChanged ? withQuirk(traits, 'unopened-think', isUnopened) : undefined;
}

function withQuirk({ quirks = [] }: Traits, quirk: Quirk, holds: boolean): Traits {
  return { quirks: holds ? [...quirks, quirk] : quirks.filter((other) => other !== quirk) };
}
