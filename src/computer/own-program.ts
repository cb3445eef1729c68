import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { variablesNamed } from './variables.ts';

/** How to start one of Protean's own commands as a child: from the executable, the package or the source. */
export function ownProgram(command: string, ...args: string[]) {
  const script = import.meta.path.endsWith('.ts') ? join(import.meta.dir, '../cli/main.ts') : Bun.main;
  const runtime = Bun.isStandaloneExecutable ? [] : ['--no-env-file', '--no-install', script];
  // It gets no keys. On Windows, Bun adds SystemRoot and the few others that every process needs.
  const env = { ...variablesNamed(process.env), HOME: homedir(), TZ: Intl.DateTimeFormat().resolvedOptions().timeZone };
  // Bun obeys settings in the current folder, so that must not be a stranger's.
  return { cmd: [process.execPath, ...runtime, command, ...args], cwd: dirname(process.execPath), env, windowsHide: true };
}
