// What skills, themes and apps share: each is a folder of files.
import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { chmod, copyFile, mkdir, rm } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { folderMembers } from '../../computer/members.ts';
import { inParallel } from '../../computer/trees/pace.ts';
import { swapFolder } from '../../computer/write-folder.ts';
import { byPath, type Files } from '../items.ts';
import { type Stage, syncFile } from '../stage.ts';
import type { KeepBytes } from './kind.ts';

export function foldersIn(root: string): string[] {
  const isFolder = (name: string): boolean => Boolean(statSync(join(root, name), { throwIfNoEntry: false })?.isDirectory());
  return (existsSync(root) ? readdirSync(root) : []).filter((name) => !name.startsWith('.') && isFolder(name)).sort();
}

export const executable = (mode: number) => (mode & 0o100 ? { executable: true as const } : {});

/** A link could bring along any file on the computer, and must not keep the rest out of a backup. */
function isSpecial(path: string): boolean {
  const stats = lstatSync(path);
  return !stats.isFile() && !stats.isDirectory();
}

export async function filesIn(folder: string, keep: KeepBytes): Promise<Files | undefined> {
  if (!existsSync(folder)) return undefined;
  const files: Files = [];
  for (const { path, read } of folderMembers(folder, isSpecial))
    files.push({ path: path.replaceAll(sep, '/'), content: await keep(await read()), ...executable(statSync(join(folder, path)).mode) });
  return files.sort(byPath);
}

/** Windows has no mark for programs, so that does not count as a difference. */
export function contentsIn(files: Files): string[] {
  return files.map(({ path, content }) => `${path.normalize()} ${content.hash}`).sort();
}

/** Writes the files into a folder within the stage, and returns it. */
export async function assemble(files: Files, stage: Stage): Promise<string> {
  const folder = join(stage.folder, 'assembled');
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  await inParallel(files, async ({ path, content, executable }) => {
    const target = join(folder, path);
    await mkdir(dirname(target), { recursive: true });
    await copyFile(stage.pathOf(content), target);
    await chmod(target, executable ? 0o755 : 0o644);
    await syncFile(target);
  });
  return folder;
}

/** The new files are whole on disk before the old ones go. */
export async function placeFolder(folder: string, files: Files, stage: Stage): Promise<void> {
  const [assembled, old] = [await assemble(files, stage), join(stage.folder, 'replaced')];
  await mkdir(dirname(folder), { recursive: true });
  await rm(old, { recursive: true, force: true });
  swapFolder(assembled, folder, old);
}
