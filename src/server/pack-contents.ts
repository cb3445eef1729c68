import type { PackContents, Tool } from '../agent/tool.ts';
import { agentPack } from '../tools/agent.ts';
import { appDataPack } from '../tools/app-data.ts';
import { appVersionsPack } from '../tools/app-versions.ts';
import { appearancePack } from '../tools/appearance.ts';
import { browserPack } from '../tools/browser/pack.ts';
import { cardsPack } from '../tools/cards.ts';
import { clipboardPack } from '../tools/clipboard.ts';
import { codePack } from '../tools/code/code.ts';
import { namedAgents } from '../tools/delegate/named-agents.ts';
import { delegatePack } from '../tools/delegate/pack.ts';
import { keepPlansIn } from '../tools/delegate/plan-notes.ts';
import { desktopPack } from '../tools/desktop.ts';
import type { Files } from '../tools/files.ts';
import { knowledgePack } from '../tools/knowledge.ts';
import { memoryPack } from '../tools/learning/memory.ts';
import { skillsPack } from '../tools/learning/skills.ts';
import { notifyPack } from '../tools/notify.ts';
import { officePack } from '../tools/office/pack.ts';
import { organisePack } from '../tools/organise/pack.ts';
import { pastChatTools } from '../tools/past-chats.ts';
import { schedulePack } from '../tools/schedule/schedule.ts';
import { searchPack } from '../tools/search/search.ts';
import { processPack } from '../tools/shell/process.ts';
import { showPack } from '../tools/show/pack.ts';
import { timePack } from '../tools/time.ts';
import type { Automation } from './automation.ts';
import type { packList } from './pack-list.ts';
import type { Parts } from './parts.ts';

export function openPacks(
  parts: Parts,
  automation: Automation,
  files: Files,
  fileTools: Tool[],
): Record<keyof typeof packList, PackContents> {
  const { env, store, places, snapshots, commands, browsers, desktop, search, channels } = parts;
  const { apps, bridge, versions, cards, cardPictures, themes, knowledge, learning, agents } = parts;
  const { routines, runner, briefOfName, toolGroups } = automation;
  return {
    office: officePack(files),
    files: organisePack(files, places),
    search: searchPack(search),
    browser: browserPack({ browsers, files, places, settings: store.settings }),
    notify: notifyPack(channels),
    clipboard: clipboardPack(env),
    desktop: desktopPack(desktop, env),
    time: timePack(),
    memory: memoryPack(learning),
    skills: skillsPack(learning),
    knowledge: knowledgePack(knowledge, files, pastChatTools(store)),
    show: showPack(files, store, cardPictures),
    look: appearancePack(themes, files),
    'app-data': appDataPack(files, bridge.data, bridge.actions),
    'app-versions': appVersionsPack({ apps, versions, snapshots }),
    cards: cardsPack(cards, files),
    code: codePack(commands, files),
    process: processPack(commands),
    editor: { tools: fileTools },
    delegate: delegatePack(namedAgents(agents, briefOfName), keepPlansIn(knowledge, places)),
    schedule: schedulePack({ ...parts, routines, inbox: learning.inbox, apply: (change) => runner.apply(change) }),
    agents: agentPack(agents, learning, toolGroups),
  };
}
