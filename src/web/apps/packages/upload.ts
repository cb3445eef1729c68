import { expectAppSize, isLeftOut, type Offer } from '../../../protocol/app-packages.ts';
import { api } from '../../state/api.ts';

export type Chosen = [path: string, file: File];

export function pickedFiles(files: Iterable<File>): Chosen[] {
  return Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);
}

/** Call it during the drop, since the browser empties `transfer` afterwards. `expectFew` throws to end the search of a folder. */
export async function droppedFiles(
  transfer: DataTransfer,
  expectFew = (found: Chosen[]): void => expectAppSize(found.length, 0),
): Promise<Chosen[]> {
  const loose = pickedFiles(transfer.files);
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return loose;
  const found: Chosen[] = [];
  for (const entry of entries) {
    if (isLeftOut(entry.name)) continue;
    if (entry.isFile)
      found.push([entry.fullPath.slice(1), await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))]);
    else entries.push(...(await entriesIn(entry as FileSystemDirectoryEntry)));
    expectFew(found);
  }
  return found;
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return entries;
    entries.push(...batch);
  }
}

export async function upload(chosen: Chosen[]): Promise<Offer> {
  const files = chosen.filter(([path]) => !path.split('/').some(isLeftOut));
  expectAppSize(
    files.length,
    files.reduce((sum, [, { size }]) => sum + size, 0),
  );
  const body = new FormData();
  for (const [path, file] of files) body.append(encodeURIComponent(path), file);
  return (await api.offers.upload.$post(undefined, { init: { body } })).json();
}
