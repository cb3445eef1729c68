import { resolve } from 'node:path';
import { addsAnything, describeTally, kindNames, mergeRule, replaceRule, waitingNames } from '../../protocol/describe-transfer.ts';
import { type Preview, partOf } from '../../protocol/transfer.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { isConfirmed } from '../ask.ts';
import { withClient } from '../client.ts';
import { note, print, printJson, say } from '../terminal.ts';
import { followed, listed, noteSkipped, partsIn } from '../transfer.ts';

const options = { yes: { type: 'boolean' }, replace: { type: 'boolean' }, only: { type: 'string' }, json: { type: 'boolean' } } as const;
const usage = 'protean import PATH [--yes] [--replace] [--only KIND,...] [--json]';

export default async function importCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, options, 1);
  const [path] = positionals;
  if (!path) throw new UsageError({ en: `Use: ${usage}`, zh: `用法：${usage}` });
  const choice = { parts: partsIn(values.only), replace: values.replace ?? false };
  const tell = values.json ? note : print;

  return withClient(async (api) => {
    const found = await (await followed(api, api.transfer.preview.$post({ json: { path: resolve(path) } }))).json();
    const preview = { ...found, tallies: found.tallies.filter(({ kind }) => choice.parts.includes(partOf[kind])) };
    tell(described(preview, choice.replace));
    noteSkipped(preview.skipped);

    const hasWork = addsAnything(preview.tallies);
    const isWanted = hasWork && (values.yes || (await isConfirmed({ en: 'Import?', zh: '确认导入？' })));
    const json = { token: preview.token, ...choice };
    const imported = isWanted ? await (await followed(api, api.transfer.import.$post({ json }))).json() : null;
    await api.transfer.$delete();

    if (imported) noteSkipped(imported.skipped);
    if (values.json) printJson({ preview, imported });
    if (imported) tell(say({ en: 'Imported.', zh: '导入完成。' }));
    else if (!hasWork) tell(say({ en: 'There is nothing to add.', zh: '没有需要导入的内容。' }));
    else
      note(say({ en: 'Nothing was imported. To import without being asked, add --yes.', zh: '未导入任何内容。加上 --yes 可直接导入。' }));
    const isAllLeftOut = !found.tallies.length && found.skipped.count > 0;
    return (hasWork && !imported) || isAllLeftOut ? 1 : 0;
  });
}

function described({ name, source, tallies, waiting }: Preview, replaces: boolean): string {
  return [
    say({ en: `${name}, from ${source}:`, zh: `${name}，来自 ${source}：` }),
    ...tallies.map(
      (tally) =>
        `  ${say(kindNames[tally.kind])}: ${say(describeTally(tally))}${tally.different ? ` (${tally.differing.join(', ')})` : ''}`,
    ),
    ...listed(waiting, ({ what, name }) => `${say(waitingNames[what])}: ${name}`),
    ...(tallies.some(({ different }) => different) ? [say(replaces ? replaceRule : mergeRule)] : []),
  ].join('\n');
}
