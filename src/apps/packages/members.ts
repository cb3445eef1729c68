import { type Member, wantedMembers } from '../../computer/members.ts';
import { Problem } from '../../protocol/problem.ts';

export const isCode = (path: string): boolean => /\.(html?|m?js|css)$/i.test(path);

/** The app among all that `source` holds, which may wrap it in folders. Nothing has been read yet. */
export function appMembers(all: Member[], source: string): Member[] {
  const members = wantedMembers(all);
  const paths = new Set(members.map(({ path }) => path));
  const withManifest = [...paths].flatMap((path) => /^(.*\/)?(?=manifest\.json$)/.exec(path)?.[0] ?? []);
  const candidates = withManifest.filter((folder) => paths.has(`${folder}index.html`));
  const [root, ...others] = candidates.filter((folder) => !candidates.some((outer) => outer !== folder && folder.startsWith(outer)));
  if (root === undefined) throw new Problem('app-incomplete', { path: source, file: withManifest.length ? 'index.html' : 'manifest.json' });
  if (others.length) throw new Problem('package-has-many', { path: source, folders: [root, ...others].sort().slice(0, 5).join(', ') });
  return members.filter(({ path }) => path.startsWith(root)).map((member) => ({ ...member, path: member.path.slice(root.length) }));
}
