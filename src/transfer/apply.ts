// All or nothing, without ever holding the database for long. New chats, which are the bulk, are written unseen and can be taken back.
// Then one rename commits the import, and from there it only goes forward: after a crash, the next start finishes it.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { inParallel } from '../computer/trees/pace.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import { type Imported, type Part, partOf, type TransferProgress } from '../protocol/transfer.ts';
import { eraseDeletedRows } from '../store/database.ts';
import { moveLastingly, syncFolder } from '../store/write-file.ts';
import { Findings } from './findings.ts';
import { transferPaths } from './folder.ts';
import type { Here } from './here.ts';
import { contentsOf, nameOf } from './items.ts';
import { reveal, unseenChats, writeUnseen } from './kinds/chats.ts';
import { addContents } from './kinds/held-files.ts';
import { kindOf } from './kinds/index.ts';
import { expectRoom, isStorageFailure } from './room.ts';
import { gently, rest } from './slices.ts';
import { Stage, type Staged, syncFile } from './stage.ts';

export type Report = (step: TransferProgress['step'], share: number) => void;

export interface Choice {
  parts: readonly Part[];
  replace: boolean;
}

/** With its search index, a chat in English takes under 6 times the size of its JSON, and one in Chinese under 8 times. */
export const roomPerByte = 8;
const batchBytes = 4 * 2 ** 20;

/** The caller holds the lock, and calls `settle` if this fails. */
export async function apply(here: Here, folder: string, choice: Choice, report: Report): Promise<Imported> {
  const { writing, committed } = transferPaths(here.home);
  const findings = await plan(here, folder, choice, report);
  // Chats and schedules that arrive work there. If its disk is away, they arrive all the same.
  await mkdir(here.workspaces.usual(), { recursive: true }).catch(() => {});
  moveLastingly(folder, writing);
  await writeNewChats(here, writing, report);
  moveLastingly(writing, committed);
  await finish(here, report, findings);
  return { ...findings.summary(), replaced: choice.replace };
}

/** Deals with an import that was cut short. Returns whether it had been committed, and so has now been finished. */
export async function settle(here: Here, report: Report): Promise<boolean> {
  const { writing, committed, spent } = transferPaths(here.home);
  rmSync(spent, { recursive: true, force: true });
  if (existsSync(writing)) await takeBack(here, writing);
  if (!existsSync(committed)) return false;
  await finish(here, report, new Findings());
  return true;
}

/** Compares again, since the user has gone on working, and leaves in the stage, safely on disk, only what has something to add. */
async function plan(here: Here, folder: string, { parts, replace }: Choice, report: Report): Promise<Findings> {
  using stage = new Stage(folder);
  const findings = new Findings();
  const { count } = stage.totals();
  const [fileSizes, readAfterCommit] = [new Map<string, number>(), new Set<string>()];
  let done = 0;
  for (const staged of stage.list()) {
    report('writing', (0.15 * done++) / count);
    const item = parts.includes(partOf[staged.kind]) && stage.item(staged);
    const standing = item && (await kindOf(item.kind).compare(here, item));
    if (item && standing) findings.count(item, standing);
    if (!item || !standing || standing === 'same') {
      stage.drop(staged);
      continue;
    }
    if (standing !== staged.standing) stage.mark(staged, standing);
    for (const content of contentsOf(item)) {
      fileSizes.set(content.hash, content.size);
      if (!isNewChat({ ...staged, standing })) readAfterCommit.add(stage.pathOf(content));
    }
  }
  stage.replaces = replace;
  expectRoom(here.home, roomPerByte * stage.totals().size + fileSizes.values().reduce((sum, size) => sum + size, 0));
  await inParallel([...readAfterCommit], syncFile);
  for (const inner of [join(folder, 'files'), folder]) syncFolder(inner);
  return findings;
}

async function writeNewChats(here: Here, folder: string, report: Report): Promise<void> {
  using stage = new Stage(folder);
  const { size } = stage.totals();
  let done = 0;
  for (const batch of batchesOf(newChatsIn(stage))) {
    const chats = batch.map((staged) => stage.item<'chat'>(staged));
    await gently(
      here.db,
      chats.values().flatMap((chat) => writeUnseen(here, chat)),
    );
    for (const { files } of chats) addContents(here, files, stage);
    for (const staged of batch) done += staged.size;
    report('writing', 0.15 + (0.85 * done) / size);
  }
}

/** The stage's contents go first, since on a full disk even deleting rows needs room. Its folder stays as the mark of work to do. */
async function takeBack(here: Here, folder: string): Promise<void> {
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true });
  const erase = here.db.query('DELETE FROM chats WHERE id = ?');
  await gently(
    here.db,
    unseenChats(here.db)
      .values()
      .map((id) => erase.run(id)),
  );
  here.store.attachments.sweep();
  eraseDeletedRows(here.db);
  discard(here, folder);
}

async function finish(here: Here, report: Report, findings: Findings): Promise<void> {
  const { committed } = transferPaths(here.home);
  try {
    using stage = new Stage(committed);
    const { count } = stage.totals();
    let done = 0;
    report('finishing', 0);
    for (const staged of stage.list()) {
      report('finishing', done++ / count);
      if (isNewChat(staged)) continue;
      await put(here, stage, staged, findings);
      stage.drop(staged);
      await rest();
    }
    await gently(
      here.db,
      newChatsIn(stage).map(({ id, links }) => reveal(here, id, JSON.parse(links))),
    );
    here.store.attachments.sweep();
  } catch (error) {
    throw new Problem('import-unfinished', { detail: messageOf(error) });
  }
  discard(here, committed);
}

async function put(here: Here, stage: Stage, staged: Staged, findings: Findings): Promise<void> {
  const item = stage.item(staged);
  try {
    await kindOf(item.kind).put(here, item, staged.standing === 'new' ? 'new' : stage.replaces ? 'replace' : 'beside', stage);
  } catch (error) {
    if (isStorageFailure(error)) throw error;
    findings.skip(nameOf(item), error);
  }
}

const isNewChat = ({ kind, standing }: Staged): boolean => kind === 'chat' && standing === 'new';
const newChatsIn = (stage: Stage) => stage.list(['chat']).filter(isNewChat);

function* batchesOf(all: Iterable<Staged>): Generator<Staged[]> {
  let [batch, size] = [[] as Staged[], 0];
  for (const staged of all) {
    batch.push(staged);
    size += staged.size;
    if (size < batchBytes) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  yield batch;
}

/** It moves away first, so that a crash leaves no half of a stage where one is looked for. */
function discard({ home }: Here, folder: string): void {
  const { spent } = transferPaths(home);
  moveLastingly(folder, spent);
  rmSync(spent, { recursive: true, force: true });
}
