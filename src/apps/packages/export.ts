import { join } from 'node:path';
import { type ExportFormat, isLeftOut } from '../../protocol/app-packages.ts';
import { Problem } from '../../protocol/problem.ts';
import type { AppData } from '../app-data.ts';
import type { Apps } from '../apps.ts';
import type { Libraries } from '../libraries.ts';
import type { Requirements } from '../requirements.ts';
import { writeServicePackage } from './amiba.ts';
import { dataFile } from './package.ts';
import { requirementFile, writeRequirements } from './requirement-file.ts';
import { writeSingleFile } from './single-file.ts';

interface Parts {
  apps: Apps;
  requirements: Requirements;
  data: AppData;
  libraries: Libraries;
}

export async function exportApp(parts: Parts, id: string, format: ExportFormat, withData: boolean): Promise<Blob> {
  if (format === 'zip') return (await import('../../computer/archives.ts')).archiveOf(packageFiles(parts, id, withData));
  const files = await readAll(format === 'html' ? ownFiles(parts, id) : packageFiles(parts, id, withData));
  const manifest = parts.apps.readManifest(id);
  if (format === 'json') return new Blob([writeServicePackage(manifest, files)]);
  return writeSingleFile(manifest, files, withData ? parts.data.all(id) : [], parts.libraries);
}

/** What an app's package holds. Nothing on disk has been read yet. */
export function packageFiles(parts: Parts, id: string, withData: boolean): Map<string, Blob> {
  const files = ownFiles(parts, id);
  const manifest = parts.apps.readManifest(id);
  // Feedback is in the user's own words.
  const requirements = parts.requirements.list(id).filter(({ section }) => withData || section !== 'feedback');
  if (requirements.length) files.set(requirementFile, new Blob([writeRequirements(manifest, requirements)]));
  if (withData) files.set(dataFile, new Blob([JSON.stringify(parts.data.all(id))]));
  return files;
}

function ownFiles({ apps }: Parts, id: string): Map<string, Blob> {
  if (!apps.get(id).ready) throw new Problem('app-incomplete', { path: id, file: 'index.html' });
  const paths = apps.filesOf(id).filter((path) => !path.split('/').some(isLeftOut));
  return new Map(paths.map((path) => [path, Bun.file(join(apps.folderOf(id), path))]));
}

async function readAll(files: Map<string, Blob>): Promise<Map<string, Uint8Array>> {
  const read = new Map<string, Uint8Array>();
  for (const [path, file] of files) read.set(path, await file.bytes());
  return read;
}
