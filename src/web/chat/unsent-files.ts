import { create } from 'zustand';
import { type Attachment, largestAttachmentMegabytes, mostAttachments } from '../../protocol/attachments.ts';
import { BareProblem } from '../../protocol/bare-problem.ts';
import { api } from '../state/api.ts';
import { ChatStorage } from '../state/chat-storage.ts';

/** A file in the composer. With neither `attachment` nor `problem`, it is on its way to the server. */
export interface UnsentFile {
  key: string;
  name: string;
  attachment?: Attachment;
  problem?: BareProblem;
}

const stored = new ChatStorage('unsent-files');
const keyOf = (chat: string | null): string => chat ?? 'new';
const useFiles = create<Record<string, UnsentFile[] | undefined>>(() => ({}));

/** The files of a message that the server has not yet accepted. Like its text, they outlive a reload. */
export function useUnsentFiles(chat: string | null): UnsentFile[] {
  return useFiles((files) => files[keyOf(chat)]) ?? unsentFiles(chat);
}

export function unsentFiles(chat: string | null): UnsentFile[] {
  return useFiles.getState()[keyOf(chat)] ?? JSON.parse(stored.get(chat) ?? '[]');
}

export function setUnsentFiles(chat: string | null, files: UnsentFile[]): void {
  useFiles.setState({ [keyOf(chat)]: files });
  const uploaded = files.filter(({ attachment }) => attachment);
  stored.set(chat, uploaded.length ? JSON.stringify(uploaded) : '');
}

export function attachFiles(chat: string | null, files: Iterable<File>): void {
  for (const file of files) void attach(chat, file);
}

export function removeFiles(chat: string | null, removed: UnsentFile[]): void {
  setUnsentFiles(
    chat,
    unsentFiles(chat).filter((file) => !removed.some(({ key }) => key === file.key)),
  );
  for (const { attachment } of removed) if (attachment) discardUpload(attachment);
}

export function discardUpload({ id }: Attachment): void {
  // If this fails, the server erases the file later.
  api.attachments[':id'].$delete({ param: { id } }).catch(() => {});
}

async function attach(chat: string | null, file: File): Promise<void> {
  const added = { key: crypto.randomUUID(), name: file.name };
  const others = unsentFiles(chat);
  setUnsentFiles(chat, [...others, added]);
  const outcome = await upload(chat, file, others.filter(({ problem }) => !problem).length).then(
    (attachment) => ({ attachment }),
    (error) => ({ problem: BareProblem.from(error) }),
  );
  const settled = { ...added, ...outcome };
  const now = unsentFiles(chat);
  if (now.some(({ key }) => key === added.key))
    setUnsentFiles(
      chat,
      now.map((each) => (each.key === added.key ? settled : each)),
    );
  else removeFiles(chat, [settled]);
}

export async function upload(chat: string | null, file: File, alreadyHeld: number): Promise<Attachment> {
  const { name, size } = file;
  if (alreadyHeld >= mostAttachments) throw new BareProblem('too-many-attachments', { name, most: mostAttachments });
  if (size > largestAttachmentMegabytes * 2 ** 20)
    throw new BareProblem('attachment-too-large', { name, megabytes: largestAttachmentMegabytes });
  // A dropped folder looks like a file until it is read.
  const body = await file.arrayBuffer().catch(() => Promise.reject(new BareProblem('not-a-file', { name })));
  return (await api.attachments.$post({ query: { name, ...(chat && { chat }) } }, { init: { body } })).json();
}
