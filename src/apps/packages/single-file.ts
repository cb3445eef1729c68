import type { StorageEntry } from '../../protocol/apps.ts';
import type { Manifest } from '../../protocol/manifest.ts';
import type { Cargo } from '../../protocol/single-file.ts';
import type { Libraries } from '../libraries.ts';

const starter = '/libs/standalone/start.js';

/** One page that holds all of an app's files and the libraries that it names, with the script that runs them. */
export async function writeSingleFile(
  { id, name }: Manifest,
  files: Map<string, Uint8Array>,
  data: StorageEntry[],
  shipped: Libraries,
): Promise<Blob> {
  const carried = new Map(Array.from(files, ([path, bytes]) => [`/${path}`, bytes]));
  const code = [...files].filter(([path]) => /\.(html?|m?js|css)$/i.test(path)).map(([, bytes]) => new TextDecoder().decode(bytes));
  for (const address of shipped.libraries())
    if (!carried.has(address) && code.some((text) => text.includes(address))) carried.set(address, await shipped.read(address));

  const cargo: Cargo = { id, data, files: {} };
  for (const [path, bytes] of carried) cargo.files[path] = [Bun.file(path).type, bytes.toBase64()];
  const page = `<!doctype html>
<meta charset="utf-8">
<title>${Bun.escapeHTML(name)}</title>
<script type="application/json" id="cargo">${JSON.stringify(cargo).replaceAll('<', '\\u003c')}</script>
<script src="data:text/javascript;charset=utf-8;base64,${(await shipped.read(starter)).toBase64()}"></script>
`;
  return new Blob([page]);
}
