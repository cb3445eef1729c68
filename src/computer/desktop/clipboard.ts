import { Problem } from '../../protocol/problem.ts';
import type { Environment } from '../../store/home.ts';
import { isTermux } from '../variables.ts';
import { powerShell, runOnDesktop } from './program.ts';

const utf8 = '(New-Object Text.UTF8Encoding $false)';
const programs = {
  darwin: { read: ['pbpaste'], write: ['pbcopy'] },
  win32: {
    read: powerShell(`[Console]::OutputEncoding = ${utf8}; [Console]::Out.Write((Get-Clipboard -Raw))`),
    write: powerShell(`Set-Clipboard -Value (New-Object IO.StreamReader([Console]::OpenStandardInput(), ${utf8})).ReadToEnd()`),
  },
  termux: { read: ['termux-clipboard-get'], write: ['termux-clipboard-set'] },
  wayland: { read: ['wl-paste', '--no-newline', '--type', 'text'], write: ['wl-copy', '--type', 'text/plain'] },
  x11: { read: ['xclip', '-selection', 'clipboard', '-out'], write: ['xclip', '-selection', 'clipboard', '-in'] },
};
/** Without it, macOS converts the text to a legacy encoding. */
const variables = { LC_CTYPE: 'UTF-8' };
/** How xclip and wl-paste say that the clipboard holds no text. */
const noText = /not available|nothing is copied|no selection|no suitable type/i;

function programsFor(env: Environment): { read: string[]; write: string[] } {
  if (process.platform === 'darwin' || process.platform === 'win32') return programs[process.platform];
  if (isTermux(env)) return programs.termux;
  return env.WAYLAND_DISPLAY ? programs.wayland : programs.x11;
}

export async function readClipboard(env: Environment): Promise<string> {
  try {
    return await runOnDesktop({ command: programsFor(env).read, variables, hasOutput: true }, env);
  } catch (error) {
    if (error instanceof Problem && noText.test(String(error.values.detail))) return '';
    throw error;
  }
}

export async function writeClipboard(text: string, env: Environment): Promise<void> {
  await runOnDesktop({ command: programsFor(env).write, variables, input: text }, env);
}
