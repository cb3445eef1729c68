import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { isFolder } from '../computer/paths.ts';
import { isFitForDisk } from '../computer/windows-paths.ts';
import { isWithin } from '../guard/places.ts';
import { isLeftOut } from '../protocol/app-packages.ts';
import type { App } from '../protocol/apps.ts';
import { checkManifest, type Manifest, parseManifest } from '../protocol/manifest.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import { randomId } from '../store/ids.ts';
import type { Store } from '../store/store.ts';
import { writeWhole } from '../store/write-file.ts';

const discardedPrefix = '.deleted-';

interface Row {
  id: string;
  ticket: string;
  enabled: number;
  updatedAt: number;
}

const selectRows = 'SELECT id, ticket, enabled, updated_at AS updatedAt FROM apps';
const newTicket = (): string => randomId(32);

/** The installed apps. Their code is plain files, one folder an app; the database knows which exist. */
export class Apps {
  private readonly root: string;

  constructor(private readonly store: Store) {
    this.root = join(store.home, 'apps');
  }

  list(): App[] {
    const rows = this.store.db.query<Row, []>(`${selectRows} ORDER BY updated_at DESC`).all();
    return rows.map((row) => this.describe(row));
  }

  find(id: string): App | undefined {
    const row = this.store.db.query<Row, [string]>(`${selectRows} WHERE id = ?`).get(id);
    return row ? this.describe(row) : undefined;
  }

  get(id: string): App {
    const app = this.find(id);
    if (!app) throw new Problem('app-missing', { id });
    return app;
  }

  withTicket(ticket: string): App | undefined {
    const row = this.store.db.query<Row, [string]>(`${selectRows} WHERE ticket = ? AND enabled`).get(ticket);
    return row ? this.describe(row) : undefined;
  }

  /** Where a file of an app is on disk, or nothing if the path leads out of the app or to what versions and packages leave out. */
  pathOf(id: string, file: string): string | undefined {
    const path = resolve(this.folderOf(id), `./${file}`);
    return isWithin(path, this.folderOf(id)) && !file.includes('\0') && isFitForDisk(file) && !file.split(/[/\\]/).some(isLeftOut)
      ? path
      : undefined;
  }

  /** The same, if the file exists. */
  fileOf(id: string, file: string): string | undefined {
    const path = this.pathOf(id, file);
    return path && existsSync(path) && !isFolder(path) ? path : undefined;
  }

  expectFile(id: string, file: string): string {
    const path = this.fileOf(id, file);
    if (!path) throw new Problem('not-found', { path: file });
    return path;
  }

  readText(id: string, file: string): string {
    return new TextDecoder().decode(readFileSync(this.expectFile(id, file)));
  }

  folderOf(id: string): string {
    return join(this.root, id);
  }

  /** The paths within an app's folder, with forward slashes. */
  filesOf(id: string): string[] {
    const folder = this.folderOf(id);
    return (existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .sort();
  }

  /** The address of the registry that an app was installed from. */
  registryOf(id: string): string | undefined {
    return (
      this.store.db.query<{ registry: string | null }, [string]>('SELECT registry FROM apps WHERE id = ?').get(id)?.registry ?? undefined
    );
  }

  setRegistry(id: string, registry: string | undefined): void {
    this.store.db.query('UPDATE apps SET registry = ? WHERE id = ?').run(registry ?? null, id);
  }

  /** The id of the app that a file on disk belongs to. */
  ownerOf(path: string): string | undefined {
    const [id = ''] = isWithin(path, this.root) ? relative(this.root, path).split(sep) : [];
    return id && this.store.db.query('SELECT 1 FROM apps WHERE id = ?').get(id) ? id : undefined;
  }

  /** An app that has no page yet keeps what its manifest declares, such as the hosts of its cards. */
  create({ icon, ...fields }: Pick<Manifest, 'id' | 'name'> & Partial<Manifest>): App {
    const begun = this.find(fields.id);
    if (begun?.ready) throw new Problem('app-exists', { id: fields.id });
    const manifest = checkManifest({ ...(begun && !begun.problem && this.readManifest(begun.id)), ...fields, ...(icon && { icon }) });
    this.writeManifest(manifest.id, manifest);
    return this.recordChange(manifest.id);
  }

  rename(id: string, name: string): void {
    // The user's name for it holds in every language.
    const manifest = this.readManifest(id);
    for (const translation of Object.values(manifest.translations ?? {})) delete translation.name;
    this.writeManifest(id, { ...manifest, name });
  }

  /** Disabling an app also voids the address that its open frames know. */
  setEnabled(id: string, enabled: boolean): App {
    this.store.db.query('UPDATE apps SET enabled = ?1, ticket = ?2 WHERE id = ?3 AND enabled != ?1').run(enabled, newTicket(), id);
    return this.announce(id);
  }

  /** Shuts out the app's open frames, which load anew at the next `announce`. */
  voidTicket(id: string): void {
    this.store.db.query('UPDATE apps SET ticket = ? WHERE id = ?').run(newTicket(), id);
  }

  /** The app is gone at once. Its files take seconds if there are thousands, and are first moved out of a new app's way. */
  async delete(id: string): Promise<void> {
    this.store.db.query('DELETE FROM apps WHERE id = ?').run(this.get(id).id);
    this.store.notices.publish({ type: 'app-deleted', id });
    if (existsSync(this.folderOf(id))) renameSync(this.folderOf(id), join(this.root, discardedPrefix + randomId(10)));
    await this.clearDiscarded();
  }

  /** Also what a crash has left of an app that was being deleted. */
  async clearDiscarded(): Promise<void> {
    const names = existsSync(this.root) ? readdirSync(this.root).filter((name) => name.startsWith(discardedPrefix)) : [];
    await Promise.all(names.map((name) => rm(join(this.root, name), { recursive: true, force: true })));
  }

  /** Notes that an app's files have changed, so that its open frames reload. */
  recordChange(id: string): App {
    this.recordQuietly(id);
    return this.announce(id);
  }

  /** For a change that more may follow. Frames reload at `announce`. */
  recordQuietly(id: string): void {
    this.store.db
      .query(
        'INSERT INTO apps (id, ticket, updated_at) VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET updated_at = max(?3, updated_at + 1)',
      )
      .run(id, newTicket(), Date.now());
  }

  announce(id: string): App {
    const app = this.get(id);
    this.store.notices.publish({ type: 'app', app });
    return app;
  }

  private describe({ id, ticket, enabled, updatedAt }: Row): App {
    const state = { id, ticket, updatedAt, enabled: Boolean(enabled), ready: existsSync(join(this.folderOf(id), 'index.html')) };
    try {
      const { name, description, translations, version, icon, permissions, hosts = [], actions = [], jobs = [] } = this.readManifest(id);
      return { ...state, name, description, translations, version, icon, permissions, hosts, actions, jobs };
    } catch (error) {
      const problem = error instanceof Problem ? error : new Problem('bad-manifest', { detail: messageOf(error) });
      return {
        ...state,
        name: id,
        description: '',
        version: '',
        permissions: [],
        hosts: [],
        actions: [],
        jobs: [],
        problem: problem.toJSON(),
      };
    }
  }

  readManifest(id: string): Manifest {
    return parseManifest(readFileSync(join(this.folderOf(id), 'manifest.json')));
  }

  private writeManifest(id: string, manifest: Manifest): void {
    writeWhole(join(this.folderOf(id), 'manifest.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  }
}
