import * as z from 'zod';
import { defineTool, type PackContents } from '../agent/tool.ts';
import { type Agents, idFor } from '../knowledge/agents/agents.ts';
import { agentSchema, composeAgent } from '../knowledge/agents/format.ts';
import type { Learning } from '../knowledge/learning.ts';
import { type Agent, type ToolGroup, unknownTools } from '../protocol/agents.ts';
import { explainIssues } from '../protocol/issues.ts';
import { isMcpName } from '../protocol/mcp.ts';
import { keep } from './learning/keeping.ts';

const input = z.object({
  action: z.enum(['list', 'read', 'write']),
  name: z.string().optional(),
  description: z.string().optional(),
  instructions: z.string().optional(),
  tools: z.array(z.string()).optional().describe('all that it gets; `list` names them'),
  paths: z.array(z.string()).optional().describe('folders to confine it to'),
  maxSteps: z.number().optional(),
  skills: z.array(z.string()).optional(),
});

/** For a diff: the prompt line by line, which in the file is one long string. */
const readable = ({ instructions, ...rest }: Agent): string => `${JSON.stringify(rest, null, 1)}\n${instructions}\n`;

export function agentPack(agents: Agents, learning: Learning, groups: () => ToolGroup[]): PackContents {
  const tool = defineTool({
    name: 'agent',
    description: 'Named agents, which the user can chat with: a prompt with its own tools. write: makes one, or changes the fields given.',
    input,
    async prepare({ action, name, ...fields }, context) {
      const known = (): string =>
        groups()
          .flatMap(({ name, tools }) => (isMcpName(name) ? name : tools))
          .join(', ');
      if (action === 'list') {
        const all = (await agents.list()).filter(({ problem }) => !problem);
        const output = `${all.map(({ name, description }) => `${name}: ${description}`).join('\n')}\n\nTools: ${known()}`;
        return { effects: [], run: () => ({ output, ...(all.some(({ source }) => source === 'import') && { tainted: true }) }) };
      }
      if (!name) throw new Error('Give a `name`.');
      if (action === 'read') {
        const agent = await agents.get(name);
        return { effects: [], run: () => ({ output: composeAgent(agent), ...(agent.source === 'import' && { tainted: true }) }) };
      }

      const earlier = await agents.find(name);
      if (!earlier && !(fields.instructions && fields.tools)) throw new Error('A new agent needs `instructions` and `tools`.');
      const { data: agent, error } = agentSchema.safeParse({ name, ...earlier, ...fields });
      if (error) throw new Error(`Invalid agent (${explainIssues(error)}).`);
      const unknown = unknownTools(fields.tools ? agent.tools : [], groups());
      if (unknown.length) throw new Error(`There is no tool ${unknown.join(', ')}. The tools are: ${known()}.`);
      const change = { id: earlier?.id ?? idFor(agent.name), agent, version: earlier?.version ?? null };
      return keep(learning, context, {
        kind: 'agent',
        title: `${change.id}.ak`,
        data: change,
        texts: async () => [earlier ? readable(agentSchema.parse(earlier)) : '', readable(agent)],
        apply: (cause) => agents.apply(change, cause),
      });
    },
  });
  return { tools: [tool] };
}
