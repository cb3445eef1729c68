import * as z from 'zod';
import { type Action, defineTool, type PackContents, type ToolContext } from '../../agent/tool.ts';
import type { Learning } from '../../knowledge/learning.ts';
import { isUsable } from '../../knowledge/skills/catalogue.ts';
import { isCurated } from '../../knowledge/skills/curator.ts';
import { composeSkill, skillFile } from '../../knowledge/skills/format.ts';
import { keep } from './keeping.ts';

const input = z.object({
  action: z.enum(['list', 'write', 'patch', 'delete']),
  name: z.string().optional(),
  description: z.string().optional().describe('what it does and when to use it'),
  text: z.string().optional(),
  old: z.string().min(1).optional(),
  file: z.string().optional().describe('scripts/x.py or references/x.md, if not SKILL.md'),
});

export function skillsPack(learning: Learning): PackContents {
  const { skills, inbox } = learning;
  const tool = defineTool({
    name: 'skill',
    description:
      'Keep a procedure after a hard task or a corrected mistake; most tasks need none. write: `text` is the steps, in Markdown. patch: replace `old` with `text`; prefer it to a new skill. Read one with load.',
    input,
    async prepare({ action, name: written, description, text: given, old, file: path = skillFile }, context) {
      const usable = (await skills.catalogue.refresh()).filter(isUsable);
      if (action === 'list') {
        const output = usable.map((skill) => `${skill.name}: ${skill.description}`).join('\n') || 'There are no skills yet.';
        return { effects: [], run: () => ({ output, ...(usable.some(({ author }) => author === 'import') && { tainted: true }) }) };
      }
      if (action === 'delete') return deletion(learning, written ?? '', context);
      if (!written || given === undefined || (action === 'patch' && !old)) throw new Error('Give `name` and `text`, and `old` to patch.');
      const name = skills.nameFor(written);
      const needsHeader = !old && path === skillFile && !given.startsWith('---');
      if (needsHeader && !description) throw new Error('Give a `description` too.');
      const isProposed = (): boolean => inbox.waiting().some(({ title }) => title === `${name}/${skillFile}`);
      if (path !== skillFile && !skills.catalogue.find(name) && !isProposed()) throw new Error(`Write the ${skillFile} of ${name} first.`);
      const whole = needsHeader ? composeSkill(name, description ?? '', given) : given;
      const change = { name, path, text: whole, ...(old ? { old } : { version: (await skills.open(name, path)).version }) };
      const [file, text] = await skills.preview(change);
      return keep(learning, context, {
        kind: 'skill',
        title: `${name}/${path}`,
        data: change,
        texts: async () => [file.text, text],
        apply: (cause) => skills.apply(change, cause),
      });
    },
  });
  return { tools: [tool] };
}

/** The agent deletes only what the curator may set aside: its own skills, unless the user has pinned them. */
function deletion(learning: Learning, written: string, context: ToolContext): Action {
  const { skills } = learning;
  const skill = skills.catalogue.find(written);
  if (!skill || !isUsable(skill)) throw new Error(`There is no skill "${written}". "list" shows them.`);
  const { name } = skill;
  if (!isCurated(skill)) throw new Error(`${name} is pinned, or you did not make it. The user can delete it under Memory → Skills.`);
  return keep(learning, context, {
    kind: 'skill',
    title: name,
    data: { deletes: name },
    texts: async () => [(await skills.open(name)).text, ''],
    apply: (cause) => skills.remove(name, cause),
  });
}
