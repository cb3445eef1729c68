import type { Attachment } from './attachments.ts';
import type { Phrase } from './language.ts';

/** A temporary chat and its files are known by their ids, so that no side has to ask before it decides not to store something. */
export const temporaryPrefix = 'temp-';

export function isTemporary(id: string | null): boolean {
  return Boolean(id?.startsWith(temporaryPrefix));
}

/** A message that was sent during a run, and has not reached the model yet. */
export interface QueuedMessage {
  id: number;
  text: string;
  attachments: Attachment[];
  app?: string | undefined;
}

export const longestInstructions = 20_000;

/** What a group of chats has in common. */
export interface Project {
  id: string;
  name: string;
  instructions: string;
  /** The folder of its new chats, or null for the usual one. */
  workspace: string | null;
  files: Attachment[];
}

export interface SlashCommand {
  name: string;
  description: Phrase;
}

/** A command's name is what stands between the slash and the first space, in any letter case. */
export function readSlashCommand(text: string): { name: string; rest: string } | undefined {
  const [start, name] = /^\/(\S+)/.exec(text) ?? [];
  return start && name ? { name: name.toLowerCase(), rest: text.slice(start.length).trim() } : undefined;
}

/** The share of the input budget, in percent, at which a summary takes over. */
export const defaultCompactAt = 80;
