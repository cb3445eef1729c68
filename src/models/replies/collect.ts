import type { LanguageModelV4StreamPart } from '@ai-sdk/provider';
import type { Reply, ToolCall } from '../../protocol/events.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Connection } from '../../protocol/requests.ts';
import { brokenOff, rejection } from '../failures.ts';
import type { ReplyBuilder, TextReader } from './reply-builder.ts';

type Finish = Extract<LanguageModelV4StreamPart, { type: 'finish' }>;

/** Reads a provider's stream into `builder`, its text by way of `reader`. Throws unless the reply comes to a proper end. */
export async function collectReply(
  parts: AsyncIterable<LanguageModelV4StreamPart>,
  connection: Connection,
  builder: ReplyBuilder,
  reader: TextReader,
): Promise<Reply> {
  const calls = new Map<string, ToolCall>();
  let ending: Finish | undefined;
  let finish: Reply['finish'] = 'partial';
  try {
    for await (const part of parts) {
      if (part.type === 'text-delta') reader.write(part.delta);
      else if (part.type === 'reasoning-delta') builder.add('reasoning', part.delta);
      else if (part.type === 'tool-input-start') calls.set(part.id, builder.startCall(part.toolName));
      else if (part.type === 'tool-input-delta') {
        const call = calls.get(part.id);
        if (call) builder.addInput(call, part.delta);
      } else if (part.type === 'tool-call') {
        const call = calls.get(part.toolCallId) ?? builder.startCall(part.toolName);
        // Some providers send the arguments only whole.
        if (!call.input) builder.addInput(call, part.input);
      } else if (part.type === 'finish') ending = part;
      else if (part.type === 'error') throw streamFailure(part.error, connection);
      if (builder.isOver) break;
    }
    finish = builder.isOver ? 'complete' : finishOf(ending, connection);
  } finally {
    reader.end(finish === 'complete');
  }

  const reply: Reply = { ...builder.draft, model: connection.model, finish };
  const { inputTokens, outputTokens } = ending?.usage ?? {};
  const usage = { input: countOf(inputTokens?.total), output: countOf(outputTokens?.total), cached: countOf(inputTokens?.cacheRead) };
  if (usage.input) reply.usage = usage;
  if (finish === 'complete' && !reply.text.trim() && !reply.calls.length) throw new Problem('reply-empty');
  const lastCall = reply.calls.at(-1);
  if (lastCall && finish === 'length') lastCall.cut = true;
  if (finish === 'filtered') reply.calls = [];
  return reply;
}

/** Budgets add these up, so nothing but a number may pass. */
function countOf(reported: unknown): number {
  return Number(reported) || 0;
}

function finishOf(ending: Finish | undefined, connection: Connection): Reply['finish'] {
  const { unified = 'interrupted', raw } = ending?.finishReason ?? {};
  if (unified === 'interrupted') throw brokenOff();
  if (unified === 'error') throw rejection(connection, undefined, `the reply ended with “${raw ?? unified}”`);
  if (unified === 'content-filter') return 'filtered';
  return unified === 'length' ? 'length' : 'complete';
}

function streamFailure(error: unknown, connection: Connection): Problem {
  const { name, message, statusCode, data } = error as { name?: string; message?: string; statusCode?: number; data?: unknown };
  if (name === 'AI_InvalidResponseDataError' || name === 'AI_JSONParseError') return brokenOff();
  if (name === 'AI_TypeValidationError')
    return rejection(connection, undefined, `its answer does not follow the ${connection.protocol ?? 'openai-chat'} protocol`);
  return rejection(connection, statusCode, statusCode && data ? { message, data } : message);
}
