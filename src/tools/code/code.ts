import * as z from 'zod';
import { defineTool, type PackContents } from '../../agent/tool.ts';
import type { Commands } from '../../computer/commands/commands.ts';
import type { Files } from '../files.ts';
import { wishes } from '../shell/prepare.ts';

export const codeInput = z.object({
  language: z.enum(['python', 'typescript']),
  code: z.string().regex(/\S/, 'it is empty').max(1_000_000),
  hosts: wishes.hosts.describe('only if it needs the network'),
  paths: wishes.paths.describe('only outside the workspace and the allowed folders'),
});

export const isolatedApi =
  'It can import nothing. Await files.read(path) for text, files.document(path) for a PDF or Office file as Markdown, files.list(folder) and files.write(path, text); print with console.log.';

export function codePack(commands: Commands, files: Files): PackContents {
  const tool = defineTool({
    name: 'code',
    get description() {
      const typescript = commands.hasSystemSandbox()
        ? 'TypeScript runs on Bun.'
        : `Prefer TypeScript, which needs no permission. ${isolatedApi}`;
      return `Run code in the workspace. Print what you need; files and plots that it saves are shown to the user. Python has only the packages that the user installed, often none. ${typescript}`;
    },
    input: codeInput,
    prepare: async (input, context) => (await import('./prepare.ts')).prepareCode(input, commands, files, context),
  });
  return { tools: [tool] };
}
