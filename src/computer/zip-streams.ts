// Files on disk, as zip.js reads and writes them. Its streams of small files take three times as long over asynchronous calls.
import { closeSync, mkdirSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Reader } from '@zip.js/zip.js';
import type { Pace } from './trees/pace.ts';

export class DiskReader extends Reader<string> {
  constructor(
    private readonly path: string,
    private readonly pace: Pace,
  ) {
    super(path);
    this.size = statSync(path).size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    if (this.pace.isDue) await this.pace.rest();
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - start)));
    const descriptor = openSync(this.path, 'r');
    try {
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
    } finally {
      closeSync(descriptor);
    }
  }
}

/** Makes a file, and never replaces one. */
export async function writeNew(path: string, mode: number, fill: (sink: WritableStream<Uint8Array>) => Promise<unknown>): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, 'wx', mode);
  let isOpen = true;
  try {
    // A piece that comes after a failure must not go to whatever has the descriptor's number by then.
    await fill(new WritableStream({ write: (bytes) => void (isOpen && writeFileSync(descriptor, bytes)) }));
  } finally {
    isOpen = false;
    closeSync(descriptor);
  }
}
