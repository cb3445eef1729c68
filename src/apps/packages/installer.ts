import { existsSync } from 'node:fs';
import { replaceFolder } from '../../computer/write-folder.ts';
import type { Grants } from '../../guard/grants.ts';
import { labelOf, type Offer } from '../../protocol/app-packages.ts';
import type { App } from '../../protocol/apps.ts';
import { Problem } from '../../protocol/problem.ts';
import { randomId } from '../../store/ids.ts';
import type { AppData } from '../app-data.ts';
import type { Apps } from '../apps.ts';
import type { Requirements } from '../requirements.ts';
import type { Versions } from '../versions/versions.ts';
import { asksOf } from './asks.ts';
import type { Package } from './package.ts';

const offerMs = 10 * 60_000;
const mostOffers = 4;

interface Parts {
  apps: Apps;
  versions: Versions;
  requirements: Requirements;
  data: AppData;
  grants: Grants;
}

/** Installs packages. One that is offered first is held in memory, so what the user was shown is what gets installed. */
export class Installer {
  private readonly offers = new Map<string, Package>();

  constructor(private readonly parts: Parts) {}

  offer(found: Package): Offer {
    const { apps, data } = this.parts;
    const token = randomId(24);
    for (const old of [...this.offers.keys()].slice(0, 1 - mostOffers)) this.offers.delete(old);
    this.offers.set(token, found);
    setTimeout(() => this.offers.delete(token), offerMs).unref();
    const app = apps.find(found.manifest.id);
    const replaces = app && {
      name: app.name,
      version: app.version,
      hasData: !data.isEmpty(app.id),
      isUpdate: this.isUpdate(found),
    };
    return { token, app: labelOf(found.manifest), asks: asksOf(found.manifest, app), keys: found.data.length, replaces };
  }

  withdraw(token: string): void {
    this.offers.delete(token);
  }

  async accept(token: string, replaceData: boolean): Promise<App> {
    const found = this.offers.get(token);
    if (!found) throw new Problem('offer-expired');
    const app = await this.install(found, replaceData);
    this.offers.delete(token);
    return app;
  }

  /** An app with the same id is replaced. It keeps its data, if it has any, unless `replaceData`. */
  async install(found: Package, replaceData = false): Promise<App> {
    const { apps, versions, requirements, data, grants } = this.parts;
    const { id } = found.manifest;
    const isUpdate = this.isUpdate(found);
    const takesData = found.data.length > 0 && (replaceData || data.isEmpty(id));
    const kind = isUpdate ? 'update' : found.registry ? 'install' : 'import';
    const files = async (): Promise<void> => {
      // Anyone can give a package the id of an app that the user trusts.
      if (!isUpdate) grants.hold(id);
      await replaceFolder(apps.folderOf(id), found.files);
    };
    // A folder that was copied in by hand becomes a version before it is replaced.
    if (!apps.find(id) && existsSync(apps.folderOf(id))) apps.recordQuietly(id);
    await versions.change(id, { kind }, { files, data: takesData ? () => data.replacing(id, found.data) : undefined });
    apps.setRegistry(id, found.registry);
    requirements.adopt(id, found.requirements);
    return apps.get(id);
  }

  private isUpdate({ registry, manifest }: Package): boolean {
    return registry !== undefined && registry === this.parts.apps.registryOf(manifest.id);
  }
}
