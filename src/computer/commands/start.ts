import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { narrowed } from '../../guard/bounds.ts';
import { registries } from '../../guard/commands.ts';
import { isWithin, outermost, overlaps } from '../../guard/places.ts';
import { ofKind } from '../../protocol/effects.ts';
import { realPath } from '../paths.ts';
import { type Launch, Process } from '../processes/process.ts';
import { trustedProgram } from '../processes/programs.ts';
import { bashArguments, powerShellArguments, withPipes } from '../processes/shells.ts';
import type { BackEnd } from '../sandbox/back-end.ts';
import * as environment from '../sandbox/environment.ts';
import { type Census, setAside, takeCensus } from '../sandbox/runs-later.ts';
import { toolFolders, viewOf, withoutLinks } from '../sandbox/view.ts';
import type { Plan, Site } from './plan.ts';
import { Task } from './task.ts';

/** Takes a snapshot and starts the command. One that only reads needs none, and is given nothing to write to. */
export async function startCommand(plan: Plan, signal: AbortSignal): Promise<Task> {
  const { site, isConfined, isReadOnly, writable, thawed } = plan;
  const { session, confinement, caller, turn, commands } = site;
  const { places, snapshots, store } = commands;
  session.makeRoom();
  const watch = isReadOnly ? undefined : await snapshots.watch(turn, writable, signal);
  try {
    const before = isConfined && watch ? await takeCensus(writable, places) : undefined;
    const frozen = before && watch ? frozenPaths(plan, before, watch.uncovered) : [];
    const launch = isConfined && confinement.kind !== 'none' ? await confined(plan, confinement.backEnd, frozen) : unconfined(plan);
    signal.throwIfAborted();

    const task = new Task(plan.command, new Process(launch, caller.workspace), plan, async (ended) => {
      try {
        if (!before) return;
        // What was frozen can only have been changed by the user.
        const exempt = [...thawed.runsLater, ...frozen.filter((path) => before.found.has(path))];
        ended.setAside = setAside(before, await takeCensus(writable, places), exempt, ended.isInBackground);
      } finally {
        await watch?.finish();
      }
    });
    session.tasks.set(task.id, task);
    // One that ends within its call is never asked about again.
    task.done.then(() =>
      task.isInBackground ? store.notices.publish({ type: 'processes', id: turn.chat }) : session.tasks.delete(task.id),
    );
    return task;
  } catch (error) {
    await watch?.finish();
    throw error;
  }
}

/** The name by which a command finds the chat's temporary folder. */
export function temporaryFolderOf({ confinement, session }: Site): string {
  return confinement.kind === 'none' || (confinement.kind === 'system' && process.platform === 'darwin')
    ? session.scratch.temporary
    : '/tmp';
}

function frozenPaths({ site: { commands, turn }, thawed, writable }: Plan, { found }: Census, uncovered: string[]): string[] {
  const mayChange = (path: string): boolean =>
    thawed.runsLater.some((allowed) => overlaps(path, allowed)) ||
    thawed.foldersToGo.some((folder) => isWithin(dirname(path), folder)) ||
    // Such as a clone's settings. They are checked afterwards instead.
    commands.snapshots.madeBy(turn.chat, path);
  const runsLater = Array.from(found).flatMap(([path, mark]) => (mark === 'secret' || mayChange(path) ? [] : [path]));
  const beyondSnapshot = uncovered.filter((path) => !thawed.uncovered.some((allowed) => overlaps(path, allowed)));
  // A link cannot be frozen, only what it leads to. The link itself is checked afterwards.
  const targets = runsLater.filter(existsSync).map((path) => realPath(path));
  return outermost([...targets, ...beyondSnapshot]).filter((path) => existsSync(path) && writable.some((root) => isWithin(path, root)));
}

async function confined(plan: Plan, backEnd: BackEnd, frozen: string[]): Promise<Launch> {
  const { command, site, isReadOnly, effects } = plan;
  const { commands, session, confinement, caller, searchPath } = site;
  const { places, env: own } = commands;
  const temporary = temporaryFolderOf(site);
  const isOnline = effects.some(({ kind }) => kind === 'network' || kind === 'registries');
  session.hasOwnPackages ||= isOnline || registries.some(plan.admits);

  const usesSystem = confinement.kind === 'system';
  const tools = usesSystem ? toolFolders(searchPath, places.userHome, environment.toolchainPaths(own)) : [];
  const granted = [...ofKind(caller.grants, 'file').map(({ path }) => path), ...caller.typedPaths];
  const readable = [...narrowed(granted, caller.bounds), ...(plan.readable ?? [])];
  const open = viewOf({ writable: plan.writable, readable, tools, frozen }, places, session.scratch.root);
  const view = isReadOnly ? { ...open, readable: [...open.readable, ...open.writable], writable: [] } : open;
  const env = {
    ...environment.confinedEnvironment(temporary),
    ...(usesSystem && { ...environment.toolchainEnvironment(own), HOME: places.userHome, PATH: withoutLinks(searchPath) }),
    ...(session.hasOwnPackages && environment.ownPackageStores(temporary)),
    ...plan.mirrors,
    ...(!isReadOnly && (await plan.git.identity(caller.workspace))),
    ...plan.env,
  };
  return backEnd.launch({ command, workspace: caller.workspace, env, view, isOnline });
}

function unconfined({ command, site: { commands, searchPath }, writable, env: more }: Plan): Launch {
  const isWindows = process.platform === 'win32';
  const find = (name: string): string | undefined => trustedProgram(name, isWindows ? searchPath : `/bin:${searchPath}`, writable);
  const env = { ...environment.unconfinedEnvironment(commands.env, commands.places.userHome, searchPath), ...more };
  const powerShell = isWindows && (find('pwsh') ?? find('powershell'));
  if (powerShell) return { argv: [powerShell, ...powerShellArguments(command)], env };
  const [bash, cat] = [find('bash'), find('cat')];
  if (isWindows || !bash || !cat)
    throw new Error('This computer has no shell that Protean can use. Use the file tools or TypeScript instead.');
  return { argv: withPipes([bash, ...bashArguments(command)], { bash, cat }), env };
}
