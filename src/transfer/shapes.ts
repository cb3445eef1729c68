// The forms of what Protean otherwise only writes itself, and so reads without checking.
import * as z from 'zod';
import { outwardPermissions } from '../protocol/app-permissions.ts';
import type { Brief } from '../protocol/briefs.ts';
import type { Scope } from '../protocol/effects.ts';
import type { ChatEvent } from '../protocol/events.ts';
import { modelChoice } from '../protocol/model-requests.ts';
import { Problem } from '../protocol/problem.ts';
import { type ProblemCode, problemTexts } from '../protocol/problem-texts.ts';
import { taskStates } from '../protocol/tasks.ts';

/** Milliseconds since 1970, within what a `Date` holds. */
export const time = z.int().min(0).max(8.64e15);
const text = z.string();
const list = (fields: z.ZodRawShape = {}) => z.array(z.looseObject(fields));

const page = z.object({
  id: text,
  name: text,
  size: z.int().min(0),
  // The type is served as it stands.
  image: z.object({ mediaType: z.enum(['image/png', 'image/jpeg']), width: z.int(), height: z.int() }).optional(),
});
export const attachment = page.extend({ pages: z.array(page).optional() });

const access = z.enum(['read', 'write']);
const target = text.min(1).max(4096);

export const scope = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), access, path: target }),
  z.object({ kind: z.literal('command'), prefix: target }),
  z.object({ kind: z.literal('network'), host: target }),
  z.object({ kind: z.enum(['registries', 'browsing']) }),
  z.object({ kind: z.literal('web'), access, host: target, isPrivate: z.boolean() }),
  z.object({ kind: z.literal('message'), channel: target, to: target.optional() }),
  z.object({ kind: z.literal('clipboard'), access }),
  z.object({ kind: z.literal('mcp'), server: target, tool: target.optional() }),
  z.object({
    kind: z.literal('app'),
    app: target,
    permission: z.enum(outwardPermissions),
    target: target.optional(),
    isPrivate: z.literal(true).optional(),
  }),
]) satisfies z.ZodType<Scope>;

const texts = z.array(text);

export const brief = z
  .object({
    name: text,
    instructions: text,
    tools: texts,
    packs: texts,
    paths: texts,
    skills: texts,
    maxSteps: z.number(),
    maxTokens: z.number(),
    timeoutSeconds: z.number(),
    model: modelChoice,
    promptByModel: z.boolean(),
    isScheduled: z.boolean(),
    tainted: z.boolean(),
  } satisfies Record<keyof Brief, z.ZodType>)
  .partial();

const problem = z
  .looseObject({ code: z.enum(Object.keys(problemTexts) as ProblemCode[]), values: z.looseObject({}), message: text })
  .catch(({ value }) => ({ ...new Problem('unexpected', { detail: String(Object(value).message ?? '') }).toJSON() }));
const usage = z.looseObject({ input: z.number(), output: z.number(), cached: z.number() });
const attachments = z.array(attachment).optional();
const citations = list({ id: text, title: text }).optional();
const checks = list({ app: text, findings: list(), doubts: list() }).optional();
const rulings = list({ effect: z.looseObject({ kind: text }) });

/** What the screen and the model's request rely on. Other fields, and events of other types, are kept as they are. */
const bodies: Partial<Record<ChatEvent['type'], z.ZodRawShape>> = {
  user: { text, note: text, paths: z.array(text), attachments },
  assistant: {
    text,
    reasoning: text,
    calls: list({ id: text, name: text, input: text }),
    model: text,
    finish: z.enum(['complete', 'length', 'filtered', 'partial']),
    usage: usage.optional(),
    warnings: z.array(problem).optional(),
  },
  'tool-start': { call: text, rulings },
  'tool-result': {
    call: text,
    output: text,
    rulings: rulings.optional(),
    attachments,
    citations,
    checks,
    files: list({ id: text, path: text, size: z.number() }).optional(),
    sources: list({ url: z.url({ protocol: /^https?$/ }), title: text }).optional(),
  },
  tasks: {
    call: text,
    goal: text.optional(),
    changes: list({
      id: text,
      title: text.optional(),
      state: z.enum(Object.keys(taskStates)).optional(),
      needs: z.array(text).optional(),
      problem: problem.nullish(),
    }),
    sources: list({ url: text }).optional(),
    inDoubt: list({ kind: text }).optional(),
  },
  briefing: { note: text, standing: text.optional(), citations },
  review: { feedback: text.optional(), checks },
  compaction: { keepFrom: z.int(), summary: text, rules: z.array(text), pinned: z.array(text), model: text, usage },
  transcription: { image: attachment, model: text, text },
  'images-withheld': { images: z.array(text), model: text },
  question: { question: z.looseObject({ kind: text }) },
  end: { outcome: z.enum(['finished', 'waiting', 'stopped', 'failed']), problem: problem.optional() },
};

const anyEvent = z.looseObject({ seq: z.int32(), parent: z.int().min(0), at: time, type: text.max(50) });
const byType = new Map(Object.entries(bodies).map(([type, fields]) => [type, anyEvent.extend(fields)]));

export const event = z.custom<ChatEvent>().transform((value, context) => {
  const { data, error } = (byType.get(Object(value).type) ?? anyEvent).safeParse(value);
  for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
  return data as ChatEvent;
});
