import * as z from 'zod';
import type { Input } from '../../input.ts';
import { checked, type Offered } from '../../items.ts';
import { ChatMaker } from '../chats/chat-maker.ts';
import type { Conversation } from '../chats/conversation.ts';
import { Holder } from '../chats/holder.ts';
import { maybe, maybeText, maybeTime } from '../fields.ts';
import { filesOf, itemsIn, straysIn } from '../json-files.ts';
import { idFrom, type Keep, type Source } from '../source.ts';
import { designChatOf } from './design-chats.ts';
import { extractedFile, isUser, message, partsOf } from './messages.ts';

const name = 'Claude';
const noParent = '00000000-0000-4000-8000-000000000000';

const conversation = z.object({
  uuid: z.string().min(1),
  name: maybeText,
  created_at: maybeTime,
  updated_at: maybeTime,
  chat_messages: z.array(message),
  current_leaf_message_uuid: maybeText,
  project_uuid: maybeText,
  model: maybeText,
  is_starred: maybe(z.boolean()),
});

const project = z.object({
  uuid: z.string().min(1),
  name: maybeText,
  created_at: maybeTime,
  prompt_template: z.string().nullish(),
  is_starter_project: maybe(z.boolean()),
  docs: z.array(z.object({ uuid: maybeText, filename: maybeText, content: z.string().nullish() })).nullish(),
});

const memories = z.object({
  account_uuid: maybeText,
  conversations_memory: z.string().nullish(),
  project_memories: z.record(z.string(), z.string().nullable()).nullish(),
  memory_files: z.array(z.object({ path: z.string(), content: z.string().nullish() })).nullish(),
});

/** Newer exports come as one archive for each of these, and any of them imports alone. */
async function listsIn(input: Input) {
  return {
    projects: await filesOf(input, 'Claude project'),
    memories: await filesOf(input, 'Claude memory'),
    conversations: await filesOf(input, name),
    // Only their place tells what they are, and in an archive of their own that is the archive's name.
    designChats: input.files.filter(({ path }) => /(^|\/)design_chats[^/]*\/[^/]+\.json$/.test(`${input.name}/${path}`)),
  };
}

export const claude: Source = {
  name,
  recognises: async (input) => Object.values(await listsIn(input)).some((files) => files.length),

  async *read(input, keep) {
    const lists = await listsIn(input);
    const maker = new ChatMaker(name, keep);
    const projectNames = new Map<string, string>();
    for (const file of lists.projects) {
      yield* itemsIn(file, (value) => {
        const one = checked(project, value);
        projectNames.set(one.uuid, one.name ?? '');
        return projectsOf(one, keep);
      });
    }
    for (const file of lists.memories) yield* itemsIn(file, async (value) => notesOf(checked(memories, value), projectNames));
    for (const file of await filesOf(input, name, /(^|\/)conversations(-\d+)?\.json$/))
      yield* itemsIn(file, (value) => maker.chatsOf(conversationOf(checked(conversation, value))));
    for (const file of lists.designChats) yield* itemsIn(file, (value) => maker.chatsOf(designChatOf(value)));
    yield* maker.shortfall();
    yield* straysIn(input, name);
  },
};

function conversationOf(one: z.infer<typeof conversation>): Conversation {
  const ids = one.chat_messages.map(({ uuid }, index) => uuid || String(index));
  const known = new Set([...ids, noParent]);
  const messages = one.chat_messages.map((message, index) => {
    const [id = '', parent] = [ids[index], message.parent_message_uuid];
    return {
      id,
      // Older exports name no parents, and newer ones may name one that they left out.
      parent: parent && known.has(parent) ? parent : ids[index - 1],
      isUser: isUser(message),
      at: message.created_at,
      parts: partsOf(message, id),
    };
  });
  return {
    id: one.uuid,
    title: one.name,
    createdAt: one.created_at,
    updatedAt: one.updated_at,
    messages,
    shown: one.current_leaf_message_uuid,
    model: one.model,
    pinned: Boolean(one.is_starred),
    project: one.project_uuid ? idFrom(name, one.project_uuid) : undefined,
  };
}

async function projectsOf(one: z.infer<typeof project>, keep: Keep): Promise<Offered[]> {
  if (one.is_starter_project) return [];
  const id = idFrom(name, one.uuid);
  const holder = new Holder(id, keep);
  for (const [index, { uuid, filename, content }] of (one.docs ?? []).entries())
    await holder.hold(extractedFile(uuid || String(index), filename, content ?? ''), one.created_at ?? 0);
  return [{ kind: 'project', id, name: one.name?.trim() || name, instructions: one.prompt_template ?? '', files: holder.files }];
}

/** As notes: they are far longer than Protean's memory, and a model wrote them. */
function notesOf(one: z.infer<typeof memories>, projectNames: Map<string, string>): Offered[] {
  const files = Object.fromEntries((one.memory_files ?? []).map(({ path, content }) => [path, content]));
  return Object.entries({ ...files, ...one.project_memories, '': one.conversations_memory }).flatMap(([about, text]) => {
    if (!text?.trim()) return [];
    const title = about ? `${name}: ${projectNames.get(about) || about}` : name;
    return { kind: 'knowledge', id: idFrom(name, one.account_uuid ?? '', about), form: 'note', title, text, updatedAt: Date.now() };
  });
}
