// One connection to a server, on the official client. This file loads when a server is first started.

import { existsSync } from 'node:fs';
import {
  Client,
  type ElicitRequestFormParams,
  type ElicitResult,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { hideLikelySecrets, redactor } from '../../guard/redact.ts';
import type { McpLaunch } from '../../protocol/mcp.ts';
import { messageOf, Problem } from '../../protocol/problem.ts';
import { version } from '../../protocol/version.ts';
import type { Environment } from '../../store/home.ts';
import type { Routes } from '../http/routes.ts';
import { unconfinedEnvironment } from '../sandbox/environment.ts';
import { within } from '../within.ts';
import { ProgramTransport } from './program-transport.ts';

export type Asker = (request: ElicitRequestFormParams) => Promise<ElicitResult>;

export interface LinkOptions {
  name: string;
  launch: McpLaunch;
  secrets: string[];
  env: Environment;
  userHome: string;
  routes: Routes;
  /** It is known to be, so it is spared the question. */
  isLegacy: boolean;
  onListChanged(): void;
  onEnd(): void;
}

const largestMessageBytes = 32 * 2 ** 20;
const keptOutput = 8000;
const shownOutput = 1000;
const goodbyeMs = 300;

export class Link {
  readonly client: Client;
  readonly redact: (text: string) => string;
  /** One for each call under way. */
  readonly askers = new Set<Asker>();
  private transport: Transport | undefined;
  private state: 'opening' | 'open' | 'closed' = 'opening';
  private stderr = '';

  constructor(
    private readonly options: LinkOptions,
    private readonly startMs: number,
  ) {
    this.redact = redactor(options.secrets);
    const quiet = (): void => {};
    this.client = new Client(
      { name: 'Protean', version },
      {
        capabilities: { elicitation: { form: {} } },
        // Some older programs ignore the question, and their silence is the answer.
        versionNegotiation: { mode: 'auto', probe: { timeoutMs: startMs / 4 } },
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: options.onListChanged } },
        logger: { debug: quiet, warn: quiet },
      },
    );
    this.client.setRequestHandler('elicitation/create', ({ params }) => {
      // A question does not say which call it belongs to, and must not turn up in the wrong chat.
      const [ask, another] = this.askers;
      return ask && !another && 'requestedSchema' in params ? ask(params) : { action: 'cancel' };
    });
    this.client.onclose = () => this.state === 'open' && options.onEnd();
  }

  /** The end of what the program has printed as errors. */
  get output(): string {
    const text = hideLikelySecrets(this.redact(Bun.stripANSI(this.stderr))).trim();
    return text && `\n${text.slice(-shownOutput).toWellFormed()}`;
  }

  async open(): Promise<void> {
    const { launch } = this.options;
    if ('url' in launch) await this.openAddress(launch);
    else await this.openProgram(launch);
    if (this.state === 'opening') this.state = 'open';
  }

  /** Any error of this connection, in words for the user and without secrets. */
  explain(error: unknown, waitedMs = this.startMs): Problem {
    if (error instanceof Problem) return error;
    const values = { name: this.options.name, output: this.output };
    const { code } = Object(error);
    if ([401, 403].includes(statusOf(error))) return new Problem('mcp-sign-in', values);
    if (code === SdkErrorCode.RequestTimeout) return new Problem('mcp-silent', { ...values, seconds: Math.ceil(waitedMs / 1000) });
    if (code === SdkErrorCode.ConnectionClosed || code === SdkErrorCode.NotConnected) return new Problem('mcp-ended', values);
    return new Problem('mcp-failed', { ...values, detail: this.redact(messageOf(error)).slice(0, shownOutput) });
  }

  async close(): Promise<void> {
    const { transport } = this;
    this.state = 'closed';
    if (transport instanceof StreamableHTTPClientTransport && transport.sessionId)
      await within(goodbyeMs, transport.terminateSession()).catch(() => {});
    await transport?.close().catch(() => {});
  }

  private async connect(transport: Transport, isLegacy = this.options.isLegacy): Promise<void> {
    if (this.state === 'closed') throw new Problem('mcp-off', { name: this.options.name });
    this.transport = transport;
    await this.client.connect(transport, isLegacy ? { timeout: this.startMs, prior: { kind: 'legacy' } } : { timeout: this.startMs / 4 });
  }

  private async openProgram(launch: Extract<McpLaunch, { command: string }>): Promise<void> {
    const transport = this.programTransport(launch);
    try {
      await this.connect(transport);
    } catch (error) {
      if (this.options.isLegacy || this.state === 'closed') throw error;
      // Other older programs do not survive being asked for their era.
      await transport.close();
      this.stderr = '';
      await this.connect(this.programTransport(launch), true);
    }
  }

  private programTransport({ command, args, env: own, cwd = this.options.userHome }: Extract<McpLaunch, { command: string }>): Transport {
    const { name, env: ours, userHome } = this.options;
    const env = { ...unconfinedEnvironment(ours, userHome, ours.PATH ?? ''), ...own };
    if (!existsSync(cwd)) throw new Problem('mcp-no-folder', { name, path: cwd });
    if (!Bun.which(command, { PATH: env.PATH ?? '', cwd })) throw new Problem('mcp-no-program', { name, command: this.redact(command) });
    const transport = new ProgramTransport({ command, args, env, cwd, stderr: 'pipe', maxBufferSize: largestMessageBytes });
    const decoder = new TextDecoder();
    transport.stderr?.on('data', (bytes: Uint8Array) => {
      this.stderr = (this.stderr + decoder.decode(bytes, { stream: true })).slice(-keptOutput);
    });
    return transport;
  }

  private async openAddress({ url: address, headers, isSse }: Extract<McpLaunch, { url: string }>): Promise<void> {
    const url = new URL(address);
    const { reach, proxy } = await this.options.routes.find(url);
    if (reach === 'own') throw new Problem('web-own-port');
    // The client follows no redirect to another origin, so the headers stay with this one.
    const options = {
      requestInit: { headers },
      fetch: (to: string | URL, init?: RequestInit) => fetch(to, { ...init, proxy: proxy?.href ?? false, timeout: false }),
    };
    try {
      if (!isSse) return await this.connect(new StreamableHTTPClientTransport(url, options));
    } catch (error) {
      // This is how a server with the older transport refuses the newer.
      if (![400, 404, 405].includes(statusOf(error))) throw error;
    }
    await this.connect(new SSEClientTransport(url, options), true);
  }
}

function statusOf(error: unknown): number {
  if (error instanceof SdkHttpError) return error.status;
  return error instanceof SseError ? (error.code ?? 0) : 0;
}
