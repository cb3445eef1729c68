import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { basename, sep } from 'node:path';
import { Pace } from './pace.ts';

export interface Limits {
  /** Files, folders and links that are looked at. */
  entries: number;
  /** Bytes of one file, and of all files, that are copied. */
  file: number;
  total: number;
}

export const defaultLimits: Limits = { entries: 100_000, file: 100 * 2 ** 20, total: 500 * 2 ** 20 };

export interface Found {
  name: string;
  path: string;
  stats: Stats;
  /** Missing for a folder that was not looked into. */
  children?: Found[];
  rebuildable?: true;
}

export interface Survey {
  root: Found | undefined;
  /** When it began. */
  at: number;
  isCopied(stats: Stats): boolean;
  /** Files and folders that a record of this survey cannot bring back, rebuildable folders aside. */
  uncovered: string[];
}

export interface Terms {
  limits: Limits;
  /** Paths that are neither read nor mentioned. */
  secret: ReadonlySet<string>;
  wasRecorded(folder: string): boolean;
}

const rebuildableNames = new Set(
  'node_modules __pycache__ .gradle .next .nuxt .svelte-kit .turbo .parcel-cache .tox .dart_tool'.split(' '),
);
const rebuildableMarks = ['CACHEDIR.TAG', 'pyvenv.cfg'];

/** Looks at everything below a path without opening a file. Shallow folders come first, in case there are too many. */
export async function survey(path: string, { limits, secret, wasRecorded }: Terms): Promise<Survey> {
  const at = Date.now();
  const stats = statsAt(path);
  const root: Found | undefined = stats && { name: basename(path), path, stats };
  const folders = root?.stats.isDirectory() ? [root] : [];
  const files = root?.stats.isFile() ? [root] : [];
  const uncovered: string[] = [];
  const pace = new Pace();
  let entriesLeft = limits.entries;

  for (const folder of folders) {
    if (pace.isDue) await pace.rest();
    const isNamedRebuildable = folder !== root && rebuildableNames.has(folder.name);
    const names = isNamedRebuildable || entriesLeft <= 0 ? undefined : namesIn(folder.path);
    // A mark that turns up later must not take a folder out of the snapshots.
    const isMarked = folder !== root && rebuildableMarks.some((mark) => names?.includes(mark)) && !wasRecorded(folder.path);
    if (isNamedRebuildable || isMarked) folder.rebuildable = true;
    else if (!names || names.length > entriesLeft) uncovered.push(folder.path);
    else {
      entriesLeft -= names.length;
      folder.children = [];
      const prefix = folder.path.endsWith(sep) ? folder.path : folder.path + sep;
      for (const name of names) {
        if (pace.isDue) await pace.rest();
        const path = prefix + name;
        const stats = secret.has(path) ? undefined : statsAt(path);
        // A name that is not UTF-8 cannot be spelled, so only its folder can be protected.
        if (!stats && name.includes('\ufffd')) uncovered.push(folder.path);
        if (!stats) continue;
        const found = { name, path, stats };
        if (stats.isFile()) files.push(found);
        else if (stats.isDirectory()) folders.push(found);
        else if (!stats.isSymbolicLink()) continue;
        folder.children.push(found);
      }
    }
  }

  const largest = largestToCopy(files, limits);
  const isCopied = (stats: Stats): boolean => stats.size <= largest && !isInCloud(stats);
  for (const file of files) if (!isCopied(file.stats)) uncovered.push(file.path);
  return { root, at, isCopied, uncovered };
}

export function statsAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Nothing, if the folder cannot be read. */
export function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch {
    return undefined;
  }
}

/** Reading a placeholder of iCloud or OneDrive would download it. */
const isInCloud = ({ blocks, size }: Stats): boolean => blocks === 0 && size > 4096;

/** Small files go first: they are the most numerous, and the likeliest to be someone's own work. */
function largestToCopy(files: Found[], limits: Limits): number {
  const sizes = files.map(({ stats }) => stats.size).filter((size) => size <= limits.file);
  if (sizes.reduce((sum, size) => sum + size, 0) <= limits.total) return limits.file;
  let total = 0;
  for (const size of Float64Array.from(sizes).sort()) {
    total += size;
    if (total > limits.total) return size - 1;
  }
  return limits.file;
}
