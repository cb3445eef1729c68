// What travels. Every source yields these, and an archive holds them as they are. Nothing in one is trusted.
import * as z from 'zod';
import { diskPath, expectDistinct } from '../computer/members.ts';
import { longestRequirement, sections } from '../protocol/app-history.ts';
import { isLeftOut, mostAppFiles } from '../protocol/app-packages.ts';
import { mostStorageKeys, storageQuota } from '../protocol/apps.ts';
import { isTemporary } from '../protocol/conversation.ts';
import type { ChatEvent } from '../protocol/events.ts';
import { explainIssues } from '../protocol/issues.ts';
import { longestTitle } from '../protocol/knowledge.ts';
import { type MemoryName, memoryFiles, memoryNames } from '../protocol/learning.ts';
import { appId } from '../protocol/manifest.ts';
import { modelChoice } from '../protocol/model-requests.ts';
import { Problem } from '../protocol/problem.ts';
import { routine } from '../protocol/routine-requests.ts';
import type { ItemKind } from '../protocol/transfer.ts';
import { attachment, brief, event, scope, time } from './shapes.ts';

const id = z
  .string()
  .regex(/^[\w-]{1,100}$/, 'use up to 100 letters, digits, dashes or underscores')
  .refine((text) => !isTemporary(text), 'it is reserved');

/** The bytes of a file, by their SHA-256. A source gets one from `keep`. */
const content = z.object({ hash: z.string().regex(/^[0-9a-f]{64}$/), size: z.int().min(0) });
export type Content = z.infer<typeof content>;

const fits = (test: () => unknown): boolean => {
  try {
    return test() !== false;
  } catch {
    return false;
  }
};
const path = z.string().refine((text) => fits(() => diskPath(text) === text.normalize()), 'it is not a plain path within the folder');
const folderName = path.refine((text) => text.length <= 100 && !/^\.|\//.test(text), 'it cannot name a folder');

export const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);

const files = z
  .array(z.object({ path, content, executable: z.literal(true).optional() }))
  .max(mostAppFiles)
  .refine((all) => fits(() => expectDistinct(all.map((file) => file.path))), 'two files have the same path')
  .transform((all) => all.filter((file) => !file.path.split('/').some(isLeftOut)).sort(byPath));
export type Files = z.infer<typeof files>;

/** `reading` is the file as a model gets it: text, or a scaled image. */
const heldFiles = z.array(z.object({ attachment: attachment.extend({ id }), original: content, reading: content, at: time })).default([]);
export type HeldFiles = z.infer<typeof heldFiles>;

const chat = z
  .object({
    kind: z.literal('chat'),
    id,
    title: z.string().transform((title) => title.slice(0, 500).toWellFormed()),
    workspace: z.string().optional(),
    model: modelChoice.nullable().default(null),
    pinned: z.boolean().default(false),
    project: id.nullable().default(null),
    brief: brief.optional(),
    /** For a sub-agent's chat, which must come after the chat that it worked for. */
    parent: z.object({ chat: id, turn: z.int(), call: z.string() }).optional(),
    updatedAt: time,
    /** The last event of the branch that is shown. */
    leaf: z.int().min(1),
    events: z.array(event),
    files: heldFiles,
  })
  .refine(({ events }) => isTree(events), 'events count upwards, and each follows its parent')
  .refine(({ events, leaf }) => events.some(({ seq }) => seq === leaf), 'the leaf is not among the events');

/** Numbers are missing where a restore could not bring an event back. */
function isTree(events: ChatEvent[]): boolean {
  const earlier = new Set([0]);
  return events.every(({ seq, parent }, index) => seq > (events[index - 1]?.seq ?? 0) && earlier.has(parent) && earlier.add(seq));
}

const project = z.object({ kind: z.literal('project'), id, name: z.string().max(500), instructions: z.string(), files: heldFiles });

const cause = z.union([
  z.object({ kind: z.literal('turn'), chat: z.string(), seq: z.int() }),
  z.object({ kind: z.enum(['import', 'install', 'update', 'rename', 'undo', 'found']) }),
  z.object({ kind: z.enum(['file-edit', 'data-edit']), name: z.string() }),
  z.object({ kind: z.literal('restore'), from: z.int(), withData: z.boolean() }),
]);

export const appData = z
  .array(z.tuple([z.string(), z.string()]))
  .max(mostStorageKeys)
  .transform((entries) => [...new Map(entries)])
  .refine((entries) => entries.reduce((sum, [key, value]) => sum + key.length + value.length, 0) <= storageQuota, 'it is over the quota');

const app = z.object({
  kind: z.literal('app'),
  id: appId,
  enabled: z.boolean().default(true),
  files,
  data: appData,
  /** The oldest first. */
  versions: z
    .array(z.object({ number: z.int().min(1), at: time, cause, files, data: content.optional() }))
    .max(1000)
    .default([]),
  requirements: z.array(z.object({ section: z.enum(sections), text: z.string().max(longestRequirement), at: time })).default([]),
  surfaces: z.array(z.object({ kind: z.enum(['widget', 'card']), name: z.string(), enabled: z.boolean() })).default([]),
  grants: z.array(scope).default([]),
});

const skill = z.object({
  kind: z.literal('skill'),
  id: folderName,
  files: files.refine((all) => all.some((file) => file.path === 'SKILL.md'), 'it has no SKILL.md'),
  state: z.enum(['active', 'stale', 'archived']).default('active'),
  pinned: z.boolean().default(false),
});

const knowledge = z.object({
  kind: z.literal('knowledge'),
  id,
  form: z.enum(['note', 'file', 'page']),
  title: z.string().transform((title) => title.slice(0, longestTitle).toWellFormed()),
  url: z.url({ protocol: /^https?$/ }).optional(),
  text: z.string().max(10_000_000),
  updatedAt: time,
});

const schedule = routine
  .pick({ title: true, timing: true, text: true, agent: true, maxTokens: true })
  .extend({ kind: z.literal('schedule'), id, form: routine.shape.kind });

const variables = z.record(z.string(), z.string());
const mcp = z.object({
  kind: z.literal('mcp'),
  id: z.string().regex(/^[a-z0-9-]{1,30}$/),
  name: z.string().max(60),
  launch: z.union([
    z.object({ command: z.string(), args: z.array(z.string()), env: variables, cwd: z.string().optional() }),
    z.object({ url: z.string().regex(/^https?:/), headers: variables, isSse: z.boolean().optional() }),
  ]),
  description: z.string().max(80).optional(),
  timeoutMs: z.number().positive().max(3_600_000).optional(),
});

const plainText = (longest: number) =>
  z
    .string()
    .overwrite((text) => text.replace(/\r\n?/g, '\n').toWellFormed())
    .trim()
    .min(1)
    .max(longest);

const schemas = {
  project,
  chat,
  app,
  /** `text` is its .ak file. */
  agent: z.object({ kind: z.literal('agent'), id: folderName, text: plainText(1_000_000) }),
  skill,
  knowledge,
  memory: z.object({ kind: z.literal('memory'), id: z.enum(memoryNames), text: plainText(300_000) }),
  theme: z.object({ kind: z.literal('theme'), id: folderName, files }),
  /** kinds/settings.ts has the form of each value. */
  setting: z.object({ kind: z.literal('setting'), id, value: z.unknown() }),
  schedule,
  mcp,
  grant: z.object({ kind: z.literal('grant'), id, scope }),
} satisfies Record<ItemKind, z.ZodType>;

/** As a source yields it, with no need for the fields that have a default. */
export type Offered<Kind extends ItemKind = ItemKind> = z.input<(typeof schemas)[Kind]>;
export type Item<Kind extends ItemKind = ItemKind> = z.output<(typeof schemas)[Kind]>;

export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (!result.success) throw new Problem('item-invalid', { detail: explainIssues(result.error).slice(0, 300) });
  return result.data;
}

const anyKind = z.object({ kind: z.enum(Object.keys(schemas) as ItemKind[]) });

export function checkItem(offered: unknown): Item {
  return checked<Item>(schemas[checked(anyKind, offered).kind], offered);
}

export function contentsOf(item: Item): Content[] {
  const all = [...('files' in item ? item.files : []), ...(item.kind === 'app' ? item.versions.flatMap(({ files }) => files) : [])];
  const data = item.kind === 'app' ? item.versions.flatMap((version) => version.data ?? []) : [];
  return [...all.flatMap((file) => ('content' in file ? file.content : [file.original, file.reading])), ...data];
}

/** What to call an item, even one that has not been checked. */
export function nameOf(item: unknown, otherwise = '?'): string {
  const { title, name, id, kind } = Object(item);
  if (kind === 'memory' && Object.hasOwn(memoryFiles, id)) return memoryFiles[id as MemoryName].file;
  return ([title, name, id, kind].find((text) => text && typeof text === 'string') ?? otherwise).slice(0, 200);
}
