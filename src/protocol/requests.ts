import * as z from 'zod';
import { mostAttachments } from './attachments.ts';
import { choices } from './events.ts';
import { modelChoice, modelName, traits } from './model-requests.ts';
import { protocols } from './models.ts';

export const path = z
  .string()
  .min(1)
  .max(4096)
  .refine((text) => !text.includes('\0'), 'a path holds no NUL character');
/** A folder's name may end in a space, so only what a person types is trimmed. */
export const typedPath = z.string().trim().pipe(path);
export const longestMessage = 2_000_000;

export const endpointAccess = z.object({
  baseUrl: z.string().max(2048),
  apiKey: z.string().max(8192).optional(),
  protocol: z.enum(protocols).optional(),
});
export type EndpointAccess = z.infer<typeof endpointAccess>;

export const connection = endpointAccess.extend({ model: modelName, traits: traits.optional() });
export type Connection = z.infer<typeof connection>;

export const runOptions = z.object({
  /** Used for this run in place of the saved model, and not stored. */
  connection: connection.optional(),
  /** Set when nobody is there to answer a question. */
  unattended: z.enum(['approve', 'refuse']).optional(),
  maxSteps: z.int().min(1).optional(),
  /** The `PATH` for commands, in place of the server's. */
  searchPath: z.string().max(100_000).optional(),
});
export type RunOptions = z.infer<typeof runOptions>;

export const id = z.string().min(1).max(64);
export const title = z.string().trim().min(1).max(200);

export const newChat = z
  .object({
    workspace: path,
    project: id,
    temporary: z.boolean(),
    /** A named agent to chat with, or the text of an .ak file that is not installed. */
    agent: z.string().max(4096),
    agentFile: z.string().max(2 ** 20),
  })
  .partial()
  .refine(({ project, temporary }) => !(project && temporary), { error: 'a temporary chat has no project', path: ['project'] });
export const chatChange = z.object({ title, model: modelChoice, pinned: z.boolean(), project: id.nullable() }).partial();
export type ChatChange = z.infer<typeof chatChange>;
export const chatQuery = z.object({ q: z.string(), limit: z.coerce.number().int().min(1).max(500).default(30) });
export const branchChoice = z.object({ seq: z.int().min(1) });
export const exportOptions = z.object({ language: z.enum(['en', 'zh']).default('en') });
export const chatFilter = z
  .object({ id, workspace: path, project: id, pinned: z.stringbool(), busy: z.stringbool().describe('Running or waiting') })
  .partial();
export type ChatFilter = z.infer<typeof chatFilter>;

export const message = runOptions
  .extend({
    text: z.string().max(longestMessage, `a message holds at most ${longestMessage} characters`),
    /** The ids that uploading gave. */
    attachments: z.array(z.string().max(64)).max(mostAttachments, `a message holds at most ${mostAttachments} files`).optional(),
    /** To edit a message, its `parent`: the new one starts a branch there. */
    parent: z.int().min(0).optional(),
    /** The text was not typed, and may come from anywhere. It taints the chat and opens no path. */
    piped: z.boolean().optional(),
    /** The app that is open beside the chat. */
    app: z.string().max(64).optional(),
  })
  .refine(({ text, attachments }) => /\S/.test(text) || attachments?.length, { error: 'the message is empty', path: ['text'] });
export type Message = z.infer<typeof message>;

export const answer = runOptions.extend({ question: z.int(), choice: z.enum(choices) });
export type Answer = z.infer<typeof answer>;

export const attachment = z.object({ after: z.coerce.number().int().min(0).default(0) });
const seq = z.coerce.number().int().min(1);
export const page = z.object({ last: seq.optional(), reaching: seq.optional() });
export const watch = attachment.extend({ chat: z.string().nullable() });
export type Watch = z.infer<typeof watch>;

export const folder = z.object({ path });
