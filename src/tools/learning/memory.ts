import * as z from 'zod';
import { type Action, defineTool, type PackContents, type Tool, type ToolContext } from '../../agent/tool.ts';
import type { Learning } from '../../knowledge/learning.ts';
import type { MemoryChange } from '../../knowledge/memory/memory.ts';
import { memoryFiles } from '../../protocol/learning.ts';
import { keep } from './keeping.ts';

const longestText = 20_000;

function changing(learning: Learning, change: MemoryChange, context: ToolContext): Action {
  if ('text' in change && change.text.length > longestText) throw new Error('That is too long for memory. Keep the gist, or write a file.');
  const { memory } = learning;
  return keep(learning, context, {
    kind: 'memory',
    title: memoryFiles[change.name].file,
    data: change,
    words: change.action === 'add' ? change.text : undefined,
    texts: async () => (await memory.preview(change)).map((text) => text && `${text}\n`) as [string, string],
    apply: (cause) => memory.apply(change, cause),
  });
}

export function rememberTool(learning: Learning): Tool {
  return defineTool({
    name: 'remember',
    description: 'Keep a lasting fact or preference, in the user’s words.',
    input: z.object({ text: z.string(), aboutUser: z.boolean().optional() }),
    prepare({ text, aboutUser }, context) {
      if (!text.trim()) throw new Error('Give the fact as `text`.');
      return changing(learning, { name: aboutUser ? 'user' : 'memory', action: 'add', text }, context);
    },
  });
}

export function memoryPack(learning: Learning): PackContents {
  const { memory } = learning;
  const tool = defineTool({
    name: 'memory',
    description:
      'list: memory as it is now. replace: `old` with `text`. remove: the entry that holds `old`. persona: `text` becomes your whole persona (name, style, what to call the user).',
    input: z.object({
      action: z.enum(['list', 'replace', 'remove', 'persona']),
      old: z.string().trim().optional(),
      text: z.string().optional(),
    }),
    async prepare({ action, old, text }, context) {
      const files = await memory.all();
      const listing = files
        .map((file) => `${memoryFiles[file.name].file}:\n${file.problem?.message ?? (file.text || '(empty)')}`)
        .join('\n\n');
      if (action === 'list') return { effects: [], run: () => ({ output: listing }) };
      if (action !== 'remove' && text === undefined) throw new Error(`${action} needs \`text\`.`);
      if (action === 'persona') {
        const { version } = await memory.read('persona');
        return changing(learning, { name: 'persona', action: 'save', text: text ?? '', version }, context);
      }
      const [file, another] = files.filter((candidate) => old && candidate.text.includes(old));
      if (!old || !file || another)
        throw new Error(
          `\`old\` must quote one entry exactly. An older one may be a note by now: load knowledge. Memory holds:\n${listing}`,
        );
      return changing(learning, { name: file.name, action, old, text: text ?? '' }, context);
    },
  });
  return { tools: [tool] };
}
