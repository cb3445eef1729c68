import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as z from 'zod';
import { type Action, defineTool, type PackContents, type ToolContext } from '../../agent/tool.ts';
import type { Pictures } from '../../apps/cards/pictures.ts';
import { readWhole } from '../../computer/text-file.ts';
import { runApart } from '../../knowledge/documents/process/run-apart.ts';
import type { Rows } from '../../knowledge/documents/readers/rows.ts';
import { chartTypes, type Grid, type WholeChart } from '../../protocol/displays.ts';
import type { ToolResult } from '../../protocol/events.ts';
import { messageOf } from '../../protocol/problem.ts';
import type { Store } from '../../store/store.ts';
import { asking } from '../ask/ask.ts';
import type { Files, Target } from '../files.ts';
import { forLog, gridOf, withColumns, withoutTotals } from './grid.ts';
import { combinations, seriesOf } from './series.ts';

const title = z.string().trim().min(1).max(300);
const names = z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(z.coerce.string()).max(500));
const shortText = z.preprocess((given) => (typeof given === 'number' ? String(given) : given), z.string().trim().min(1).max(200));
const source = z.object({
  title,
  data: z.string().optional().describe('CSV with a header row'),
  path: z.string().optional().describe('in place of data: a CSV, Excel or JSON file, or the name of an attachment'),
  sheet: z.string().optional(),
});
type Source = z.output<typeof source>;

const seen = 'The user sees it, so do not repeat it.';

export function showPack(files: Files, { chats, attachments }: Store, pictures: Pictures): PackContents {
  function attached(name: string, chat: string): Uint8Array | undefined {
    const all = chats.branch(chat).flatMap((event) => ('attachments' in event && event.attachments) || []);
    const found = all.findLast((attachment) => basename(attachment.name) === name);
    return found && attachments.read(found.id, 'original');
  }

  function showing({ data, path, sheet }: Source, context: ToolContext, show: (grid: Grid) => ToolResult): Action {
    if (Boolean(data) === Boolean(path)) throw new Error('Give either `data` or `path`.');
    if (!path) {
      const inline = async (): Promise<Rows> => (await import('../../knowledge/documents/readers/rows.ts')).rowsInText(data ?? '');
      return { effects: [], run: async () => show(gridOf(await inline(), true)) };
    }
    const upload = attached(path, context.turn.chat);
    const target = files.locate(path, context);
    async function read(): Promise<ToolResult> {
      if (!upload && !existsSync(target.path)) throw new Error(`${target.label} does not exist.`);
      const bytes = upload ?? (await readWhole(target.path));
      const rows = await runApart('readRows', [target.label, bytes, sheet || undefined], context.signal);
      const result = show(gridOf(rows, false));
      const { parts = [] } = rows;
      return parts.length > 1 && !sheet
        ? { ...result, output: `${result.output} This is the first sheet of: ${parts.join(', ')}.` }
        : result;
    }
    return {
      effects: upload ? [] : [files.effectOn(target, 'read')],
      // A failure quotes the file too.
      run: async () => ({ ...(await read().catch((error): ToolResult => ({ output: messageOf(error), failed: true }))), tainted: true }),
    };
  }

  /** Says how it went. A picture that cannot be drawn leaves the chart in the chat. */
  async function savePicture(chart: WholeChart, target: Target, context: ToolContext): Promise<string> {
    const png = await pictures.ofChart(chart, context.signal).catch(messageOf);
    context.signal.throwIfAborted();
    if (typeof png === 'string') return `${target.label} was NOT saved, because a browser has to draw the picture. ${png}`;
    await files.save(target, png, context);
    return `Saved ${target.label}. To put it into a file, give document (pack office) this Markdown: ![description](<${target.label}>)`;
  }

  const chart = defineTool({
    name: 'chart',
    description: 'Show a chart in the chat, and save it for a document if need be.',
    input: source.extend({
      type: z.enum(chartTypes),
      x: z.string().optional().describe('column; the first unless given'),
      y: names.optional().describe('columns, or products as in "Quantity*Price"; all numeric ones unless given'),
      by: z.string().optional().describe('a series for each value of this column'),
      combine: z.enum(combinations).optional().describe('for rows with the same x'),
      save: z.string().optional().describe('a .png path'),
    }),
    prepare(call, context) {
      const { title, type, save } = call;
      if (save && !/\.png$/i.test(save)) throw new Error('`save` must end in .png.');
      const target = save ? files.locate(save, context) : undefined;
      let drawn: Grid | undefined;
      const shown = showing(call, context, (given) => {
        const items = call.path ? withoutTotals(given) : given;
        drawn = seriesOf(items, call);
        const grid = forLog(drawn, context.turn.chat, attachments);
        const [x, ...series] = grid.columns;
        const output = `Drawn: ${series.join(', ')} against ${x}, ${grid.rowCount} rows${items === given ? '' : ', without the row of totals'}. ${seen}`;
        const values = call.path && !grid.whole && grid.rowCount <= 40 ? `\n${grid.rows.map((row) => row.join(', ')).join('\n')}\n` : '';
        return { output: output + values, display: { kind: 'chart', type, title, grid } };
      });
      if (!target) return shown;
      return {
        effects: [...shown.effects, files.effectOn(target, 'write')],
        async run() {
          const result = await shown.run();
          if (!drawn || result.failed) return result;
          return { ...result, output: `${result.output.trimEnd()}\n${await savePicture({ title, type, grid: drawn }, target, context)}` };
        },
      };
    },
  });

  const table = defineTool({
    name: 'table',
    description: 'Show a sortable table in the chat.',
    input: source.extend({ columns: names.optional().describe('all unless given') }),
    prepare: (call, context) =>
      showing(call, context, (given) => {
        const grid = forLog(call.columns?.length ? withColumns(given, call.columns) : given, context.turn.chat, attachments);
        return {
          output: `Shown: ${grid.rowCount} rows of ${grid.columns.join(', ')}. ${seen}`,
          display: { kind: 'table', title: call.title, grid },
        };
      }),
  });

  const figures = defineTool({
    name: 'figures',
    description: 'Show key numbers as tiles.',
    input: z.object({
      title,
      figures: z
        .array(z.object({ label: shortText, value: shortText, note: z.string().max(200).optional() }))
        .min(1)
        .max(24),
    }),
    prepare: (call) => ({ effects: [], run: () => ({ output: `Shown. ${seen}`, display: { kind: 'figures', ...call } }) }),
  });

  const choices = defineTool({
    name: 'choices',
    description: 'Show buttons, and wait for the user to press one.',
    input: z.object({ title, options: z.array(shortText).min(2).max(12) }),
    prepare(call) {
      const options = Array.from(new Set(call.options), (value) => ({ value, label: value }));
      return asking({
        title: call.title,
        asButtons: true,
        fields: [{ type: 'select', name: 'choice', label: '', required: true, options }],
      });
    },
  });

  return { tools: [chart, table, figures, choices] };
}
