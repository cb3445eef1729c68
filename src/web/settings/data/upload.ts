import { isLeftOut } from '../../../protocol/app-packages.ts';
import { Problem } from '../../../protocol/problem.ts';
import { transferLimits as limits } from '../../../protocol/transfer.ts';
import type { Chosen } from '../../apps/packages/upload.ts';
import { api } from '../../state/api.ts';

const requestBytes = 8 * 2 ** 20;
const mostPieces = 500;

export function expectFew(found: Chosen[]): void {
  if (found.length > limits.files) throw new Problem('import-too-large', { name: found[0]?.[0].split('/')[0] ?? '', ...limits });
}

/** Sends files to the server, and returns the upload's id. */
export async function upload(chosen: Chosen[], signal: AbortSignal, onProgress: (share: number) => void): Promise<string> {
  const files = chosen.filter(([path]) => !path.split('/').some(isLeftOut));
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  const { id } = await (await api.transfer.uploads.$post()).json();
  let sent = 0;
  for (const { body, bytes } of formsOf(files)) {
    await api.transfer.uploads[':id'].$put({ param: { id }, query: { offset: String(sent) } }, { init: { body } });
    if (signal.aborted) throw new Problem('transfer-stopped');
    sent += bytes;
    onProgress(total ? sent / total : 1);
  }
  return id;
}

/** A large file is spread over several requests, and small ones share one. */
function* formsOf(files: Chosen[]): Generator<{ body: FormData; bytes: number }> {
  let form = { body: new FormData(), bytes: 0, pieces: 0 };
  for (const [path, file] of files) {
    for (let offset = 0; offset < Math.max(file.size, 1); offset += requestBytes) {
      const piece = file.slice(offset, offset + requestBytes);
      if (form.bytes + piece.size > requestBytes || form.pieces === mostPieces) {
        yield form;
        form = { body: new FormData(), bytes: 0, pieces: 0 };
      }
      form.body.append(encodeURIComponent(path), piece);
      form.bytes += piece.size;
      form.pieces++;
    }
  }
  if (form.pieces) yield form;
}
