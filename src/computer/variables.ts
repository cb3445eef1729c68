import type { Environment } from '../store/home.ts';

/** Android has no /usr or /tmp. Termux's programs find their own through these, and `LD_PRELOAD` makes `#!/usr/bin/env` work. */
const neededInTermux = /^(PREFIX|TMPDIR|LD_PRELOAD|LD_LIBRARY_PATH|TERMUX_\w+|ANDROID_\w*(ROOT|DATA)|\w*BOOTCLASSPATH|EXTERNAL_STORAGE)$/;

export function isTermux(env: Environment): boolean {
  return Boolean(env.TERMUX_VERSION);
}

/** What a child process gets of the environment. Variables pass by name, since no list of what is secret could be complete. */
export function variablesNamed(env: Environment, ...names: RegExp[]): Record<string, string> {
  const wanted = isTermux(env) ? [...names, neededInTermux] : names;
  const passed = Object.entries(env).filter(([name, value]) => value !== undefined && wanted.some((pattern) => pattern.test(name)));
  return Object.fromEntries(passed) as Record<string, string>;
}
