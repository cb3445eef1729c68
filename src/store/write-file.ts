import { chmodSync, closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasCode } from '../protocol/error-code.ts';
import { randomId } from './ids.ts';

const longestWaitMs = 500;

/** Replaces a file in one step, so that a crash or a full disk leaves the old one whole. It keeps its mode unless one is given. */
export function writeWhole(path: string, content: string | Uint8Array, mode = statSync(path, { throwIfNoEntry: false })?.mode): void {
  makeFolder(dirname(path));
  const temporary = join(dirname(path), `.${randomId(10)}.tmp`);
  try {
    writeFileSync(temporary, content, { flag: 'wx', flush: true, mode: mode ?? 0o666 });
    if (mode !== undefined) chmodSync(temporary, mode);
    moveLastingly(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** A rename that a power cut does not take back. */
export function moveLastingly(from: string, to: string): void {
  patiently(() => renameSync(from, to));
  syncFolder(dirname(to));
}

/** Windows cannot replace or remove a file that is open, and virus scanners and indexers open each new one for a moment. */
export function patiently(change: () => void, platform = process.platform): void {
  for (let waitMs = 5; ; waitMs *= 2) {
    try {
      change();
      return;
    } catch (error) {
      const isHeld = platform === 'win32' && hasCode(error, 'EPERM', 'EACCES', 'EBUSY');
      if (!isHeld || waitMs > longestWaitMs) throw error;
      Bun.sleepSync(waitMs);
    }
  }
}

/** Makes a folder and those above it, so that they outlast a power cut. */
export function makeFolder(path: string): void {
  const first = mkdirSync(path, { recursive: true });
  for (let made = path; first && made.length >= first.length; made = dirname(made)) syncFolder(dirname(made));
}

/** Syncing a file saves its contents, but its name belongs to the folder. Windows and some network disks cannot sync one, nor can a folder that may not be listed be opened. */
export function syncFolder(path: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    fsyncSync(descriptor);
  } catch (error) {
    if (!hasCode(error, 'EPERM', 'EACCES', 'EISDIR', 'EINVAL', 'ENOTSUP')) throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
