import type { LanguageModelV4StreamPart } from '@ai-sdk/provider';
import type { Delta, Reply } from '../protocol/events.ts';
import { hasQuirk, type Traits } from '../protocol/models.ts';
import { Problem } from '../protocol/problem.ts';
import type { Connection } from '../protocol/requests.ts';
import { displayUrl } from './endpoint.ts';
import { rejection } from './failures.ts';
import type { ModelRequest } from './model.ts';
import { promptBuilder } from './prompt.ts';
import { wires } from './protocols/wire.ts';
import { Actions } from './replies/actions.ts';
import { collectReply } from './replies/collect.ts';
import { LeakedCalls } from './replies/leaked-calls.ts';
import { ReplyBuilder, type TextReader } from './replies/reply-builder.ts';
import { ThinkTags } from './replies/think-tags.ts';

/** One request and its reply. `isUnopened` is what the reply showed about think tags, if anything. */
export type Exchange = (
  request: ModelRequest,
  onDelta: (delta: Delta) => void,
  signal: AbortSignal,
) => Promise<{ reply: Reply; isUnopened: boolean | undefined }>;

export function outputLimitOf({ outputLimit = Infinity }: ModelRequest, traits: Traits): number | undefined {
  const limit = Math.min(outputLimit, traits.outputLimit ?? Infinity);
  return limit === Infinity ? undefined : limit;
}

/** `refused` holds the opaque data that the endpoint would not take back. */
export async function openExchange(connection: Connection, traits: Traits, refused: ReadonlySet<string>): Promise<Exchange> {
  const { baseUrl, model } = connection;
  const protocol = hasQuirk(traits, 'responses-only') ? 'openai-responses' : (connection.protocol ?? 'openai-chat');
  const wire = (await wires[protocol]()).open(connection, traits);
  const origin = Bun.hash(`${protocol} ${displayUrl(baseUrl)} ${model}`).toString(36);
  const buildPrompt = promptBuilder(traits, (reply) => {
    const { opaque } = reply;
    return wire.replay(reply, opaque?.origin === origin && !refused.has(opaque.json) ? JSON.parse(opaque.json) : undefined);
  });
  const isTextProtocol = traits.tools === false;

  return async (request, onDelta, signal) => {
    const builder = new ReplyBuilder(onDelta);
    const names = request.tools.map(({ name }) => name);
    const newAnswerReader = (): TextReader => {
      const answer = names.length && wire.leaksMarkup ? new LeakedCalls(builder, names) : builder;
      return names.length && isTextProtocol ? new Actions(builder, answer) : answer;
    };
    const thinkTags = wire.leaksMarkup && new ThinkTags(builder, newAnswerReader, hasQuirk(traits, 'unopened-think'));
    const recorder = wire.record();
    const hangUp = new AbortController();

    async function* parts(): AsyncGenerator<LanguageModelV4StreamPart> {
      const stream = wire.send({
        prompt: buildPrompt(request),
        tools: isTextProtocol
          ? []
          : request.tools.map(({ parameters, ...tool }) => ({ type: 'function', ...tool, inputSchema: parameters })),
        maxOutputTokens: outputLimitOf(request, traits),
        reasoning: hasQuirk(traits, 'no-reasoning-effort') ? undefined : traits.reasoningEffort,
        abortSignal: AbortSignal.any([signal, hangUp.signal]),
      });
      for await (const part of stream) {
        signal.throwIfAborted();
        recorder.see(part);
        yield part;
      }
    }

    try {
      const reply = await collectReply(parts(), connection, builder, thinkTags || newAnswerReader());
      if (builder.isOver) hangUp.abort();
      const opaque = isTextProtocol ? undefined : recorder.opaque(reply);
      if (opaque) reply.opaque = { origin, json: JSON.stringify(opaque) };
      return { reply, isUnopened: thinkTags?.isUnopened };
    } catch (error) {
      hangUp.abort();
      signal.throwIfAborted();
      // The libraries throw for an error that opens a stream.
      const { statusCode, responseBody } = error as { statusCode?: number; responseBody?: string };
      throw statusCode ? rejection(connection, statusCode, responseBody) : Problem.from(error);
    }
  };
}
