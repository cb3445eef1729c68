import { statSync } from 'node:fs';
import { piecesAt, sizeOfOrdinaryFile, streamText } from '../../computer/text-file.ts';
import { formatOf, isNamedAsBinaryDocument } from '../../knowledge/documents/formats.ts';
import { largestDocumentMegabytes } from '../../knowledge/documents/limits.ts';
import { type Document, expectReadableSize, type Picture, readDocument } from '../../knowledge/documents/read-document.ts';
import type { Pieces } from '../page.ts';

export interface Contents {
  text: Pieces;
  images?: Picture[];
  /** It is a text file that reads differently from what `edit` would find in it. */
  isConverted?: boolean;
}

export interface ContentOptions {
  raw?: boolean | undefined;
  pictures?: boolean;
  page?: number | undefined;
  signal: AbortSignal;
}

const keepForMs = 60_000;
/** Paging through a document should not parse it for every page. */
let latest: { key: string; document: Document } | undefined;
let forgetting: Timer | undefined;

/** A document as Markdown, and any other file as the text that it is. */
export async function contentsOf(path: string, label: string, { raw, ...options }: ContentOptions): Promise<Contents> {
  const size = sizeOfOrdinaryFile(path);
  const first = await piecesAt(path, 0);
  const format = formatOf(first.subarray(0, 1024), path);
  const isText = ['text', 'csv', 'html'].includes(format) && !isNamedAsBinaryDocument(path);
  if (isText && (raw || format === 'text' || size > largestDocumentMegabytes * 2 ** 20))
    return { text: streamText(path, options.signal, first) };

  expectReadableSize(size, label);
  const key = [path, size, statSync(path).ctimeMs, options.pictures, options.page].join();
  const document = latest?.key === key ? latest.document : await readDocument(await Bun.file(path).bytes(), label, options);
  latest = { key, document };
  clearTimeout(forgetting);
  forgetting = setTimeout(() => {
    latest = undefined;
  }, keepForMs).unref();
  return { text: document.markdown, images: document.images, isConverted: isText };
}
