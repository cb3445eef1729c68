import { existsSync, readFileSync } from 'node:fs';
import { SurfaceStates } from '../../apps/surfaces/states.ts';
import { ofKind } from '../../protocol/effects.ts';
import { parseManifest } from '../../protocol/manifest.ts';
import { inTransaction } from '../../store/database.ts';
import type { Here } from '../here.ts';
import type { Files, Item } from '../items.ts';
import type { Stage } from '../stage.ts';
import { putVersions, versionsOf } from './app-versions.ts';
import { contentsIn, filesIn, placeFolder } from './folders.ts';
import { besideName, column, hashOnly, type Kind, standingOf } from './kind.ts';

type App = Item<'app'>;

const essence = (files: Files, data: [string, unknown][]) => [contentsIn(files), data.toSorted(([a], [b]) => (a < b ? -1 : 1))];

/** An app's code and data belong together, so two that differ are never mixed. */
export const apps: Kind<'app'> = {
  ids: ({ db }) => column(db, 'SELECT id FROM apps ORDER BY id'),

  async read(here, id, keep) {
    const { db } = here;
    const app = here.apps.find(id);
    if (!app) return undefined;
    const surfaces = db.query<Omit<App['surfaces'][number], 'enabled'> & { enabled: number }, [string]>(
      `SELECT kind, name, coalesce(state ->> 'enabled', NOT state ->> 'isOff') AS enabled FROM app_surfaces
       WHERE app = ? AND kind IN ('widget', 'card') AND enabled IS NOT NULL ORDER BY kind, name`,
    );
    const requirements = db.query<App['requirements'][number], [string]>(
      'SELECT section, text, at FROM app_requirements WHERE app = ? ORDER BY id',
    );
    return {
      kind: 'app',
      id,
      enabled: app.enabled,
      files: (await filesIn(here.apps.folderOf(id), keep)) ?? [],
      data: here.appData.all(id) as App['data'],
      versions: await versionsOf(here, id, keep),
      requirements: requirements.all(id),
      surfaces: surfaces.all(id).map((surface) => ({ ...surface, enabled: Boolean(surface.enabled) })),
      grants: here.grants.ofApp(id).map(({ scope }) => scope),
    };
  },

  async compare(here, { id, files, data }) {
    const local = (await filesIn(here.apps.folderOf(id), hashOnly)) ?? (here.apps.find(id) && []);
    return standingOf(local && essence(local, here.appData.all(id)), essence(files, data));
  },

  async put(here, app, manner, stage) {
    if (manner === 'replace') await replace(here, app, stage);
    else await add(here, manner === 'new' ? app : await copyOf(app, stage), stage);
  },

  waiting: ({ id, grants }) => (grants.length ? [{ what: 'app', name: id }] : []),
};

/** The folder comes last, so an app that has one is whole, and one that has none cannot be opened. */
async function add(here: Here, app: App, stage: Stage): Promise<void> {
  const { id } = app;
  if (!existsSync(here.apps.folderOf(id))) {
    inTransaction(here.db, () => {
      here.apps.recordQuietly(id);
      here.db.query('UPDATE apps SET enabled = ? WHERE id = ?').run(app.enabled, id);
      here.appData.write(id, app.data, '');
      addDetails(here, app);
    });
    await putVersions(here, id, app.versions, stage);
    await placeFolder(here.apps.folderOf(id), app.files, stage);
  }
  here.apps.recordChange(id);
}

/** What was here becomes a version, with its data, so that it can be restored. */
async function replace(here: Here, app: App, stage: Stage): Promise<void> {
  const { id } = app;
  here.apps.recordQuietly(id);
  here.grants.hold(id);
  here.apps.setRegistry(id, undefined);
  const files = (): Promise<void> => placeFolder(here.apps.folderOf(id), app.files, stage);
  await here.versions.change(id, { kind: 'import' }, { files, data: () => here.appData.replacing(id, app.data) });
  inTransaction(here.db, () => addDetails(here, app));
}

function addDetails({ db, grants }: Here, app: App): void {
  for (const { section, text, at } of app.requirements)
    db.query('INSERT OR IGNORE INTO app_requirements (app, section, text, at) VALUES (?, ?, ?, ?)').run(app.id, section, text, at);
  for (const { kind, name, enabled } of app.surfaces)
    new SurfaceStates(db, kind).change(app.id, name, kind === 'card' ? { enabled } : { isOff: !enabled });
  for (const scope of ofKind(app.grants, 'app')) grants.request({ ...scope, app: app.id });
}

async function copyOf(app: App, stage: Stage): Promise<App> {
  const id = besideName(app.id, essence(app.files, app.data), 64);
  const rename = async (file: Files[number]): Promise<Files[number]> => {
    const manifest =
      file.path === 'manifest.json' && (await Promise.try(() => parseManifest(readFileSync(stage.pathOf(file.content)))).catch(() => {}));
    if (!manifest) return file;
    for (const named of [manifest, ...Object.values(manifest.translations ?? {})])
      named.name &&= `${named.name.slice(0, 190)} (${id.slice(-6)})`;
    return { ...file, content: await stage.keep(Buffer.from(`${JSON.stringify({ ...manifest, id }, null, 2)}\n`)) };
  };
  const renamed = (files: Files): Promise<Files> => Promise.all(files.map(rename));
  const versions = await Promise.all(app.versions.map(async (version) => ({ ...version, files: await renamed(version.files) })));
  return { ...app, id, files: await renamed(app.files), versions };
}
