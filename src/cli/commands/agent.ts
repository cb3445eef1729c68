import { describeLacks, inLanguage } from '../../protocol/agents.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { previewAgent } from '../agent-file.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { isConfirmed } from '../ask.ts';
import { type Client, withClient } from '../client.ts';
import { writeNewFile } from '../new-file.ts';
import { language, note, print, printJson, say } from '../terminal.ts';

const options = { json: { type: 'boolean' }, yes: { type: 'boolean' }, force: { type: 'boolean' } } as const;

export default function agentCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, options, args.includes('export') ? 3 : 2);
  const [action = 'list', name, file] = positionals;
  const param = { id: encodeURIComponent(name ?? '') };
  return withClient(async (api) => {
    const text = async (): Promise<string> => (await (await api.agents[':id'].$get({ param })).json()).text;
    if (action === 'import' && name) return importAgent(api, name, values.yes);
    if (action === 'list' && !name) {
      const all = (await (await api.agents.$get()).json()).map((agent) => inLanguage(agent, language));
      const lines = all.map(({ id, name, problem, description }) => [id, name, problem ? describeProblem(problem, language) : description]);
      if (values.json) printJson(all);
      else print(lines.map((line) => line.join('\t')).join('\n'));
    } else if (action === 'show' && name) print((await text()).trimEnd());
    else if (action === 'export' && name && file) await writeNewFile(file, values.force, text);
    else if (action === 'remove' && name) await api.agents[':id'].$delete({ param });
    else {
      throw new UsageError({
        en: 'Use: protean agent list | show NAME | import FILE | export NAME FILE | remove NAME.',
        zh: '用法：protean agent list | show 名称 | import 文件 | export 名称 文件 | remove 名称。',
      });
    }
    return 0;
  });
}

async function importAgent(api: Client, file: string, isAgreed = false): Promise<number> {
  const { agent, text, model, lacks, replaces } = await previewAgent(api, file);
  const facts = [
    [{ en: 'Name', zh: '名称' }, agent.name],
    [{ en: 'Purpose', zh: '用途' }, agent.description],
    [{ en: 'Tools', zh: '工具' }, agent.tools.join(', ') || '-'],
    [{ en: 'Only these folders', zh: '仅限这些文件夹' }, agent.paths.join(', ')],
    [{ en: 'Most steps', zh: '步数上限' }, agent.maxSteps],
    [{ en: 'Skills', zh: '技能' }, agent.skills.join(', ')],
    [{ en: 'Model', zh: '模型' }, model],
    [{ en: 'Replaces', zh: '将替换' }, replaces],
    [{ en: 'Instructions', zh: '指示' }, agent.instructions],
  ] as const;
  for (const [label, value] of facts) if (value) note(`${say(label)}: ${value}`);
  for (const lack of describeLacks(lacks)) note(say(lack));
  if (!isAgreed && !(await isConfirmed({ en: 'It grants no permission. Import?', zh: '它不会授予任何权限。导入吗？' }))) {
    note(say({ en: 'Nothing was imported. --yes imports without asking.', zh: '未导入任何内容。加上 --yes 可直接导入。' }));
    return 1;
  }
  const { id } = await (await api.agents.import.$post({ json: { text } })).json();
  print(say({ en: `Imported ${id}`, zh: `已导入 ${id}` }));
  return 0;
}
