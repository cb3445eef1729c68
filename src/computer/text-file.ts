import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { decode, decoderFor, encode, encodingOf, isPlainAscii, unreadable } from './encodings.ts';

const largestFile = 100 * 1024 * 1024;
const pieceBytes = 256 * 1024;

export interface TextFile {
  /** With its byte-order mark. */
  text: string;
  /** Another text in this file's encoding. */
  encode(text: string): Promise<Uint8Array>;
}

/** Reading a pipe or a device may never end. */
export function sizeOfOrdinaryFile(path: string): number {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('That is not an ordinary file.');
  return stats.size;
}

/** For a file that will be in memory whole. */
export function expectOrdinaryFile(path: string): void {
  if (sizeOfOrdinaryFile(path) > largestFile) throw new Error('The file is larger than the limit of 100 MB.');
}

export async function readWhole(path: string): Promise<Uint8Array> {
  expectOrdinaryFile(path);
  return Bun.file(path).bytes();
}

/** The whole text. It refuses what it could not write back unchanged. */
export async function readTextFile(path: string): Promise<TextFile> {
  const bytes = await readWhole(path);
  const encoding = await encodingOf(bytes);
  if (!encoding) throw unreadable(bytes, basename(path));
  const text = await decode(bytes, encoding);
  const isIntact = encoding === 'utf-8' ? isUtf8(bytes) : !Buffer.compare(await encode(text, encoding), bytes);
  if (!isIntact) throw new Error(`Parts of the file are not valid ${encoding}, and saving it would change them. Tell the user so.`);
  return {
    text,
    async encode(changed) {
      const encoded = await encode(changed, encoding);
      const kept = encoding === 'utf-8' ? changed.toWellFormed() : await decode(encoded, encoding);
      const lost = kept === changed ? undefined : [...new Set(changed)].find((character) => !kept.includes(character));
      if (lost) throw new Error(`The file is in ${encoding}, which has no "${lost}". Leave that out, or use write to save it as UTF-8.`);
      return encoded;
    },
  };
}

export function piecesAt(path: string, start: number, count = 1): Promise<Uint8Array> {
  return Bun.file(path)
    .slice(start, start + count * pieceBytes)
    .bytes();
}

/** The text of a file of any size, piece by piece, without its byte-order mark. `first` is its first piece, if that was read already. */
export async function* streamText(path: string, signal?: AbortSignal, first?: Uint8Array): AsyncGenerator<string> {
  const size = sizeOfOrdinaryFile(path);
  let next: ((piece?: Uint8Array) => string) | undefined;
  for (let start = 0; start < size; start += pieceBytes) {
    signal?.throwIfAborted();
    const piece = (!start && first) || (await piecesAt(path, start));
    // ASCII is the same in every encoding, so the choice waits for the first piece that tells them apart.
    if (!next && !isPlainAscii(piece)) {
      const encoding = await encodingOf(start + pieceBytes < size ? await piecesAt(path, start, 2) : piece);
      if (!encoding) throw unreadable(piece, basename(path));
      next = await decoderFor(encoding);
    }
    const text = next ? next(piece) : new TextDecoder().decode(piece);
    yield start ? text : text.replace(/^\uFEFF/, '');
  }
  if (next) yield next();
}
