import { convertToOpenAICompatibleChatMessages, prepareTools } from '@ai-sdk/openai-compatible/internal';
import type { JSONObject, LanguageModelV4Message } from '@ai-sdk/provider';
import type { Reply } from '../../protocol/events.ts';
import { hasQuirk, type Traits } from '../../protocol/models.ts';
import type { Connection } from '../../protocol/requests.ts';
import { type AssistantMessage, callPart, textParts } from '../prompt.ts';
import { type ChatChunk, type ChatExtras, readChatStream } from './chat-stream.ts';
import { hostFields } from './host-fields.ts';
import { post } from './transport.ts';
import type { Wire, WireOpener } from './wire.ts';

/** How a relative of Chat Completions differs from it. */
interface Dialect<Body> {
  route: string;
  body(chat: Body): object;
  chunk?(payload: object): ChatChunk;
}

const skippedSignature = { google: { thought_signature: 'skip_thought_signature_validator' } };

export const open: WireOpener = (connection, traits) =>
  chatWire<{ max_tokens?: number; tools?: object[] }>(connection, traits, {
    route: '/chat/completions',
    body: (chat) => ({
      ...chat,
      ...(hasQuirk(traits, 'max-completion-tokens') && { max_tokens: undefined, max_completion_tokens: chat.max_tokens }),
      ...hostFields(connection, Boolean(chat.tools)),
    }),
  });

export function chatWire<Body>(connection: Connection, traits: Traits, dialect: Dialect<Body>): Wire<ChatExtras> {
  // Every step of a run sends all of the messages again.
  const converted = new WeakMap<LanguageModelV4Message, object[]>();
  const convertOnce = (message: LanguageModelV4Message): object[] =>
    converted.getOrInsertComputed(message, () => convertToOpenAICompatibleChatMessages([message]));
  return {
    leaksMarkup: true,
    async *send({ prompt, tools = [], maxOutputTokens, reasoning, abortSignal = null }) {
      const chat = {
        model: connection.model,
        max_tokens: maxOutputTokens,
        reasoning_effort: reasoning,
        messages: prompt.flatMap(convertOnce),
        tools: prepareTools({ tools }).tools,
        stream: true,
        stream_options: traits.usage === false ? undefined : { include_usage: true },
      };
      const body = JSON.stringify(dialect.body(chat as Body));
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body, signal: abortSignal };
      yield* readChatStream(await post(connection, dialect.route, request), new Set(tools.map(({ name }) => name)), dialect.chunk);
    },
    record() {
      let extras: ChatExtras | undefined;
      let isToldApart = false;
      return {
        see(part) {
          isToldApart ||= part.type === 'reasoning-delta';
          if (part.type === 'finish') extras = part.providerMetadata?.extras;
        },
        opaque({ reasoning }) {
          if (reasoning && !isToldApart) return { ...extras, field: 'content' };
          return extras && Object.keys(extras).length ? extras : undefined;
        },
      };
    },
    replay: (reply, extras) => replay(reply, extras ?? {}, traits),
  };
}

/** Reasoning goes back in the way that it came, and only beside calls, unless the endpoint has asked for more or less. */
function replay({ text, reasoning, calls }: Reply, extras: ChatExtras, traits: Traits): AssistantMessage {
  const fields: Record<string, unknown> = {};
  if (hasQuirk(traits, 'reasoning-required')) fields.reasoning_content = (extras.field && reasoning.toWellFormed()) || '…';
  else if (calls.length && !hasQuirk(traits, 'no-reasoning-replay')) {
    if (extras.details) fields.reasoning_details = extras.details;
    else if (extras.field === 'content') text = `<think>\n${reasoning.trim()}\n</think>\n\n${text}`;
    else if (extras.field) fields[extras.field] = reasoning.toWellFormed();
  }
  const callExtras = extras.calls ?? (hasQuirk(traits, 'signature-required') ? [skippedSignature] : []);
  const callParts = calls.map((call, index) => ({
    ...callPart(call),
    providerOptions: asIs({ extra_content: callExtras[index] ?? undefined }),
  }));
  return { role: 'assistant', content: [...textParts(text), ...callParts], providerOptions: asIs(fields) };
}

/** The library copies these fields into the request. */
function asIs(fields: object): { openaiCompatible: JSONObject } {
  return { openaiCompatible: fields as JSONObject };
}
