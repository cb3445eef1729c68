import { resumeLongTasks } from '../agent/delegation/resume.ts';
import { describeProblem, Problem } from '../protocol/problem.ts';
import { openCore } from '../server/core.ts';
import type { Listening } from '../server/listen.ts';
import type { ServerAddress } from '../server/running-server.ts';
import { serve } from '../server/serve.ts';
import { usualEnvironment } from './environment.ts';
import { language, note, onInterrupt, say } from './terminal.ts';

export const defaultPort = 8484;

export function linkTo({ url, token }: ServerAddress): string {
  return `${url}/#token=${encodeURIComponent(token)}`;
}

export function endingOnInterrupt(): PromiseWithResolvers<'ending'> {
  const ending = Promise.withResolvers<'ending'>();
  onInterrupt(() => ending.resolve('ending'));
  return ending;
}

interface Serving {
  home: string;
  claim: { publish(address: ServerAddress): void };
  ending: PromiseWithResolvers<'ending'>;
  announce(server: Listening): unknown;
}

/** Serves a data folder that this process has claimed, until `ending`. */
export async function keepServing(port: number, { home, claim, ending, announce }: Serving): Promise<void> {
  // The answer must leave before the server does.
  const shutDown = (): void => void setTimeout(ending.resolve, 100, 'ending');
  // A server gives way to the other kind when damage is found or mended, on the same port, so that open tabs follow.
  for (let isFirst = true; ; isFirst = false) {
    await using server = await startServer(home, port, shutDown);
    port = Number(new URL(server.url).port);
    claim.publish({ url: server.url, token: server.token });
    if (isFirst) await announce(server);
    note(server.status);
    if ((await Promise.race([ending.promise, server.over])) === 'ending') return;
  }
}

interface Server extends Listening, AsyncDisposable {
  status: string;
  /** Resolves when the other kind of server is needed. */
  over: Promise<void>;
}

async function startServer(home: string, port: number, shutDown: () => void): Promise<Server> {
  try {
    return await startWorking(port, shutDown);
  } catch (error) {
    const problem = Problem.from(error);
    if (problem.code !== 'database-damaged') throw error;
    const { serveRecovery } = await import('../server/recovery.ts');
    const server = serveRecovery(home, process.env, port);
    return { ...server, status: describeProblem(problem, language), over: server.restored, [Symbol.asyncDispose]: server.stop };
  }
}

async function startWorking(port: number, shutDown: () => void): Promise<Server> {
  await using cleanUp = new AsyncDisposableStack();
  const core = openCore(usualEnvironment());
  cleanUp.defer(core.close);
  cleanUp.defer(core.log.captureConsole());
  const server = serve(core, port, shutDown);
  cleanUp.defer(async () => {
    await core.scheduler.stop();
    await core.runs.close();
    await server.stop();
  });
  core.apps.clearDiscarded().catch(console.error);
  core.cards.start();
  core.scheduler.start();
  core.keeper.start();
  core.knowledge.sources.follow();
  core.backups.start();
  core.nearby.start();
  core.transfers.start();
  resumeLongTasks(core.store.chats, core.runs, core.connections);
  const held = cleanUp.move();
  const status = say({ en: 'Protean is running. Press Ctrl+C to stop it.', zh: 'Protean 正在运行。按 Ctrl+C 停止。' });
  return { ...server, status, over: core.backups.damaged, [Symbol.asyncDispose]: () => held.disposeAsync() };
}
