import * as z from 'zod';
import { defineTool, type PackContents } from '../agent/tool.ts';
import type { Apps } from '../apps/apps.ts';
import { kindOf, type Versions } from '../apps/versions/versions.ts';
import type { Snapshots } from '../computer/snapshots.ts';
import type { Difference } from '../computer/trees/entry.ts';
import { describeVersion, type Version } from '../protocol/app-history.ts';
import { diffOf } from './change-diff.ts';

const mostDiffs = 20;

interface Parts {
  apps: Apps;
  versions: Versions;
  snapshots: Snapshots;
}

export function appVersionsPack({ apps, versions, snapshots }: Parts): PackContents {
  async function shown(difference: Difference, place: number): Promise<string> {
    const diff = place < mostDiffs && (await diffOf(difference, snapshots.trees.contents)).diff;
    return `${kindOf(difference)} ${difference.path}${diff ? `\n${diff}` : ''}`;
  }
  const list = defineTool({
    name: 'app_versions',
    description: "List an app's versions, or show what one changed.",
    input: z.object({ id: z.string(), version: z.int().optional() }),
    prepare: ({ id, version }) => ({
      effects: [{ kind: 'app', access: 'read', app: id }],
      async run() {
        const lines =
          version === undefined
            ? (await versions.list(id)).map(lineFor)
            : await Promise.all((await versions.differences(id, version)).map(shown));
        return { output: lines.join('\n') || 'No file changed.', tainted: true };
      },
    }),
  });
  const restore = defineTool({
    name: 'app_restore',
    description: 'Bring back a version of an app, as a new version.',
    input: z.object({
      id: z.string(),
      version: z.int(),
      with_data: z.boolean().optional().describe('also the data of that time, in place of what the user has entered since'),
    }),
    prepare: ({ id, version, with_data = false }, { turn }) => ({
      effects: [{ kind: 'app', access: 'write', app: id }],
      async run() {
        await snapshots.around(turn, [apps.folderOf(apps.get(id).id)], () => versions.restore(id, version, with_data));
        return { output: `Restored version ${version} ${with_data ? 'with its data' : 'and kept the data as it is'}.`, app: id };
      },
    }),
  });
  return { tools: [list, restore] };
}

function lineFor(version: Version, place: number): string {
  const state = place ? (version.hasData ? '' : ' (no data kept)') : ' (current)';
  return `${version.number}${state} ${new Date(version.at).toLocaleString('sv').slice(0, 16)} ${describeVersion(version).en.replace(/\s+/g, ' ')}`;
}
