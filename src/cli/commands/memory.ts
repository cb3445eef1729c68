import { memoryFiles, origins } from '../../protocol/learning.ts';
import { describeProblem, Problem } from '../../protocol/problem.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { withClient } from '../client.ts';
import { language, note, print, printList, say } from '../terminal.ts';

const options = { json: { type: 'boolean' }, user: { type: 'boolean' }, force: { type: 'boolean' } } as const;

const done = {
  undo: { en: 'Undone', zh: '已撤销' },
  accept: { en: 'Accepted', zh: '已接受' },
  decline: { en: 'Declined', zh: '已拒绝' },
};

function suggestForce(error: unknown): never {
  if (Problem.from(error).code === 'changed-since')
    note(say({ en: '--force undoes the later changes too.', zh: '加上 --force 可连同之后的改动一起撤销。' }));
  throw error;
}

export default async function memoryCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, options, Infinity);
  const [action = 'show', ...words] = positionals;
  const word = words.join(' ');
  const param = { id: encodeURIComponent(word) };
  const list = <Item>(items: Item[], textOf: (item: Item) => string): void =>
    printList(items, values.json, textOf, { en: 'There is nothing here.', zh: '暂无内容。' });
  await withClient(async ({ memory, revisions, inbox }) => {
    if (action === 'show' && !word)
      list(
        await (await memory.$get()).json(),
        (file) => `# ${file.path}\n${file.problem ? describeProblem(file.problem, language) : file.text}\n`,
      );
    else if ((action === 'add' || action === 'remove') && word) {
      const name = values.user ? 'user' : 'memory';
      const { overflowed } = await (await memory[':name'].$post({ param: { name }, json: { action, text: word } })).json();
      print(say({ en: `Saved ${memoryFiles[name].file}`, zh: `已保存 ${memoryFiles[name].file}` }));
      if (overflowed) note(say({ en: 'What did not fit went to the knowledge base.', zh: '放不下的内容已移到知识库。' }));
    } else if (action === 'history' && !word) {
      const all = await (await revisions.$get({ query: {} })).json();
      list(all, ({ id, at, subject, origin, undone }) =>
        [id, new Date(at).toISOString(), subject, say(origins[origin]), ...(undone ? [say(done.undo)] : [])].join('\t'),
      );
    } else if (action === 'undo' && word) {
      await revisions[':id'].undo.$post({ param, json: { force: Boolean(values.force) } }).catch(suggestForce);
      note(say(done.undo));
    } else if (action === 'inbox' && !word)
      list(await (await inbox.$get()).json(), ({ id, title, preview }) => `${id}\t${title}\n${preview}\n`);
    else if ((action === 'accept' || action === 'decline') && word) {
      await inbox[':id'][action].$post({ param });
      note(say(done[action]));
    } else {
      throw new UsageError({
        en: 'Use: protean memory show | add TEXT | remove TEXT | history | undo N | inbox | accept N | decline N.',
        zh: '用法：protean memory show | add 文字 | remove 文字 | history | undo N | inbox | accept N | decline N。',
      });
    }
  });
  return 0;
}
