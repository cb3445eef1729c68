// Writes dist/protean, one executable that needs no other file.
import { existsSync, rmSync } from 'node:fs';
import { bundle, packageFolder, program } from './bundle.ts';
import { recordStart, startProfiles } from './start-profile.ts';

export const executable = process.platform === 'win32' ? 'dist/protean.exe' : 'dist/protean';
const unordered = executable.replace('protean', 'unordered');

export async function compile(): Promise<void> {
  // A change in the source empties dist, so an executable that is there is current.
  await bundle();
  if (!existsSync(executable)) await compileTo(executable);
}

/** `runtime` is another system's Bun. Bytecode and profiles are the same on all of them, for one version of Bun. */
export async function compileTo(outfile: string, runtime?: Pick<Bun.CompileBuildOptions, 'target' | 'executablePath'>): Promise<void> {
  if (!startProfiles.every(existsSync)) {
    await build({ outfile: unordered });
    await recordStart(unordered);
    rmSync(unordered);
  }
  await build({ ...runtime, outfile, bytecodeOrder: [...startProfiles] });
}

async function build(options: Bun.CompileBuildOptions): Promise<void> {
  // A stranger's folder must not configure Protean.
  const compile = { ...options, assets: [`${packageFolder}/public`], autoloadDotenv: false, autoloadBunfig: false };
  await Bun.build({ ...program, bytecode: true, compile });
}

if (import.meta.main) {
  await compile();
  console.log(executable);
}
