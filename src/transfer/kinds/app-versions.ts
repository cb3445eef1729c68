import { createReadStream } from 'node:fs';
import { sep } from 'node:path';
import { Ledger } from '../../apps/versions/ledger.ts';
import type { Here } from '../here.ts';
import { appData, byPath, type Files, type Item } from '../items.ts';
import { jsonValue } from '../json.ts';
import type { Stage } from '../stage.ts';
import { assemble, executable } from './folders.ts';
import type { KeepBytes } from './kind.ts';

type Versions = Item<'app'>['versions'];

export function versionsOf({ store, snapshots: { trees } }: Here, app: string, keep: KeepBytes): Promise<Versions> {
  const ledger = new Ledger(store, trees, app);
  return trees.withoutSweeps(async () => {
    const versions: Versions = [];
    for (const { number, at, cause, hasData } of ledger.list().reverse()) {
      const files: Files = [];
      for (const { path, after: file } of await trees.diff(null, ledger.filesOf(number))) {
        if (file?.kind !== 'file' || !file.hash) continue;
        files.push({
          path: path.replaceAll(sep, '/'),
          content: await keep(await trees.contents.read(file.hash)),
          ...executable(file.mode),
        });
      }
      const data = hasData ? await keep(Buffer.from(JSON.stringify(await ledger.dataOf(number)))) : undefined;
      versions.push({ number, at, cause, files: files.sort(byPath), data });
    }
    return versions;
  });
}

export async function putVersions({ store, snapshots: { trees } }: Here, app: string, versions: Versions, stage: Stage): Promise<void> {
  const ledger = new Ledger(store, trees, app);
  for (const { number, at, cause, files, data } of versions) {
    await ledger.keepFiles(number, await assemble(files, stage));
    ledger.put(number, cause, at);
    const entries = data && appData.safeParse(await jsonValue(createReadStream(stage.pathOf(data))).catch(() => undefined)).data;
    if (entries) await ledger.keepData(number, entries);
  }
}
