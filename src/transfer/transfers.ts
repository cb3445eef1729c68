import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { realPath } from '../computer/paths.ts';
import type { Places } from '../guard/places.ts';
import { protectionOf } from '../guard/policy.ts';
import { Problem } from '../protocol/problem.ts';
import {
  type DiskUsage,
  type Erasable,
  type Imported,
  type Part,
  type Preview,
  partOf,
  type TransferProgress,
  type TransferState,
} from '../protocol/transfer.ts';
import { randomId } from '../store/ids.ts';
import type { Store } from '../store/store.ts';
import type { Choice } from './apply.ts';
import { partialOf, transferPaths } from './folder.ts';
import type { Arguments, Jobs, Result } from './process/jobs.ts';
import { runJob, settleNow } from './process/run-job.ts';
import { Uploads } from './uploads.ts';

const fewChats = 20;
const removeFolder = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

/** Exports and imports, one at a time. Like a run, the work belongs to the core, and any client may watch or stop it. */
export class Transfers {
  state: TransferState = { phase: 'idle' };
  readonly uploads = new Uploads(() => join(this.ownFolder(), 'uploads'));
  private readonly paths: ReturnType<typeof transferPaths>;
  private stopping = new AbortController();
  private indexing: { stopping: AbortController; ended: Promise<unknown> } | undefined;
  private isClosed = false;
  private counting: Promise<DiskUsage> | undefined;
  private working: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly places: Places,
  ) {
    this.paths = transferPaths(store.home);
    const notices = existsSync(this.paths.committed) ? settleNow(places) : [];
    store.notices.subscribe(({ type }) => {
      // An archive that waits to be downloaded still holds the chat.
      const isWaiting = this.state.phase === 'exported' && this.state.exported.location.startsWith('/exports/');
      if (type === 'chat-deleted' && isWaiting) this.dismiss().catch(console.error);
    });
    // By then the rest of the core listens, and so schedules the jobs of the apps that came.
    for (const notice of notices) queueMicrotask(() => store.notices.publish(notice));
  }

  /** In a server, this clears away what a crash left. None of it can be seen, so nothing waits for it. */
  start(): void {
    const clearing = [this.paths.writing, this.paths.spent].some(existsSync) ? this.run('settle', [], this.stopping.signal) : undefined;
    this.working = Promise.allSettled([clearing, this.clearAbandoned()]);
  }

  /** With no path, the archive waits in the data folder to be downloaded. */
  export(parts: readonly Part[], wanted: string | undefined) {
    const path = wanted && this.outside(wanted);
    return this.work('exporting', async (signal, scratch) => {
      const ticket = randomId(32);
      const target = path ?? join(scratch, ticket);
      const exported = await this.run('export', [target, parts], signal).finally(() =>
        rm(partialOf(target), { force: true }).catch(() => {}),
      );
      const name = `protean-${new Date().toLocaleDateString('sv')}.zip`;
      return { phase: 'exported', exported: { ...exported, location: path ?? `/exports/${ticket}/${name}` } } as const;
    });
  }

  /** The file behind an export's address. */
  download(ticket: string): string | undefined {
    const isOpen = this.state.phase === 'exported' && this.state.exported.location.startsWith(`/exports/${ticket}/`);
    return isOpen && /^\w{32}$/.test(ticket) ? join(this.scratch(), ticket) : undefined;
  }

  preview(from: { path: string } | { upload: string }) {
    const path = 'path' in from ? this.outside(from.path) : this.uploads.pathOf(from.upload);
    return this.work('reading', async (signal, scratch) => {
      const token = randomId(24);
      const found = await this.run('preview', [path, join(scratch, token)], signal).finally(() => 'upload' in from && this.uploads.clear());
      return { phase: 'previewed', preview: { token, ...found } } as const;
    });
  }

  import(token: string, choice: Choice) {
    if (this.state.phase !== 'previewed' || this.state.preview.token !== token) throw new Problem('import-expired');
    const { preview } = this.state;
    return this.work(
      'writing',
      async (signal, scratch) => {
        const imported = await this.apply(join(scratch, token), preview, choice, signal);
        this.store.notices.publish({ type: 'data-changed' });
        await removeFolder(scratch);
        if (choice.replace) await this.store.index.eraser.run();
        // What a stop leaves out is indexed in the background.
        await this.index(signal).catch(() => {});
        return { phase: 'imported', imported } as const;
      },
      true,
    );
  }

  /** Indexes chats unseen, and gives way to any other work. */
  async indexMeanwhile(): Promise<void> {
    if (this.indexing || this.isClosed || this.state.phase === 'working') return;
    const stopping = new AbortController();
    const job = runJob(this.places, 'index', [], { signal: stopping.signal });
    this.indexing = { stopping, ended: job.catch(() => {}) };
    try {
      await job;
    } catch (error) {
      if (!stopping.signal.aborted) throw error;
    } finally {
      this.indexing = undefined;
    }
  }

  usage(): Promise<DiskUsage> {
    this.counting ??= runJob(this.places, 'usage', []).finally(() => {
      this.counting = undefined;
    });
    return this.counting;
  }

  /** It cannot be stopped. `forget` is for what the core still holds of a chat. */
  async erase(what: Erasable, forget: (chat: string) => Promise<void>): Promise<void> {
    await this.work('freeing', async () => {
      try {
        if (what === 'undo') await this.run('eraseUndo', []);
        else if (what === 'damaged') await removeFolder(join(this.store.home, 'damaged'));
        else for (const chat of await this.run('eraseChats', [])) await forget(chat);
      } finally {
        this.store.notices.publish({ type: 'data-changed' });
      }
      await this.store.index.eraser.run();
      return { phase: 'idle' };
    });
  }

  /** Stops the work or, if there is none, forgets the last outcome with its files. */
  async dismiss(): Promise<void> {
    const wasWorking = this.state.phase === 'working';
    this.stopping.abort(new Problem('transfer-stopped'));
    await this.working;
    if (wasWorking || this.state.phase === 'working') return;
    this.enter({ phase: 'idle' });
    if (existsSync(this.paths.work)) await this.queue(() => removeFolder(this.ownFolder()));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.stopIndexing();
    await this.dismiss();
    if (this.state.phase !== 'idle') await this.dismiss();
  }

  private async apply(stage: string, preview: Preview, choice: Choice, signal: AbortSignal): Promise<Imported> {
    try {
      return await this.run('apply', [stage, choice], signal);
    } catch (error) {
      const isRefused = error instanceof Problem && error.code === 'transfer-busy';
      const wasCommitted = this.state.phase === 'working' && this.state.progress.step === 'finishing';
      if (isRefused || !((await this.run('settle', [])) || wasCommitted)) throw error;
      const tallies = preview.tallies.filter(({ kind }) => choice.parts.includes(partOf[kind]));
      return { tallies, waiting: preview.waiting, skipped: { first: [], count: 0 }, replaced: choice.replace };
    }
  }

  private work<End extends TransferState>(
    step: TransferProgress['step'],
    work: (signal: AbortSignal, scratch: string) => Promise<End>,
    keepsScratch = false,
  ): Promise<End> {
    if (this.state.phase === 'working') throw new Problem('transfer-busy');
    this.stopping = new AbortController();
    const { signal } = this.stopping;
    this.enter({ phase: 'working', progress: { step, share: 0 } });
    return this.queue(async () => {
      try {
        await this.stopIndexing();
        await this.clearAbandoned();
        if (!keepsScratch) await removeFolder(this.scratch());
        mkdirSync(this.scratch(), { recursive: true, mode: 0o700 });
        return this.enter(await work(signal, this.scratch()));
      } catch (error) {
        await removeFolder(this.scratch()).catch(() => {});
        this.enter({ phase: 'failed', problem: Problem.from(error).toJSON() });
        throw error;
      }
    });
  }

  /** A few chats are indexed sooner than another process is started. */
  private async index(signal: AbortSignal): Promise<void> {
    const { chatIndex } = this.store;
    if (chatIndex.countBehind() > fewChats || (await chatIndex.catchUp())) await this.run('index', [], signal);
  }

  private async stopIndexing(): Promise<void> {
    this.indexing?.stopping.abort();
    await this.indexing?.ended;
  }

  private queue<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.working.then(work);
    this.working = result.catch(() => {});
    return result;
  }

  private run<Name extends keyof Jobs>(job: Name, args: Arguments<Name>, signal?: AbortSignal): Promise<Result<Name>> {
    return runJob(this.places, job, args, {
      signal,
      onProgress: (progress) => this.state.phase === 'working' && this.enter({ phase: 'working', progress }),
      onNotice: (notice) => this.store.notices.publish(notice),
    });
  }

  private enter<State extends TransferState>(state: State): State {
    this.state = state;
    this.store.notices.publish({ type: 'transfer' });
    return state;
  }

  private outside(wanted: string): string {
    const path = realPath(wanted, this.places.userHome);
    if (protectionOf(path, this.places)) throw new Problem('import-protected', { path: wanted });
    return path;
  }

  private async clearAbandoned(): Promise<void> {
    const { owners } = this.store;
    for (const owner of existsSync(this.paths.work) ? readdirSync(this.paths.work) : [])
      if (!owners.isSelf(owner) && !owners.isAlive(owner)) await removeFolder(join(this.paths.work, owner));
  }

  private ownFolder(): string {
    return join(this.paths.work, this.store.owners.self());
  }

  private scratch(): string {
    return join(this.ownFolder(), 'scratch');
  }
}
