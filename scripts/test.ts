// Sets up what the tests need, then runs them. Arguments go to `bun test`.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from './compile.ts';
import { testsFor } from './portable-tests.ts';
import { ensureBrowser, ensureCommandPrograms } from './system-programs.ts';

await compile();
ensureCommandPrograms();
const scratch = mkdtempSync(join(tmpdir(), 'protean-tests-'));
const report = join(scratch, 'report.xml');
const env = { ...process.env, PROTEAN_TEST_BROWSER: ensureBrowser(), PROTEAN_TEST_SCRATCH: scratch };
// Many tests wait for a process or a page, so there is one worker more than there are cores.
const workers = navigator.hardwareConcurrency + 1;
// Browser tests share two cores with the rest, and now and then lose a race with the page's own layout.
const options = [
  `--parallel=${workers}`,
  '--no-isolate',
  '--retry=1',
  '--timeout=60000',
  '--reporter=junit',
  `--reporter-outfile=${report}`,
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : testsFor(process.platform);
const command = [process.execPath, 'test', ...options, ...chosen];
const { exitCode } = Bun.spawnSync(command, { env, stdio: ['ignore', 'inherit', 'inherit'] });

const totals =
  /<testsuites[^>]*>/.exec(
    await Bun.file(report)
      .text()
      .catch(() => ''),
  )?.[0] ?? '';
const count = (name: string): number => Number(new RegExp(` ${name}="(\\d+)"`).exec(totals)?.[1] ?? 0);
console.log(`${count('tests') - count('failures') - count('skipped')} passed, ${count('failures')} failed, ${count('skipped')} skipped`);
rmSync(scratch, { recursive: true, force: true });
process.exit(exitCode);
