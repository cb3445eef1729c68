import { join } from 'node:path';
import { diskPath } from '../../computer/members.ts';
import type { Skills } from './skills.ts';

/** A ZIP file with the skill's folder in it. */
export async function skillArchive(skills: Skills, name: string): Promise<Blob> {
  return (await import('../../computer/archives.ts')).archiveOf(await packageFiles(skills, name));
}

/** What that file holds. Nothing has been read yet. */
export async function packageFiles(skills: Skills, wanted: string): Promise<Map<string, Blob>> {
  const { catalogue } = skills;
  await catalogue.refresh();
  const { name } = catalogue.get(wanted);
  return new Map(skills.members(name).map(({ path }) => [`${name}/${diskPath(path)}`, Bun.file(join(catalogue.folder, name, path))]));
}
