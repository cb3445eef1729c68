import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { type AddressInfo, connect as dial, type Socket } from 'node:net';
import { type Duplex, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { connect as dialSecurely } from 'node:tls';
import { connect, connectionProblem } from '../http/connect.ts';
import type { Route } from '../http/routes.ts';
import { hostOf, loginOf, portOf } from '../http/url-parts.ts';

const hopHeaders = /^(connection|keep-alive|transfer-encoding|proxy-.*)$/;

export interface ProxyRules {
  /** The route that was checked when a request to this host was admitted. With none, there is no connection. */
  routeTo(url: URL): Route | undefined;
  /** The browser does not report WebSockets before it sends them, so they are admitted here. */
  admitSocket(url: URL, step: 'socket' | 'message'): Promise<boolean>;
  onFailure(message: string): void;
}

/** A browser's only way out. It looks up no name, so what Chromium wants for itself, or a second answer from a name server, gets nowhere. */
export class BrowserProxy {
  private readonly connections = new Set<Duplex>();
  private readonly forRequests = this.server((request, client) => this.tunnel(request, client, false));
  private readonly forSockets = this.server((request, client) => this.tunnel(request, client, true));

  constructor(private readonly rules: ProxyRules) {}

  /** Returns the arguments that send Chromium here. It takes WebSockets to the proxy that is named for "socks". */
  async start(): Promise<string[]> {
    const [requests, sockets] = await Promise.all(
      [this.forRequests, this.forSockets].map(async (server) => {
        await once(server.listen(0, '127.0.0.1').unref(), 'listening');
        return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      }),
    );
    return [`--proxy-server=http=${requests};https=${requests};socks=${sockets}`, '--proxy-bypass-list=<-loopback>'];
  }

  close(): void {
    for (const server of [this.forRequests, this.forSockets]) server.close().closeAllConnections();
    for (const connection of this.connections) connection.destroy();
  }

  private server(tunnel: (request: IncomingMessage, client: Duplex) => Promise<void>): Server {
    const server = createServer((request, response) => this.forward(request, response).catch(() => response.destroy()));
    return server.on('connect', (request, client: Duplex) => {
      this.connections.add(client.on('error', () => {}).on('close', () => this.connections.delete(client)));
      tunnel(request, client).catch(() => client.destroy());
    });
  }

  private async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '');
    const leaving = new AbortController();
    response.on('close', () => leaving.abort());
    const headers = new Headers(
      Object.entries(request.headers).flatMap(([name, value]) => (hopHeaders.test(name) ? [] : [[name, `${value}`] as [string, string]])),
    );
    const body = await buffer(request);
    const init = { method: request.method, headers, body: body.length ? body : undefined, signal: leaving.signal };
    const reply = await this.along(url, (route) => connect(url, route, init));
    for (const [name, value] of reply.headers) if (!hopHeaders.test(name)) response.appendHeader(name, value);
    response.writeHead(reply.status).flushHeaders();
    await pipeline(Readable.from(reply.body ?? []), response);
  }

  private async tunnel(request: IncomingMessage, client: Duplex, isSocket: boolean): Promise<void> {
    const url = new URL(`${request.url?.endsWith(':80') ? 'http' : 'https'}://${request.url}`);
    if (isSocket && !(await this.rules.admitSocket(url, 'socket'))) return void client.destroy();
    const server = await this.along(url, (route) => reach(url, route));
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    const { rules } = this;
    async function* admitted(messages: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      for await (const message of messages) {
        if (isSocket && !(await rules.admitSocket(url, 'message'))) throw new Error('Refused');
        yield message;
      }
    }
    client.on('close', () => server.destroy());
    await Promise.all([pipeline(client, admitted, server), pipeline(server, client)]);
  }

  private async along<Result>(url: URL, send: (route: Route) => Promise<Result>): Promise<Result> {
    const route = this.rules.routeTo(url);
    if (!route) throw new Error('No request to this host was admitted.');
    return send(route).catch((error) => {
      if (error.name !== 'AbortError') this.rules.onFailure(connectionProblem(error, url, route.proxy).message);
      throw error;
    });
  }
}

async function reach(url: URL, { addresses, proxy }: Route): Promise<Socket> {
  if (proxy) return throughProxy(`${url.hostname}:${portOf(url)}`, proxy);
  let failure: unknown;
  for (const host of addresses) {
    const socket = dial({ host, port: portOf(url) });
    failure = await once(socket, 'connect').then(
      () => undefined,
      (error) => error,
    );
    if (!failure) return socket;
  }
  throw failure;
}

async function throughProxy(authority: string, proxy: URL): Promise<Socket> {
  const address = { host: hostOf(proxy), port: portOf(proxy) };
  const socket = proxy.protocol === 'https:' ? dialSecurely(address) : dial(address);
  const login = Object.values(loginOf(proxy));
  const head = [`CONNECT ${authority} HTTP/1.1`, `Host: ${authority}`, ...login.map((value) => `Proxy-Authorization: ${value}`)];
  socket.write(`${head.join('\r\n')}\r\n\r\n`);
  let answer = '';
  // The server says nothing until the browser has, so no byte of its own can follow the proxy's answer.
  for await (const piece of socket.iterator({ destroyOnReturn: false })) {
    answer += piece;
    if (answer.includes('\r\n\r\n')) break;
  }
  const status = Number(answer.split(' ', 2)[1]);
  if (status === 200) return socket;
  socket.destroy();
  throw Object.assign(new Error('The proxy refused.'), { status });
}
