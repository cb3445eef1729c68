import { statsAt } from '../../computer/trees/survey.ts';
import { type Walked, walk } from '../../computer/walk.ts';

export interface FolderView {
  root: string;
  glob?: string | undefined;
  isProtected(path: string): boolean;
  signal: AbortSignal;
}

const notSearched = new Set(['.git', 'node_modules', '__pycache__', '.venv']);

/** What a listing or a search may see. A pattern with no slash matches names at any depth, in any case. */
export async function* entriesOf({ root, glob, isProtected, signal }: FolderView, isDeep: boolean): AsyncGenerator<Walked> {
  const pattern = glob && new Bun.Glob(glob.toLowerCase().replace(/^\.\//, ''));
  const enters = ({ path, entry }: Walked): boolean => isDeep && !notSearched.has(entry.name) && !isProtected(path);
  for await (const found of walk(root, { enters, onUnreadable: () => {}, signal })) {
    const name = glob?.includes('/') ? found.name : found.entry.name;
    if ((!pattern || pattern.match(name.toLowerCase())) && !isProtected(found.path)) yield found;
  }
}

/** A line for each entry, with the size and the day of the last change, by which people sort their files. */
export async function* listing(view: FolderView): AsyncGenerator<string> {
  const days = new Intl.DateTimeFormat('sv');
  for await (const { path, name, entry } of entriesOf(view, Boolean(view.glob))) {
    const stats = entry.isFile() && statsAt(path);
    if (stats) yield `${name}\t${sizeInWords(stats.size)}\t${days.format(stats.mtime)}\n`;
    else yield `${name}${entry.isDirectory() ? '/' : entry.isSymbolicLink() ? '\tlink' : ''}\n`;
  }
}

function sizeInWords(bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(bytes || 1) / 3), 3);
  return `${Number((bytes / 1000 ** step).toFixed(1))} ${['B', 'kB', 'MB', 'GB'][step]}`;
}
