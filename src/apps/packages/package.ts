import { isUtf8 } from 'node:buffer';
import * as z from 'zod';
import { diskPath, expectDistinct, type Member } from '../../computer/members.ts';
import { inParallel } from '../../computer/trees/pace.ts';
import { mostStorageKeys, type StorageEntry, storageQuota } from '../../protocol/apps.ts';
import { explainIssues } from '../../protocol/issues.ts';
import { type Manifest, parseManifest } from '../../protocol/manifest.ts';
import { modestJson } from '../../protocol/modest-json.ts';
import { parseJson } from '../../protocol/parse-json.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Wish } from '../requirements.ts';
import { parseAnyManifest, takeServiceData } from './amiba.ts';
import { appMembers, isCode } from './members.ts';
import { parseRequirements, requirementFile } from './requirement-file.ts';

/** Holds an app's data in a package: a list of keys with their values. */
export const dataFile = 'protean-data.json';

/** An app on its way in, read whole and found fit to install. */
export interface Package {
  manifest: Manifest;
  files: Map<string, Uint8Array>;
  data: StorageEntry[];
  requirements: Wish[];
  /** The address of the registry that it comes from. */
  registry?: string;
}

/** `source` names the package in messages. */
export async function packageOf(all: Member[], source: string): Promise<Package> {
  const members = appMembers(all, source);
  const files = new Map<string, Uint8Array>();
  // Keys of Amiba's data need not be fit for a disk.
  expectDistinct(members.map(({ path }) => path).filter((path) => !path.startsWith('data/')));
  await inParallel(members, async ({ path, read }) => void files.set(path, await read()));
  await settleEncodings(files);

  const manifest = settleManifest(files);
  const requirements = parseRequirements(new TextDecoder().decode(files.get(requirementFile)));
  // One that is written as prose stays a file.
  if (requirements.length) files.delete(requirementFile);
  const ownData = files.get(dataFile);
  files.delete(dataFile);
  const data = ownData ? parseData(new TextDecoder().decode(ownData)) : takeServiceData(files);
  if (data.length > mostStorageKeys || data.reduce((sum, [key, value]) => sum + key.length + (value?.length ?? 0), 0) > storageQuota)
    throw new Problem('storage-full', { limit: storageQuota });
  expectDistinct([...files.keys()].map(diskPath));
  return { manifest, files, data, requirements };
}

/** Apps are served, edited and exported as UTF-8. As in a browser, what the page declares holds for its other files too. */
async function settleEncodings(files: Map<string, Uint8Array>): Promise<void> {
  const declaration = Buffer.from(files.get('index.html')?.subarray(0, 1024) ?? []).toString('latin1');
  for (const [path, bytes] of files) {
    if (!(isCode(path) || path === 'manifest.json') || isUtf8(bytes)) continue;
    const { textOf } = await import('../../knowledge/documents/readers/text.ts');
    files.set(path, Buffer.from(await textOf(bytes, path, declaration)));
  }
}

/** The file stays as its author wrote it, unless it needed mending. */
function settleManifest(files: Map<string, Uint8Array>): Manifest {
  const bytes = files.get('manifest.json') ?? new Uint8Array();
  try {
    return parseManifest(bytes);
  } catch {
    const manifest = parseAnyManifest(bytes);
    files.set('manifest.json', Buffer.from(JSON.stringify(manifest, null, 2)));
    return manifest;
  }
}

function parseData(json: string): StorageEntry[] {
  const { data, error } = z.array(z.tuple([z.string(), z.string()])).safeParse(parseJson(modestJson(json)));
  if (!data) throw new Problem('package-damaged', { path: dataFile, detail: explainIssues(error) });
  return data;
}
