import { sep } from 'node:path';
import type { Snapshots } from '../../computer/snapshots.ts';
import { type Difference, isDirectory } from '../../computer/trees/entry.ts';
import type { Grants } from '../../guard/grants.ts';
import type { Cause, Version, VersionFile } from '../../protocol/app-history.ts';
import type { App, StorageEntry } from '../../protocol/apps.ts';
import { Problem } from '../../protocol/problem.ts';
import { eraseDeletedRows } from '../../store/database.ts';
import type { Store } from '../../store/store.ts';
import type { AppData } from '../app-data.ts';
import type { Apps } from '../apps.ts';
import { Lanes } from '../lanes.ts';
import { Ledger } from './ledger.ts';

export interface Change {
  files?(): unknown;
  /** The entries to write. */
  data?: (() => StorageEntry[]) | undefined;
}

/**
 * Every change to an app passes through here and becomes a version.
 * A version keeps the data as it was when the next one replaced it: the last that its code is known to have worked with.
 */
export class Versions {
  private readonly lanes = new Lanes();

  constructor(
    private readonly store: Store,
    private readonly snapshots: Snapshots,
    private readonly apps: Apps,
    private readonly data: AppData,
    private readonly grants: Grants,
  ) {}

  /** The newest first. */
  async list(id: string): Promise<Version[]> {
    await this.lanes.run(this.apps.get(id).id, () => this.catchUp(id));
    return this.ledgerOf(id).list();
  }

  /** The files in which a version differs from the one before. */
  async differences(id: string, number: number): Promise<Difference[]> {
    const ledger = this.ledgerOf(this.apps.get(id).id);
    const earlier = ledger.list().find((version) => version.number < number);
    const all = await this.snapshots.trees.diff(earlier ? ledger.filesOf(earlier.number) : null, ledger.filesOf(number));
    return all
      .filter(({ before, after }) => [before, after].some((side) => side && !isDirectory(side)))
      .map((difference) => ({ ...difference, path: difference.path.replaceAll(sep, '/') }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** Makes a change as a new version, and reloads the app's frames. */
  async change(id: string, cause: Cause, change: Change): Promise<App> {
    try {
      await this.changeQuietly(id, cause, change);
    } finally {
      if (this.apps.find(id)) this.apps.announce(id);
    }
    return this.apps.get(id);
  }

  /** All that one turn does is one version. */
  changeQuietly(id: string, cause: Cause, { files, data }: Change): Promise<void> {
    return this.lanes.run(id, async () => {
      // A page that is open would save its old state over the new data as it closes.
      if (data) this.apps.voidTicket(id);
      if (!isSameTurn(this.latestOf(id), cause)) {
        await this.catchUp(id);
        await this.keepData(id, this.latestOf(id));
      }
      let isDataChanged = false;
      try {
        await files?.();
        this.apps.recordQuietly(id);
        if (data) this.data.write(id, data(), '');
        isDataChanged = Boolean(data);
      } finally {
        if (this.apps.find(id)) await this.record(id, cause, isDataChanged);
      }
    });
  }

  /** Runs an undo's `work` on these paths as a change to each app that they belong to. Earlier code comes back, as in a restore. */
  async undoing(paths: string[], work: () => Promise<void>): Promise<void> {
    const owners = new Set(paths.flatMap((path) => this.apps.ownerOf(path) ?? []));
    const within = (inner: () => Promise<unknown>, id: string) => () =>
      this.change(id, { kind: 'undo' }, { files: () => this.bringingBack(id, inner) });
    await [...owners].reduce(within, work)();
  }

  async restore(id: string, number: number, withData: boolean): Promise<App> {
    const ledger = this.ledgerOf(this.apps.get(id).id);
    const tree = ledger.filesOf(number);
    const entries = withData ? await ledger.dataOf(number) : undefined;
    const files = async (): Promise<void> => {
      const [failure] = await this.snapshots.trees.restore(this.apps.folderOf(id), tree);
      if (failure) throw new Problem('restore-incomplete', { path: failure[0], detail: failure[1] });
    };
    const change = { files: () => this.bringingBack(id, files), data: entries && (() => this.data.replacing(id, entries)) };
    return this.snapshots.trees.withoutSweeps(() => this.change(id, { kind: 'restore', from: number, withData }, change));
  }

  /** Erases an app with its data and all of its versions. */
  async deleteApp(id: string): Promise<void> {
    await this.lanes.run(id, async () => {
      const ledger = this.ledgerOf(id);
      for (const { number } of ledger.list()) ledger.drop(number);
      await this.apps.delete(id);
    });
    await this.snapshots.prune();
    eraseDeletedRows(this.store.db);
  }

  /** The old code may be a stranger's, or from before the app came from its registry. */
  private bringingBack(id: string, work: () => Promise<unknown>): Promise<unknown> {
    this.grants.hold(id);
    this.apps.setRegistry(id, undefined);
    return work();
  }

  /** What another program has done to the app's folder becomes a version. */
  private async catchUp(id: string): Promise<void> {
    const latest = this.latestOf(id);
    if (!latest && !this.apps.find(id)?.ready) return;
    if (await this.record(id, { kind: 'found' }, false)) await this.keepData(id, latest);
  }

  /** Returns whether there was anything to record. */
  private async record(id: string, cause: Cause, isDataChanged: boolean): Promise<boolean> {
    const ledger = this.ledgerOf(id);
    const [latest] = ledger.list();
    const number = (latest?.number ?? 0) + (isSameTurn(latest, cause) ? 0 : 1);
    const tree = await ledger.keepFiles(number, this.apps.folderOf(id));
    const mayBeSame = latest && latest.number < number && !isDataChanged;
    const isSame = mayBeSame && !(await this.snapshots.trees.diff(ledger.filesOf(latest.number), tree)).length;
    if (isSame) ledger.drop(number);
    else ledger.put(number, cause);
    return !isSame;
  }

  private async keepData(id: string, version: Version | undefined): Promise<void> {
    if (version) await this.ledgerOf(id).keepData(version.number, this.data.all(id));
  }

  private latestOf(id: string): Version | undefined {
    return this.ledgerOf(id).list()[0];
  }

  private ledgerOf(id: string): Ledger {
    return new Ledger(this.store, this.snapshots.trees, id);
  }
}

function isSameTurn(version: Version | undefined, cause: Cause): boolean {
  return cause.kind === 'turn' && Bun.deepEquals(version?.cause, cause);
}

export function kindOf({ before, after }: Difference): VersionFile['kind'] {
  return before ? (after ? 'changed' : 'deleted') : 'added';
}
