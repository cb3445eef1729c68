import { basename } from 'node:path';
import type * as z from 'zod';
import type { Action, ToolContext } from '../../agent/tool.ts';
import type { Commands } from '../../computer/commands/commands.ts';
import { siteOf } from '../../computer/commands/plan.ts';
import { statsAt } from '../../computer/trees/survey.ts';
import type { ToolResult } from '../../protocol/events.ts';
import type { Files } from '../files.ts';
import { producedFile } from '../produced-file.ts';
import { followNew } from '../shell/follow.ts';
import { prepareCommand } from '../shell/prepare.ts';
import type { codeInput } from './code.ts';
import { interpreterFor } from './interpreters.ts';
import { isolatedAction } from './isolated.ts';

const mostFilesShown = 12;
const withoutModule =
  '[Do without it, or install it with shell: python3 -m venv .venv && .venv/bin/pip install NAME. This tool then uses .venv. A chart needs no package: chart (pack show) draws one from a sheet, and its `save` makes a PNG for a document.]';

export async function prepareCode(
  { language, code, ...wishes }: z.output<typeof codeInput>,
  commands: Commands,
  files: Files,
  context: ToolContext,
): Promise<Action> {
  const site = await siteOf(commands, context);
  const showingFiles = (action: Action): Action => ({ ...action, run: () => withFilesMade(action.run, files, context) });
  // A container's image need not hold a runtime for it, either.
  if (language === 'typescript' && site.confinement.kind !== 'system')
    return showingFiles(isolatedAction(code, wishes.paths ?? [], commands.places, files, context));

  const { request, save } = interpreterFor(language, code, site);
  const { effects, start } = await prepareCommand({ ...request, ...wishes }, site, files, context);
  return showingFiles({
    // The name of a temporary file is nothing to grant.
    effects: effects.map((effect) => (effect.kind === 'command' ? { ...effect, prefix: undefined } : effect)),
    preview: async () => code,
    async run() {
      save();
      const result = await followNew(await start(), commands, context);
      return /^ModuleNotFoundError: /m.test(result.output) ? { ...result, output: `${result.output}\n${withoutModule}` } : result;
    },
  });
}

async function withFilesMade(run: Action['run'], files: Files, context: ToolContext): Promise<ToolResult> {
  const changed = async (): Promise<Map<string, string>> =>
    new Map((await files.snapshots.changes.of(context.turn)).map(({ path, after }) => [path, JSON.stringify(after)]));
  const before = await changed();
  const result = await run();
  const made = Array.from(await changed()).flatMap(([path, state]) =>
    state !== before.get(path) && statsAt(path)?.isFile() && !/[/\\]\./.test(path.replace(context.workspace, '')) ? [path] : [],
  );
  if (!made.length) return result;
  const shown = made.slice(0, mostFilesShown);
  const more = made.length > shown.length ? ` and ${made.length - shown.length} more` : '';
  const names = shown.map((path) => basename(path)).join(', ');
  return { ...result, output: `${result.output}\n[Saved and shown to the user: ${names}${more}]`, files: shown.map(producedFile) };
}
