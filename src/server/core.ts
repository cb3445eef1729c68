import { Summaries } from '../agent/context/summaries.ts';
import { Runs } from '../agent/runs.ts';
import type { Clock } from '../agent/scheduler/clock.ts';
import { SlashCommands } from '../agent/slash-commands.ts';
import { notifyOfUnanswered } from '../agent/unanswered.ts';
import { checkChangedApps } from '../apps/check/before-finishing.ts';
import type { Environment } from '../store/home.ts';
import { belongings } from '../tools/belongings.ts';
import { recallKnowledge } from '../tools/knowledge.ts';
import { type Automation, openAutomation } from './automation.ts';
import { ChatKeeper } from './chat-keeper.ts';
import { openParts } from './parts.ts';
import { openTools } from './tools.ts';

export type Core = ReturnType<typeof openCore>;

/** The one place where the parts, the tools and the runs are wired together. */
export function openCore(env: Environment, clock?: Clock, assetFolder?: string) {
  const parts = openParts(env, (chat): Promise<void> => runs.stop(chat), clock, assetFolder);
  const { store, places, grants, connections, scheduler, commands, snapshots, undo, transfers } = parts;
  const { apps, bridge, checker, knowledge, learning } = parts;
  const { toolbox, toolGroups } = openTools(parts, (): Automation => automation);
  const slashCommands = new SlashCommands();
  slashCommands.addSource(learning.commands);
  const runs = new Runs({
    slashCommands,
    store,
    toolbox,
    grants,
    places,
    connections,
    summaries: new Summaries(),
    beforeTurn: [...learning.hooks, recallKnowledge(knowledge)],
    readSkill: async (name, chat) => (await learning.reader.find(name))?.(chat, 'uses'),
    clock: scheduler.clock,
    beforeFinishing: [checkChangedApps(apps, checker)],
    newsFor: (chat) => [
      ...undo.newsFor(chat),
      ...(store.chats.isEmpty(chat) ? belongings({ apps, actions: bridge.actions, grants, knowledge, settings: store.settings }) : []),
    ],
  });
  const automation = openAutomation({ ...parts, runs, toolGroups });
  runs.recover();
  const keeper = new ChatKeeper(store, runs, commands, snapshots, transfers);
  const stopNotifying = notifyOfUnanswered(store, scheduler.clock, env);

  async function close(): Promise<void> {
    bridge.workers.close();
    parts.network.close();
    await parts.nearby.close();
    await transfers.close();
    await scheduler.stop();
    await runs.close();
    parts.desktop.close();
    await parts.mcp.close();
    stopNotifying();
    await parts.appServices.model.closeAll();
    await knowledge.close();
    await parts.browser.close();
    await parts.browsers.closeAll();
    await commands.close();
    await connections.builtIn.close();
    await snapshots.close();
    await keeper.close();
    store.close();
    parts.backups.close();
  }
  return { ...parts, automation, runs, slashCommands, keeper, close };
}
