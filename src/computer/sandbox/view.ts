import { existsSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isWithin, outermost, type Places } from '../../guard/places.ts';
import { protectionOf } from '../../guard/policy.ts';
import { foldersAbove, realPath } from '../paths.ts';
import { foldersOf } from '../processes/programs.ts';
import type { View } from './back-end.ts';

/** What version managers and compilers keep in the home folder. Their settings, which may hold tokens, are not among them. */
const toolsInHome = [
  ...'.pyenv .nvm .rbenv .asdf .volta .rustup .sdkman/candidates .cargo/registry .cargo/git .m2/repository go/pkg/mod'.split(' '),
  ...'.bun/install/global .local/lib .local/pipx .fonts Library/Fonts Library/Python'.split(' '),
  ...'uv/python uv/tools pipx mise fnm pnpm fonts'.split(' ').map((name) => `.local/share/${name}`),
];
const besidePrograms = ['lib', 'lib64', 'libexec', 'include', 'share', 'ssl', 'pyvenv.cfg'];
const behindShims = ['versions', 'version', 'installs', 'plugins', 'pyenv.d', 'libexec'];

/** The folders on `PATH`, and what the programs in them need. */
export function toolFolders(searchPath: string, home: string, more: string[]): string[] {
  const installations = foldersOf(searchPath).flatMap((folder) => {
    const prefix = dirname(folder);
    if (basename(folder) === 'shims') return [folder, ...behindShims.map((name) => join(prefix, name))];
    const isOwnPrefix = basename(folder) === 'bin' && prefix !== home && prefix !== join(home, '.local');
    return [folder, ...(isOwnPrefix ? besidePrograms.map((name) => join(prefix, name)) : [])];
  });
  const folders = [...installations, ...more.filter(isAbsolute), ...toolsInHome.map((path) => join(home, path))];
  return folders.filter((path) => existsSync(path) && !isWithin(home, realPath(path)));
}

/** Only real paths are mounted, and version managers put links on `PATH`. */
export function withoutLinks(searchPath: string): string {
  return [
    ...new Set(
      foldersOf(searchPath)
        .filter(existsSync)
        .map((folder) => realPath(folder)),
    ),
  ].join(delimiter);
}

/** A folder that was granted and has since become a link is not the folder that was granted. */
export function stillInPlace(paths: readonly string[], places: Places): string[] {
  return outermost(paths).filter((path) => existsSync(path) && realPath(path) === path && !protectionOf(path, places));
}

export function viewOf(
  open: { writable: string[]; readable: string[]; tools: string[]; frozen: string[] },
  places: Places,
  scratch: string,
): View {
  const { writable, frozen } = open;
  // A command may have turned a path in its own reach into a link to anywhere.
  const isOutOfReach = (path: string): boolean => !writable.some((folder) => isWithin(path, folder));
  const tools = open.tools
    .filter((path) => foldersAbove(path).every((above) => isOutOfReach(realPath(above))))
    .map((path) => realPath(path));
  const readable = stillInPlace([...open.readable, ...tools].filter(isOutOfReach), places);
  const hidden = outermost([places.ownData, scratch, ...places.keyStores].filter((path) => existsSync(path) && realPath(path) === path));
  return { writable, readable, frozen, hidden };
}
