import type { Clock } from '../agent/scheduler/clock.ts';
import { Scheduler } from '../agent/scheduler/scheduler.ts';
import { scheduleJobs } from '../apps/actions/jobs.ts';
import { Apps } from '../apps/apps.ts';
import { Bridge } from '../apps/bridge.ts';
import { Cards } from '../apps/cards/cards.ts';
import { Logic } from '../apps/cards/logic.ts';
import { Pictures } from '../apps/cards/pictures.ts';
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
import { type Environment, prepareHome } from '../store/home.ts';
import { Store } from '../store/store.ts';
import { WebSearch } from '../tools/search/web-search.ts';
import { BackupKeeper } from '../transfer/recovery/backup-keeper.ts';
import { Transfers } from '../transfer/transfers.ts';
import { Assets } from './assets.ts';
import { openLearning } from './learning.ts';
import { Log } from './log.ts';
import { Phone } from './phone/phone.ts';
import { findServer } from './running-server.ts';

export type Parts = ReturnType<typeof openParts>;

/** All that tools and routes work with. */
export function openParts(env: Environment, stopChat: (chat: string) => Promise<void>, clock?: Clock, assetFolder?: string) {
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
  const desktop = new Desktop({ store, grants, env, after, stopChat });
  const browsers = new Browsers(store, http.routes, env, after);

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
    network,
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
  };
}
