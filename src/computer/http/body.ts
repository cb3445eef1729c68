import { promisify } from 'node:util';
import { hasCode } from '../../protocol/error-code.ts';

const decompressors = new Map<string, 'gunzip' | 'inflate' | 'brotliDecompress' | 'zstdDecompress'>([
  ['gzip', 'gunzip'],
  ['deflate', 'inflate'],
  ['br', 'brotliDecompress'],
  ['zstd', 'zstdDecompress'],
]);

/** A response's body, unpacked here so that a small one cannot swell past the limit. Nothing if it is larger. */
export async function readBody({ body, headers }: Response, mostBytes: number): Promise<Uint8Array | undefined> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of body ?? []) {
    size += piece.length;
    if (size > mostBytes || Number(headers.get('content-length')) > mostBytes) return undefined;
    pieces.push(piece);
  }
  const bytes = Buffer.concat(pieces);
  const decompress = decompressors.get(headers.get('content-encoding')?.toLowerCase() ?? '');
  if (!decompress || !size) return bytes;
  // Loading it takes 4 ms and 4 MB, which most runs can spare.
  const zlib = await import('node:zlib');
  try {
    return await promisify(zlib[decompress] as typeof zlib.gunzip)(bytes, { maxOutputLength: mostBytes });
  } catch (error) {
    if (hasCode(error, 'ERR_BUFFER_TOO_LARGE')) return undefined;
    throw error;
  }
}
