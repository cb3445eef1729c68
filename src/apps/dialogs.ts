import { addAbortListener } from 'node:events';
import type { Dialog } from '../protocol/apps.ts';
import type { Notice } from '../protocol/notices.ts';
import { randomId } from '../store/ids.ts';
import type { Notices } from '../store/notices.ts';

/** `alert`, `confirm` and `prompt`. The host draws them while the frame's request waits here for the answer. */
export class Dialogs {
  private readonly waiting = new Map<string, { frame: string; notice: Notice; settle(value: string | null): void }>();

  constructor(private readonly notices: Notices) {}

  async show(app: string, view: string, dialog: Dialog, abandoned: AbortSignal): Promise<string | null> {
    const frame = `${app} ${view}`;
    // A page waits on one dialog at a time. More would hold the browser's few connections, with nothing on screen to release them.
    for (const earlier of this.waiting.values()) if (earlier.frame === frame) earlier.settle(null);
    const id = randomId(16);
    const notice: Notice = { type: 'frame', app, view, request: { kind: 'dialog', id, dialog } };
    const { promise, resolve } = Promise.withResolvers<string | null>();
    this.waiting.set(id, { frame, notice, settle: resolve });
    using _ = addAbortListener(abandoned, () => resolve(null));
    this.notices.publish(notice);
    const answer = await promise;
    this.waiting.delete(id);
    this.notices.publish({ type: 'frame', app, view, request: { kind: 'dialog-closed', id } });
    return answer;
  }

  answer(id: string, value: string | null): void {
    this.waiting.get(id)?.settle(value);
  }

  /** For a tab that connects after a dialog was announced. */
  open(): Notice[] {
    return Array.from(this.waiting.values(), ({ notice }) => notice);
  }
}
