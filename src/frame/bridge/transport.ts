import pLimit from 'p-limit';
import type { BridgeCall, ResultOf } from '../../apps/modules/index.ts';
import { largestDownload } from '../../protocol/apps.ts';
import type { ProblemData } from '../../protocol/bare-problem.ts';

// Kept now, since the app may replace `fetch`, and may change its own address.
const { fetch } = window;
const [folder = '', name = ''] = /^.*?\/frame\/[^/]+\/([^/]+)\//.exec(location.href) ?? [];
const address = `${folder}.bridge`;

/** The address of the app's own files. */
export const appFolder = folder;
/** The frame's name, as the server knows it. */
export const view = name;

// A browser opens six connections to a host. Some must stay free for storage, and for the user's answer.
const slowCalls = pLimit(3);

export function uniqueName(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

/** The server said no, as opposed to not answering. */
export class Refusal extends Error {
  readonly code: ProblemData['code'];

  constructor({ code, message }: ProblemData) {
    super(message);
    this.code = code;
  }
}

export function isFinal(error: unknown): boolean {
  return error instanceof Refusal && error.code !== 'too-many-calls';
}

/** With `keepalive` the call outlives the page, but may hold only a few dozen kilobytes. */
export async function call<Call extends BridgeCall>(message: Call, keepalive = false): Promise<ResultOf<Call>> {
  const response = await fetch(address, { method: 'POST', body: JSON.stringify(message), keepalive });
  return unwrap(await response.json());
}

/** For a call that may wait on the user or the world. */
export function callSlowly<Call extends BridgeCall>(message: Call): Promise<ResultOf<Call>> {
  return slowCalls(() => call(message));
}

export function callAndWait<Call extends BridgeCall>(message: Call): ResultOf<Call> {
  const request = new XMLHttpRequest();
  request.open('POST', address, false);
  request.send(JSON.stringify(message));
  return unwrap(JSON.parse(request.responseText));
}

export async function download(url: string, name: string): Promise<void> {
  // One byte too many is enough for the server to tell the user why the file was not saved.
  const body = (await (await fetch(url)).blob()).slice(0, largestDownload + 1);
  await fetch(`${folder}.download?${new URLSearchParams({ name })}`, { method: 'POST', body });
}

function unwrap<Result>(reply: { result: Result } | { error: ProblemData }): Result {
  if ('error' in reply) throw new Refusal(reply.error);
  return reply.result;
}
