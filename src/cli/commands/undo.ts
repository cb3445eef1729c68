import { describeEffect } from '../../protocol/describe-effects.ts';
import { heldReasons, lastingTexts, type Undone } from '../../protocol/undo.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { readLine } from '../ask.ts';
import { withClient } from '../client.ts';
import { isTerminal, note, print, say } from '../terminal.ts';

const options = { redo: { type: 'boolean' }, force: { type: 'boolean' }, keep: { type: 'boolean' } } as const;

export default async function undoCommand(args: string[]): Promise<number> {
  const { redo, force, keep } = readArguments(args, options, 0).values;
  if (force && keep) throw new UsageError({ en: 'Choose --force or --keep, not both.', zh: '--force 和 --keep 只能选一个。' });
  const direction = redo ? 'redo' : 'undo';

  return withClient(async (api) => {
    let undone: Undone = await (await api.undo.$post({ json: { path: process.cwd(), direction } })).json();
    const { chat, turn: seq, lasting } = undone;
    const decide = async (decided: { overwrite: string[] } | { keep: string[] }): Promise<Undone> =>
      (await api.undo.turn.$post({ json: { chat, seq, direction, ...decided } })).json();
    let isWhole = report(undone);

    if (keep) await decide({ keep: [...undone.held, ...undone.failed].map(({ path }) => path) });
    else if (undone.held.length) {
      const paths = undone.held.map(({ path }) => path);
      const overwrites = force || (await askToOverwrite());
      if (overwrites === undefined) {
        const command = redo ? 'protean undo --redo' : 'protean undo';
        note(
          say({
            en: `To settle these, run ${command} with --force to overwrite them or --keep.`,
            zh: `再次运行 ${command}，加 --force 覆盖，或加 --keep 保留。`,
          }),
        );
      } else {
        undone = await decide(overwrites ? { overwrite: paths } : { keep: paths });
        isWhole = report(undone) && isWhole;
      }
    }
    if (!redo) reportLasting(lasting);
    return keep || (isWhole && !undone.held.length) ? 0 : 1;
  });
}

/** Returns whether nothing was lost and nothing failed. */
function report({ restored, held, lost, failed }: Undone): boolean {
  for (const path of restored) print(say({ en: `Restored ${path}`, zh: `已恢复 ${path}` }));
  for (const path of lost) note(`${say(lastingTexts.lost)} ${path}`);
  for (const { path, cause } of failed) note(say({ en: `Could not restore ${path}: ${cause}`, zh: `无法恢复 ${path}：${cause}` }));
  for (const { path, reason } of held) note(say({ en: `Left ${path} alone. `, zh: `未改动 ${path}。` }) + say(heldReasons[reason]));
  return !lost.length && !failed.length;
}

function reportLasting({ effects, committedIn }: Undone['lasting']): void {
  if (effects.length || committedIn.length) note(say(lastingTexts.title));
  for (const { action, target } of effects.map(describeEffect)) note(`  ${say(action)} ${target}`);
  for (const path of committedIn) note(`  ${say(lastingTexts.commits)} ${path}`);
}

/** No answer if there is no terminal, or it is closed or interrupted. */
async function askToOverwrite(): Promise<boolean | undefined> {
  if (!isTerminal.input) return undefined;
  const typed = await readLine(say({ en: '[1] Overwrite them  [2] Keep them ', zh: '[1] 覆盖  [2] 保留 ' }));
  return { 1: true, 2: false }[typed];
}
