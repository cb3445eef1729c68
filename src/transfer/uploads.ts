import { existsSync, readdirSync } from 'node:fs';
import { appendFile, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { diskPath } from '../computer/members.ts';
import { Problem } from '../protocol/problem.ts';
import { transferLimits as limits } from '../protocol/transfer.ts';
import { randomId } from '../store/ids.ts';
import { expectRoom } from './room.ts';

interface Upload {
  id: string;
  root: string;
  paths: Set<string>;
  bytes: number;
}

/** A file or folder on its way from a browser. It comes in pieces, so that its size matters to neither side's memory. */
export class Uploads {
  private current: Upload | undefined;

  constructor(private readonly folder: () => string) {}

  /** It takes the place of any earlier upload. */
  async begin(): Promise<string> {
    await this.clear();
    const id = randomId(16);
    this.current = { id, root: join(this.folder(), id, 'upload'), paths: new Set(), bytes: 0 };
    return id;
  }

  /** Appends each piece to its file. `offset` is the number of bytes so far, so that a request that is repeated doubles nothing. */
  async add(id: string, offset: number, pieces: { path: string; file: Blob }[]): Promise<void> {
    const upload = this.expect(id);
    if (offset !== upload.bytes) throw new Problem('bad-request', { detail: `offset: ${upload.bytes} bytes have arrived` });
    for (const { path: name, file: piece } of pieces) {
      const path = join(upload.root, diskPath(name));
      upload.bytes += piece.size;
      if (upload.paths.add(path).size > limits.files || upload.bytes > limits.gigabytes * 2 ** 30)
        throw new Problem('import-too-large', { name, ...limits });
      await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch(() =>
        Promise.reject(new Problem('app-path-twice', { path: name })),
      );
      expectRoom(dirname(path), piece.size);
      await appendFile(path, await piece.bytes());
    }
  }

  /** The one file or folder that was sent, or else the folder that holds them all. */
  pathOf(id: string): string {
    const { root } = this.expect(id);
    const [only, ...others] = existsSync(root) ? readdirSync(root) : [];
    if (!only) throw new Problem('import-expired');
    return others.length ? root : join(root, only);
  }

  async clear(): Promise<void> {
    this.current = undefined;
    await rm(this.folder(), { recursive: true, force: true });
  }

  private expect(id: string): Upload {
    if (this.current?.id !== id) throw new Problem('import-expired');
    return this.current;
  }
}
