// Reads whatever a "compatible" server answers. The provider library takes only a tidy stream, which few servers send.
import { convertOpenAICompatibleChatUsage, mapOpenAICompatibleFinishReason } from '@ai-sdk/openai-compatible/internal';
import type { JSONObject, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { parseJson } from '../../protocol/parse-json.ts';
import { CallAssembler, type CallDelta } from './chat-calls.ts';
import { payloadsOf } from './framing.ts';

type Detail = Record<string, unknown>;

interface ChatDelta {
  content?: unknown;
  refusal?: unknown;
  reasoning_content?: string | null;
  reasoning?: string | null;
  reasoning_details?: Detail[] | null;
  tool_calls?: CallDelta[] | null;
}

export interface ChatChunk {
  error?: unknown;
  object?: string;
  /** MiniMax's error, which comes with status 200. */
  base_resp?: { status_code?: number };
  choices?: { delta?: ChatDelta | null; message?: ChatDelta; finish_reason?: string | null; error?: unknown; usage?: object }[] | null;
  usage?: object | null;
}

/** What the server wants back with this reply. */
export interface ChatExtras {
  /** The name under which the reasoning came. In `content`, it was between think tags. */
  field?: 'reasoning_content' | 'reasoning' | 'content';
  details?: Detail[];
  /** Each call's `extra_content`. */
  calls?: (object | null)[];
}

const endings: Record<string, string> = {
  model_length: 'length',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  sensitive: 'content_filter',
};
const failedEndings = /error|abort|insufficient/;

/** `translate` turns the payloads of a related protocol into chunks. The last part carries `extras`. */
export async function* readChatStream(
  response: Response,
  offered: ReadonlySet<string>,
  translate = (payload: object): ChatChunk => payload,
): AsyncGenerator<LanguageModelV4StreamPart> {
  const assembler = new CallAssembler(offered);
  const extras: ChatExtras = {};
  let ending: string | undefined;
  let usage: ChatChunk['usage'];
  let isFirst = true;
  let hasRefusal = false;

  reading: for await (const batch of payloadsOf(response)) {
    for (const payload of batch) {
      if (payload.trim() === '[DONE]') {
        ending ??= 'stop';
        break reading;
      }
      const parsed = parseJson(payload);
      const chunk = typeof parsed === 'object' && parsed ? translate(parsed) : undefined;
      const choice = chunk?.choices?.[0];
      const isError = !chunk || Array.isArray(parsed) || isErrorChunk(chunk, isFirst);
      if (isError || choice?.error || failedEndings.test(choice?.finish_reason ?? '')) {
        const said = isError ? payload : JSON.stringify(choice?.error ?? `the reply ended with “${choice?.finish_reason}”`);
        // Half of an object is a stream that broke off, and no message.
        if (chunk || !payload.startsWith('{')) yield { type: 'error', error: { message: said } };
        return;
      }
      isFirst = false;
      // Moonshot counts within the choice.
      usage = chunk.usage ?? choice?.usage ?? usage;
      ending = choice?.finish_reason || ending || (choice?.message && !choice.delta ? 'stop' : undefined);
      const delta = choice?.delta ?? choice?.message;
      hasRefusal ||= Boolean(delta?.refusal);
      if (delta) yield* partsOf(delta, assembler, extras);
    }
  }

  if (!ending) return;
  if (assembler.calls.some(({ extra }) => extra)) extras.calls = assembler.calls.map(({ extra }) => extra ?? null);
  yield* assembler.take(true);
  yield {
    type: 'finish',
    finishReason: { unified: mapOpenAICompatibleFinishReason(endings[ending] ?? ending, { hasRefusal }), raw: ending },
    usage: convertOpenAICompatibleChatUsage(usage),
    providerMetadata: { extras: extras as JSONObject },
  };
}

function isErrorChunk({ error, base_resp, object, choices, usage }: ChatChunk, isFirst: boolean): boolean {
  return Boolean(error || base_resp?.status_code || object === 'error' || (isFirst && !choices && !usage && !object));
}

function* partsOf(delta: ChatDelta, assembler: CallAssembler, extras: ChatExtras): Generator<LanguageModelV4StreamPart> {
  const field = delta.reasoning_content ? 'reasoning_content' : delta.reasoning ? 'reasoning' : undefined;
  if (field) extras.field ??= field;
  for (const detail of delta.reasoning_details ?? []) extras.details = withDetail(extras.details ?? [], detail);
  const thinking = Array.isArray(delta.content) ? delta.content.map((block) => textOf(block?.thinking)).join('') : '';
  const reasoning = textOf(field && delta[field]) + thinking;
  if (reasoning) yield { type: 'reasoning-delta', id: '', delta: reasoning };
  const text = textOf(delta.content) + textOf(delta.refusal);
  if (text) yield { type: 'text-delta', id: '', delta: text };
  for (const call of delta.tool_calls ?? []) assembler.add(call);
  if (delta.tool_calls) yield* assembler.take(false);
}

/** Mistral sends blocks where others send text. */
function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((block) => textOf(block?.type === 'text' && block.text)).join('');
  return typeof content === 'string' ? content : '';
}

/** OpenRouter streams a block of reasoning in fragments, and wants it back whole. */
function withDetail(details: Detail[], detail: Detail): Detail[] {
  const last = details.at(-1);
  const key = { 'reasoning.text': 'text', 'reasoning.summary': 'summary' }[String(detail.type)];
  if (!key || !last || last.type !== detail.type || last.index !== detail.index) return [...details, detail];
  const given = Object.entries(detail).filter(([, value]) => value);
  Object.assign(last, Object.fromEntries(given), { [key]: `${last[key] ?? ''}${detail[key] ?? ''}` });
  return details;
}
