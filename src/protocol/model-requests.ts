// Apart from models.ts, which the chat page loads: zod would add a fifth to its script.
import * as z from 'zod';
import { quirks } from './models.ts';

/** What a model takes and gives. A trait that is absent is unknown. */
export const traits = z.object({
  contextLength: z.int().min(1024).optional(),
  outputLimit: z.int().min(16).optional(),
  reasoningEffort: z.enum(['none', 'low', 'medium', 'high']).optional(),
  /** False: tools go through the text protocol. */
  tools: z.boolean().optional(),
  images: z.boolean().optional(),
  usage: z.boolean().optional(),
  quirks: z.array(z.enum(quirks)).optional(),
});

export const modelName = z.string().trim().min(1).max(500);
export const modelChoice = z.object({ endpoint: z.string().max(2048), model: modelName });

export const pullRequest = z.object({
  /** A name from the catalogue, `owner/repository/file.gguf` on the hub, or a file's full path. By default, what suits the memory. */
  source: z
    .string()
    .trim()
    .max(4096)
    .regex(/^[^\0]+$/, 'name a model or a file')
    .optional(),
  /** In place of huggingface.co. */
  mirror: z.string().trim().max(2048).optional(),
});
