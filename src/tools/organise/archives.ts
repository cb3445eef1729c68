import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import type { Action } from '../../agent/tool.ts';
import type { Packed } from '../../computer/archives.ts';
import { isFolder, realPath } from '../../computer/paths.ts';
import { sizeOfOrdinaryFile } from '../../computer/text-file.ts';
import { paced } from '../../computer/trees/pace.ts';
import { statsAt } from '../../computer/trees/survey.ts';
import { rootsOf } from '../../computer/undo/paths.ts';
import { walk } from '../../computer/walk.ts';
import { isFitForDisk } from '../../computer/windows-paths.ts';
import { runsLater } from '../../guard/places.ts';
import { messageOf } from '../../protocol/problem.ts';
import { producedFile } from '../produced-file.ts';
import { listed, matchesOf, type Scene } from './scene.ts';

export function zip(paths: string[], to: string, scene: Scene): Action {
  const sources = paths.map((written) => scene.select(written, 'read'));
  const target = scene.locate(/\.zip$/i.test(to) ? to : `${to}.zip`);
  const { signal } = scene.context;
  return {
    effects: [...sources.map(({ effect }) => effect), scene.effectOn(target, 'write')],
    async run() {
      if (statsAt(target.path)) throw new Error(`${target.label} exists. Choose another name, or delete it first.`);
      const members = new Map<string, string>();
      const leftOut: string[] = [];
      const add = (name: string, path: string): void => {
        const stats = statsAt(path);
        if (members.has(name)) throw new Error(`Two files are named ${name}. Zip the folders that hold them.`);
        if (stats?.isFile() || stats?.isDirectory()) members.set(name, path);
        else leftOut.push(name);
      };
      for (const root of await matchesOf(sources)) {
        add(basename(root), root);
        if (statsAt(root)?.isDirectory()) for await (const { name, path } of walk(root, { signal })) add(`${basename(root)}/${name}`, path);
      }
      const { writeArchive } = await import('../../computer/archives.ts');
      await wholeOrNothing([target.path], scene, () => writeArchive(target.path, members, signal));
      const remark = leftOut.length ? `\nLinks and special files were left out:\n${listed(leftOut)}` : '';
      return {
        output: `Saved ${target.label}, with ${members.size} files and folders.${remark}`,
        files: [producedFile(target.path)],
        ...(remark && { tainted: true }),
      };
    },
  };
}

export function unzip(path: string, to: string | undefined, scene: Scene): Action {
  const archive = scene.locate(path);
  const folder = scene.locate(to ?? (/\.zip$/i.test(path) ? path.slice(0, -4) : `${path} files`));
  return {
    effects: [scene.effectOn(archive, 'read'), scene.effectOn(folder, 'write')],
    async run() {
      if (!existsSync(archive.path)) throw new Error(`${archive.label} does not exist. Read its folder to see what is there.`);
      sizeOfOrdinaryFile(archive.path);
      const { readArchive } = await import('../../computer/archives.ts');
      const [outermostNew = folder.path] = rootsOf([folder.path]);
      const all = await readArchive(archive.path, existsSync(folder.path) ? folder.path : dirname(outermostNew));
      const { fresh, inTheWay, unsafe } = await sortOut(all, folder.path, scene);
      if (inTheWay.length)
        return {
          output: `Nothing was unpacked. Give another \`to\`, since these exist:\n${listed(inTheWay.map(({ to }) => scene.label(to)))}`,
          failed: true,
          tainted: true,
        };

      // One new folder stands for all that goes into it.
      const made = fresh.length && !statsAt(folder.path) ? [folder.path] : fresh.map(({ to }) => to);
      await wholeOrNothing(made, scene, async () => {
        for await (const { to, unpackTo } of paced(fresh)) await unpackTo(to, scene.context.signal);
      });
      const names = fresh.filter(({ kind }) => kind === 'file').map(({ name }) => name);
      const remark = unsafe.length
        ? `\nLeft out, as links, paths that lead elsewhere, or files that other programs run by themselves:\n${listed(unsafe.map(({ name }) => name))}`
        : '';
      return { output: `Unpacked ${names.length} files into ${folder.label}:\n${listed(names)}${remark}`, tainted: true };
    },
  };
}

/** A folder that is there already is in none of the three. */
async function sortOut(entries: Packed[], folder: string, scene: Scene) {
  const sorted: Record<'fresh' | 'inTheWay' | 'unsafe', (Packed & { to: string })[]> = { fresh: [], inTheWay: [], unsafe: [] };
  for await (const entry of paced(entries.filter(({ name }) => !name.startsWith('__MACOSX/')))) {
    const placed = { ...entry, to: join(folder, entry.name).replace(/[/\\]$/, '') };
    if (!isSafe(placed, scene)) sorted.unsafe.push(placed);
    else if (!statsAt(placed.to)) sorted.fresh.push(placed);
    else if (entry.kind !== 'folder' || !isFolder(placed.to)) sorted.inTheWay.push(placed);
  }
  return sorted;
}

/** Whoever made the archive chose its names, so each must land where it seems to, and be a file that the folder's permission covers. */
function isSafe({ kind, name, to }: Packed & { to: string }, scene: Scene): boolean {
  if (kind === 'link' || posix.isAbsolute(name) || /(^|\/)\.\.(\/|$)|\0/.test(name) || !isFitForDisk(name)) return false;
  return realPath(to) === to && !scene.isProtected(to) && !runsLater(to);
}

/** `paths` do not exist yet. */
function wholeOrNothing(paths: string[], scene: Scene, make: () => Promise<void>): Promise<void> {
  const roots = rootsOf(paths);
  return scene.undoably(roots, () =>
    make().catch(async (error) => {
      for (const root of roots) await rm(root, { recursive: true, force: true });
      throw new Error(`That failed, and nothing was kept: ${messageOf(error)}`);
    }),
  );
}
