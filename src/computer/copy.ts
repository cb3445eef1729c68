import { chmodSync, cpSync, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { paced } from './trees/pace.ts';

const faithfully = { force: false, errorOnExist: true, verbatimSymlinks: true, preserveTimestamps: true };
/** Over smaller files, the asynchronous call takes five times as long. */
const largestCopiedAtOnce = 2 ** 20;

/** Copies a file, a link or a folder with all in it. It follows no link and replaces nothing. */
export async function copyAll(from: string, to: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const stats = lstatSync(from);
  if (!stats.isDirectory()) return (stats.size > largestCopiedAtOnce ? cp : cpSync)(from, to, faithfully);
  // It is closed to others until it has its own mode.
  mkdirSync(to, 0o700);
  for await (const name of paced(readdirSync(from))) await copyAll(join(from, name), join(to, name), signal);
  chmodSync(to, stats.mode);
}
