import { mkdirSync, statSync, utimesSync } from 'node:fs';
import { BlobReader, BlobWriter, type Entry, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { freeSpaceAt } from '../store/free-space.ts';
import { decode, encodingOf } from './encodings.ts';
import { Pace, paced } from './trees/pace.ts';
import { DiskReader, writeNew } from './zip-streams.ts';

const mostArchiveEntries = 100_000;
const largestUnpackedGigabytes = 10;
/** Ordinary files never shrink this much. Small archives that do are harmless. */
const bomb = { ratio: 200, bytes: 2 ** 30 };
const inThisThread = { useWebWorkers: false };
const isCompressed = /\.(zip|gz|xz|7z|rar|jpe?g|png|webp|heic|mp[34]|mov|mkv|docx|xlsx|pptx)$/i;

export class TooManyEntries extends Error {}

export interface Packed {
  /** With forward slashes. */
  name: string;
  kind: 'file' | 'folder' | 'link';
  /** As the archive states it. Unpacking fails on reaching more. */
  size: number;
  isEncrypted: boolean;
  read(): Promise<Uint8Array>;
  /** Never replaces a file. */
  unpackTo(path: string, signal: AbortSignal): Promise<void>;
}

export function writeArchive(path: string, members: Map<string, string>, signal: AbortSignal): Promise<void> {
  return writeNew(path, 0o666, async (sink) => {
    const zip = new ZipWriter(sink, inThisThread);
    const pace = new Pace();
    for await (const [name, source] of paced(members)) {
      const stats = statSync(source);
      const facts = { lastModDate: stats.mtime, signal };
      if (stats.isDirectory()) await zip.add(name, undefined, { ...facts, directory: true });
      else await zip.add(name, new DiskReader(source, pace), { ...facts, ...levelFor(name), executable: Boolean(stats.mode & 0o100) });
    }
    await zip.close();
  });
}

export async function archiveOf(files: Map<string, Blob>): Promise<Blob> {
  const blob = new BlobWriter();
  await packInto(blob, files);
  return blob.getData();
}

/** A file that is on disk is read a piece at a time. */
export async function packInto(sink: BlobWriter | WritableStream<Uint8Array>, files: Map<string, Blob>): Promise<void> {
  const zip = new ZipWriter(sink, inThisThread);
  for (const [name, file] of files) await zip.add(name, new BlobReader(file), levelFor(name));
  await zip.close();
}

/** An archive's entries. It throws if they could not all be unpacked onto the disk of the folder `onto`. */
export async function readArchive(path: string, onto: string): Promise<Packed[]> {
  const entries = await listArchive(new DiskReader(path, new Pace()));
  if (entries.some(({ isEncrypted }) => isEncrypted)) throw new Error('The archive is protected by a password. Ask the user to unpack it.');
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  if (bytes > largestUnpackedGigabytes * 2 ** 30)
    throw new Error(`The archive unpacks to more than the limit of ${largestUnpackedGigabytes} GB.`);
  if (bytes > bomb.bytes && bytes > bomb.ratio * statSync(path).size)
    throw new Error(`The archive unpacks to more than ${bomb.ratio} times its size, like one that is made to fill a disk.`);
  if (bytes > freeSpaceAt(onto)) throw new Error('There is not enough room on the disk to unpack the archive.');
  return entries;
}

export async function listArchive(archive: Blob | DiskReader): Promise<Packed[]> {
  return (await surveyArchive(archive, (entry) => entry)).map(({ kept: entry, ...facts }) => ({
    ...facts,
    read: async () => (entry.directory ? new Uint8Array() : entry.getData(new Uint8ArrayWriter(), { checkSignature: true })),
    unpackTo: (to, signal) => unpack(entry, facts.kind, to, signal),
  }));
}

/** Holds on to only what `keep` returns of each entry. Unsafe names are let through, so that the rest can be unpacked without them. */
export async function surveyArchive<Kept>(
  archive: Blob | DiskReader,
  keep: (entry: Entry) => Kept,
): Promise<(Omit<Packed, 'read' | 'unpackTo'> & { kept: Kept })[]> {
  const found = [];
  const pace = new Pace();
  try {
    const reader = new ZipReader(archive instanceof Blob ? new BlobReader(archive) : archive, inThisThread);
    for await (const entry of reader.getEntriesGenerator({ filenameValidation: 'tolerant' })) {
      const isLink = ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;
      const kind: Packed['kind'] = isLink ? 'link' : entry.directory ? 'folder' : 'file';
      const written = entry.filenameUTF8 ? entry.filename : entry.rawFilename;
      found.push({ written, kind, size: entry.uncompressedSize, isEncrypted: entry.encrypted, kept: keep(entry) });
      if (found.length > mostArchiveEntries) break;
      if (pace.isDue) await pace.rest();
    }
  } catch (error) {
    throw new Error(`The file is damaged, or is not a .zip archive (${(error as Error).message}).`, { cause: error });
  }
  if (found.length > mostArchiveEntries) throw new TooManyEntries(`The archive holds more than the limit of ${mostArchiveEntries} files.`);

  // Windows writes names in the computer's own encoding, and does not say which.
  const lineFeed = Buffer.from('\n');
  const unmarked = found.flatMap(({ written }) => (typeof written === 'string' ? [] : [written, lineFeed]));
  const encoding = (await encodingOf(Buffer.concat(unmarked))) ?? 'cp437';
  const entries = [];
  for await (const { written, kind, ...rest } of paced(found)) {
    const name = (typeof written === 'string' ? written : await decode(written, encoding)).replaceAll('\\', '/');
    entries.push({ ...rest, name, kind: kind === 'file' && name.endsWith('/') ? ('folder' as const) : kind });
  }
  return entries;
}

async function unpack(entry: Entry, kind: Packed['kind'], path: string, signal: AbortSignal): Promise<void> {
  if (kind === 'folder' || entry.directory) return void mkdirSync(path, { recursive: true });
  await writeNew(path, entry.executable ? 0o777 : 0o666, (sink) => entry.getData(sink, { signal, checkSignature: true }));
  if (entry.lastModDate.getTime() > 0) utimesSync(path, new Date(), entry.lastModDate);
}

function levelFor(name: string): { level?: number } {
  return isCompressed.test(name) ? { level: 0 } : {};
}
