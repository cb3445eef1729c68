import type { AppScope } from './app-permissions.ts';
import type { CommandRisk } from './command-risks.ts';
import type { outwardReasons } from './describe-outward.ts';
import type { Keepsake } from './learning.ts';
import type { McpEffect, McpScope } from './mcp.ts';
import type { OutwardEffect, OutwardScope } from './web.ts';

export const permissions = [
  'storage',
  'notification',
  'widgets',
  'desktopWidgets',
  'fetch',
  'fileAccess',
  'network',
  'ai',
  'background',
  'tools',
] as const;
export type Permission = (typeof permissions)[number];

export type Access = 'read' | 'write';

/** `path` is absolute, with links resolved. */
export interface FileEffect {
  kind: 'file';
  access: Access;
  path: string;
  /** The path as it was named, if a link led from there to `path`. */
  via?: string | undefined;
  isFolder?: boolean;
  /** What would be lost at or below `path`, since no snapshot covers it. */
  uncovered?: string[];
}

/** Its paths are absolute, with links resolved. */
export interface CommandEffect {
  kind: 'command';
  command: string;
  /** `outside` leaves a sandbox that works; `unconfined` is where there is none. */
  place: 'sandbox' | 'outside' | 'unconfined';
  risks: CommandRisk[];
  /** What it reads, if it is fully parsed and does nothing else. */
  onlyReads?: string[] | undefined;
  /** In the sandbox: some of the user's own files that it would destroy, and what it would change that no snapshot covers. */
  destroys?: string[];
  uncovered?: string[];
  /** Elsewhere: each word that could be a path, and the words that a lasting grant would cover. */
  names?: string[];
  prefix?: string | undefined;
}

/** The agent runs one of an app's actions. */
export interface ActionEffect {
  kind: 'action';
  app: string;
  name: string;
  isSensitive: boolean;
}

/** A write to memory, a skill, an agent or a schedule. */
export interface KeepEffect {
  kind: 'keep';
  what: Keepsake;
  name: string;
  /** All that it adds, if it takes nothing away. */
  words?: string | undefined;
  addsGrants?: boolean;
}

/**
 * What an action would do, as data for the gate to judge. A new kind needs a case in `decide`, `natureOf` and `describeEffect`;
 * if it can be granted, also a `Scope`, with a case in `scopeToOffer` and `describeGrant`.
 */
export type Effect =
  | FileEffect
  | CommandEffect
  | OutwardEffect
  | ActionEffect
  | McpEffect
  | KeepEffect
  /** Seeing the screen, and using the mouse and keyboard. */
  | { kind: 'desktop' }
  /** A command's connection to a host. */
  | { kind: 'network'; host: string }
  | { kind: 'registries' }
  | { kind: 'app'; access: Access; app: string }
  /** A change of how the interface looks. */
  | { kind: 'theme'; name: string }
  | { kind: 'knowledge'; change: 'add' | 'edit' | 'delete'; title: string }
  | { kind: 'bridge'; permission: Permission }
  | { kind: 'link'; url: string };

export type AskReason =
  | keyof typeof outwardReasons
  | 'every-change'
  | 'mcp'
  | 'desktop'
  | 'outside-workspace'
  | 'runs-later'
  | 'leaves-app'
  | 'no-undo'
  | 'may-repeat'
  | 'app-permission'
  | 'command-network'
  | 'destroys'
  | 'beyond-snapshot'
  | 'leaves-sandbox'
  | 'no-sandbox';
export type DenyReason =
  | 'switched-off'
  | 'own-data'
  | 'own-port'
  | 'own-address'
  | 'public-page'
  | 'key-store'
  | 'system'
  | 'undeclared'
  | 'wrong-caller'
  | 'out-of-bounds';
export type ProposeReason = 'tainted' | 'wider-rights';
export type Decision =
  | { verdict: 'allow' }
  | { verdict: 'ask'; reason: AskReason }
  /** It waits in the inbox for the user, and the run goes on. */
  | { verdict: 'propose'; reason: ProposeReason }
  | { verdict: 'deny'; reason: DenyReason };

/** Access to a file, or to a folder and all below it. Writing includes reading. */
export interface FileScope {
  kind: 'file';
  access: Access;
  path: string;
}

/** What a lasting answer allows. It is stored as JSON, so a new kind needs no migration. */
export type Scope =
  | FileScope
  | OutwardScope
  | AppScope
  | McpScope
  /** Only ever for one chat. */
  | { kind: 'desktop' }
  /** Commands that begin with these words, outside the sandbox. */
  | { kind: 'command'; prefix: string }
  | { kind: 'network'; host: string }
  | { kind: 'registries' };

/** A scope that the user granted, for one chat or, when `chat` is null, for all. One that is held does not count until it is confirmed. */
export type Grant = Scope & { id: number; chat: string | null; isHeld: boolean };

/** Those of a kind, from a list of scopes, grants or effects. */
export function ofKind<Item extends { kind: string }, Kind extends Item['kind']>(
  items: readonly Item[],
  kind: Kind,
): Extract<Item, { kind: Kind }>[] {
  return items.filter((item): item is Extract<Item, { kind: Kind }> => item.kind === kind);
}

/** The same for equal scopes, whatever the order of their fields. */
export function scopeAsText(scope: Scope): string {
  return JSON.stringify(scope, Object.keys(scope).sort());
}
