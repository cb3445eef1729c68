import { withDeviceKey } from '../../../frame/device.ts';
import { attachmentUrl } from '../../../protocol/attachments.ts';
import type { Grid, LoggedGrid } from '../../../protocol/displays.ts';
import type { Problem } from '../../../protocol/problem.ts';
import { send } from '../../state/api.ts';
import { useLoaded } from '../../state/use-loaded.ts';

/** All of a grid's rows, fetched if the log holds only the first. */
export function useGrid(logged: LoggedGrid): { grid: Grid | undefined; problem?: Problem | undefined } {
  const { value: grid, problem } = useLoaded(async (): Promise<Grid | undefined> => {
    if (!logged.whole) return undefined;
    return { ...logged, rows: await (await send(withDeviceKey(attachmentUrl(logged.whole, 'original')), { method: 'GET' })).json() };
  }, logged);
  return logged.whole ? { grid, problem } : { grid: logged };
}
