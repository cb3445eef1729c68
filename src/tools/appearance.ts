import * as z from 'zod';
import { defineTool, type PackContents, type Tool } from '../agent/tool.ts';
import type { Themes } from '../apps/themes/themes.ts';
import { parseVariables } from '../apps/themes/variables.ts';
import type { ToolResult } from '../protocol/events.ts';
import { defaultTheme, type Slot, slotHeights, slotPrefix, type Variables } from '../protocol/themes.ts';
import { appScheme, type Files } from './files.ts';

const themeGuide = `Change how Protean and its apps look. "save" creates or changes a theme and switches to it; "list" also shows one theme.
Set few variables, since the rest follow: --color-primary, --color-bg, --color-text, --color-scheme (light or dark), --font-sans, --font-size-md, --radius-md, --radius-lg.
css may style .rail, .chat, .column, .message (the user's), .markdown, .composer, .card and .btn-primary. It takes no url(), @import or text.`;

const themeInput = z.object({
  action: z.enum(['save', 'use', 'list', 'delete', 'undo']),
  name: z.string().trim().optional().describe('the one in use unless given'),
  variables: z.string().optional().describe('JSON, merged into the theme\'s own; "" removes one'),
  dark: z.string().optional().describe('likewise, for when the system is dark'),
  css: z.string().optional().describe("replaces the theme's CSS"),
});
type ThemeInput = z.output<typeof themeInput>;

export function appearancePack(themes: Themes, files: Files): PackContents {
  return { tools: [themeTool(themes), slotTool(files)] };
}

function themeTool(themes: Themes): Tool {
  async function show(name: string): Promise<ToolResult> {
    const { variables, dark, css, problem } = await themes.get(name);
    const output = `Themes: ${themes.names().join(', ')}. In use: ${themes.active()}.\n${name}: ${JSON.stringify({ variables, dark, css, problem: problem?.message })}`;
    return { output, ...(css && { tainted: true }) };
  }

  async function save(call: ThemeInput, wanted: string): Promise<void> {
    const base = await themes.get(themes.find(wanted) ?? defaultTheme);
    const merged = (own: Variables, key: 'variables' | 'dark'): Variables =>
      Object.fromEntries(Object.entries({ ...own, ...parseVariables(call[key] ?? '', key) }).filter(([, value]) => value));
    const name = themes.find(wanted) && base.isBuiltIn ? freeName(`my ${base.name}`) : wanted;
    await themes.save(name, { variables: merged(base.variables, 'variables'), dark: merged(base.dark, 'dark'), css: call.css ?? base.css });
  }

  function freeName(stem: string): string {
    let name = stem;
    for (let number = 2; themes.find(name); number++) name = `${stem} ${number}`;
    return name;
  }

  return defineTool({
    name: 'theme',
    description: themeGuide,
    input: themeInput,
    prepare(call) {
      const { action } = call;
      if (!call.name && (action === 'use' || action === 'delete')) throw new Error(`Name one of: ${themes.names().join(', ')}.`);
      const name = call.name || themes.active();
      if (action === 'list') return { effects: [], run: () => show(name) };
      const changes = {
        save: () => save(call, name),
        use: () => themes.use(name),
        delete: () => themes.delete(name),
        undo: () => themes.undo(),
      };
      return {
        effects: [{ kind: 'theme', name }],
        preview: async () => [action, call.variables, call.dark, call.css].filter(Boolean).join('\n'),
        async run() {
          await changes[action]();
          const { name: active, dark } = await themes.get(themes.active());
          const hint = action === 'save' && Object.keys(dark).length ? ' While the system is dark, its colours come from `dark`.' : '';
          return { output: `Done. "${active}" is in use.${hint} The user can undo this in Settings → Appearance.` };
        },
      };
    },
  });
}

const slotNames: Record<Slot, string> = {
  'chat.above-messages': 'Above the chat',
  'chat.below-input': 'Below the message box',
  'settings.extra': 'In Settings',
  'services.above-list': 'Above the apps',
};

export const slotLabel = (slot: Slot): { name: string; icon: string } => ({ name: slotNames[slot], icon: '🧩' });

export const pageAround = (html: string): string =>
  `<!doctype html>\n<meta charset="utf-8">\n<link rel="stylesheet" href="/libs/jade.css">\n<style>body { display: grid; align-content: safe center; height: 100vh; padding: 0 14px; background: none }</style>\n${html}\n`;

/** A slot is an app, and so has an app's frame, storage, versions and check. */
function slotTool(files: Files): Tool {
  const { apps } = files;
  const heights = Object.entries(slotHeights).map(([name, height]) => `${name} ${height}`);
  return defineTool({
    name: 'slot',
    description: `Fill a strip of Protean's own interface with HTML, or clear it with "". It runs as an app: scripts, localStorage and the theme's variables work, the background is clear, and there is no network. Heights in px: ${heights.join(', ')}.`,
    input: z.object({ name: z.enum(Object.keys(slotHeights) as Slot[]), html: z.string() }),
    prepare({ name, html }, context) {
      const id = slotPrefix + name;
      const path = `${appScheme}${id}/index.html`;
      return {
        effects: [{ kind: 'app', access: 'write', app: id }],
        preview: async () => html,
        async run() {
          if (!html.trim()) {
            if (apps.find(id)) apps.setEnabled(id, false);
            return { output: 'The slot is clear.' };
          }
          if (!apps.find(id)) apps.create({ id, ...slotLabel(name) });
          await files.save(files.locate(path, context), pageAround(html), context);
          apps.setEnabled(id, true);
          return { output: `The slot is filled. Its file is ${path}.`, app: id };
        },
      };
    },
  });
}
