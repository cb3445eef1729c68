import { createReadStream, createWriteStream, mkdirSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { BlobReader, BlobWriter, type Entry, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { freeSpaceAt } from '../store/free-space.ts';
import { decode, encodingOf } from './encodings.ts';

export const mostArchiveEntries = 100_000;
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

export async function writeArchive(path: string, members: { name: string; path: string }[], signal: AbortSignal): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const file = createWriteStream(path, { flags: 'wx' });
  try {
    const zip = new ZipWriter(Writable.toWeb(file) as WritableStream, inThisThread);
    for (const member of members) {
      const stats = statSync(member.path);
      const facts = { lastModDate: stats.mtime, signal };
      if (stats.isDirectory()) await zip.add(member.name, undefined, { ...facts, directory: true });
      else {
        const reader = { readable: Readable.toWeb(createReadStream(member.path)) as unknown as ReadableStream, size: stats.size };
        await zip.add(member.name, reader, {
          ...facts,
          executable: Boolean(stats.mode & 0o100),
          ...(isCompressed.test(member.name) && { level: 0 }),
        });
      }
    }
    await zip.close();
  } finally {
    file.destroy();
  }
}

export async function archiveOf(files: Map<string, Blob>): Promise<Blob> {
  const blob = new BlobWriter();
  await packInto(blob, files);
  return blob.getData();
}

/** A file that is on disk is read a piece at a time. */
export async function packInto(sink: BlobWriter | WritableStream<Uint8Array>, files: Map<string, Blob>): Promise<void> {
  const zip = new ZipWriter(sink, inThisThread);
  for (const [name, file] of files) await zip.add(name, new BlobReader(file), isCompressed.test(name) ? { level: 0 } : {});
  await zip.close();
}

/** An archive's entries. It throws if they could not all be unpacked onto the disk of the folder `onto`. */
export async function readArchive(path: string, onto: string): Promise<Packed[]> {
  const entries = await listArchive(Bun.file(path));
  if (entries.some(({ isEncrypted }) => isEncrypted)) throw new Error('The archive is protected by a password. Ask the user to unpack it.');
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  if (bytes > largestUnpackedGigabytes * 2 ** 30)
    throw new Error(`The archive unpacks to more than the limit of ${largestUnpackedGigabytes} GB.`);
  if (bytes > bomb.bytes && bytes > bomb.ratio * statSync(path).size)
    throw new Error(`The archive unpacks to more than ${bomb.ratio} times its size, like one that is made to fill a disk.`);
  if (bytes > freeSpaceAt(onto)) throw new Error('There is not enough room on the disk to unpack the archive.');
  return entries;
}

export async function listArchive(archive: Blob): Promise<Packed[]> {
  return (await surveyArchive(archive, (entry) => entry)).map(({ kept: entry, ...facts }) => ({
    ...facts,
    read: async () => (entry.directory ? new Uint8Array() : entry.getData(new Uint8ArrayWriter(), { checkSignature: true })),
    unpackTo: (to, signal) => unpack(entry, facts.kind, to, signal),
  }));
}

/** Holds on to only what `keep` returns of each entry. Unsafe names are let through, so that the rest can be unpacked without them. */
export async function surveyArchive<Kept>(
  archive: Blob,
  keep: (entry: Entry) => Kept,
): Promise<(Omit<Packed, 'read' | 'unpackTo'> & { kept: Kept })[]> {
  const found = [];
  try {
    const reader = new ZipReader(new BlobReader(archive), inThisThread);
    for await (const entry of reader.getEntriesGenerator({ filenameValidation: 'tolerant' })) {
      const isLink = ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;
      const kind: Packed['kind'] = isLink ? 'link' : entry.directory ? 'folder' : 'file';
      const written = entry.filenameUTF8 ? entry.filename : entry.rawFilename;
      found.push({ written, kind, size: entry.uncompressedSize, isEncrypted: entry.encrypted, kept: keep(entry) });
      if (found.length > mostArchiveEntries) break;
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
  for (const { written, kind, ...rest } of found) {
    const name = (typeof written === 'string' ? written : await decode(written, encoding)).replaceAll('\\', '/');
    entries.push({ ...rest, name, kind: kind === 'file' && name.endsWith('/') ? ('folder' as const) : kind });
  }
  return entries;
}

async function unpack(entry: Entry, kind: Packed['kind'], path: string, signal: AbortSignal): Promise<void> {
  mkdirSync(kind === 'folder' ? path : dirname(path), { recursive: true });
  if (kind === 'folder' || entry.directory) return;
  const file = createWriteStream(path, { flags: 'wx', mode: entry.executable ? 0o777 : 0o666 });
  try {
    await entry.getData(Writable.toWeb(file) as WritableStream, { signal, checkSignature: true });
  } finally {
    file.destroy();
  }
  if (entry.lastModDate.getTime() > 0) utimesSync(path, new Date(), entry.lastModDate);
}
