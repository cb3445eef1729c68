import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { writeWhole } from '../store/write-file.ts';
import { UsageError } from './arguments.ts';

/** For an export. `make` is not called if the file is there and may not be replaced. */
export async function writeNewFile(file: string, force: boolean | undefined, make: () => Promise<string | Uint8Array>): Promise<void> {
  if (existsSync(file) && !force)
    throw new UsageError({ en: `${file} exists. Add --force to replace it.`, zh: `${file} 已存在。加上 --force 可将其替换。` });
  writeWhole(resolve(file), await make());
}
