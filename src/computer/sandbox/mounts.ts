import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isWithin, outermost } from '../../guard/places.ts';
import { foldersAbove, isFolder } from '../paths.ts';
import type { View } from './back-end.ts';

export interface Mount {
  path: string;
  as: 'readable' | 'writable' | 'hidden';
}

const systemFolders =
  '/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /nix /gnu /snap /run/current-system /var/cache/fontconfig /var/lib/dpkg /sys/devices/system/cpu';

/** The view as mounts, outer ones first. `system` is what is readable besides. */
export function mountsOf({ readable, writable, hidden }: View, system: string[] = []): Mount[] {
  const shown = outermost([...system, ...readable]);
  const masked = hidden.filter((path) => [...shown, ...writable].some((folder) => isWithin(path, folder)));
  // A mount cannot be renamed. Otherwise a secret could be moved, with its folder, to where the next command's masks miss it.
  const pinned = masked.flatMap((path) => foldersAbove(path).filter((above) => writable.some((root) => isWithin(above, root))));
  const mounts = [
    ...shown.map((path) => ({ path, as: 'readable' }) as const),
    ...[...new Set([...writable, ...pinned])].map((path) => ({ path, as: 'writable' }) as const),
    ...masked.map((path) => ({ path, as: 'hidden' }) as const),
  ];
  return mounts.sort((one, other) => one.path.length - other.path.length);
}

/** A repository's `.git` is pinned too, so that it cannot be swapped for a copy. */
export function freezingMounts({ frozen }: View): Mount[] {
  const repositories = new Set(frozen.map(dirname).filter((folder) => basename(folder) === '.git'));
  return [
    ...Array.from(repositories, (path) => ({ path, as: 'writable' }) as const),
    ...frozen.map((path) => ({ path, as: 'readable' }) as const),
  ].sort((one, other) => one.path.length - other.path.length);
}

/** Bubblewrap's arguments for a root folder that holds only the system, the view and `temporary` as `/tmp`. */
export function rootArguments(view: View, temporary: string, workspace = '/'): string[] {
  const present = systemFolders.split(' ').filter(existsSync);
  const links = present.filter((path) => lstatSync(path).isSymbolicLink());
  const mounts = mountsOf(view, [...new Set(present).difference(new Set(links))]);
  const masks = mounts.filter(({ path, as }) => as === 'hidden' && isFolder(path)).map(({ path }) => path);
  return [
    ...['--bind', temporary, '/tmp', '--dev', '/dev', '--proc', '/proc'],
    ...links.flatMap((path) => ['--symlink', readlinkSync(path), path]),
    // A command starts there even if its brief hides what is in it.
    ...(mounts.some(({ path }) => isWithin(workspace, path)) ? [] : ['--dir', workspace]),
    ...mounts.flatMap(mountArguments),
    // A write that would vanish with the sandbox must fail.
    ...[...masks, '/'].flatMap((path) => ['--remount-ro', path]),
  ];
}

export function mountArguments({ path, as }: Mount): string[] {
  if (as === 'hidden') return isFolder(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  return [as === 'writable' ? '--bind' : '--ro-bind-try', path, path];
}
