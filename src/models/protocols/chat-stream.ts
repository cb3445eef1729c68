// Rewrites whatever a "compatible" server answers as the tidy Chat Completions stream that the provider library expects.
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
const event = (chunk: object): string => `data: ${JSON.stringify(chunk)}\n\n`;

/** `translate` turns the payloads of a related protocol into chunks. The last event carries `extras`. */
export async function* tidyChatStream(
  response: Response,
  offered: ReadonlySet<string>,
  translate = (payload: object): ChatChunk => payload,
): AsyncGenerator<string> {
  const assembler = new CallAssembler(offered);
  const extras: ChatExtras = {};
  let ending: string | undefined;
  let usage: ChatChunk['usage'];
  let isFirst = true;

  reading: for await (const batch of payloadsOf(response)) {
    let events = '';
    for (const payload of batch) {
      if (payload.trim() === '[DONE]') {
        ending ??= 'stop';
        yield events;
        break reading;
      }
      const parsed = parseJson(payload);
      const chunk = typeof parsed === 'object' && parsed ? translate(parsed) : undefined;
      const choice = chunk?.choices?.[0];
      const isError = !chunk || Array.isArray(parsed) || isErrorChunk(chunk, isFirst);
      if (isError || choice?.error || failedEndings.test(choice?.finish_reason ?? '')) {
        const said = isError ? payload : JSON.stringify(choice?.error ?? `the reply ended with “${choice?.finish_reason}”`);
        // Half of an object is a stream that broke off, and no message.
        yield events + (chunk || !payload.startsWith('{') ? event({ error: { message: said } }) : '');
        return;
      }
      isFirst = false;
      // Moonshot counts within the choice.
      usage = chunk.usage ?? choice?.usage ?? usage;
      ending = choice?.finish_reason || ending || (choice?.message && !choice.delta ? 'stop' : undefined);
      const delta = choice?.delta ?? choice?.message;
      if (delta) events += event({ choices: [{ delta: tidyDelta(delta, assembler, extras) }] });
    }
    yield events;
  }

  if (!ending) return;
  if (assembler.calls.some(({ extra }) => extra)) extras.calls = assembler.calls.map(({ extra }) => extra ?? null);
  yield event({ choices: [{ delta: { tool_calls: assembler.take(true) }, finish_reason: endings[ending] ?? ending }], usage, extras });
}

function isErrorChunk({ error, base_resp, object, choices, usage }: ChatChunk, isFirst: boolean): boolean {
  return Boolean(error || base_resp?.status_code || object === 'error' || (isFirst && !choices && !usage && !object));
}

function tidyDelta(delta: ChatDelta, assembler: CallAssembler, extras: ChatExtras): ChatDelta {
  const field = delta.reasoning_content ? 'reasoning_content' : delta.reasoning ? 'reasoning' : undefined;
  extras.field ??= field;
  for (const detail of delta.reasoning_details ?? []) extras.details = withDetail(extras.details ?? [], detail);
  for (const call of delta.tool_calls ?? []) assembler.add(call);
  const calls = delta.tool_calls ? assembler.take(false) : undefined;
  return { content: delta.content, refusal: delta.refusal, reasoning_content: field && delta[field], tool_calls: calls };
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
