import * as z from 'zod';
import { defineTool, type PackContents } from '../agent/tool.ts';
import { readClipboard, writeClipboard } from '../computer/desktop/clipboard.ts';
import type { Environment } from '../store/home.ts';

/** Two tools, so that an agent can be given one without the other. */
export function clipboardPack(env: Environment): PackContents {
  const read = defineTool({
    name: 'clipboard_read',
    description: 'Read the text on the clipboard.',
    input: z.object({}),
    prepare: () => ({
      effects: [{ kind: 'clipboard', access: 'read' }],
      run: async () => ({ output: (await readClipboard(env)) || '[The clipboard holds no text.]', tainted: true }),
    }),
  });
  const write = defineTool({
    name: 'clipboard_write',
    description: 'Copy text to the clipboard.',
    input: z.object({ text: z.string().min(1) }),
    prepare: ({ text }) => ({
      effects: [{ kind: 'clipboard', access: 'write' }],
      preview: async () => text,
      run: () => writeClipboard(text, env).then(() => ({ output: 'Copied.' })),
    }),
  });
  return { tools: [read, write] };
}
