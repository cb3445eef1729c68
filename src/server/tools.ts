import { offered, type Pack, type Tool } from '../agent/tool.ts';
import { Toolbox } from '../agent/toolbox.ts';
import type { ToolGroup } from '../protocol/agents.ts';
import { unavailable } from '../protocol/safety.ts';
import { appTool } from '../tools/app.ts';
import { appDataPack } from '../tools/app-data.ts';
import { appVersionsPack } from '../tools/app-versions.ts';
import { appearancePack } from '../tools/appearance.ts';
import { askTool } from '../tools/ask/ask.ts';
import { browserPack, renderer } from '../tools/browser/pack.ts';
import { cardsPack } from '../tools/cards.ts';
import { clipboardPack } from '../tools/clipboard.ts';
import { codePack } from '../tools/code/code.ts';
import { desktopPack } from '../tools/desktop.ts';
import { editTool } from '../tools/edit.ts';
import { fetchTool } from '../tools/fetch/fetch.ts';
import { Files } from '../tools/files.ts';
import { knowledgePack } from '../tools/knowledge.ts';
import { loadTool } from '../tools/load.ts';
import { McpPacks } from '../tools/mcp/packs.ts';
import { notifyPack } from '../tools/notify.ts';
import { officePack } from '../tools/office/pack.ts';
import { organisePack } from '../tools/organise/pack.ts';
import { pastChatTools } from '../tools/past-chats.ts';
import { readTool } from '../tools/read.ts';
import { searchPack } from '../tools/search/search.ts';
import { processPack } from '../tools/shell/process.ts';
import { shellTool } from '../tools/shell/shell.ts';
import { showPack } from '../tools/show/pack.ts';
import { timePack } from '../tools/time.ts';
import { writeTool } from '../tools/write.ts';
import type { Parts } from './parts.ts';

/** The nine tools, and the packs. `later` gives those that need the runs, which in turn need these. */
export function openTools(parts: Parts, later: () => Pack[]): { toolbox: Toolbox; toolGroups(): ToolGroup[] } {
  const { env, store, places, grants, snapshots, commands, http, namedSecrets, browsers, desktop, search, channels, mcp } = parts;
  const { apps, bridge, versions, requirements, checker, cards, cardPictures, themes, knowledge, learning } = parts;
  const files = new Files(apps, snapshots, grants, versions);
  const mcpPacks = new McpPacks(mcp, places, store.notices);
  const browsing = { browsers, files, places, settings: store.settings };
  const fileTools = [readTool(files, places, store), writeTool(files), editTool(files)];
  const packs: Pack[] = [
    officePack(files),
    organisePack(files, places),
    searchPack(search),
    browserPack(browsing),
    notifyPack(channels),
    clipboardPack(env),
    desktopPack(desktop, env),
    timePack(),
    ...learning.packs,
    knowledgePack(knowledge, files, pastChatTools(store)),
    showPack(files, store, cardPictures),
    appearancePack(themes, files),
    appDataPack(files, bridge.data, bridge.actions),
    appVersionsPack({ apps, versions, snapshots }),
    cardsPack(cards, files),
    codePack(commands, files),
    { ...processPack(commands), needs: ['shell'] },
    { name: 'editor', summary: 'read, write and edit app:// files and attachments', tools: fileTools, standsInFor: 'files' },
  ];
  const allPacks = (): Pack[] => [...packs, ...later(), ...mcpPacks.list()];
  const switchedOff = () => unavailable(store.settings.safety());
  const tools: Tool[] = [
    ...fileTools.map((tool): Tool => ({ ...tool, needs: ['files'] })),
    shellTool(commands, files),
    fetchTool(http, namedSecrets, renderer(browsing)),
    askTool,
    learning.remember,
    appTool(apps, checker, requirements),
    loadTool(() => offered(allPacks(), switchedOff()), learning.reader),
  ];
  return {
    toolbox: new Toolbox(tools, allPacks, switchedOff),
    toolGroups: () =>
      [{ name: '', tools }, ...offered(allPacks(), [])].map(({ name, tools }) => ({ name, tools: tools.map((tool) => tool.name) })),
  };
}
