import { Summaries } from '../agent/context/summaries.ts';
import { Runs } from '../agent/runs.ts';
import type { Clock } from '../agent/scheduler/clock.ts';
import { Scheduler } from '../agent/scheduler/scheduler.ts';
import { SlashCommands } from '../agent/slash-commands.ts';
import { offered, type Pack, type Tool } from '../agent/tool.ts';
import { Toolbox } from '../agent/toolbox.ts';
import { notifyOfUnanswered } from '../agent/unanswered.ts';
import { scheduleJobs } from '../apps/actions/jobs.ts';
import { Apps } from '../apps/apps.ts';
import { Bridge } from '../apps/bridge.ts';
import { Cards } from '../apps/cards/cards.ts';
import { Logic } from '../apps/cards/logic.ts';
import { Pictures } from '../apps/cards/pictures.ts';
import { checkChangedApps } from '../apps/check/before-finishing.ts';
import { Checker } from '../apps/check/checker.ts';
import { Installer } from '../apps/packages/installer.ts';
import { Registries } from '../apps/packages/registries.ts';
import { Requirements } from '../apps/requirements.ts';
import { openServices } from '../apps/services/services.ts';
import { Themes } from '../apps/themes/themes.ts';
import { Versions } from '../apps/versions/versions.ts';
import { Browsers } from '../computer/browser/browsers.ts';
import { HeadlessBrowser } from '../computer/browser/headless.ts';
import { Commands } from '../computer/commands/commands.ts';
import { Desktop } from '../computer/desktop/control/desktop.ts';
import { Http } from '../computer/http/http.ts';
import { Routes } from '../computer/http/routes.ts';
import { McpServers } from '../computer/mcp/servers.ts';
import { Channels } from '../computer/messages/channels.ts';
import { findPlaces } from '../computer/paths.ts';
import { Snapshots } from '../computer/snapshots.ts';
import { Undo } from '../computer/undo/undo.ts';
import { Workspaces } from '../computer/workspaces.ts';
import { Grants } from '../guard/grants.ts';
import { NamedSecrets } from '../guard/named-secrets.ts';
import { Secrets } from '../guard/secrets.ts';
import { Agents } from '../knowledge/agents/agents.ts';
import { KnowledgeBase } from '../knowledge/base/knowledge-base.ts';
import { Connections } from '../models/connections.ts';
import { Embeddings } from '../models/embeddings.ts';
import { AppNetwork } from '../peers/app-network.ts';
import { appGoods, skillGoods } from '../peers/goods.ts';
import { Nearby } from '../peers/nearby.ts';
import { Sharing } from '../peers/sharing.ts';
import { unavailable } from '../protocol/safety.ts';
import { type Environment, prepareHome } from '../store/home.ts';
import { Store } from '../store/store.ts';
import { appTool } from '../tools/app.ts';
import { appDataPack } from '../tools/app-data.ts';
import { appVersionsPack } from '../tools/app-versions.ts';
import { appearancePack } from '../tools/appearance.ts';
import { askTool } from '../tools/ask/ask.ts';
import { belongings } from '../tools/belongings.ts';
import { browserPack, renderer } from '../tools/browser/pack.ts';
import { cardsPack } from '../tools/cards.ts';
import { clipboardPack } from '../tools/clipboard.ts';
import { codePack } from '../tools/code/code.ts';
import { namedAgents } from '../tools/delegate/named-agents.ts';
import { delegatePack } from '../tools/delegate/pack.ts';
import { keepPlansIn } from '../tools/delegate/plan-notes.ts';
import { desktopPack } from '../tools/desktop.ts';
import { editTool } from '../tools/edit.ts';
import { fetchTool } from '../tools/fetch/fetch.ts';
import { Files } from '../tools/files.ts';
import { knowledgePack, recallKnowledge } from '../tools/knowledge.ts';
import { loadTool } from '../tools/load.ts';
import { McpPacks } from '../tools/mcp/packs.ts';
import { notifyPack } from '../tools/notify.ts';
import { officePack } from '../tools/office/pack.ts';
import { organisePack } from '../tools/organise/pack.ts';
import { pastChatTools } from '../tools/past-chats.ts';
import { readTool } from '../tools/read.ts';
import { searchPack } from '../tools/search/search.ts';
import { WebSearch } from '../tools/search/web-search.ts';
import { processPack } from '../tools/shell/process.ts';
import { shellTool } from '../tools/shell/shell.ts';
import { showPack } from '../tools/show/pack.ts';
import { timePack } from '../tools/time.ts';
import { writeTool } from '../tools/write.ts';
import { BackupKeeper } from '../transfer/recovery/backup-keeper.ts';
import { Transfers } from '../transfer/transfers.ts';
import { Assets } from './assets.ts';
import { openAutomation } from './automation.ts';
import { ChatKeeper } from './chat-keeper.ts';
import { openLearning } from './learning.ts';
import { Log } from './log.ts';
import { Phone } from './phone/phone.ts';
import { findServer } from './running-server.ts';

export type Core = ReturnType<typeof openCore>;

/** The one place where the parts are wired together. */
export function openCore(env: Environment, clock?: Clock, assetFolder?: string) {
  const store = new Store(prepareHome(env));
  const backups = new BackupKeeper(store);
  const places = findPlaces(store.home, env.HOME);
  const transfers = new Transfers(store, places);
  const secrets = new Secrets(store.home, env.PROTEAN_KEYCHAIN === 'off' ? undefined : Bun.secrets);
  const grants = new Grants(store);
  const workspaces = new Workspaces(store.settings, places);
  const snapshots = new Snapshots(store, places);
  const themes = new Themes(store, snapshots.trees);
  const log = new Log(store, secrets, env);
  const undo = new Undo(store, snapshots);
  const connections = new Connections(store, secrets, env);
  const scheduler = new Scheduler(store.db, clock);
  const phone = new Phone(store, scheduler.clock);
  const ownPort = (): number => Number(URL.parse(findServer(store.home)?.url ?? '')?.port);
  const http = new Http(new Routes(env, ownPort, (url, isHere) => phone.isOwn(url, isHere)));
  const knowledge = new KnowledgeBase(store, places, http, new Embeddings(store, secrets, connections, env));
  const search = new WebSearch(store.settings, secrets, connections, http);
  const channels = new Channels(store.settings, secrets, http, env);
  const namedSecrets = new NamedSecrets(store.settings, secrets);
  const apps = new Apps(store);
  const appServices = openServices({ store, grants, places, connections, apps, http, scheduler, env });
  const nearby = new Nearby(store, secrets, env);
  const network = new AppNetwork(nearby, store.notices, appServices);
  const outside = { ...appServices, network };
  const bridge = new Bridge(store, places, apps, outside);
  scheduleJobs(scheduler, store.notices, apps, bridge.actions, outside);
  const assets = new Assets(assetFolder);
  const versions = new Versions(store, snapshots, apps, bridge.data, grants);
  const requirements = new Requirements(store);
  const installer = new Installer({ apps, versions, requirements, data: bridge.data, grants });
  const registries = new Registries(store.settings, http, (path) => assets.read(`/registry/${path}`));
  const browser = new HeadlessBrowser(env);
  const checker = new Checker(apps, bridge.data, store.notices, { browser, places, libraries: assets });
  const cardPictures = new Pictures(browser, assets);
  const cards = new Cards(store, apps, scheduler, new Logic(apps, bridge, cardPictures, appServices.language));

  const commands = new Commands(store, places, snapshots, env);
  const learning = openLearning(knowledge, snapshots, scheduler, commands);
  const sharing = new Sharing(nearby, {
    app: appGoods({ apps, requirements, data: bridge.data, libraries: assets }, installer),
    skill: skillGoods(learning),
  });
  const agents = new Agents(learning);

  const after: Clock['after'] = (milliseconds, action) => scheduler.clock.after(milliseconds, action);
  const mcp = new McpServers({ store, secrets, grants, routes: http.routes, env, userHome: places.userHome, after });
  const mcpPacks = new McpPacks(mcp, places, store.notices);
  const desktop = new Desktop({ store, grants, env, after, stopChat: (chat): Promise<void> => runs.stop(chat) });

  const files = new Files(apps, snapshots, grants, versions);
  const browsers = new Browsers(store, http.routes, env, after);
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
  const toolbox = new Toolbox(tools, allPacks, switchedOff);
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
  const toolGroups = () =>
    [{ name: '', tools }, ...offered(allPacks(), [])].map((group) => ({ name: group.name, tools: group.tools.map(({ name }) => name) }));
  const automation = openAutomation({
    store,
    env,
    places,
    channels,
    scheduler,
    runs,
    workspaces,
    agents,
    learning,
    connections,
    toolGroups,
  });
  packs.push(delegatePack(namedAgents(agents, automation.briefOfName), keepPlansIn(knowledge, places)), ...automation.packs);
  runs.recover();
  const keeper = new ChatKeeper(store, runs, commands, snapshots, transfers);
  const stopNotifying = notifyOfUnanswered(store, scheduler.clock, env);

  async function close(): Promise<void> {
    bridge.workers.close();
    network.close();
    await nearby.close();
    await transfers.close();
    await scheduler.stop();
    await runs.close();
    desktop.close();
    await mcp.close();
    stopNotifying();
    await appServices.model.closeAll();
    await knowledge.close();
    await browser.close();
    await browsers.closeAll();
    await commands.close();
    await connections.builtIn.close();
    await snapshots.close();
    await keeper.close();
    store.close();
    backups.close();
  }
  return {
    env,
    store,
    backups,
    transfers,
    places,
    secrets,
    grants,
    workspaces,
    snapshots,
    undo,
    commands,
    connections,
    http,
    knowledge,
    learning,
    agents,
    automation,
    search,
    channels,
    namedSecrets,
    mcp,
    desktop,
    themes,
    log,
    scheduler,
    apps,
    appServices,
    bridge,
    nearby,
    sharing,
    phone,
    cards,
    cardPictures,
    versions,
    requirements,
    installer,
    registries,
    assets,
    browser,
    browsers,
    checker,
    runs,
    slashCommands,
    keeper,
    close,
  };
}
