import { basename, dirname } from 'node:path';
import type { HttpRequest } from '../../computer/http/http.ts';
import { type AddReport, isAddress } from '../../protocol/knowledge.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Chores } from './chores.ts';
import { Intake, type IntakeParts } from './intake.ts';
import { isLeftOut } from './survey.ts';
import { Watcher } from './watcher.ts';

/** Reads files, folders and pages into the base, and keeps the files and folders current. */
export class Sources {
  private watcher: Watcher | undefined;
  private refreshing: Promise<unknown> | undefined;

  constructor(
    private readonly parts: IntakeParts,
    private readonly chores: Chores,
    private readonly afterReading: (wasStopped: boolean) => Promise<void>,
  ) {}

  /** A server follows changes as they happen. Without one, they are looked for before each search. */
  follow(): void {
    const { items } = this.parts;
    // A shell's history or an editor's swap file would otherwise have every source looked through.
    const matters = (path: string): boolean => !isLeftOut(basename(path)) || Boolean(items.at(path));
    this.watcher = new Watcher(() => this.refresh(), matters);
    if (!items.isEmpty()) this.refresh();
  }

  /** Paths are absolute. It resolves once all can be found by words. */
  add(sources: string[], { admit, signal }: Pick<HttpRequest, 'admit' | 'signal'> = {}): Promise<AddReport> {
    const paths = sources.filter((source) => !isAddress(source));
    return this.takeIn(async (intake) => {
      for (const address of sources.filter(isAddress)) await intake.addPage(address, admit);
      await intake.addFiles(paths, (folders) => this.watcher?.add(folders));
      this.watcher?.add(this.foldersOfFiles());
    }, signal);
  }

  upload(name: string, bytes: Uint8Array): Promise<AddReport> {
    return this.takeIn((intake) => intake.addUpload(name, bytes));
  }

  /** Waits for changed files to be read, until the time is up. Behind a long import it does not wait. */
  async catchUp(timeUp: AbortSignal): Promise<void> {
    if (this.chores.progress && !this.refreshing) return;
    if (!this.watcher?.isComplete || this.watcher.isPending) this.refresh();
    await Promise.race([this.refreshing, new Promise((resolve) => timeUp.addEventListener('abort', resolve))]);
  }

  /** The folders that held what was removed need no more watching, and one may hold a file that was also added by itself. */
  noteRemoval(): void {
    if (this.watcher) this.refresh();
  }

  close(): void {
    this.watcher?.close();
  }

  private refresh(): void {
    const { watcher } = this;
    const watched = new Set<string>();
    const watch = (folders: string[]): void => {
      for (const folder of folders) watched.add(folder);
      watcher?.add(folders);
    };
    watcher?.reset();
    const refreshing = this.takeIn(async (intake) => {
      watch(this.foldersOfFiles());
      await intake.refresh(watch);
      watcher?.keepOnly(watched);
      // Nothing tells of a disk that comes back.
      if (watcher && this.parts.items.in(null).some(({ kind, problem }) => kind === 'folder' && problem)) watcher.isComplete = false;
    })
      .catch((error) => Problem.from(error).code === 'knowledge-stopped' || console.error(error))
      .finally(() => {
        if (this.refreshing === refreshing) this.refreshing = undefined;
      });
    this.refreshing = refreshing;
  }

  /** Editors save by replacing a file, which would end a watch on the file itself. */
  private foldersOfFiles(): string[] {
    return [...new Set(this.parts.items.in(null).flatMap(({ kind, source }) => (kind === 'file' && source ? dirname(source) : [])))];
  }

  private takeIn(work: (intake: Intake) => Promise<void>, own?: AbortSignal): Promise<AddReport> {
    return this.chores.run(async (signal, report) => {
      const intake = new Intake(this.parts, signal, (done, total) => report('reading', done, total));
      await work(intake).finally(() => this.afterReading(signal.aborted));
      return intake.report;
    }, own);
  }
}
