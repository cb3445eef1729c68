import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmdirSync, symlinkSync, utimesSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { hasCode } from '../../protocol/error-code.ts';
import { messageOf } from '../../protocol/problem.ts';
import { randomId } from '../../store/ids.ts';
import { realPath } from '../paths.ts';
import { syncFoldersOf } from '../write-folder.ts';
import { type Contents, hashOfFile } from './contents.ts';
import { type Entry, identityOf, isDirectory, isSameContent, permissionsOf, type Tree } from './entry.ts';
import { inParallel, Pace } from './pace.ts';
import { fileEntry, linkAt } from './recording.ts';
import { defaultLimits, statsAt } from './survey.ts';

/** Makes one path go from what is there now to what is wanted. */
export interface Step {
  path: string;
  now: Tree;
  wanted: Tree;
}

/** What is at a path now, not looking into a folder. */
export async function look(path: string): Promise<Tree> {
  const stats = statsAt(path);
  if (!stats || realPath(dirname(path)) !== dirname(path)) return null;
  if (stats.isSymbolicLink()) return linkAt(path);
  // On a disk that ignores case, another name may have answered.
  if (realpathSync.native(path) !== path) return null;
  if (stats.isDirectory()) return { kind: 'folder', mode: permissionsOf(stats), hash: '' };
  return { ...fileEntry(stats), hash: stats.size <= defaultLimits.file ? await hashOfFile(path, stats) : undefined };
}

/** What was only moved is moved back, which needs no copy. Maps each step that wants such a thing to the step that has it. */
export function findMoves<Kind extends Step>(steps: Kind[]): Map<Kind, Kind> {
  const replacing = steps.filter(({ now, wanted }) => !isSameContent(now, wanted));
  const holders = new Map(replacing.map((step) => [identityOf(step.now), step]));
  holders.delete(undefined);
  const moves = new Map<Kind, Kind>();
  for (const step of replacing) {
    const holder = holders.get(identityOf(step.wanted));
    if (!holder || !isSameContent(holder.now, step.wanted)) continue;
    moves.set(step, holder);
    holders.delete(identityOf(step.wanted));
  }
  return moves;
}

/** Carries out steps. One that fails does not stop the rest. */
export class Restoration {
  private readonly failures = new Map<string, string>();
  /** The modes to give folders at the end: until then they must stay writable. */
  private readonly modes = new Map<string, number>();
  private readonly pace = new Pace();

  constructor(private readonly contents: Contents) {}

  /** Returns the paths that could not be restored, each with the cause. */
  async perform(unordered: Step[]): Promise<Map<string, string>> {
    const steps = unordered.toSorted((a, b) => a.path.length - b.path.length);
    const moves = findMoves(steps);
    const paths = new Set(steps.map(({ path }) => path));
    const parked = new Map<Step, string>();
    for (const holder of moves.values()) await this.attempt(holder.path, () => void parked.set(holder, this.park(holder.path, paths)));
    for (const step of steps.toReversed()) if (!parked.has(step)) await this.attempt(step.path, () => this.clear(step));
    const make = (step: Step): Promise<void> => {
      const holder = moves.get(step);
      return this.attempt(step.path, () => this.make(step, holder && parked.get(holder)));
    };
    const { folders = [], rest = [] } = Object.groupBy(steps, ({ wanted }) => (wanted?.kind === 'folder' ? 'folders' : 'rest'));
    for (const step of folders) await make(step);
    await inParallel(rest, make);
    for (const [{ path }, spot] of parked) if (statsAt(spot)) this.unpark(spot, path);
    for (const [path, mode] of [...this.modes].sort(([a], [b]) => b.length - a.length)) {
      if (statsAt(path)?.isDirectory()) await this.attempt(path, () => chmodSync(path, mode));
    }
    await syncFoldersOf([...paths].filter((path) => !this.failures.has(path)));
    return this.failures;
  }

  private async attempt(path: string, work: () => Promise<void> | void): Promise<void> {
    if (this.pace.isDue) await this.pace.rest();
    try {
      if (!this.failures.has(path)) await work();
    } catch (error) {
      this.failures.set(path, messageOf(error));
    }
  }

  /** Moves a thing out of the way, to the nearest folder that stays, under a name that its owner would find after a crash. */
  private park(path: string, changing: Set<string>): string {
    let folder = this.enter(dirname(path));
    while (changing.has(folder)) folder = dirname(folder);
    const spot = join(this.enter(folder), `undo-${randomId(6)}-${basename(path).slice(-60)}`);
    renameSync(path, spot);
    return spot;
  }

  private unpark(spot: string, path: string): void {
    try {
      if (statsAt(path)) throw new Error('Its place is taken.');
      this.enter(dirname(path));
      renameSync(spot, path);
      this.failures.set(path, 'It could not be moved back.');
    } catch {
      this.failures.set(path, `It could not be moved back, and is now at ${spot}`);
    }
  }

  private async clear({ path, now, wanted }: Step): Promise<void> {
    // A file is replaced in one step, later.
    if (!now || isSameContent(now, wanted) || (now.kind === 'file' && wanted?.kind === 'file')) return;
    this.enter(dirname(path));
    if (now.kind !== 'folder') return rm(path, { recursive: now.kind === 'skipped', force: true });
    try {
      rmdirSync(path);
    } catch (error) {
      // It stays for the sake of what someone else has put in it.
      if (wanted || !hasCode(error, 'ENOTEMPTY', 'EEXIST')) throw error;
    }
  }

  private async make({ path, now, wanted }: Step, parkedAt: string | undefined): Promise<void> {
    if (!wanted) return;
    this.enter(dirname(path));
    if (parkedAt) renameSync(parkedAt, path);
    else if (!isSameContent(now, wanted) || !statsAt(path)) await this.create(path, wanted, now);
    if (wanted.kind === 'file') chmodSync(path, wanted.mode);
    if (wanted.kind === 'folder') this.modes.set(path, wanted.mode);
  }

  private async create(path: string, wanted: Entry, now: Tree): Promise<void> {
    if (wanted.kind === 'link') return symlinkSync(wanted.target, path);
    if (wanted.kind === 'folder') return mkdirSync(path);
    if (wanted.kind === 'skipped' || !wanted.hash) throw new Error('No copy of it was kept.');
    const temporary = join(dirname(path), `.${randomId(10)}.tmp`);
    try {
      await this.contents.copyTo(wanted.hash, temporary);
      // A file that comes back has its old date. One that is rewritten must look new, or build tools would miss it.
      if (!now || isDirectory(now)) utimesSync(temporary, new Date(), wanted.mtime / 1000);
      renameSync(temporary, path);
    } catch (error) {
      await rm(temporary, { force: true });
      throw error;
    }
  }

  /** Makes sure that a folder is there and can be written, and that no link leads the write elsewhere. */
  private enter(folder: string): string {
    if (realPath(folder) !== folder) throw new Error(`${folder} is now a link.`);
    if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
    const mode = permissionsOf(statsAt(folder) ?? { mode: 0o700 });
    if ((mode & 0o700) === 0o700) return folder;
    if (!this.modes.has(folder)) this.modes.set(folder, mode);
    chmodSync(folder, mode | 0o700);
    return folder;
  }
}
