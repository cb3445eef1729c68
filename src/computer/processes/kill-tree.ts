import { join } from 'node:path';
import { within } from '../within.ts';

const graceMs = 500;
/** These hold up a sandbox and relay its output, so they go last. */
const scaffolding = /^(bwrap|cat)$/;

/** Ends a process that leads its own group, with all that it started. They get a moment to tidy up first. */
export async function killTree({ pid, exited }: Pick<Bun.Subprocess, 'pid' | 'exited'>): Promise<void> {
  if (process.platform === 'win32') {
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    await Bun.spawn([taskkill, '/T', '/F', '/PID', String(pid)], { stdio: ['ignore', 'ignore', 'ignore'], windowsHide: true }).exited;
    return;
  }
  const tree = await treeOf(pid);
  for (const member of tree) if (!scaffolding.test(member.name)) signal(member.pid, 'SIGTERM');
  await within(graceMs, exited);
  killGroup(pid);
  for (const member of tree) signal(member.pid, 'SIGKILL');
}

export function killGroup(leader: number): void {
  if (process.platform !== 'win32') signal(-leader, 'SIGKILL');
}

/** This finds the descendants that left the group too. Without `ps`, the group stands for them all. */
async function treeOf(root: number): Promise<{ pid: number; name: string }[]> {
  // Only the system's folders, which are elsewhere on Android and NixOS.
  const ps = Bun.which('ps', { PATH: '/bin:/usr/bin:/system/bin:/run/current-system/sw/bin' });
  if (!ps) return [{ pid: -root, name: '' }];
  const listing = await Bun.$`${ps} -A -o pid= -o ppid= -o comm=`.env({}).nothrow().text();
  const all = Array.from(listing.matchAll(/^ *(\d+) +(\d+) (.*)$/gm), ([, pid, parent, name = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    name,
  }));
  const children = Map.groupBy(all, ({ parent }) => parent);
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...(children.get(pid) ?? []));
  return tree;
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended already.
  }
}
