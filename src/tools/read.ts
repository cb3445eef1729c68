import { existsSync } from 'node:fs';
import * as z from 'zod';
import { storedScheme } from '../agent/context/excerpt.ts';
import { defineTool, type Tool, type ToolContext } from '../agent/tool.ts';
import { isFolder } from '../computer/paths.ts';
import { readWhole } from '../computer/text-file.ts';
import type { Places } from '../guard/places.ts';
import { protectionOf } from '../guard/policy.ts';
import { mostPicturesAtOnce } from '../knowledge/documents/limits.ts';
import type { ToolResult } from '../protocol/events.ts';
import type { Store } from '../store/store.ts';
import { appScheme, type Files, type Target } from './files.ts';
import { type Pieces, pageOf } from './page.ts';
import { contentsOf } from './reading/contents.ts';
import { docsAt, docsScheme } from './reading/docs.ts';
import { listing } from './reading/folder.ts';
import { matchesBelow, matchesIn } from './reading/search.ts';
import { readOn } from './reading/stored.ts';

const input = z.object({
  path: z.string(),
  offset: z.int().min(0).optional().describe('first line'),
  limit: z.int().min(1).optional(),
  find: z.string().optional().describe('search for text'),
  glob: z.string().optional(),
  raw: z.boolean().optional(),
  page: z.int().min(0).optional().describe('view PDF page'),
});
type Input = z.output<typeof input>;

export function readTool(files: Files, places: Places, store: Store): Tool {
  const listApps = (): string =>
    files.apps
      .list()
      .map(({ id, name }) => `${appScheme}${id}/ ${name}\n`)
      .join('') || 'There are no apps yet.';
  return defineTool({
    name: 'read',
    description: `Read a file (PDF, Office, image too) or folder. ${appScheme} lists the user's apps.`,
    input,
    prepare(call, context) {
      const path = call.path.trim();
      if (path === appScheme) return { effects: [], run: async () => ({ output: await paged(listApps(), call, context), tainted: true }) };
      if (path.startsWith(docsScheme))
        return { effects: [], run: async () => ({ output: await paged(await docsAt(path, call.find), call, context) }) };
      if (path.startsWith(storedScheme))
        return { effects: [], run: () => ({ output: readOn(store, context.chat.id, path, context.outputRoom) }) };
      const target = files.locate(call.path, context);
      return {
        effects: [files.effectOn(target, 'read')],
        async run() {
          if (!existsSync(target.path)) throw new Error(`${target.label} does not exist. Read its folder to see what is there.`);
          const result = isFolder(target.path) ? readFolder(target, call, context, places) : readFile(target, call, context);
          return { ...(await result), tainted: true };
        },
      };
    },
  });
}

async function paged(text: Pieces, { offset, limit, find, glob }: Input, { outputRoom }: ToolContext): Promise<string> {
  const page = await pageOf(text, { offset, limit, room: outputRoom });
  return page === '[Empty]' && (find || glob) ? '[Nothing matches. `find` takes plain text, not a pattern.]' : page;
}

async function readFolder({ path, app }: Target, call: Input, context: ToolContext, places: Places): Promise<ToolResult> {
  // An app's folder lies within Protean's own data.
  const isProtected = (inside: string): boolean => !app && Boolean(protectionOf(inside, places));
  const view = { root: path, glob: call.glob, isProtected, signal: context.signal };
  return { output: await paged(call.find ? matchesBelow(view, call.find) : listing(view), call, context) };
}

async function readFile({ path, label, app }: Target, call: Input, context: ToolContext): Promise<ToolResult> {
  const { seesImages, signal } = context;
  if (/\.(png|jpe?g|gif|webp|bmp|tiff?|heic|avif)$/i.test(path)) {
    if (!seesImages) throw new Error(`${label} is an image, and this model cannot see images. Tell the user to choose one that can.`);
    return { output: `The image ${label}:`, images: [{ name: label, data: await readWhole(path) }] };
  }
  const wantsPictures = seesImages && !call.find;
  const options = { raw: call.raw || Boolean(app), pictures: wantsPictures, page: call.page, signal };
  const { text, images = [], isConverted } = await contentsOf(path, label, options);
  const page = await paged(call.find ? matchesIn(text, call.find) : text, call, context);
  const shown = images.filter(({ page: number }) => page.includes(`[Page ${number} of `));
  const notes = [
    isConverted && '[Shown as Markdown. To see or edit the source, read with raw: true.]',
    wantsPictures && /^\[Page .*not shown\]$/m.test(page) && `[Give \`page\` to see up to ${mostPicturesAtOnce} pages from there on.]`,
  ];
  return { output: [page, ...notes].filter(Boolean).join('\n'), ...(shown.length && { images: shown }) };
}
