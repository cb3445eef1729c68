import { protectionOf } from '../guard/policy.ts';
import { Problem } from '../protocol/problem.ts';
import { transferLimits as limits, type Preview } from '../protocol/transfer.ts';
import { Findings } from './findings.ts';
import type { Here } from './here.ts';
import { type Input, openInput } from './input.ts';
import { checkItem, nameOf } from './items.ts';
import { kindOf } from './kinds/index.ts';
import { expectRoom, isStorageFailure } from './room.ts';
import { sources } from './sources/index.ts';
import { nearMissOf } from './sources/near-misses.ts';
import { Skip, type Source } from './sources/source.ts';
import { Stage } from './stage.ts';

/** Reads an input into a stage, and says what importing it would do. It changes none of the user's data. */
export async function preview(
  here: Here,
  path: string,
  folder: string,
  onProgress: (share: number) => void,
): Promise<Omit<Preview, 'token'>> {
  // An upload lies within the data folder.
  const isProtected = (inner: string): boolean => !protectionOf(path, here.places) && Boolean(protectionOf(inner, here.places));
  const input = await openInput(path, isProtected, onProgress);
  const source = await sourceOf(input);
  expectRoom(
    here.home,
    input.files.reduce((sum, { size }) => sum + size, 0),
  );

  using stage = new Stage(folder);
  const findings = new Findings();
  let count = 0;
  for await (const offered of source.read(input, stage.keep)) {
    if (++count > limits.items) throw new Problem('import-too-large', { name: input.name, ...limits });
    try {
      if (offered instanceof Skip) throw offered.problem;
      const item = checkItem(offered);
      stage.expectContents(item);
      const standing = await kindOf(item.kind).compare(here, item);
      if (stage.add(item, standing)) findings.count(item, standing);
    } catch (error) {
      if (isStorageFailure(error)) throw error;
      findings.skip(nameOf(offered), error);
    }
  }
  stage.seal();
  return { name: input.name, source: source.name, ...findings.summary() };
}

async function sourceOf(input: Input): Promise<Source> {
  for (const source of sources) if (await source.recognises(input)) return source;
  throw nearMissOf(input) ?? new Problem('import-unknown', { name: input.name, sources: sources.map(({ name }) => name).join(', ') });
}
