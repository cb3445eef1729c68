import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { killTree } from '../processes/kill-tree.ts';
import { within } from '../within.ts';

const exitGraceMs = 300;

/**
 * The official transport would end only a launcher such as npx, and leave the server that it started.
 * Being a subclass also keeps the client from starting a second, unseen copy of the program to find its era.
 */
export class ProgramTransport extends StdioClientTransport {
  private closing: Promise<void> | undefined;

  override close(): Promise<void> {
    this.closing ??= this.end();
    return this.closing;
  }

  private async end(): Promise<void> {
    const { pid } = this;
    const exited = super.close().then(() => 0);
    const isLingering = (await within(exitGraceMs, exited)) === undefined;
    if (pid && isLingering) await killTree({ pid, exited });
  }
}
