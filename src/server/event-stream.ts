import type { ChatUpdate } from '../protocol/notices.ts';

/** A client that falls this far behind is dropped, and catches up by sequence number when it comes back. */
const mostUnreadBytes = 32 * 1024 * 1024;

/** A chat's updates as server-sent events, until its run is over. */
export function eventStream(watch: (listener: (update: ChatUpdate) => void) => () => void): Response {
  const encoder = new TextEncoder();
  let unwatch = (): void => {};
  let isOpen = true;
  function end(): void {
    isOpen = false;
    unwatch();
  }
  const source: UnderlyingDefaultSource<Uint8Array> = {
    start(controller) {
      let isOver = false;
      // The snapshot is as large as the chat, and does not count.
      let allowance = mostUnreadBytes;
      let unsent = '';
      function send(): void {
        if (!isOpen) return;
        controller.enqueue(encoder.encode(unsent));
        unsent = '';
        if (!isOver && -(controller.desiredSize ?? 0) <= allowance) return;
        end();
        controller.close();
      }
      unwatch = watch((update) => {
        if (isOver) return;
        const event = `data: ${JSON.stringify(update)}\n\n`;
        if (update.type === 'snapshot') allowance += Buffer.byteLength(event);
        // Updates go out together once the run has to wait, so that no reader delays its next request.
        if (!unsent) setImmediate(send);
        unsent += event;
        isOver = isLast(update);
      });
    },
    cancel: end,
  };
  const body = new ReadableStream(source, new ByteLengthQueuingStrategy({ highWaterMark: 0 }));
  return new Response(body, { headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-store' } });
}

function isLast(update: ChatUpdate): boolean {
  if (update.type === 'snapshot') return update.summary.status !== 'running';
  return update.type === 'unsaved' || (update.type === 'event' && update.event.type === 'end');
}
