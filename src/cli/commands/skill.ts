import { resolve } from 'node:path';
import type { Skill } from '../../protocol/learning.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { isConfirmed } from '../ask.ts';
import { type Client, withClient } from '../client.ts';
import { writeNewFile } from '../new-file.ts';
import { language, note, print, printList, say } from '../terminal.ts';

const options = { json: { type: 'boolean' }, yes: { type: 'boolean' }, force: { type: 'boolean' } } as const;
const marks = new Map<string, { pinned?: boolean; state?: 'active' | 'archived' }>([
  ['pin', { pinned: true, state: 'active' }],
  ['unpin', { pinned: false }],
  ['archive', { state: 'archived' }],
  ['restore', { state: 'active' }],
]);

export default function skillCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, options, args.includes('export') ? 3 : 2);
  const [action = 'list', name, file] = positionals;
  const param = { name: encodeURIComponent(name ?? '') };
  const json = marks.get(action);
  return withClient(async ({ skills }) => {
    if (action === 'import' && name) return importSkills(skills, name, values.yes);
    if (action === 'list' && !name)
      printList(await (await skills.$get()).json(), values.json, lineFor, { en: 'There are no skills yet.', zh: '还没有技能。' });
    else if (action === 'show' && name) print((await (await skills[':name'].$get({ param })).json()).text);
    else if (action === 'export' && name && file)
      await writeNewFile(file, values.force, async () => (await skills[':name'].export.$get({ param })).bytes());
    else if (action === 'remove' && name) await skills[':name'].$delete({ param });
    else if (json && name) await skills[':name'].$patch({ param, json });
    else if (action === 'merge' && !name) {
      const { length } = (await (await skills.merges.$post()).json()).proposals;
      print(
        say({
          en: `Merges proposed: ${length}. See protean memory inbox.`,
          zh: `提出了 ${length} 项合并建议。请运行 protean memory inbox 查看。`,
        }),
      );
    } else {
      throw new UsageError({
        en: 'Use: protean skill list | import SOURCE | export NAME FILE | merge, or show, pin, unpin, archive, restore or remove NAME.',
        zh: '用法：protean skill list | import 来源 | export 名称 文件 | merge，或 show、pin、unpin、archive、restore、remove 名称。',
      });
    }
    return 0;
  });
}

function lineFor({ name, pinned, state, problem, description }: Skill): string {
  return [name, pinned && state === 'active' ? 'pinned' : state, problem ? describeProblem(problem, language) : description].join('\t');
}

async function importSkills({ offers }: Client['skills'], written: string, isAgreed = false): Promise<number> {
  const source = /^(\w+:\/\/|git@)/.test(written) ? written : resolve(written);
  const { token, skills, skipped } = await (await offers.$post({ json: { source } })).json();
  for (const { name, files, replaces } of skills) {
    for (const { path, size, text = '' } of files) note(`── ${name}/${path} (${size} B)\n${text}`);
    if (replaces)
      note(say({ en: `It replaces your ${name}, which stays in the history.`, zh: `它将替换现有的 ${name}，原技能保留在历史中。` }));
  }
  for (const problem of skipped) note(say({ en: 'Left out: ', zh: '已略过：' }) + describeProblem(problem, language));
  if (!isAgreed && !(await isConfirmed({ en: 'Install?', zh: '安装吗？' }))) {
    note(say({ en: 'Nothing was installed. --yes installs without asking.', zh: '未安装任何内容。加上 --yes 可直接安装。' }));
    return 1;
  }
  const names = await (await offers[':token'].install.$post({ param: { token }, json: {} })).json();
  print(say({ en: `Imported ${names.join(', ')}`, zh: `已导入 ${names.join('、')}` }));
  return 0;
}
