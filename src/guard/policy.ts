import { dirname } from 'node:path';
import {
  type AskReason,
  type Decision,
  type DenyReason,
  type Effect,
  type FileEffect,
  type FileScope,
  ofKind,
  type Scope,
} from '../protocol/effects.ts';
import type { Safety } from '../protocol/safety.ts';
import { isOwnAddress } from './addresses.ts';
import { type AppCaller, actionScope, decideForApp } from './app-rules.ts';
import { type Bounds, oversteps } from './bounds.ts';
import { commandScope, decideCommand } from './commands.ts';
import { decideKeep } from './keeping.ts';
import { decideOutward, outwardScope, type WebHistory } from './outward.ts';
import { folded, isWithin, type Places, runsLater, systemFolders } from './places.ts';
import { mayRepeat } from './repeats.ts';
import { applySwitches } from './switches.ts';

export interface ChatCaller {
  kind: 'chat';
  workspace: string;
  typedPaths: readonly string[];
  /** The messages that the user typed. */
  typed?: readonly string[];
  /** It is an agent's, a sub-agent's or a schedule's. */
  hasBrief?: boolean;
  /** The chat holds text or images from outside, which may have turned the model against its user. */
  tainted: boolean;
  history: WebHistory;
  /** What interrupted calls may or may not have done. */
  inDoubt?: readonly Effect[];
  grants: readonly Scope[];
  bounds?: Bounds | undefined;
  safety: Safety;
}

const allow: Decision = { verdict: 'allow' };

/** The one gate. It is pure: the caller's identity and grants are passed in by whoever owns the channel. */
export function decide(effect: Effect, caller: ChatCaller | AppCaller, places: Places): Decision {
  const decision =
    caller.kind === 'chat' ? decideForChat(effect, caller, places) : decideForApp(effect, caller, (path) => protectionOf(path, places));
  // A question about a file or a command keeps its own reason, which says what is at stake.
  const givesWay = decision.verdict === 'allow' || (decision.verdict === 'ask' && effect.kind !== 'file' && effect.kind !== 'command');
  const isRepeat = caller.kind === 'chat' && givesWay && mayRepeat(effect, caller.inDoubt);
  return applySwitches(isRepeat ? { verdict: 'ask', reason: 'may-repeat' } : decision, effect, caller.safety);
}

function decideForChat(effect: Effect, caller: ChatCaller, places: Places): Decision {
  if (oversteps(effect, caller.bounds)) return { verdict: 'deny', reason: 'out-of-bounds' };
  const askUnlessGranted = (reason: AskReason): Decision => {
    const scope = scopeToOffer(effect, places);
    return caller.grants.some((grant) => Bun.deepEquals(grant, scope)) ? allow : { verdict: 'ask', reason };
  };
  switch (effect.kind) {
    case 'file':
      return decideFile(effect, caller, places);
    case 'app':
    case 'theme':
      return allow;
    case 'keep':
      return decideKeep(effect, caller);
    case 'knowledge':
      return effect.change === 'add' ? allow : { verdict: 'ask', reason: 'no-undo' };
    case 'mcp':
      return ofKind(caller.grants, 'mcp').some(({ server, tool }) => server === effect.server && !tool) ? allow : askUnlessGranted('mcp');
    case 'desktop':
      return askUnlessGranted('desktop');
    case 'action':
      return askUnlessGranted('app-permission');
    case 'command':
      return decideCommand(effect, caller.grants, (path) => decideForChat({ kind: 'file', access: 'read', path }, caller, places), places);
    case 'network':
      return isOwnAddress(effect.host) ? { verdict: 'deny', reason: 'own-address' } : askUnlessGranted('command-network');
    case 'registries':
      return askUnlessGranted('command-network');
    case 'web':
    case 'search':
    case 'message':
    case 'clipboard':
      return decideOutward(effect, caller);
    default:
      return { verdict: 'deny', reason: 'wrong-caller' };
  }
}

/** A walk through a folder asks about every file in it. */
const foldedKeyStores = new WeakMap<Places, string[]>();

/** Why no grant can open this path, if that is so. */
export function protectionOf(path: string, places: Places): DenyReason | undefined {
  const spelling = folded(path);
  const isUnder = (folder: string): boolean => isWithin(spelling, folder);
  if (isUnder(folded(places.ownData))) return 'own-data';
  if (foldedKeyStores.getOrInsertComputed(places, () => places.keyStores.map(folded)).some(isUnder)) return 'key-store';
  if (systemFolders.some(isUnder)) return 'system';
  return undefined;
}

/** What answering "this chat" or "always" grants. With none, the effect can be allowed only once. */
export function scopeToOffer(effect: Effect, places: Places): Scope | undefined {
  switch (effect.kind) {
    case 'file':
      return effect.uncovered ? undefined : fileScope(effect, places);
    case 'command':
      return commandScope(effect);
    case 'action':
      return actionScope(effect);
    case 'network':
    case 'registries':
    case 'desktop':
      return effect;
    case 'mcp':
      return { kind: 'mcp', server: effect.server, tool: effect.tool };
    case 'web':
    case 'search':
    case 'message':
    case 'clipboard':
      return outwardScope(effect);
    default:
      return undefined;
  }
}

/** The folder, unless that would open the whole home folder or a file that runs later. */
function fileScope(effect: FileEffect, places: Places): FileScope | undefined {
  const { kind, access, path } = effect;
  const folder = effect.isFolder ? path : dirname(path);
  if (!isWithin(places.userHome, folder) && !writesWhatRunsLater(effect)) return { kind, access, path: folder };
  return effect.isFolder ? undefined : { kind, access, path };
}

/** Dotfiles are often links into a folder where their names say nothing, so both ends of a link count. */
function writesWhatRunsLater({ access, path, via = path }: FileEffect): boolean {
  return access === 'write' && (runsLater(path) || runsLater(via));
}

function decideFile(effect: FileEffect, caller: ChatCaller, places: Places): Decision {
  const { access, path, via = path } = effect;
  const protection = protectionOf(path, places) ?? protectionOf(via, places);
  if (protection) return { verdict: 'deny', reason: protection };

  if (effect.uncovered) return { verdict: 'ask', reason: 'beyond-snapshot' };

  const granted = ofKind(caller.grants, 'file')
    .filter((grant) => grant.access === 'write' || access === 'read')
    .map((grant) => grant.path);
  if (writesWhatRunsLater(effect)) return granted.includes(path) ? allow : { verdict: 'ask', reason: 'runs-later' };

  const open = [caller.workspace, ...granted, ...(access === 'read' ? caller.typedPaths : [])];
  return open.some((folder) => isWithin(path, folder)) ? allow : { verdict: 'ask', reason: 'outside-workspace' };
}
