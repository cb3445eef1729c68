import { win32 } from 'node:path';

const deviceName = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/**
 * Whether every Windows program takes this for one ordinary file. Most drop a last dot or space, which Bun keeps, so that `.ssh.`
 * would pass the gate as another folder. A colon names a stream within a file.
 */
function isPlainWindowsName(name: string): boolean {
  return !/[:<>"|\p{Cc}]|[. ]$/u.test(name) && !deviceName.test(name);
}

/** For names from outside, which are not resolved against the disk: `GIT~1` may be short for `.git`. */
export function isFitForDisk(relativePath: string, platform = process.platform): boolean {
  const names = relativePath.split(/[\\/]/).filter((name) => name !== '.' && name !== '..');
  return platform !== 'win32' || names.every((name) => isPlainWindowsName(name) && !/[*?]|^[^.]{1,6}~\d+(\.[^.]{1,3})?$/.test(name));
}

/** The one spelling of an absolute path that the gate can judge. It throws if there is none. */
export function plainWindowsPath(written: string): string {
  const path = written.replace(/^\\\\[?.]\\(?=[a-z]:\\)/i, '').replace(/^\\\\[?.]\\UNC\\/i, '\\\\');
  const { root } = win32.parse(path);
  if (/^\\\\[?.]\\/.test(root)) throw new Error(`${written} is a device. Name a file by its drive letter.`);
  if (/^\\\\[^\\]+\\([a-z]|admin)\$\\?$/i.test(root))
    throw new Error(`${written} is a whole disk under another name. Use its drive letter.`);
  const names = path.slice(root.length).split('\\');
  const odd = names.find((name) => !isPlainWindowsName(name));
  if (odd)
    throw new Error(`Windows has no ordinary file named "${odd}". Avoid : < > " |, a last dot or space, and names such as NUL or CON.`);
  return path;
}

/** Merely looking at `\\server\share` sends the user's Windows sign-in there, so only servers that they chose are looked at. */
export function expectKnownServer(path: string, chosen: readonly string[]): void {
  const serverOf = (other: string): string | undefined => /^\\\\([^\\]+)/.exec(other)?.[1]?.toLowerCase();
  const server = serverOf(path);
  if (server && !chosen.some((other) => serverOf(other) === server))
    throw new Error(`${path} is on another computer. Ask the user to grant that folder in the settings first.`);
}
