import { statSync } from 'node:fs';
import { basename, relative } from 'node:path';
import type { Http, HttpRequest } from '../../computer/http/http.ts';
import { isFolder, realPath } from '../../computer/paths.ts';
import { paced } from '../../computer/trees/pace.ts';
import type { Places } from '../../guard/places.ts';
import { protectionOf } from '../../guard/policy.ts';
import { parseAddress } from '../../guard/web-address.ts';
import { type AddReport, isAddress } from '../../protocol/knowledge.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Entry } from '../../store/search/sections.ts';
import { runApart } from '../documents/process/run-apart.ts';
import { expectReadableSize, type ReadOptions, readDocument } from '../documents/read-document.ts';
import type { Item, Items, Reading } from './items.ts';
import { fingerprintOf, survey } from './survey.ts';

const mostCharacters = 10_000_000;
/** A commit takes longer than reading a short file, so a folder's files share them. */
const passagesAtOnce = 200;

export interface IntakeParts {
  items: Items;
  places: Places;
  http: Http;
}

/** One round of reading sources into the base. What cannot be read is reported, and the rest goes on. */
export class Intake {
  readonly report: AddReport = { added: 0, skipped: 0, failures: [] };
  private done = 0;
  private total = 0;
  private retriesFailed = false;
  private readonly unwritten: Reading[] = [];

  constructor(
    private readonly parts: IntakeParts,
    private readonly signal: AbortSignal,
    private readonly onProgress: (done: number, total: number) => void,
  ) {}

  /** A file that failed before is tried again, though it has not changed. */
  async addFiles(sources: string[], onFolders: (folders: string[]) => void): Promise<void> {
    const { items, places } = this.parts;
    this.retriesFailed = true;
    this.total += sources.length;
    for await (const source of paced(sources)) {
      await this.attempt(source, async () => {
        const path = this.allowed(source);
        if (isFolder(path)) {
          const found = await survey(path, places, this.signal);
          onFolders(found.folders);
          this.report.skipped += found.skipped;
          return this.readFolder(items.add({ kind: 'folder', title: basename(path) || path, source: path }), found.files);
        }
        await this.readFile(path, basename(path)).finally(() => this.write());
        items.detach(path);
      });
    }
  }

  /** An error of `admit` is not a failure of the page, and is thrown. */
  async addPage(address: string, admit?: HttpRequest['admit']): Promise<void> {
    const { items, http } = this.parts;
    const read = async (): Promise<void> => {
      const asked = parseAddress(address);
      const { url, status, headers, bytes } = await http.send({ url: asked, admit, signal: this.signal });
      if (status >= 300) throw new Problem('knowledge-page-failed', { host: url.host, status });
      const source = Object.assign(asked, { username: '', password: '', hash: '' }).href;
      const name = basename(url.pathname) || url.host;
      const text = await this.textOf(bytes, name, { url: url.href, mediaType: headers.get('content-type') ?? undefined });
      const title = /^# +(.+)/m.exec(text)?.[1] ?? name;
      await items.write([{ item: { kind: 'page', title, source }, entries: await this.cut(title, text) }]);
      this.report.added++;
    };
    this.total++;
    await this.attempt(address, read, Boolean(admit));
  }

  /** A file that came through the browser, so that there is no path to follow. */
  async addUpload(name: string, bytes: Uint8Array): Promise<void> {
    const entries = await this.cut(name, await this.textOf(bytes, name));
    await this.parts.items.write([{ item: { kind: 'file', title: name }, entries }]);
    this.report.added++;
  }

  /** Brings the files and folders that were added up to date. One that is gone keeps its place, as its disk may come back. */
  async refresh(onFolders: (folders: string[]) => void): Promise<void> {
    const { items, places } = this.parts;
    for await (const item of paced(items.in(null))) {
      const { source, kind, title } = item;
      if (!source || isAddress(source) || !items.find(item.id)) continue;
      this.total++;
      await this.attempt(source, async () => {
        if (kind === 'file') return this.readFile(source, title).finally(() => this.write());
        const isThere = isFolder(source);
        const found = isThere ? await survey(source, places, this.signal) : { files: [], folders: [] };
        onFolders(found.folders);
        await this.readFolder(item, found.files);
        if (isThere === Boolean(item.problem))
          await items.write([{ item, entries: [], problem: isThere ? undefined : new Problem('knowledge-gone', { path: source }) }]);
      });
    }
  }

  private async readFolder(folder: Item, files: string[]): Promise<void> {
    const { items } = this.parts;
    const present = new Set(files);
    const gone = items.in(folder.id).filter(({ source }) => !present.has(source ?? ''));
    if (gone.length) await items.remove(gone.map(({ id }) => id));
    this.total += files.length;
    for await (const path of paced(files)) {
      // The user may remove the folder while it is read.
      if (!items.find(folder.id)) break;
      await this.attempt(path, () => this.readFile(path, relative(folder.source ?? '', path), folder.id));
      if (this.unwritten.reduce((count, { entries }) => count + (entries.length || 1), 0) >= passagesAtOnce) await this.write();
    }
    await this.write();
  }

  /** Follow it with `write`, even if it throws: a file's problem is kept too. */
  private async readFile(path: string, title: string, folder: string | null = null): Promise<void> {
    const known = this.parts.items.at(path);
    const fingerprint = fingerprintOf(path);
    const isCurrent = known?.fingerprint === fingerprint;
    const isRetried = this.retriesFailed || known?.problem?.code === 'document-process-failed';
    if (isCurrent && known.problem && !isRetried) throw new Problem(known.problem.code, known.problem.values);
    if (!isCurrent || known.problem) {
      const item = known ?? { kind: 'file', title, source: path, folder };
      try {
        this.unwritten.push({ item, fingerprint, entries: await this.entriesOf(path, title) });
      } catch (error) {
        const problem = Problem.from(error);
        if (!this.signal.aborted && (known || folder)) this.unwritten.push({ item, fingerprint, entries: [], problem });
        throw error;
      }
    }
    this.report.added++;
  }

  private async write(): Promise<void> {
    if (this.unwritten.length) await this.parts.items.write(this.unwritten.splice(0));
  }

  private async entriesOf(source: string, title: string): Promise<Entry[]> {
    const path = this.allowed(source);
    const stat = statSync(path, { throwIfNoEntry: false });
    if (!stat?.isFile()) throw new Problem('knowledge-gone', { path });
    expectReadableSize(stat.size, title);
    return this.cut(title, await this.textOf(await Bun.file(path).bytes(), basename(path)));
  }

  /** Checked at each reading, since a file may have become a link since it was added. */
  private allowed(source: string): string {
    const path = realPath(source);
    if ([source, path].some((one) => protectionOf(one, this.parts.places))) throw new Problem('knowledge-protected', { path: source });
    return path;
  }

  private async textOf(bytes: Uint8Array, name: string, options: ReadOptions = {}): Promise<string> {
    const { markdown } = await readDocument(bytes, name, { ...options, signal: this.signal });
    if (markdown.length > mostCharacters) throw new Problem('knowledge-text-long', { name, limit: mostCharacters });
    return markdown.replace(/\r\n?/g, '\n');
  }

  private cut(title: string, text: string): Promise<Entry[]> {
    return runApart('cut', [title, text], this.signal);
  }

  private async attempt(source: string, work: () => Promise<void>, rethrows = false): Promise<void> {
    this.signal.throwIfAborted();
    try {
      await work();
    } catch (error) {
      if (rethrows || this.signal.aborted) throw error;
      this.report.failures.push({ source, problem: Problem.from(error).toJSON() });
    }
    this.onProgress(++this.done, this.total);
  }
}
