import { delimiter } from 'node:path';
import type { Environment } from '../../store/home.ts';
import { within } from '../within.ts';

const mostMs = 3000;

/** A program started from the desktop lacks what the shell's start-up files add to `PATH`, such as Homebrew or nvm. */
export async function loginPath(env: Environment): Promise<string> {
  const { PATH = '', SHELL, TERM } = env;
  if (process.platform === 'win32' || !SHELL || !Bun.which(SHELL) || (TERM && TERM !== 'dumb' && TERM !== 'linux')) return PATH;
  // Start-up files may print, and may leave programs behind that hold the pipe open.
  const shell = Bun.spawn([SHELL, '-ilc', 'echo; echo PATH:; printenv PATH'], { env, stderr: 'ignore', detached: true });
  const found = await within(mostMs, readPath(shell.stdout));
  shell.kill('SIGKILL');
  return [...new Set(`${found ?? ''}${delimiter}${PATH}`.split(delimiter))].filter(Boolean).join(delimiter);
}

async function readPath(output: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string | undefined> {
  let printed = '';
  for await (const text of output.pipeThrough(new TextDecoderStream())) {
    printed += text;
    const found = /^PATH:\n(.*)\n/m.exec(printed);
    if (found) return found[1];
  }
  return undefined;
}
