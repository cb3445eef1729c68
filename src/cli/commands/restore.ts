import { hc } from 'hono/client';
import { Problem } from '../../protocol/problem.ts';
import { describeRestore, describeRestored } from '../../protocol/recovery.ts';
import type { RecoveryApi } from '../../server/recovery.ts';
import { claimServer, findServer } from '../../server/running-server.ts';
import { prepareHome } from '../../store/home.ts';
import { backupTime, type Restored, restore } from '../../transfer/recovery/restore.ts';
import { findDamage } from '../../transfer/recovery/soundness.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { readLine } from '../ask.ts';
import { reaching } from '../client.ts';
import { isTerminal, note, print, say } from '../terminal.ts';

export default async function restoreCommand(args: string[]): Promise<number> {
  const { values } = readArguments(args, { yes: { type: 'boolean' } }, 0);
  const home = prepareHome(process.env);
  const damaged = findDamage(home);
  if (!damaged.length) {
    print(say({ en: 'The data is sound, so there is nothing to restore.', zh: '数据完好，无需恢复。' }));
    return 0;
  }
  note(say(describeRestore(backupTime(home))));
  if (!values.yes && !(await isConfirmed())) return 1;
  print(say(describeRestored((await restoreWherever(home, damaged)).setAside)));
  return 0;
}

async function isConfirmed(): Promise<boolean> {
  if (!isTerminal.input) throw new UsageError({ en: 'Add --yes to go ahead.', zh: '加上 --yes 即可继续。' });
  return (await readLine(say({ en: '[1] Restore  [2] Not now ', zh: '[1] 恢复  [2] 暂不 ' }))) === '1';
}

/** Through the server if one is waiting for this, and otherwise here, with no server able to start meanwhile. */
async function restoreWherever(home: string, damaged: string[]): Promise<Restored> {
  const server = findServer(home);
  if (server) {
    const response = await hc<RecoveryApi>(server.url, reaching(server))
      .api.recovery.$post()
      .catch((error) => Promise.reject(Problem.from(error).code === 'not-found' ? new Problem('restore-busy') : error));
    return response.json();
  }
  const claim = claimServer(home);
  if (!claim) throw new Problem('server-starting', { path: home });
  try {
    return restore(home, damaged);
  } finally {
    claim.release();
  }
}
