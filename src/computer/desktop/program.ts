import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Problem } from '../../protocol/problem.ts';
import type { Environment } from '../../store/home.ts';
import { variablesNamed } from '../variables.ts';

const mostSeconds = 15;
const mostOutputBytes = 16 * 2 ** 20;
/** What it takes to find the desktop. A clipboard's owner lives on for hours, and must hold none of the user's keys. */
const passedOn =
  /^(PATH|HOME|USER|LANG|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_\w+|DBUS_\w+|SystemRoot|windir|USERPROFILE|(LOCAL)?APPDATA|PATHEXT|TE?MP)$/i;

export interface DesktopCall {
  command: string[];
  input?: string;
  /** Text reaches a script through these, so that it is never read as code. */
  variables?: Record<string, string>;
  /** A program that stays in the background would hold a pipe open, so only one that ends is read from. */
  hasOutput?: boolean;
}

export function launchOnDesktop({ command: [program = '', ...args], variables }: DesktopCall, env: Environment) {
  const path = Bun.which(program, { PATH: env.PATH ?? '' });
  if (!path) throw new Problem('desktop-program-missing', { program });
  return { cmd: [path, ...args], env: { ...variablesNamed(env, passedOn), ...variables }, windowsHide: true };
}

/** Runs one of the system's desktop programs, and returns what it printed. */
export async function runOnDesktop(call: DesktopCall, env: Environment): Promise<string> {
  const { command, input = '', hasOutput } = call;
  const [program = ''] = command;
  const launch = launchOnDesktop(call, env);
  const folder = mkdtempSync(join(tmpdir(), 'protean-'));
  const errors = join(folder, 'errors');
  try {
    const child = Bun.spawn({
      ...launch,
      stdio: [Buffer.from(input), hasOutput ? 'pipe' : 'ignore', Bun.file(errors)],
      timeout: mostSeconds * 1000,
      maxBuffer: mostOutputBytes,
    });
    const output = child.stdout ? await new Response(child.stdout).text() : '';
    if (output.length >= mostOutputBytes) throw new Problem('too-large', { limit: '16 MB' });
    if ((await child.exited) === 0) return output;
    const detail = readFileSync(errors, 'utf8').trim().slice(0, 200) || (child.signalCode ?? `exit ${child.exitCode}`);
    throw new Problem('desktop-unavailable', { program, detail });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function powerShell(script: string): string[] {
  return ['powershell', '-NoProfile', '-NonInteractive', '-EncodedCommand', Buffer.from(script, 'utf16le').toString('base64')];
}
