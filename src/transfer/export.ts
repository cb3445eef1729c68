import { statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js';
import { surveyArchive } from '../computer/archives.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import { addTo, type Exported, itemKinds, transferLimits as limits, type Part, partOf } from '../protocol/transfer.ts';
import { version } from '../protocol/version.ts';
import { archiveFormat, archiveVersion, contentFolder, manifestPath } from './archive.ts';
import { partialOf } from './folder.ts';
import type { Here } from './here.ts';
import { isOverCompressed } from './input.ts';
import { checkItem, nameOf } from './items.ts';
import { jsonValue } from './json.ts';
import { kindOf } from './kinds/index.ts';
import { hashOnly, type KeepBytes } from './kinds/kind.ts';

const listBytes = 4 * 2 ** 20;

/** The archive takes its name only once it is whole, so an earlier one is never lost to a failure. */
export async function exportTo(here: Here, path: string, parts: readonly Part[], onProgress: (share: number) => void): Promise<Exported> {
  const unwritable = (error: unknown): never => {
    const problem = Problem.from(error);
    throw problem.code === 'disk-full' ? problem : new Problem('export-unwritable', { path, detail: messageOf(error) });
  };
  if (!(await mayReplace(path))) throw new Problem('export-in-the-way', { path });
  await rm(partialOf(path), { force: true }).catch(unwritable);
  await using file = await open(partialOf(path), 'wx', 0o600).catch(unwritable);
  const archive = new ArchiveWriter((chunk) => file.appendFile(chunk).catch(unwritable));
  const exported: Exported = { location: path, bytes: 0, counts: {}, skipped: { first: [], count: 0 } };

  const wanted = itemKinds.filter((kind) => parts.includes(partOf[kind]));
  const all = (await Promise.all(wanted.map(async (kind) => (await kindOf(kind).ids(here)).map((id) => ({ kind, id }))))).flat();
  if (all.length > limits.items) throw new Problem('export-too-large', { limit: `${limits.items} items` });
  for (const [done, { kind, id }] of all.entries()) {
    onProgress(done / all.length);
    let name = id;
    try {
      const item = await kindOf(kind).read(here, id, archive.keep);
      if (!item) continue;
      name = nameOf(item);
      const line = Buffer.from(`${JSON.stringify(item)}\n`);
      // What an import would refuse is reported now, while the original is still there.
      checkItem(await jsonValue([line]));
      await archive.addLine(kind, line);
      if (item.kind === 'chat' && item.parent) continue;
      exported.counts[kind] = (exported.counts[kind] ?? 0) + 1;
    } catch (error) {
      if (archive.failure) throw archive.failure;
      addTo(exported.skipped, { name, problem: Problem.from(error).toJSON() });
    }
  }

  await archive.close({ createdAt: new Date().toISOString(), counts: exported.counts });
  await file.sync().catch(unwritable);
  await rename(partialOf(path), path).catch(unwritable);
  return { ...exported, bytes: archive.packed };
}

/** Only an earlier backup gives way, so that a slip in the name loses nothing. */
async function mayReplace(path: string): Promise<boolean> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return !stats;
  const entries = await surveyArchive(Bun.file(path), () => {}).catch(() => []);
  return !stats.size || entries.some(({ name }) => name === manifestPath);
}

class ArchiveWriter {
  packed = 0;
  /** Set once the archive itself cannot go on, as opposed to one item. */
  failure: unknown;
  private unpacked = 0;
  private readonly zip: ZipWriter<unknown>;
  private readonly hashes = new Set<string>();
  private readonly entries: string[] = [];
  private list = { kind: '', lines: [] as Uint8Array[], bytes: 0 };

  constructor(write: (chunk: Uint8Array) => Promise<void>) {
    const sink = new WritableStream<Uint8Array>({
      write: (chunk) => {
        this.packed += chunk.length;
        return write(chunk);
      },
    });
    this.zip = new ZipWriter(sink, { useWebWorkers: false });
  }

  readonly keep: KeepBytes = async (bytes) => {
    const content = await hashOnly(bytes);
    if (!this.hashes.has(content.hash)) await this.add(contentFolder + content.hash, bytes);
    this.hashes.add(content.hash);
    return content;
  };

  async addLine(kind: string, line: Uint8Array): Promise<void> {
    if (kind !== this.list.kind || this.list.bytes > listBytes) await this.endList(kind);
    this.list.lines.push(line);
    this.list.bytes += line.length;
  }

  async close(facts: object): Promise<void> {
    await this.endList('');
    const manifest = { format: archiveFormat, version: archiveVersion, protean: version, ...facts, entries: this.entries };
    await this.add(manifestPath, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
    await this.zip.close();
  }

  private async endList(next: string): Promise<void> {
    const { kind, lines } = this.list;
    this.list = { kind: next, lines: [], bytes: 0 };
    if (!lines.length) return;
    const path = `items/${kind}-${String(this.entries.length + 1).padStart(5, '0')}.jsonl`;
    this.entries.push(path);
    await this.add(path, Buffer.concat(lines));
  }

  /** It keeps within every limit that an import has. */
  private async add(path: string, bytes: Uint8Array): Promise<void> {
    try {
      this.unpacked += bytes.length;
      if (this.hashes.size + this.entries.length >= limits.files - 1 || this.unpacked > limits.gigabytes * 2 ** 30)
        throw new Problem('export-too-large', { limit: `${limits.files} files, ${limits.gigabytes} GB` });
      await this.zip.add(path, new Uint8ArrayReader(bytes), isOverCompressed(this.unpacked, this.packed) ? { level: 0 } : {});
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}
