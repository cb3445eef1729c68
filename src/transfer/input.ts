// What the user chose to import. A ZIP file, a folder and a single file all look the same to a source.
import { createReadStream, lstatSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { surveyArchive, TooManyEntries } from '../computer/archives.ts';
import { innerPath } from '../computer/members.ts';
import { isLeftOut } from '../protocol/app-packages.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import { transferLimits as limits } from '../protocol/transfer.ts';
import { byPath } from './items.ts';
import { locate, unpacked } from './zip-entry.ts';

export interface InputFile {
  /** With forward slashes. It never leads out of the input. */
  path: string;
  size: number;
  /** It may be read any number of times. Damage throws `import-damaged`, which should end the import. */
  stream(): AsyncIterable<Uint8Array>;
  /** For a file within the limit of one item. */
  bytes(): Promise<Uint8Array>;
}

export interface Input {
  /** Of the file or folder that was chosen. */
  name: string;
  /** In the order of their paths. A folder that wraps everything, as zipping a folder makes one, is left out of them. */
  files: InputFile[];
  file(path: string): InputFile | undefined;
}

type Found = Omit<InputFile, 'bytes'>;

export function isOverCompressed(bytes: number, packed: number): boolean {
  return bytes > limits.freeMegabytes * 2 ** 20 && bytes > limits.ratio * packed;
}

/** `onRead` hears what share of all the bytes has been read. */
export async function openInput(path: string, isProtected: (path: string) => boolean, onRead: (share: number) => void): Promise<Input> {
  const name = basename(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() && !stats?.isDirectory()) throw new Problem('not-found', { path });
  const isZip = stats.isFile() && /^PK[^ -~]{2}/.test(await Bun.file(path).slice(0, 4).text());
  const all = stats.isDirectory() ? inFolder(path, isProtected) : isZip ? await inZip(path) : [onDisk(path, name, stats.size)];
  const total = all.reduce((sum, { size }) => sum + size, 0);
  if (total > limits.gigabytes * 2 ** 30) throw new Problem('import-too-large', { name, ...limits });
  if (isZip && isOverCompressed(total, stats.size)) throw new Problem('import-over-compressed', { name, ...limits });

  let read = 0;
  const files = unwrapped(all).map(({ path, size, stream: chunks }): InputFile => {
    async function* stream(): AsyncGenerator<Uint8Array> {
      try {
        for await (const chunk of chunks()) {
          read += chunk.length;
          onRead(Math.min(1, read / total));
          yield chunk;
        }
      } catch (error) {
        throw new Problem('import-damaged', { name, detail: `${path}: ${messageOf(error)}` });
      }
    }
    async function bytes(): Promise<Uint8Array> {
      if (size > limits.itemMegabytes * 2 ** 20) throw new Problem('item-too-large', limits);
      return Buffer.concat(await Array.fromAsync(stream()));
    }
    return { path, size, stream, bytes };
  });
  const found = new Map(files.map((file) => [file.path, file]));
  return { name, files, file: (wanted) => found.get(wanted) };
}

function unwrapped(all: Found[]): Found[] {
  const wrapper = /^[^/]+\//.exec(all[0]?.path ?? '')?.[0];
  const cut = wrapper && all.every(({ path }) => path.startsWith(wrapper)) ? wrapper.length : 0;
  return all.map((file) => ({ ...file, path: file.path.slice(cut) })).sort(byPath);
}

function onDisk(location: string, path: string, size: number): Found {
  return { path, size, stream: () => createReadStream(location) };
}

/** Links are not followed, because one could bring along any file on the computer. */
function inFolder(root: string, isProtected: (path: string) => boolean): Found[] {
  const found: Found[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const name of readdirSync(join(root, folder))) {
      const location = join(root, folder, name);
      if (isLeftOut(name) || isProtected(location)) continue;
      const [path, stats] = [safePath(folder + name, root), lstatSync(location)];
      if (stats.isFile()) found.push(onDisk(location, path, stats.size));
      else if (stats.isDirectory()) folders.push(`${folder}${name}/`);
      if (Math.max(found.length, folders.length) > limits.files) throw new Problem('import-too-large', { name: basename(root), ...limits });
    }
  }
  return found;
}

async function inZip(archive: string): Promise<Found[]> {
  const name = basename(archive);
  const entries = await surveyArchive(Bun.file(archive), locate).catch((error) => {
    if (error instanceof TooManyEntries) throw new Problem('import-too-large', { name, ...limits });
    throw new Problem('import-damaged', { name, detail: messageOf(error.cause ?? error) });
  });
  if (entries.some(({ isEncrypted }) => isEncrypted)) throw new Problem('package-locked', { path: name });
  return entries
    .filter(({ kind }) => kind === 'file')
    .map(({ name, size, kept }) => ({ path: safePath(name, archive), size, stream: () => unpacked(archive, kept) }))
    .filter(({ path }) => !path.split('/').some(isLeftOut));
}

function safePath(path: string, input: string): string {
  try {
    return innerPath(path);
  } catch {
    throw new Problem('import-bad-path', { name: basename(input), path: path.slice(0, 200) });
  }
}
