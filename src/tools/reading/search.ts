import { Problem } from '../../protocol/problem.ts';
import { linesOf, type Pieces } from '../page.ts';
import { contentsOf } from './contents.ts';
import { entriesOf, type FolderView } from './folder.ts';

const searchSeconds = 30;
const mostLinesOfAFile = 10;
const mostNamedUnread = 10;
const around = 120;
/** Word and web pages put no-break spaces where nobody sees them, and so does macOS in the names of screenshots. */
const folded = (text: string): string => text.toLowerCase().replace(/[\u00a0\u202f]/g, ' ');
/** A search reads on from the end of the line before, in case that was a long one cut in the middle of the words. */
const overlap = (line: string, wanted: string): string => (line.endsWith('\n') ? '' : line.slice(line.length - wanted.length + 1));

/** The lines that hold `words`, in any case, each under the number that `offset` takes. It is no pattern, so no input can make it slow. */
export async function* matchesIn(text: Pieces, words: string): AsyncGenerator<string> {
  const wanted = folded(words);
  let number = 0;
  let carried = '';
  for await (const lines of linesOf(text)) {
    for (const own of lines) {
      number++;
      const line = carried + own;
      carried = overlap(own, wanted);
      const at = folded(line).indexOf(wanted);
      if (at < 0) continue;
      const [start, end] = [Math.max(at - around, 0), at + wanted.length + around];
      yield `${number}: ${start ? '…' : ''}${line.slice(start, end).trim().toWellFormed()}${end < line.length ? '…' : ''}\n`;
    }
  }
}

/** Matches in names and contents, documents included, and then what could not be searched. */
export async function* matchesBelow(view: FolderView, words: string): AsyncGenerator<string> {
  const signal = AbortSignal.any([view.signal, AbortSignal.timeout(searchSeconds * 1000)]);
  const unread: string[] = [];
  try {
    for await (const { path, name, entry } of entriesOf({ ...view, signal }, true)) {
      if (folded(entry.name).includes(folded(words))) yield `${name}${entry.isDirectory() ? '/' : ''}\n`;
      if (!entry.isFile()) continue;
      try {
        let count = 0;
        for await (const match of matchesIn((await contentsOf(path, name, { raw: true, signal })).text, words)) {
          yield ++count > mostLinesOfAFile ? `${name}: more; search the file itself\n` : `${name}:${match}`;
          if (count > mostLinesOfAFile) break;
        }
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof Problem && error.code === 'document-unsupported')) unread.push(name);
      }
    }
  } catch (error) {
    if (view.signal.aborted || !signal.aborted) throw error;
    yield `[Stopped after ${searchSeconds} seconds. Search a smaller folder, or give a glob.]\n`;
  }
  if (unread.length)
    yield `[${unread.length} could not be searched; read one to see why: ${unread.slice(0, mostNamedUnread).join(', ')}]\n`;
}
