import type { Delta, Reply, ToolCall } from '../protocol/events.ts';

export interface ModelImage {
  mediaType: string;
  data: Uint8Array;
}

export type ModelMessage =
  | { role: 'user'; text: string; images?: ModelImage[] }
  | { role: 'assistant'; reply: Reply }
  | { role: 'tool'; call: ToolCall; output: string; images?: ModelImage[] };

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: object;
}

export interface ModelRequest {
  system: string;
  messages: readonly ModelMessage[];
  tools: ToolSpec[];
  /** The room that the context leaves for the reply, if that is less than the model's own limit. */
  outputLimit?: number | undefined;
}

/** All that the agent needs of a model. `reply` throws a `Problem` if the reply does not come to a proper end. */
export interface Model {
  name: string;
  reply(request: ModelRequest, onDelta: (delta: Delta) => void, signal: AbortSignal): Promise<Reply>;
}

/** Ollama's own default can be as low as 4,096, and a model's maximum can exhaust the memory. */
export const usualOllamaContext = 16_384;
