import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { TextReader, ZipWriter } from '@zip.js/zip.js';
import { archiveOf, listArchive } from '../src/computer/archives.ts';
import type { ChatEvent, EventBody } from '../src/protocol/events.ts';
import { type Exported, type Imported, type Preview, parts } from '../src/protocol/transfer.ts';
import type { Offered } from '../src/transfer/items.ts';
import type { TestCore } from './core.ts';
import { scratchFolder } from './scratch.ts';

export async function exported(from: TestCore, only: readonly string[] = parts): Promise<string> {
  const path = join(scratchFolder(), 'backup.zip');
  const { skipped } = await from.request<Exported>('POST', '/transfer/export', { path, parts: only });
  if (skipped.count) throw new Error(`The export left out ${JSON.stringify(skipped.first)}`);
  return path;
}

export function previewed(into: TestCore, path: string): Promise<Preview> {
  return into.request('POST', '/transfer/preview', { path });
}

/** Previews and imports a file or folder. */
export async function imported(into: TestCore, path: string, choice: object = {}): Promise<Imported & { preview: Preview }> {
  const preview = await previewed(into, path);
  return { ...(await into.request<Imported>('POST', '/transfer/import', { token: preview.token, ...choice })), preview };
}

/** Such as `{ chat: { new: 2 } }`, without the counts that are zero. */
export function countsOf({ tallies }: Pick<Preview, 'tallies'>): Record<string, object> {
  return Object.fromEntries(
    tallies.map(({ kind, differing: _, ...counts }) => [kind, Object.fromEntries(Object.entries(counts).filter(([, count]) => count))]),
  );
}

export async function zipOf(files: Record<string, string | Uint8Array>, name = 'input.zip'): Promise<string> {
  const path = join(scratchFolder(), name);
  await Bun.write(
    path,
    await archiveOf(new Map(Object.entries(files).map(([inner, content]) => [inner, new Blob([Buffer.from(content)])]))),
  );
  return path;
}

/** The files of a Protean archive that holds `items`. A string stands for a line as it is. */
export function archiveFiles(items: unknown[], manifest: object = {}): Record<string, string> {
  const list = 'items/chat-00001.jsonl';
  return {
    'protean.json': JSON.stringify({ format: 'protean-backup', version: 1, protean: '0.1.0', entries: [list], ...manifest }),
    [list]: items.map((item) => `${typeof item === 'string' ? item : JSON.stringify(item)}\n`).join(''),
  };
}

export async function itemsIn(archive: string): Promise<Offered[]> {
  const lists = (await listArchive(Bun.file(archive))).filter(({ name }) => name.startsWith('items/'));
  const texts = await Promise.all(lists.map(async ({ read }) => Buffer.from(await read()).toString()));
  return texts.flatMap((text) => text.trim().split('\n')).map((line) => JSON.parse(line));
}

export const said = (text: string): EventBody => ({ type: 'user', text, note: '', paths: [] });
export const replied = (text: string): EventBody => ({ type: 'assistant', text, reasoning: '', calls: [], model: 'm', finish: 'complete' });
export const ended: EventBody = { type: 'end', outcome: 'finished' };

/** A chat with one branch. */
export function chatItem(id: string, bodies: object[], fields: object = {}): Offered<'chat'> {
  const events = bodies.map((body, index) => ({ seq: index + 1, parent: index, at: 1000 + index, ...body }) as ChatEvent);
  return { kind: 'chat', id, title: id, updatedAt: 2000, leaf: events.length, events, ...fields };
}

/** An archive of about so many bytes of chats: 40 turns each, in words of a natural spread. */
export async function largeArchive(bytes: number, name = 'large.zip'): Promise<string> {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const words = Array.from({ length: 20_000 }, (_, index) => Math.floor(random() * 36 ** (2 + Math.log(index + 1) / 2)).toString(36));
  const text = (length: number): string => Array.from({ length }, () => words[Math.floor(words.length ** random()) - 1]).join(' ');
  const turn = (): EventBody[] => [said(text(40)), replied(text(400)), ended];

  const path = join(scratchFolder(), name);
  const zip = new ZipWriter(Writable.toWeb(createWriteStream(path)) as WritableStream, { useWebWorkers: false });
  const entries: string[] = [];
  for (let [written, count] = [0, 0]; written < bytes; ) {
    const chats = Array.from({ length: 10 }, () => chatItem(`chat-${count++}`, Array.from({ length: 40 }, turn).flat()));
    const list = chats.map((chat) => `${JSON.stringify(chat)}\n`).join('');
    written += list.length;
    entries.push(`items/chat-${entries.length}.jsonl`);
    await zip.add(entries.at(-1) ?? '', new TextReader(list));
  }
  await zip.add('protean.json', new TextReader(archiveFiles([], { entries })['protean.json'] ?? ''));
  await zip.close();
  return path;
}
