import type { Secrets } from '../guard/secrets.ts';
import { hasCode } from '../protocol/error-code.ts';
import { Problem } from '../protocol/problem.ts';
import type { Environment } from '../store/home.ts';
import { randomId } from '../store/ids.ts';
import { failureResponse } from './failure.ts';
import { type Area, admit } from './front-door.ts';
import { expectBounded } from './limits.ts';
import type { ServerAddress } from './running-server.ts';

export interface Listening extends ServerAddress {
  /** An address that signs one browser in, once. Unlike the token, it is harmless on a command line, where other users can see it. */
  invitation: string;
  stop(): Promise<void>;
}

export interface Site<Socket> {
  respond(request: Request, area: Area, server: Bun.Server<Socket>): Response | Promise<Response> | undefined;
  websocket: Bun.WebSocketHandler<Socket>;
}

/** Listens on loopback. The site sees only the requests that the front door admits. */
export function listen<Socket>(port: number, token: string, { respond, websocket }: Site<Socket>): Listening {
  const invitationPath = `/open/${randomId(32)}`;
  let isInvitationUsed = false;
  try {
    const server = Bun.serve<Socket>({
      hostname: '127.0.0.1',
      port,
      // A reply's stream and an app's dialog may both be quiet for minutes.
      idleTimeout: 0,
      development: false,
      reusePort: false,
      // Bun's own refusal has no body, so the limits are ours.
      maxRequestBodySize: Number.MAX_SAFE_INTEGER,
      fetch(request, server) {
        const area = admit(request, token);
        if (area !== 'api') expectBounded(request);
        if (isInvitationUsed || !request.url.endsWith(invitationPath)) return respond(request, area, server);
        isInvitationUsed = true;
        return Response.redirect(`/#token=${encodeURIComponent(token)}`);
      },
      error: failureResponse,
      websocket,
    });
    const url = server.url.origin;
    return { url, token, invitation: url + invitationPath, stop: () => server.stop(true) };
  } catch (error) {
    throw hasCode(error, 'EADDRINUSE', 'EACCES') ? new Problem('port-unavailable', { port }) : error;
  }
}

/** The token is kept, so that open tabs and bookmarks outlive a restart. */
export function accessToken(env: Environment, secrets: Secrets): string {
  const known = env.PROTEAN_TOKEN?.trim() || secrets.get('token');
  if (known) return known;
  const token = randomId(40);
  secrets.set('token', token);
  return token;
}
