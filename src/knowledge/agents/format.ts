// AidKit's .ak file. What Protean adds goes under `protean`, so that AidKit's own fields hold only what AidKit knows.
import * as z from 'zod';
import {
  type Agent,
  aidKitTools,
  longestAgentDescription,
  longestAgentName,
  longestAgentPrompt,
  mostAgentSteps,
} from '../../protocol/agents.ts';
import { explainIssues } from '../../protocol/issues.ts';
import { messageOf, Problem } from '../../protocol/problem.ts';

const magic = 'AIDKIT';
const mostListed = 200;
const limitNames = /^\s*(permissions?|allow(ed)?[_-]?paths?|max[_-]?steps)\s*$/i;

const text = (most: number) => z.string().trim().max(most);
const listOf = (item: z.ZodType<string, string>) =>
  z
    .array(item)
    .max(mostListed)
    .transform((items) => [...new Set(items.filter(Boolean))]);

/** A blank path is refused and not dropped, since a list with no path sets no limit. */
const path = text(4096)
  .min(1, 'a path is blank')
  .regex(/^\P{Cc}*$/u, 'a path holds a control character; write each backslash twice');
const toolNames = listOf(text(100).toLowerCase());

export const agentSchema = z.object({
  name: text(longestAgentName).min(1, 'it needs a name'),
  description: text(longestAgentDescription).default(''),
  instructions: z.string().max(longestAgentPrompt).default(''),
  tools: toolNames.transform((names) => [...names.filter(isAidKits), ...names.filter((name) => !isAidKits(name))]).default([]),
  paths: listOf(path).default([]),
  maxSteps: z.int().min(1).max(mostAgentSteps).nullable().default(null),
  modelHint: text(200).default(''),
  model: text(2400).default(''),
  skills: listOf(text(64)).default([]),
}) satisfies z.ZodType<Agent>;

const { shape } = agentSchema;
/** Writers in other languages put null for what is not set. */
const orNull = <Schema extends z.ZodType>(schema: Schema) => z.preprocess((value) => value ?? undefined, schema);
const quotedNumber = (value: unknown): unknown => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value);

const fileSchema = z.lazy(() =>
  z.object({
    name: shape.name,
    desc: orNull(shape.description),
    system_prompt: orNull(shape.instructions),
    tools: orNull(shape.tools),
    // A misspelt limit must not pass for no limit.
    permissions: orNull(
      z.strictObject({ allow_paths: orNull(shape.paths), max_steps: z.preprocess(quotedNumber, shape.maxSteps) }).prefault({}),
    ),
    model_hint: orNull(shape.modelHint),
    protean: orNull(z.object({ tools: shape.tools, skills: shape.skills, model: shape.model }).prefault({})),
  }),
);

function isAidKits(name: string): boolean {
  return aidKitTools.has(name);
}

/** `source` names the file in a Problem. */
export function parseAgent(json: string, source: string): Agent {
  return agentFrom(parseLeniently(json, source), source);
}

/** The same for an object that is parsed already, as in a backup. */
export function agentFrom(file: unknown, source: string): Agent {
  const { magic: found, version = '1' } = Object(file);
  if (found !== magic) throw new Problem('agent-not-ak', { path: source });
  if (Number.parseFloat(String(version)) >= 2) throw new Problem('agent-too-new', { path: source, version: String(version).slice(0, 20) });
  const stray = Object.keys(Object(file)).find((key) => key !== 'permissions' && limitNames.test(key));
  if (stray)
    throw new Problem('agent-invalid', { path: source, detail: `${stray}: limits go in "permissions": {"allow_paths", "max_steps"}` });
  const { data, error } = fileSchema.safeParse(file);
  if (error) throw new Problem('agent-invalid', { path: source, detail: explainIssues(error) });
  const { name, desc, system_prompt, tools, permissions, model_hint, protean } = data;
  return {
    name,
    description: desc,
    instructions: system_prompt,
    tools: shape.tools.parse([...tools, ...protean.tools].slice(0, mostListed)),
    paths: permissions.allow_paths,
    maxSteps: permissions.max_steps,
    modelHint: model_hint,
    model: protean.model,
    skills: protean.skills,
  };
}

/** Fields of the `earlier` file that Protean does not know are kept. */
export function composeAgent(agent: Agent, earlier = ''): string {
  const { name, description, instructions, tools, paths, maxSteps, modelHint, model, skills } = agent;
  const ours = Object.entries({ tools: tools.filter((tool) => !isAidKits(tool)), skills, model }).filter(([, value]) => value.length);
  const file = {
    ...unknownFieldsOf(earlier),
    magic,
    version: '1.0',
    name,
    desc: description,
    system_prompt: instructions,
    tools: tools.filter(isAidKits),
    permissions: { allow_paths: paths, max_steps: maxSteps ?? undefined },
    model_hint: modelHint,
    protean: ours.length ? Object.fromEntries(ours) : undefined,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

function unknownFieldsOf(json: string): object {
  try {
    const file = parseLeniently(json, '');
    agentFrom(file, '');
    return file as object;
  } catch {
    // There was no file, or one that is broken and is now replaced whole.
    return {};
  }
}

/** People who edit these by hand leave comments and trailing commas. */
function parseLeniently(json: string, source: string): unknown {
  try {
    return Bun.JSONC.parse(json);
  } catch (error) {
    const line = (error as { position?: { line: number } }).position?.line;
    throw new Problem('agent-not-json', { path: source, detail: `${line ? `line ${line}: ` : ''}${messageOf(error)}`.slice(0, 200) });
  }
}
