// What a schedule will need to run through without asking. These are requests: only the user grants them.
import * as z from 'zod';
import { scopesAllowedIn } from '../../agent/routines/approvals.ts';
import type { Channels } from '../../computer/messages/channels.ts';
import { pathsNamedIn, realPath } from '../../computer/paths.ts';
import { isPrivateHost } from '../../guard/addresses.ts';
import { isWithin, type Places } from '../../guard/places.ts';
import { protectionOf } from '../../guard/policy.ts';
import type { Access, Scope } from '../../protocol/effects.ts';
import type { ChatEvent } from '../../protocol/events.ts';
import { messageScope, type Routine } from '../../protocol/routines.ts';
import { desktopChannel } from '../../protocol/web.ts';

const names = (description: string) => z.array(z.string().trim().min(1)).max(20).optional().describe(description);

export const needs = z.object({
  channels: names('notify channels that it sends to'),
  read: names('folders outside the workspace, or URLs, that it reads'),
  write: names('the same, that it changes'),
});

interface Surroundings {
  channels: Channels;
  places: Places;
}

/** What the model declared, what a task's text names, and what the user allowed in the chat where the work was first done. */
export function wishesOf(
  { kind, text, workspace }: Routine,
  declared: z.output<typeof needs>,
  chat: ChatEvent[],
  around: Surroundings,
): Scope[] {
  const { channels, places } = around;
  const toChannels = (declared.channels ?? [])
    .filter((name) => name.toLowerCase() !== desktopChannel)
    .map((name) => channelScope(name, channels));
  if (kind === 'reminder') return toChannels;

  const placeScope =
    (access: Access) =>
    (place: string): Scope => {
      const url = /^https?:\/\//i.test(place) ? URL.parse(place) : null;
      return url
        ? { kind: 'web', access, host: url.host, isPrivate: isPrivateHost(url.hostname) }
        : { kind: 'file', access, path: realPath(place, workspace) };
    };
  const addresses = (text.match(/https?:\/\/[\w.:[\]-]*[\w\]]/gi) ?? []).filter((address) => URL.canParse(address));
  const read = (declared.read ?? []).map(placeScope('read'));
  // The chat may have changed a place for other work, which this task says that it only reads.
  const isOnlyRead = (scope: Scope): boolean => read.some((other) => Bun.deepEquals({ ...other, access: 'write' }, scope));
  return [
    ...toChannels,
    ...channels
      .all()
      .filter(({ name }) => isNamedIn(text, name))
      .map(messageScope),
    ...(declared.write ?? []).map(placeScope('write')),
    ...read,
    ...[...pathsNamedIn(text), ...addresses].map(placeScope('read')),
    ...scopesAllowedIn(chat).filter((scope) => !isOnlyRead(scope)),
  ].filter((scope) => scope.kind !== 'file' || !(isWithin(scope.path, workspace) || protectionOf(scope.path, places)));
}

function isNamedIn(text: string, name: string): boolean {
  return new RegExp(`(?<![a-z0-9])${RegExp.escape(name)}(?![a-z0-9])`, 'i').test(text);
}

function channelScope(name: string, channels: Channels): Scope {
  const channel = channels.find(name);
  if (channel) return messageScope(channel);
  const known = [desktopChannel, ...channels.all().map((saved) => `${saved.name} (${saved.kind})`)].join(', ');
  throw new Error(`There is no channel "${name}". The channels are: ${known}. The user adds more in Settings → Messages.`);
}
