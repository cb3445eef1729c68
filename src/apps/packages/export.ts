import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inParallel } from '../../computer/trees/pace.ts';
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
  const { apps, libraries } = parts;
  if (!apps.get(id).ready) throw new Problem('app-incomplete', { path: id, file: 'index.html' });
  const manifest = apps.readManifest(id);
  const paths = apps.filesOf(id).filter((path) => !path.split('/').some(isLeftOut));
  const files = new Map(paths.map((path): [string, Uint8Array] => [path, new Uint8Array()]));
  await inParallel(paths, async (path) => void files.set(path, await readFile(join(apps.folderOf(id), path))));
  const data = withData ? parts.data.all(id) : [];
  if (format === 'html') return writeSingleFile(manifest, files, data, libraries);

  // Feedback is in the user's own words.
  const requirements = parts.requirements.list(id).filter(({ section }) => withData || section !== 'feedback');
  if (requirements.length) files.set(requirementFile, Buffer.from(writeRequirements(manifest, requirements)));
  if (withData) files.set(dataFile, Buffer.from(JSON.stringify(data)));
  if (format === 'json') return new Blob([writeServicePackage(manifest, files)]);
  return (await import('../../computer/archives.ts')).archiveOf(files);
}
