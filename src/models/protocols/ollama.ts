// Ollama's own route is the only one that sets the context size. It is near enough to Chat Completions to be a dialect of it.
import { routeUrl } from '../endpoint.ts';
import type { CallDelta } from './chat-calls.ts';
import type { ChatChunk } from './chat-stream.ts';
import { chatWire } from './openai-chat.ts';
import type { WireOpener } from './wire.ts';

interface ChatMessage {
  role: string;
  content: string | { text?: string; image_url?: { url: string } }[] | null;
  reasoning?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

interface ChatBody {
  model: string;
  messages: ChatMessage[];
  tools?: object[];
  max_tokens?: number;
  reasoning_effort?: string;
}

interface OllamaLine {
  error?: string;
  message?: { content?: string; thinking?: string; tool_calls?: CallDelta[] };
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
}

export const open: WireOpener = (connection, traits) => {
  const root = new URL(connection.baseUrl);
  root.pathname = root.pathname.replace(/\/(v1|api)\/?$/, '');
  return chatWire<ChatBody>({ ...connection, baseUrl: routeUrl(root.href, '/api') }, traits, {
    route: '/chat',
    body: ({ model, messages, tools, max_tokens, reasoning_effort: effort }) => ({
      model,
      messages: ollamaMessages(messages),
      tools,
      stream: true,
      // Only gpt-oss has levels.
      think: effort && (effort === 'none' ? false : !model.includes('gpt-oss') || effort),
      // An overflow must be an error, which leads to compaction, and not a silent loss of the start of the chat.
      truncate: false,
      shift: false,
      options: { num_ctx: traits.contextLength, num_predict: max_tokens },
    }),
    chunk: chunkOf,
  });
};

function ollamaMessages(messages: ChatMessage[]): object[] {
  const names = new Map(messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => [call.id, call.function.name])));
  return messages.map(({ role, content, reasoning, tool_calls, tool_call_id }) => ({
    role,
    content: Array.isArray(content) ? content.map(({ text = '' }) => text).join('') : (content ?? ''),
    images: Array.isArray(content) ? content.flatMap(({ image_url }) => image_url?.url.replace(/^data:.*?,/, '') ?? []) : undefined,
    thinking: reasoning,
    tool_calls: tool_calls?.map(({ id, function: { name, arguments: input } }) => ({
      id,
      function: { name, arguments: JSON.parse(input) },
    })),
    tool_call_id,
    tool_name: tool_call_id && names.get(tool_call_id),
  }));
}

function chunkOf({ error, message, done, done_reason = 'stop', prompt_eval_count, eval_count }: OllamaLine): ChatChunk {
  if (!message && !done) return { error };
  const delta = { content: message?.content, reasoning: message?.thinking, tool_calls: message?.tool_calls };
  const usage = done ? { prompt_tokens: prompt_eval_count, completion_tokens: eval_count } : null;
  return { choices: [{ delta, finish_reason: done ? done_reason : null }], usage };
}
