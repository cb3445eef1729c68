import { existsSync } from 'node:fs';
import * as z from 'zod';
import type { Action, ToolContext } from '../../agent/tool.ts';
import type { Request, Site } from '../../computer/commands/plan.ts';
import type { Task } from '../../computer/commands/task.ts';
import { usersLanguage } from '../../computer/desktop/users-language.ts';
import { isWithin } from '../../guard/places.ts';
import { decide } from '../../guard/policy.ts';
import type { Files } from '../files.ts';

const slowStartMs = 2000;
const takingSnapshot = { en: 'Saving a copy of your files first, for undo…', zh: '正在先保存文件副本，以便撤销…' };

/** How a call asks for more than the sandbox gives. */
export const wishes = {
  hosts: z.array(z.string()).max(20).optional(),
  paths: z.array(z.string().min(1)).max(20).optional(),
};

/** What the shell and code tools share: a command's effects, and the way to start it once they are allowed. */
export async function prepareCommand(
  { paths = [], ...request }: Request,
  site: Site,
  files: Files,
  context: ToolContext,
): Promise<Required<Pick<Action, 'effects' | 'preview'>> & { start(): Promise<Task> }> {
  const targets = paths.map((path) => files.locate(path, context));
  for (const { path, label, app } of targets) {
    if (app) throw new Error('Commands cannot reach app:// files. Use read, write and edit.');
    const isInReach = existsSync(path) || site.writable.some((folder) => isWithin(path, folder));
    if (!isInReach) throw new Error(`${label} does not exist. In "paths", name the folder that is to hold it.`);
  }
  const { planCommand } = await import('../../computer/commands/plan.ts');
  const plan = await planCommand({ ...request, paths: targets.map(({ path }) => path) }, site);
  const isShown = plan.effects.some(
    (effect) => effect.kind === 'command' && decide(effect, site.caller, site.commands.places).verdict === 'ask',
  );
  return {
    effects: [...plan.effects, ...targets.map((target) => files.effectOn(target, 'write'))],
    preview: async () => (isShown ? '' : `$ ${request.command}`),
    async start() {
      const { startCommand } = await import('../../computer/commands/start.ts');
      const { store, env } = site.commands;
      const slow = setTimeout(() => context.report(`${takingSnapshot[usersLanguage(store.settings, env)]}\n`), slowStartMs);
      return startCommand(plan, context.signal).finally(() => clearTimeout(slow));
    },
  };
}
