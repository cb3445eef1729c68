import { resolve } from 'node:path';
import { scratchEnvironment, scratchFolder } from './scratch.ts';

export const executable = resolve(import.meta.dir, `../dist/protean${process.platform === 'win32' ? '.exe' : ''}`);

/** The built product with a data folder and a workspace of its own. */
export class Product {
  readonly env: Record<string, string>;
  url = '';
  token = '';
  private server: Bun.Subprocess | undefined;

  constructor(
    env: Record<string, string> = {},
    private readonly command: string[] = [executable],
    readonly workspace = scratchFolder(),
  ) {
    this.env = scratchEnvironment(env);
  }

  spawn(args: string[], env: Record<string, string> = {}) {
    return Bun.spawn([...this.command, ...args], { cwd: this.workspace, env: { ...this.env, ...env }, stdout: 'pipe', stderr: 'pipe' });
  }

  async cli(...args: string[]): Promise<{ stdout: string; stderr: string; code: number }> {
    const child = this.spawn(args);
    const [stdout, stderr, code] = await Promise.all([new Response(child.stdout).text(), new Response(child.stderr).text(), child.exited]);
    return { stdout, stderr, code };
  }

  /** Starts the server. A restart keeps the port. */
  async start(): Promise<this> {
    const server = this.spawn(['serve', '--no-open', '--port', this.url ? new URL(this.url).port : '0']);
    this.server = server;
    const { value } = await server.stdout.getReader().read();
    if (!value) throw new Error(`The server did not start: ${await new Response(server.stderr).text()}`);
    const address = new URL(new TextDecoder().decode(value));
    this.url = address.origin;
    this.token = decodeURIComponent(address.hash.replace('#token=', ''));
    return this;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.server?.kill(signal);
    await this.exited;
  }

  get exited(): Promise<number> | undefined {
    return this.server?.exited;
  }

  get pid(): number | undefined {
    return this.server?.pid;
  }

  /** The address of a page, with the token. */
  link(path = '/'): string {
    return `${this.url}${path}#token=${this.token}`;
  }

  request(method: string, path: string, body?: unknown): Promise<Response> {
    const headers = { authorization: `Bearer ${this.token}`, 'content-type': 'application/json' };
    return fetch(`${this.url}/api${path}`, { method, headers, body: JSON.stringify(body), proxy: false });
  }

  async importApp(id: string, files: Record<string, string | Uint8Array>, manifest: object = {}): Promise<void> {
    const { code, stderr } = await this.cli(
      'app',
      'import',
      scratchFolder({ 'manifest.json': JSON.stringify({ id, name: id, ...manifest }), ...files }),
    );
    if (code) throw new Error(stderr);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }
}
