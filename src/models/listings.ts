// Reads what endpoints say of their models. Each has its own names, and a field of an unexpected form is taken as absent.
import * as z from 'zod';
import { traits } from '../protocol/model-requests.ts';
import type { Traits } from '../protocol/models.ts';
import { usualOllamaContext } from './model.ts';

export interface ListedModel {
  id: string;
  owner: string | undefined;
  traits: Traits;
}

const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const number = maybe(z.number());
const flag = maybe(z.boolean());
const words = maybe(z.array(z.string()));

const notForChat = /embed|rerank|whisper|\btts\b|dall-e|gpt-image|moderation|transcribe|realtime|^sora/i;
const otherTypes = ['image', 'video', 'audio', 'transcribe', 'embedding', 'moderation', 'rerank'];

const compatibleEntry = z
  .object({
    id: z.string(),
    owned_by: maybe(z.string()),
    created: number,
    // OpenRouter, Together, Moonshot, Fireworks
    context_length: number,
    top_provider: maybe(z.object({ max_completion_tokens: number })),
    architecture: maybe(z.object({ input_modalities: words })),
    supported_parameters: words,
    // Together, Moonshot, then Fireworks
    type: maybe(z.string()),
    supports_image_in: flag,
    supports_image_input: flag,
    supports_tools: flag,
    // Groq
    context_window: number,
    max_completion_tokens: number,
    // vLLM
    max_model_len: number,
    // Mistral, then Anthropic
    max_context_length: number,
    max_input_tokens: number,
    max_tokens: number,
    capabilities: maybe(
      z.object({ completion_chat: flag, function_calling: flag, vision: flag, image_input: maybe(z.object({ supported: flag })) }),
    ),
  })
  .transform(({ capabilities, ...entry }) => ({
    id: entry.id,
    owner: entry.owned_by,
    created: entry.created ?? 0,
    isForChat: capabilities?.completion_chat !== false && !otherTypes.includes(entry.type ?? ''),
    traits: {
      contextLength:
        entry.context_length ?? entry.context_window ?? entry.max_model_len ?? entry.max_context_length ?? entry.max_input_tokens,
      outputLimit: entry.top_provider?.max_completion_tokens ?? entry.max_completion_tokens ?? entry.max_tokens,
      tools: entry.supported_parameters?.includes('tools') ?? entry.supports_tools ?? capabilities?.function_calling,
      images:
        entry.architecture?.input_modalities?.includes('image') ??
        entry.supports_image_in ??
        entry.supports_image_input ??
        capabilities?.vision ??
        capabilities?.image_input?.supported,
    },
  }));

const geminiEntry = z
  .object({ name: z.string(), inputTokenLimit: number, outputTokenLimit: number, supportedGenerationMethods: z.array(z.string()) })
  .transform((entry) => ({
    id: entry.name.replace(/^models\//, ''),
    owner: undefined,
    created: 0,
    isForChat: entry.supportedGenerationMethods.includes('generateContent'),
    traits: { contextLength: entry.inputTokenLimit, outputLimit: entry.outputTokenLimit },
  }));

export const modelList = z
  .union([
    z.array(compatibleEntry),
    z.object({ data: z.array(compatibleEntry).nullable() }).transform(({ data }) => data ?? []),
    z.object({ models: z.array(geminiEntry) }).transform(({ models }) => models),
  ])
  .transform((entries): ListedModel[] =>
    entries.filter(({ id, isForChat }) => isForChat && !notForChat.test(id)).sort((a, b) => b.created - a.created),
  );

export function ollamaTraits(shown: unknown): Traits {
  const { model_info, parameters, capabilities, remote_host } = z
    .object({
      model_info: maybe(z.record(z.string(), z.unknown())),
      parameters: maybe(z.string()),
      capabilities: words,
      remote_host: maybe(z.string()),
    })
    .parse(shown);
  const most = number.parse(model_info?.[`${model_info['general.architecture']}.context_length`]);
  const wanted = Number(/^num_ctx\s+(\d+)/m.exec(parameters ?? '')?.[1] ?? usualOllamaContext);
  return {
    contextLength: remote_host ? most : Math.min(wanted, most ?? wanted),
    tools: capabilities?.includes('tools'),
    images: capabilities?.includes('vision'),
  };
}

export function llamaCppTraits(props: unknown): Traits {
  const { default_generation_settings, modalities } = z
    .object({ default_generation_settings: z.object({ n_ctx: number }), modalities: maybe(z.object({ vision: flag })) })
    .parse(props);
  return { contextLength: default_generation_settings.n_ctx, images: modalities?.vision };
}

export function lmStudioTraits(list: unknown, model: string): Traits {
  const entry = z.object({
    key: z.string(),
    loaded_instances: z.array(z.object({ config: z.object({ context_length: number }) })),
    capabilities: maybe(z.object({ vision: flag })),
  });
  const found = z
    .object({ models: z.array(entry) })
    .parse(list)
    .models.find(({ key }) => key === model);
  return { contextLength: found?.loaded_instances[0]?.config.context_length, images: found?.capabilities?.vision };
}

/** Keeps the traits that are known and could be true. An output limit as large as the context says nothing. */
export function soundTraits(told: Traits): Traits {
  const { contextLength, outputLimit = 0 } = told;
  const useful = { ...told, ...(contextLength && outputLimit >= contextLength && { outputLimit: undefined }) };
  const isSound = ([name, value]: [string, unknown]): boolean => value !== undefined && traits.safeParse({ [name]: value }).success;
  return Object.fromEntries(Object.entries(useful).filter(isSound));
}
