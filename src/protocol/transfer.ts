// Exports and imports, as the interface and the command line see them.
import type { ProblemData } from './problem.ts';

/** What the user chooses among. */
export const parts = ['chats', 'apps', 'agents', 'skills', 'memory', 'knowledge', 'themes', 'settings'] as const;
export type Part = (typeof parts)[number];

/** Each kind of item with its part, in the order in which they arrive. */
export const partOf = {
  project: 'chats',
  chat: 'chats',
  app: 'apps',
  agent: 'agents',
  skill: 'skills',
  knowledge: 'knowledge',
  memory: 'memory',
  theme: 'themes',
  setting: 'settings',
  schedule: 'settings',
  mcp: 'settings',
  grant: 'settings',
} as const satisfies Record<string, Part>;
export type ItemKind = keyof typeof partOf;
export const itemKinds = Object.keys(partOf) as ItemKind[];

/** How an item compares with what is here. It is the `same` if it has nothing to add. */
export type Standing = 'new' | 'same' | 'different';

/** One thing that could not be taken. The rest goes on without it. */
export interface Skipped {
  name: string;
  problem: ProblemData;
}

/** The first few of a list that may be very long. */
export interface Some<Entry> {
  first: Entry[];
  count: number;
}

/** What arrives switched off or incomplete, until the user confirms or completes it. */
export interface Waiting {
  what: 'grant' | 'app' | 'schedule' | 'mcp' | 'model';
  name: string;
}

export interface Tally extends Record<Standing, number> {
  kind: ItemKind;
  /** The names of the first few that are different. */
  differing: string[];
}

export interface Preview {
  token: string;
  /** The file or folder, and the product that it comes from. */
  name: string;
  source: string;
  tallies: Tally[];
  waiting: Some<Waiting>;
  skipped: Some<Skipped>;
}

export interface Imported extends Pick<Preview, 'tallies' | 'waiting' | 'skipped'> {
  replaced: boolean;
}

export interface Exported {
  /** Where it was written or, for a download, the address to fetch it from. */
  location: string;
  bytes: number;
  counts: Partial<Record<ItemKind, number>>;
  skipped: Some<Skipped>;
}

/** Stopping while `finishing` or `indexing` takes nothing back: by then the import is certain. */
export interface TransferProgress {
  step: 'exporting' | 'reading' | 'writing' | 'finishing' | 'indexing' | 'freeing';
  /** From 0 to 1. */
  share: number;
}

export type TransferState =
  | { phase: 'idle' }
  | { phase: 'working'; progress: TransferProgress }
  | { phase: 'exported'; exported: Exported }
  | { phase: 'previewed'; preview: Preview }
  | { phase: 'imported'; imported: Imported }
  | { phase: 'failed'; problem: ProblemData };

export const usageKinds = [
  'chats',
  'attachments',
  'apps',
  'knowledge',
  'learning',
  'history',
  'index',
  'engine',
  'backups',
  'damaged',
  'other',
] as const;
export type UsageKind = (typeof usageKinds)[number];
/** In bytes. Together they are the size of the data folder. */
export type DiskUsage = Record<UsageKind, number>;

export const erasables = ['chats', 'undo', 'damaged'] as const;
export type Erasable = (typeof erasables)[number];

export const transferLimits = {
  gigabytes: 50,
  files: 100_000,
  items: 1_000_000,
  /** Of one chat or other item as JSON, and of one file. */
  itemMegabytes: 128,
  itemValues: 5_000_000,
  depth: 64,
  /** An archive that unpacks to more than `freeMegabytes` may be at most `ratio` times its own size. */
  ratio: 200,
  freeMegabytes: 32,
} as const;

export function addTo<Entry>(some: Some<Entry>, entry: Entry): void {
  if (some.count++ < 100) some.first.push(entry);
}
