/** Revoking ends what is under way: a body that is still arriving, a request that waits, an event stream and a download. */
export async function untilRevoked(
  url: URL,
  request: Request,
  revoked: AbortSignal,
  respond: (request: Request) => Response | Promise<Response>,
): Promise<Response> {
  const signal = AbortSignal.any([request.signal, revoked]);
  const body = request.body?.pipeThrough(new TransformStream(), { signal }) ?? null;
  const response = await respond(new Request(url, { method: request.method, headers: request.headers, body, signal }));
  if (response.headers.get('content-type') === 'text/event-stream') {
    const { readable, writable } = new TransformStream();
    response.body?.pipeTo(writable, { signal, preventAbort: true }).catch(() => writable.close().catch(() => {}));
    return new Response(readable, response);
  }
  revoked.throwIfAborted();
  // Only a stream can be cut, and Bun answers no ranges from one, which an app's audio and video need.
  const isDownload = response.headers.has('content-disposition') && !url.pathname.startsWith('/frame/');
  if (!isDownload) return response;
  const { status, headers } = response;
  const { readable, writable } = new TransformStream();
  // Bun prints the reason of a body that fails. With none, it only cuts the connection.
  response.body?.pipeTo(writable, { signal, preventAbort: true }).catch((error) => writable.abort(signal.aborted ? undefined : error));
  return new Response(response.body && readable, { status, headers });
}
