import { offered, type Pack, type PackContents, type Tool } from '../agent/tool.ts';
import { Toolbox } from '../agent/toolbox.ts';
import type { ToolGroup } from '../protocol/agents.ts';
import { unavailable } from '../protocol/safety.ts';
import { appTool } from '../tools/app.ts';
import { askTool } from '../tools/ask/ask.ts';
import { renderer } from '../tools/browser/renderer.ts';
import { editTool } from '../tools/edit.ts';
import { fetchTool } from '../tools/fetch/fetch.ts';
import { Files } from '../tools/files.ts';
import { loadTool } from '../tools/load.ts';
import { McpPacks } from '../tools/mcp/packs.ts';
import { readTool } from '../tools/read.ts';
import { shellTool } from '../tools/shell/shell.ts';
import { writeTool } from '../tools/write.ts';
import type { Automation } from './automation.ts';
import { packList } from './pack-list.ts';
import type { Parts } from './parts.ts';

/** The nine tools, and the packs. `automation` needs the runs, which in turn need these. */
export function openTools(parts: Parts, automation: () => Automation): { toolbox: Toolbox; toolGroups(): ToolGroup[] } {
  const { store, places, grants, snapshots, commands, http, namedSecrets, browsers, mcp, apps, versions, requirements, checker, learning } =
    parts;
  const files = new Files(apps, snapshots, grants, versions);
  const mcpPacks = new McpPacks(mcp, places, store.notices);
  const browsing = { browsers, files, places, settings: store.settings };
  const fileTools = [readTool(files, places, store), writeTool(files), editTool(files)];

  let opened: Record<string, PackContents> | undefined;
  /** Most chats load no pack, and their code and schemas would be a tenth of a short run. The toolbox cannot await an import. */
  function contentsOf(name: string): PackContents | undefined {
    opened ??= (require('./pack-contents.ts') as typeof import('./pack-contents.ts')).openPacks(parts, automation(), files, fileTools);
    return opened[name];
  }
  const packs = Object.entries(packList).map(
    ([name, listing]): Pack => ({
      name,
      ...listing,
      get tools() {
        return contentsOf(name)?.tools ?? [];
      },
      get open() {
        return contentsOf(name)?.open;
      },
    }),
  );
  const allPacks = (): Pack[] => [...packs, ...mcpPacks.list()];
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
