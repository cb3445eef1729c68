// What apps written for Amiba need so that they run unchanged.
import * as z from 'zod';
import { type Member, textMember } from '../../computer/members.ts';
import type { StorageEntry } from '../../protocol/apps.ts';
import { permissions } from '../../protocol/effects.ts';
import { explainIssues } from '../../protocol/issues.ts';
import { checkManifest, type Manifest, parseManifest } from '../../protocol/manifest.ts';
import { modestJson } from '../../protocol/modest-json.ts';
import { parseJson } from '../../protocol/parse-json.ts';
import { Problem } from '../../protocol/problem.ts';
import { isCode } from './members.ts';

const dataFolder = 'data/';
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

const servicePackage = z.object({ manifest: z.looseObject({}), files: z.array(z.object({ path: z.string(), content: z.string() })) });

/** The files of a service package. Its `manifest` takes the place of any among them. */
export function servicePackageMembers(bytes: Uint8Array, source: string): Member[] {
  const text = textOf(bytes);
  if (!/"files"\s*:/.test(text) || !/^\s*\{/.test(text)) throw new Problem('package-unknown', { path: source });
  const { data, error } = servicePackage.safeParse(parseJson(modestJson(text)));
  if (!data) throw new Problem('package-damaged', { path: source, detail: explainIssues(error) });
  const files = data.files.filter(({ path }) => !/^(\.\/)?manifest\.json$/.test(path));
  return [
    textMember('manifest.json', JSON.stringify(data.manifest, null, 2)),
    ...files.map(({ path, content }) => textMember(path, content)),
  ];
}

export function writeServicePackage(manifest: Manifest, files: Map<string, Uint8Array>): string {
  const asText = ([path, bytes]: [string, Uint8Array]) => {
    try {
      return { path, content: new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes) };
    } catch {
      throw new Problem('package-not-text', { path });
    }
  };
  return JSON.stringify({ manifest, files: [...files].filter(([path]) => path !== 'manifest.json').map(asText) }, null, 2);
}

const serviceManifest = z.looseObject({ id: z.string().regex(/^user\./i), permissions: z.array(z.unknown()) });

/** Amiba's imports take any characters in an id, and ignore a permission that they do not know. */
export function parseAnyManifest(bytes: Uint8Array): Manifest {
  try {
    return parseManifest(bytes);
  } catch (error) {
    const service = serviceManifest.safeParse(parseJson(modestJson(textOf(bytes)))).data;
    if (!service) throw error;
    const id = service.id.toLowerCase().replace(/ |\P{ASCII}/gu, (mark) => (mark === ' ' ? '-' : `${mark.codePointAt(0)?.toString(36)}`));
    return checkManifest({ ...service, id, permissions: permissions.filter((known) => service.permissions.includes(known)) });
  }
}

/**
 * Amiba stores each key as a file under `data/`, where other apps keep files that they load.
 * This moves a service's keys out of `files`, so that they do not travel on with its code.
 */
export function takeServiceData(files: Map<string, Uint8Array>): StorageEntry[] {
  const stored = [...files].filter(([path]) => path.startsWith(dataFolder));
  if (!stored.length) return [];
  const code = [...files].filter(([path]) => !path.startsWith(dataFolder) && isCode(path)).map(([, bytes]) => textOf(bytes));
  if (!code.some((text) => text.includes('__amiba__'))) return [];
  const isLoaded = code.some((text) => /["'`(](\.{0,2}\/)*data\//.test(text));
  // What the code may load stays a file: anything binary and, if the code names the folder, anything named like a file.
  for (const [path, bytes] of stored) if (!bytes.includes(0) && !(isLoaded && /^[^:]+\.\w{2,5}$/.test(path))) files.delete(path);
  // A key may hold an address, whose two slashes became one on disk.
  const keyOf = (path: string): string => path.slice(dataFolder.length).replace(/(https?:\/)/gi, '$1/');
  return stored.filter(([, bytes]) => !bytes.includes(0)).map(([path, bytes]) => [keyOf(path), textOf(bytes)]);
}
