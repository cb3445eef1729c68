import { rmSync } from 'node:fs';
import * as z from 'zod';
import { defineTool, type PackContents, type ToolContext } from '../agent/tool.ts';
import type { Cards } from '../apps/cards/cards.ts';
import { cardKey, mayHaveCards, readCardKey } from '../apps/cards/catalogue.ts';
import { cardId, cardsFolder } from '../apps/cards/config.ts';
import type { Card } from '../protocol/cards.ts';
import type { ToolResult } from '../protocol/events.ts';
import { quickApp } from '../protocol/surfaces.ts';
import { appScheme, type Files } from './files.ts';

const key = z.string().trim().describe('global/ID, or APP/ID to share that app’s storage');

const design = z.object({
  key,
  logic: z.string().optional(),
  label: z.string().optional(),
  layout: z.enum(['lines', 'bigText', 'image']).optional(),
  size: z.enum(['small', 'medium', 'large']).optional(),
  updateIntervalMin: z.number().min(0).optional(),
  tapPath: z.string().startsWith('/').optional().describe('/apps/ID'),
  hosts: z.array(z.string()).optional().describe('those that it fetches from; the user is asked'),
});

const howToWrite = `Create or change a card for the Quick page and home screens, and run it. \`logic\` is the body of an async function with no DOM or Intl. \
It must call protean.desktopWidget.publish({title?, icon? (emoji), lines (up to 6 short strings; bigText shows the first), footer?, accentColor?, imageData?}). \
It may await protean.storage.get(key)/set/keys, protean.fetch.request(url) → {status, body}, and protean.desktopWidget.renderHtml(html, {width, height}) → imageData. \
It runs again daily, on its interval and when its app's data changes. For more than cards, create the app "${quickApp}": its index.html is the Quick page.`;

export function cardsPack(cards: Cards, files: Files): PackContents {
  const { apps } = files;
  const folderOf = (app: string, id: string): string => `${appScheme}${app}/${cardsFolder}/${id}`;

  async function changeJson(app: string, file: string, change: (before: Record<string, unknown>) => object, context: ToolContext) {
    const before = apps.fileOf(app, file) ? JSON.parse(apps.readText(app, file)) : {};
    await files.save(files.locate(`${appScheme}${app}/${file}`, context), `${JSON.stringify(change(before), null, 2)}\n`, context);
  }

  async function save({ key, logic, hosts = [], ...config }: z.output<typeof design>, context: ToolContext): Promise<ToolResult> {
    const { app, id } = readCardKey(key);
    if (!cardId.safeParse(id).success) throw new Error('A card’s ID has only lower-case letters, digits and hyphens.');
    if (!logic && !apps.fileOf(app, `${cardsFolder}/${id}/logic.js`)) throw new Error('A new card needs `logic`.');
    const owner = app === quickApp && !apps.find(app) ? apps.create({ id: app, name: 'Quick', icon: '⚡' }) : apps.get(app);
    if (!mayHaveCards(owner) || hosts.some((host) => !owner.hosts.includes(host))) {
      const permissions = [...new Set([...owner.permissions, 'desktopWidgets'])];
      await changeJson(app, 'manifest.json', (old) => ({ ...old, permissions, hosts: [...new Set([...owner.hosts, ...hosts])] }), context);
    }
    if (logic) await files.save(files.locate(`${folderOf(app, id)}/logic.js`, context), logic, context);
    await changeJson(app, `${cardsFolder}/${id}/widget.json`, (old) => ({ ...old, ...config }), context);
    cards.setEnabled(key, true);
    return outcomeOf(await cards.refresh(key, context.signal));
  }

  async function remove({ key, app, id }: Card, context: ToolContext): Promise<ToolResult> {
    const { path } = files.locate(folderOf(app, id), context);
    await files.changeApp(app, () => files.snapshots.around(context.turn, [path], () => rmSync(path, { recursive: true })), context);
    return { output: `Deleted ${key}.` };
  }

  function list(): ToolResult {
    const lines = cards.list().map((card) => `${summaryOf(card)}\n  Files: ${folderOf(card.app, card.id)}/`);
    return lines.length ? { output: lines.join('\n'), tainted: true } : { output: 'There are no cards.' };
  }

  const saveCard = defineTool({
    name: 'card_save',
    description: howToWrite,
    input: design,
    prepare: (call, context) => ({
      effects: [{ kind: 'app', access: 'write', app: readCardKey(call.key).app }],
      run: () => save(call, context),
    }),
  });
  const manageCards = defineTool({
    name: 'cards',
    description: 'List the cards, or manage one.',
    input: z.object({ action: z.enum(['list', 'refresh', 'show', 'hide', 'delete']), key: key.optional() }),
    prepare({ action, key = '' }, context) {
      if (action === 'list') return { effects: [], run: list };
      const { app, id } = readCardKey(key);
      if (!id) throw new Error('Give the card’s key. "list" shows them.');
      return {
        effects: [{ kind: 'app', access: action === 'refresh' ? 'read' : 'write', app }],
        async run() {
          if (action === 'delete') return remove(cards.get(key), context);
          if (action !== 'refresh') cards.setEnabled(key, action === 'show');
          return action === 'hide' ? { output: `${cardKey(app, id)} is hidden.` } : outcomeOf(await cards.refresh(key, context.signal));
        },
      };
    },
  });
  return { tools: [saveCard, manageCards] };
}

function outcomeOf(card: Card): ToolResult {
  return { output: summaryOf(card), tainted: true, ...(card.error && { failed: true }) };
}

function summaryOf({ key, enabled, face, error }: Card): string {
  const name = enabled ? key : `${key} (hidden)`;
  if (error) return `${name} failed: ${error}`;
  if (!face) return `${name} has not run yet.`;
  const shown = [face.title, ...face.lines, face.image && '[image]', face.footer].filter(Boolean);
  return `${name} shows ${JSON.stringify(shown)}`;
}
