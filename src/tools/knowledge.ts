import * as z from 'zod';
import type { TurnHook } from '../agent/hooks.ts';
import { defineTool, type PackContents, type Tool } from '../agent/tool.ts';
import { isListed } from '../agent/toolbox.ts';
import type { KnowledgeBase } from '../knowledge/base/knowledge-base.ts';
import { quote, recall } from '../knowledge/base/recall.ts';
import type { ToolResult } from '../protocol/events.ts';
import { type AddReport, isAddress, longestNote } from '../protocol/knowledge.ts';
import type { Files } from './files.ts';
import { expectLasting } from './learning/keeping.ts';

const mostListed = 50;
const charactersAtOnce = 6000;

/** Recall is for the user's own chats, unless an agent there may not search. It leaves out what the model has been given already. */
export function recallKnowledge(knowledge: KnowledgeBase): TurnHook {
  return ({ chat: { brief }, message, transcript, signal }) => {
    if (brief?.tools && !isListed([brief.tools], 'kb_search', 'knowledge')) return undefined;
    return recall(knowledge, message.text, (text) => transcript.messages.some(({ note }) => note?.includes(text)), signal);
  };
}

export function knowledgePack(knowledge: KnowledgeBase, files: Files, chatTools: Tool[]): PackContents {
  const { items } = knowledge;
  const search = defineTool({
    name: 'kb_search',
    description: "Search the user's knowledge base. With no query, list it.",
    input: z.object({ query: z.string().optional() }),
    prepare: ({ query }, { signal }) => ({
      effects: [],
      async run(): Promise<ToolResult> {
        if (query?.trim()) {
          const hits = await knowledge.search(query, { limit: 8, signal });
          return hits.length ? quote(hits) : { output: 'Nothing matches. Try other words, or the language of the documents.' };
        }
        const latest = items.in(null, { limit: mostListed });
        const lines = latest.map(({ id, kind, title, source }) => `${id} ${kind} ${source ?? title}`);
        return {
          output: [`${items.counts().documents} documents. The latest items:`, ...lines].join('\n'),
          ...(latest.some(({ tainted }) => tainted) && { tainted: true }),
        };
      },
    }),
  });
  const read = defineTool({
    name: 'kb_read',
    description: 'Read an item, from just before the offset `at`.',
    input: z.object({ id: z.string(), at: z.number().int().min(0).default(0) }),
    prepare: ({ id, at }) => ({
      effects: [],
      run(): ToolResult {
        const { tainted, title } = items.get(id);
        const { start, text, next } = items.read(id, at - 1200, at + charactersAtOnce);
        const output = `${text || 'There is no text here.'}${next === null ? '' : `\n[More follows at ${next}.]`}`;
        return { output, citations: [{ id, title, start, end: start }], ...(tainted && { tainted }) };
      },
    }),
  });
  const add = defineTool({
    name: 'kb_add',
    description: 'Add a note (text), or a file, folder or URL (source).',
    input: z.object({ text: z.string().max(longestNote).optional(), title: z.string().optional(), source: z.string().optional() }),
    prepare({ text, title, source }, context) {
      const { caller, admit, signal, turn } = context;
      expectLasting(turn.chat);
      if (Boolean(text?.trim()) === Boolean(source)) throw new Error('Give either text or source.');
      const effect = { kind: 'knowledge', change: 'add', title: source ?? title ?? text?.slice(0, 80) ?? '' } as const;
      if (!source) {
        const run = (): ToolResult => ({
          output: `Saved as ${knowledge.addNote({ text: text ?? '', title, tainted: caller.tainted }).id}.`,
        });
        return { effects: [effect], preview: async () => text ?? '', run };
      }
      const target = isAddress(source) ? undefined : files.locate(source, context);
      return {
        effects: [effect, ...(target ? [files.effectOn(target, 'read')] : [])],
        run: async () => describeReport(await knowledge.sources.add([target?.path ?? source], { admit, signal })),
      };
    },
  });
  const edit = defineTool({
    name: 'kb_edit',
    description: "Replace a note's whole text.",
    input: z.object({ id: z.string(), text: z.string().min(1).max(longestNote), title: z.string().optional() }),
    prepare({ id, text, title }, { caller, turn }) {
      expectLasting(turn.chat);
      const item = items.get(id);
      return {
        effects: [{ kind: 'knowledge', change: 'edit', title: item.title }],
        preview: async () => text,
        async run() {
          await knowledge.editNote(id, { text, title: title ?? item.title, tainted: caller.tainted || item.tainted });
          return { output: 'Saved.' };
        },
      };
    },
  });
  const remove = defineTool({
    name: 'kb_delete',
    description: 'Remove an item. A file stays on the disk.',
    input: z.object({ id: z.string() }),
    prepare: ({ id }) => ({
      effects: [{ kind: 'knowledge', change: 'delete', title: items.get(id).title }],
      run: () => knowledge.remove(id).then(() => ({ output: 'Removed.' })),
    }),
  });
  return { tools: [search, read, add, edit, remove, ...chatTools] };
}

function describeReport({ added, skipped, failures }: AddReport): ToolResult {
  const lines = failures.slice(0, 10).map(({ problem }) => problem.message);
  const output = [`Documents added: ${added}. Other files left out: ${skipped}. Failed: ${failures.length}.`, ...lines].join('\n');
  // The names of a folder's files are text from outside.
  return { output, ...(failures.length > 0 && { tainted: true }), ...(!added && { failed: true }) };
}
