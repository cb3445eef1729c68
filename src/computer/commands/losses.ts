import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { isWithin, overlaps } from '../../guard/places.ts';
import { isFolder, realPath } from '../paths.ts';
import { namesIn, statsAt } from '../trees/survey.ts';
import type { Located } from './analyse.ts';
import { asPattern, exact, type Word } from './words.ts';

export interface Reach {
  /** Existing files and folders that would go, or lose their content. */
  destroyed: string[];
  /** Those and every other path that is named for a change. */
  changed: string[];
}

export interface Ownership {
  madeByChat(path: string): boolean;
  ignoredByGit(folder: string, paths: string[]): Promise<Set<string>>;
}

const mostShown = 5;
const mostLookedAt = 20_000;

/** What a command's findings come to on disk, within the folders that it can write to. */
export async function reachOf(findings: Located[], workspace: string, writable: string[]): Promise<Reach> {
  const reach: Reach = { destroyed: [], changed: [] };
  for (const { folder, removes = [], replaces = [], touches = [], transfer } of findings) {
    const expand = async (words: Word[]): Promise<string[]> =>
      (await Promise.all(words.map((word) => pathsOf(word, folder, writable)))).flat();
    // A target that is only known at run time could be anything in the folder.
    const isVague = removes.some(({ kind, text }) => kind === 'unknown' || (!folder && !isAbsolute(text)));
    const removed = [...(await expand(removes)), ...(isVague ? [folder ?? workspace] : [])];
    const [destination] = await expand(transfer?.destination.kind === 'exact' ? [transfer.destination] : []);
    const sources = destination && isFolder(destination) ? await expand(transfer?.sources ?? []) : undefined;
    const landings = destination ? (sources?.map((source) => join(destination, basename(source))) ?? [destination]) : [];
    const replaced = [...(await expand(replaces)), ...landings];
    reach.destroyed.push(...removed, ...replaced.filter((path) => !isFolder(path)));
    reach.changed.push(...removed, ...replaced, ...(await expand(touches)));
  }
  const inReach = (paths: string[]): string[] => [
    ...new Set(paths.flatMap((path) => writable.flatMap((root) => (isWithin(path, root) ? [path] : isWithin(root, path) ? [root] : [])))),
  ];
  return { destroyed: inReach(reach.destroyed).filter(statsAt), changed: inReach(reach.changed) };
}

/** The first few files among the paths that the chat did not make and git does not ignore. */
export async function usersFiles(paths: string[], { madeByChat, ignoredByGit }: Ownership): Promise<string[]> {
  const found: string[] = [];
  const batches = [...Map.groupBy(paths, (path) => dirname(path))];
  let lookedAt = 0;
  for (const [folder, batch] of batches) {
    const foreign = batch.filter((path) => !madeByChat(path) && basename(path) !== 'node_modules');
    const ignored = foreign.length ? await ignoredByGit(folder, foreign) : new Set();
    for (const path of foreign.filter((candidate) => !ignored.has(candidate))) {
      const isOpened = statsAt(path)?.isDirectory() && basename(path) !== '.git' && ++lookedAt < mostLookedAt;
      const names = isOpened && namesIn(path);
      if (names) batches.push([path, names.map((name) => join(path, name))]);
      else if (found.push(path) === mostShown) return found;
    }
  }
  return found;
}

async function pathsOf(word: Word, folder: string | undefined, writable: string[]): Promise<string[]> {
  if (word.kind === 'unknown' || (!folder && !isAbsolute(word.text))) return [];
  // The last name is not followed: deleting a link leaves its target alone.
  const located = (path: string): string => (/\/\.?$/.test(word.text) ? realPath(path) : join(realPath(dirname(path)), basename(path)));
  if (word.kind === 'exact') return [located(resolve(folder ?? '', word.text))];

  const found: string[] = [];
  for (const alternative of Bun.$.braces(word.text)) {
    const pattern = resolve(asPattern(exact(folder ?? '')), alternative);
    const start = dirname(`${/^[^*?[\\]*/.exec(pattern)?.[0]}x`);
    if (!writable.some((root) => overlaps(start, root)) || !isFolder(start)) continue;
    const matches = new Bun.Glob(pattern.slice(start.length).replace(/^\//, '')).scan({
      cwd: start,
      onlyFiles: false,
      dot: pattern.includes('**'),
    });
    for await (const match of matches) found.push(located(join(start, match)));
  }
  return found;
}
