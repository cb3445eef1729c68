import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import type { Action } from '../../agent/tool.ts';
import { copyAll } from '../../computer/copy.ts';
import { foldersAbove, isFolder } from '../../computer/paths.ts';
import { paced } from '../../computer/trees/pace.ts';
import { statsAt } from '../../computer/trees/survey.ts';
import { walk } from '../../computer/walk.ts';
import { syncFoldersOf } from '../../computer/write-folder.ts';
import { folded, isWithin, runsLater, runsLaterThrough } from '../../guard/places.ts';
import { messageOf } from '../../protocol/problem.ts';
import { listed, matchesOf, type Scene } from './scene.ts';

interface Step {
  from: string;
  to: string;
}

/** Moves or copies. Every step is checked before the first is taken, and nothing is ever replaced. */
export function transfer(kind: 'move' | 'copy', items: { from: string[]; to: string }[], scene: Scene): Action {
  const parts = items.map(({ from, to }) => ({
    sources: from.map((written) => scene.select(written, kind === 'move' ? 'write' : 'read')),
    target: scene.locate(to),
    namesFolder: /[/\\]$/.test(to) || from.length > 1 || from.some((written) => /[*?]/.test(written)),
  }));
  const describe = ({ from, to }: Step): string => `${scene.label(from)} → ${scene.label(to)}`;
  return {
    effects: parts.flatMap(({ sources, target }) => [...sources.map(({ effect }) => effect), scene.effectOn(target, 'write')]),
    preview: async () => items.map(({ from, to }) => `${kind} ${from.join(', ')} → ${to}`).join('\n'),
    async run() {
      const targets = new Set(parts.flatMap(({ target }) => [target.path, ...foldersAbove(target.path)]));
      const planned: Step[] = [];
      for await (const { sources, target, namesFolder } of paced(parts)) {
        const paths = await matchesOf(sources);
        const isInto = namesFolder || paths.length > 1 || isFolder(target.path);
        // A pattern does not mean the folders that the files go to.
        for (const from of paths.filter((path) => paths.length === 1 || !targets.has(path)))
          planned.push({ from, to: isInto ? join(target.path, basename(from)) : target.path });
      }
      // A file goes where the first item that matches it says, so that a last `*` can take the rest.
      const steps = kind === 'move' ? [...Map.groupBy(planned, ({ from }) => from).values()].flatMap((all) => all.slice(0, 1)) : planned;
      await expectPossible(steps, kind, scene);
      const leavingDisk: string[] = [];
      for await (const step of paced(steps)) {
        await admitArrival(step, scene);
        if (kind === 'move' && crossesDisks(step)) leavingDisk.push(step.from);
      }
      await scene.admitLoss(leavingDisk);

      const touched = steps.flatMap(({ from, to }) => (kind === 'move' ? [from, to] : [to]));
      const done: string[] = [];
      await scene.undoably(touched, async () => {
        for await (const step of paced(steps)) {
          await take(step, kind, scene.context.signal).catch((error) => {
            throw new Error(`${describe(step)} failed: ${messageOf(error)}\nThe ${done.length} before it were done.`);
          });
          done.push(describe(step));
        }
        await syncFoldersOf(touched);
      });
      return { output: `${kind === 'move' ? 'Moved' : 'Copied'} ${done.length}:\n${listed(done)}`, tainted: true };
    },
  };
}

async function expectPossible(steps: Step[], kind: 'move' | 'copy', scene: Scene): Promise<void> {
  const taken = new Set<string>();
  const leaving = new Set(kind === 'move' ? steps.map(({ from }) => from) : []);
  const isInLeaving = (path: string): boolean => foldersAbove(path).some((folder) => leaving.has(folder));
  const faultIn = ({ from, to }: Step): string | undefined => {
    const isTaken = taken.has(folded(to));
    taken.add(folded(to));
    if (isWithin(to, from)) return `${scene.label(from)} cannot go into itself, or onto itself.`;
    if (isInLeaving(from) || isInLeaving(to))
      return `${scene.label(from)} → ${scene.label(to)} involves a folder that is itself moved. Use two calls.`;
    if (isTaken) return `Two files would become ${scene.label(to)}. Give one another name.`;
    if (!isFolder(nearestExisting(dirname(to)))) return `${scene.label(nearestExisting(dirname(to)))} is a file, not a folder.`;
    return statsAt(to) && !isRespelling({ from, to }, kind)
      ? `${scene.label(to)} exists. Choose another name, or delete it first.`
      : undefined;
  };
  const faults = (await Array.fromAsync(paced(steps), faultIn)).flatMap((fault) => fault ?? []);
  if (faults.length) throw new Error(`Nothing was changed.\n${listed(faults)}`);
}

/** Where case does not count, a.JPG seems to be in the way of its own new name. */
function isRespelling({ from, to }: Step, kind: 'move' | 'copy'): boolean {
  return kind === 'move' && folded(from) === folded(to) && statsAt(from)?.ino === statsAt(to)?.ino;
}

/** What is harmless can come to run later by its new name, as x/autostart does when x becomes .config. */
async function admitArrival({ from, to }: Step, scene: Scene): Promise<void> {
  const stats = statsAt(from);
  scene.admit((stats?.isSymbolicLink() && runsLaterThrough(to)) || to, 'write');
  if (runsLater(to) || !stats?.isDirectory()) return;
  for await (const { name, entry } of walk(from, { signal: scene.context.signal })) {
    const obeyedAt = (path: string): string | undefined => (entry.isSymbolicLink() ? runsLaterThrough(path) : [path].find(runsLater));
    const obeyed = obeyedAt(join(to, name));
    // A project's own .git or .vscode is the same wherever the project goes.
    if (obeyed && !obeyedAt(join(sep, name))) scene.admit(obeyed, 'write');
  }
}

function nearestExisting(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}

function crossesDisks({ from, to }: Step): boolean {
  return statsAt(from)?.dev !== statsAt(nearestExisting(dirname(to)))?.dev;
}

async function take(step: Step, kind: 'move' | 'copy', signal: AbortSignal): Promise<void> {
  const { from, to } = step;
  signal.throwIfAborted();
  mkdirSync(dirname(to), { recursive: true });
  if (kind === 'move' && !crossesDisks(step)) return renameSync(from, to);
  await copyAll(from, to, signal);
  if (kind === 'move') await rm(from, { recursive: true });
}
