import type { LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import type { Connection } from '../../protocol/requests.ts';
import { authHeaders, fetchEndpoint, routeUrl } from '../endpoint.ts';
import { rejection, unreachable } from '../failures.ts';

const longestPiece = 32_768;
const nearby = /^[^.]+$|\.(localhost|local|lan|internal|home\.arpa|ts\.net)$|^[\d.]+$/;

/** A hosted model that is silent for long has gone. One on the user's own machines may read a prompt for hours, and has no limit. */
export function silenceLimitMs({ hostname }: URL): number | false {
  return nearby.test(hostname) ? false : 15 * 60_000;
}

/** Sends a request to a route of the endpoint, such as `/messages?beta=true`. Throws if it is refused. */
export async function post(connection: Connection, route: string, init: RequestInit | undefined): Promise<Response> {
  const [path = '', query] = route.split('?');
  const url = new URL(routeUrl(connection.baseUrl, path));
  for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);
  const headers = { ...(init?.headers as Record<string, string>), ...authHeaders(connection) };
  const response = await fetchEndpoint(url, { ...init, headers, timeout: silenceLimitMs(url) }).catch((error) => {
    throw unreachable(connection, error);
  });
  if (!response.ok) throw rejection(connection, response.status, await response.text().catch(() => ''), response.headers);
  return response;
}

/**
 * The `fetch` of a provider library that is given an empty base address, and so asks for bare routes.
 * An answer that is no event stream is an error, whatever its status.
 */
export function eventFetch(connection: Connection): typeof fetch {
  async function send(route: string, init: RequestInit | undefined): Promise<Response> {
    const response = await post(connection, route, init);
    if (/json|html/.test(response.headers.get('content-type') ?? '')) throw rejection(connection, undefined, await response.text());
    return responseOf(piecesOf(response));
  }
  return send as typeof fetch;
}

/** A reader that leaves early hangs up through the call's signal. */
export async function* partsFrom(provider: LanguageModelV4, call: LanguageModelV4CallOptions): AsyncGenerator<LanguageModelV4StreamPart> {
  const { stream } = await provider.doStream(call);
  yield* stream.values({ preventCancel: true });
}

/** A body's text as it arrives. A lost connection just ends it: an error would make the streams above drop what they hold. */
export async function* piecesOf({ body }: Response): AsyncGenerator<string> {
  if (!body) return;
  const decoder = new TextDecoder();
  const reader = body.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      for (let at = 0; at < read.value.length; at += longestPiece) {
        // A proxy may hand over a long reply all at once, and other chats must not wait for all of it to be read.
        if (at) await new Promise(setImmediate);
        yield decoder.decode(read.value.subarray(at, at + longestPiece), { stream: true });
      }
    }
  } catch {
    // The reply's missing end tells of it.
  } finally {
    // A reply ends just before its body does. Hanging up at once would cost the next step a new connection.
    setTimeout(() => reader.cancel().catch(() => {}), 1000).unref();
  }
}

function responseOf(pieces: AsyncGenerator<string>): Response {
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(encoder.encode(value));
    },
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}
