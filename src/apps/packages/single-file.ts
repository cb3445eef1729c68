import { paced } from '../../computer/trees/pace.ts';
import type { StorageEntry } from '../../protocol/apps.ts';
import type { Manifest } from '../../protocol/manifest.ts';
import type { Libraries } from '../libraries.ts';
import { isCode } from './members.ts';

const starter = '/libs/standalone/start.js';

/** One page that holds all of an app's files and the libraries that it names, with the script that runs them. */
export async function writeSingleFile(
  { id, name }: Manifest,
  files: Map<string, Uint8Array>,
  data: StorageEntry[],
  shipped: Libraries,
): Promise<Blob> {
  const carried = new Map(Array.from(files, ([path, bytes]) => [`/${path}`, bytes]));
  const code = [...files].filter(([path]) => isCode(path)).map(([, bytes]) => bytes);
  const isNamed = (address: string): boolean =>
    code.some((bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(address));
  for await (const address of paced(shipped.libraries()))
    if (!carried.has(address) && isNamed(address)) carried.set(address, await shipped.read(address));

  // The `Cargo` is written a file at a time, since as one text it would be copied several times over.
  const cargo: Blob[] = [];
  for await (const [path, bytes] of paced(carried))
    cargo.push(new Blob([`${cargo.length ? ',' : ''}${inScript(path)}:[${inScript(Bun.file(path).type)},"`, bytes.toBase64(), '"]']));
  return new Blob([
    `<!doctype html>\n<meta charset="utf-8">\n<title>${Bun.escapeHTML(name)}</title>\n`,
    `<script type="application/json" id="cargo">{"id":${inScript(id)},"data":${inScript(data)},"files":{`,
    ...cargo,
    `}}</script>\n<script src="data:text/javascript;charset=utf-8;base64,${(await shipped.read(starter)).toBase64()}"></script>\n`,
  ]);
}

function inScript(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}
