import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { ToolContext } from '../agent/tool.ts';
import type { Apps } from '../apps/apps.ts';
import type { Versions } from '../apps/versions/versions.ts';
import { absolutePath, isFolder, realPath } from '../computer/paths.ts';
import type { Snapshots } from '../computer/snapshots.ts';
import { expectOrdinaryFile } from '../computer/text-file.ts';
import { expectKnownServer } from '../computer/windows-paths.ts';
import type { Grants } from '../guard/grants.ts';
import { isWithin } from '../guard/places.ts';
import { type Access, type Effect, ofKind } from '../protocol/effects.ts';
import { parseManifest } from '../protocol/manifest.ts';

/** A path that a model wrote, resolved to a place on disk. */
export interface Target {
  path: string;
  via?: string | undefined;
  /** How to name it to the model. */
  label: string;
  app?: string;
}

export const appScheme = 'app://';

/** What the file tools share: one way to find a file and one way to save it, on the computer or in an app. */
export class Files {
  constructor(
    readonly apps: Apps,
    readonly snapshots: Snapshots,
    private readonly grants: Grants,
    private readonly versions: Versions,
  ) {}

  locate(written: string, { workspace, caller }: ToolContext): Target {
    if (written.startsWith(appScheme)) return this.locateInApp(written);
    if (/^[a-z]{2,}:\/\//i.test(written)) throw new Error(`${written} is an address, not a file path.`);
    this.expectNoAppMeant(written, workspace);
    const named = absolutePath(written, workspace);
    expectKnownServer(named, [workspace, ...caller.typedPaths, ...ofKind(caller.grants, 'file').map((grant) => grant.path)]);
    const path = realPath(named);
    return { path, via: named === path ? undefined : named, label: isWithin(path, workspace) ? relative(workspace, path) || '.' : path };
  }

  effectOn({ path, via, app }: Target, access: Access): Effect {
    return app ? { kind: 'app', access, app } : { kind: 'file', access, path, via, isFolder: isFolder(path) };
  }

  async save({ path, label, app }: Target, given: string | Uint8Array, context: ToolContext): Promise<void> {
    const { turn, caller, admit } = context;
    if (isFolder(path)) throw new Error(`${label} is a folder. Name a file in it.`);
    const content = typeof given === 'string' ? new TextEncoder().encode(given) : given;
    const isManifest = app && path.toLowerCase() === this.apps.pathOf(app, 'manifest.json')?.toLowerCase();
    if (isManifest && parseManifest(content).id !== app) throw new Error(`The manifest's id must stay "${app}".`);
    // A placeholder of a cloud drive is small enough to replace, yet has no copy.
    if (!app && existsSync(path)) {
      expectOrdinaryFile(path);
      const uncovered = await this.snapshots.uncovered(turn.chat, [path]);
      if (uncovered.length) admit({ kind: 'file', access: 'write', path, uncovered });
    }
    // Notes are not code.
    if (app && caller.tainted && !path.endsWith('.md')) this.grants.hold(app);
    const files = (): Promise<void> => this.snapshots.write(path, content, turn);
    return app ? this.changeApp(app, files, context) : files();
  }

  /** The change joins the turn's version of the app. */
  async changeApp(app: string, files: () => Promise<unknown>, { turn, afterCalls }: ToolContext): Promise<void> {
    await this.versions.changeQuietly(app, { kind: 'turn', chat: turn.chat, seq: turn.seq }, { files });
    // A half-changed page must not run on the user's data.
    afterCalls(`reload ${app}`, () => this.apps.find(app) && this.apps.announce(app));
  }

  /** Small models write `/app/<id>/…` for `app://<id>/…`. */
  private expectNoAppMeant(written: string, workspace: string): void {
    const [, folder = '', id = '', file = ''] = /^((?:\.?\/)?apps?(?::\/?|\/)([^/]+))(.*)$/.exec(written) ?? [];
    if (id && this.apps.find(id) && !isFolder(absolutePath(folder, workspace)))
      throw new Error(`${written} is not where the app is. Use the path ${appScheme}${id}${file || '/'}.`);
  }

  private locateInApp(written: string): Target {
    const [app = '', ...parts] = written.slice(appScheme.length).split('/');
    if (!this.apps.find(app))
      throw new Error(`There is no app "${app}". Make it with app's "create" action, or read ${appScheme} to list the apps.`);
    const path = this.apps.pathOf(app, parts.join('/'));
    if (!path)
      throw new Error(`${written} leads out of the app's folder, or has a name that apps may not use, such as .env or node_modules.`);
    return { path, label: written, app };
  }
}
