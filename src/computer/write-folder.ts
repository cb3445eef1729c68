import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { randomId } from '../store/ids.ts';
import { makeFolder, moveLastingly, syncFolder } from '../store/write-file.ts';
import { inParallel, paced } from './trees/pace.ts';

export type Files = Map<string, Uint8Array>;

/** Packages do not keep modes reliably, so a script is known by its first line. */
export async function writeFiles(folder: string, files: Files, flush = false): Promise<void> {
  await inParallel([...files], async ([path, bytes]) => {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes, { flush, mode: bytes[0] === 0x23 && bytes[1] === 0x21 ? 0o777 : 0o666 });
  });
}

/** The new files are whole on the disk before the old ones go. */
export async function replaceFolder(folder: string, files: Files): Promise<void> {
  const staging = join(dirname(folder), `.${randomId(10)}`);
  const [fresh, old] = [join(staging, 'new'), join(staging, 'old')];
  try {
    makeFolder(fresh);
    await writeFiles(fresh, files, true);
    await syncFoldersOf(Array.from(files.keys(), (path) => join(fresh, path)));
    swapFolder(fresh, folder, old);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** What was at `folder` goes to `old`, and comes back if the new folder cannot be moved, as on Windows while a file in it is open. */
export function swapFolder(fresh: string, folder: string, old: string): void {
  if (existsSync(folder)) moveLastingly(folder, old);
  try {
    moveLastingly(fresh, folder);
  } finally {
    if (existsSync(old) && !existsSync(folder)) moveLastingly(old, folder);
  }
}

/** Makes it last that these paths came, went or moved. */
export async function syncFoldersOf(paths: string[]): Promise<void> {
  for await (const folder of paced(new Set(paths.map((path) => dirname(path))))) if (existsSync(folder)) syncFolder(folder);
}
