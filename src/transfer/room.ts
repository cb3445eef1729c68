import { errorCode } from '../protocol/error-code.ts';
import { Problem } from '../protocol/problem.ts';
import { freeSpaceAt } from '../store/free-space.ts';

const spareBytes = 16 * 2 ** 20;

export function expectRoom(folder: string, bytes: number): void {
  const lacking = bytes + spareBytes - freeSpaceAt(folder);
  if (lacking > 0) throw new Problem('transfer-no-room', { megabytes: Math.ceil(lacking / 1e6) });
}

/** A failure of the disk or the database, which is no fault of the item that met it. */
export function isStorageFailure(error: unknown): boolean {
  const code = errorCode(error);
  return (
    ['disk-full', 'database-damaged'].includes(Problem.from(error).code) || /^(EIO|EROFS|SQLITE_(IOERR|BUSY|READONLY|CANTOPEN))/.test(code)
  );
}
