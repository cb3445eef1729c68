import { existsSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { keyStoresOf, type Places } from '../guard/places.ts';
import { hasCode } from '../protocol/error-code.ts';
import { plainWindowsPath } from './windows-paths.ts';

const mostLinks = 40;

/** The path that a read or write would really touch: `~` expanded and links followed, even where the file does not exist yet. */
export function realPath(path: string, base: string = homedir()): string {
  return followLinks(absolutePath(path, base));
}

/** The path as it is written, with no link followed. */
export function absolutePath(path: string, base: string): string {
  const absolute = resolve(base, expandHome(path));
  return process.platform === 'win32' ? plainWindowsPath(absolute) : absolute;
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

export function findPlaces(ownData: string, userHome: string = homedir()): Places {
  const home = realPath(userHome);
  // A key store may itself be a link into, say, a folder of dotfiles.
  const keyStores = keyStoresOf(home).flatMap((path) => (existsSync(path) ? [path, realPath(path)] : [path]));
  return { userHome: home, ownData, keyStores };
}

const pathStart = /(?<![\w:/\\.~-])(?:~?\/|[A-Za-z]:[\\/]|~\\)(?=[^\s/\\])/g;
const pathEnd = /(?=[\s"'`,;:!?)\]>”’，。；：！？、）」]|\.(?:\s|$))|(?<=\w)(?=\p{Script=Han})|$/gu;
const mostTypedPaths = 100;
const longestTypedPath = 400;

/** The existing files and folders that a message names by an absolute path. Paths may hold spaces, so the longest reading wins. */
export function pathsNamedIn(text: string): string[] {
  const found = new Set<string>();
  for (const { index } of text.matchAll(pathStart).take(mostTypedPaths)) {
    const [line = ''] = text.slice(index, index + longestTypedPath).split('\n');
    const readings = Array.from(line.matchAll(pathEnd), (end) => expandHome(line.slice(0, end.index).replaceAll('\\ ', ' ')));
    const path = readings.findLast((reading) => isAbsolute(reading) && isPlain(reading) && existsSync(reading));
    if (path) found.add(realPath(path));
  }
  // Naming the root or the home folder in passing should not open all of it.
  return [...found].filter((path) => path !== dirname(path) && path !== realPath('~'));
}

function isPlain(path: string): boolean {
  try {
    return Boolean(absolutePath(path, path));
  } catch {
    return false;
  }
}

function expandHome(path: string): string {
  return /^~([/\\]|$)/.test(path) ? join(homedir(), path.slice(1)) : path;
}

function followLinks(path: string, linksLeft = mostLinks): string {
  if (linksLeft < 0) throw new Error(`${path} is a link that leads in a circle.`);
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'ENAMETOOLONG') || path === dirname(path)) throw error;
  }
  const folder = followLinks(dirname(path), linksLeft);
  const entry = join(folder, basename(path));
  const target = linkTarget(entry);
  return target === undefined ? entry : followLinks(resolve(folder, target), linksLeft - 1);
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
