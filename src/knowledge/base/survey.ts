import { statSync } from 'node:fs';
import { walk } from '../../computer/walk.ts';
import type { Places } from '../../guard/places.ts';
import { protectionOf } from '../../guard/policy.ts';
import { Problem } from '../../protocol/problem.ts';
import { extensionOf, isNamedAsBinaryDocument } from '../documents/formats.ts';

const mostFiles = 20_000;
const textExtensions = new Set(
  '.md .markdown .mdx .txt .text .rst .adoc .org .tex .html .htm .xhtml .csv .tsv .json .jsonl .log .srt .vtt .eml'.split(' '),
);
/** Hidden things, Office's lock files and installed packages. */
export const isLeftOut = (name: string): boolean => /^(\.|~\$|(node_modules|__pycache__|site-packages)$)/.test(name);

export interface Survey {
  files: string[];
  folders: string[];
  skipped: number;
}

/** The documents below a folder. No link is followed, and no protected place is entered. */
export async function survey(root: string, places: Places, signal: AbortSignal): Promise<Survey> {
  const found: Survey = { files: [], folders: [root], skipped: 0 };
  const isOpen = ({ path, entry }: { path: string; entry: { name: string } }): boolean =>
    !isLeftOut(entry.name) && !protectionOf(path, places);
  for await (const walked of walk(root, { enters: isOpen, onUnreadable: () => found.skipped++, signal })) {
    const { path, entry } = walked;
    if (!isOpen(walked)) continue;
    if (entry.isDirectory()) found.folders.push(path);
    else if (entry.isFile() && (textExtensions.has(extensionOf(path)) || isNamedAsBinaryDocument(path))) found.files.push(path);
    else found.skipped++;
    if (Math.max(found.files.length, found.folders.length) > mostFiles)
      throw new Problem('knowledge-folder-large', { path: root, limit: mostFiles });
  }
  return found;
}

/** It changes whenever the file does. */
export function fingerprintOf(path: string): string {
  try {
    const { size, mtimeMs, ctimeMs } = statSync(path);
    return `${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'missing';
  }
}
