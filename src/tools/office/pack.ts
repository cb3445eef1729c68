import { existsSync } from 'node:fs';
import * as z from 'zod';
import { Interruption } from '../../agent/clearance.ts';
import { defineTool, type PackContents, type Tool, type ToolContext } from '../../agent/tool.ts';
import { readWhole } from '../../computer/text-file.ts';
import { runApart } from '../../knowledge/documents/process/run-apart.ts';
import { sheetChange } from '../../knowledge/documents/workbook/changes.ts';
import type { Written } from '../../knowledge/documents/writers/write-document.ts';
import type { ToolResult } from '../../protocol/events.ts';
import { messageOf } from '../../protocol/problem.ts';
import type { Files, Target } from '../files.ts';
import { previewChange } from '../preview.ts';
import { producedFile } from '../produced-file.ts';

const imageAddress = /!\[[^\]\n]*\]\(\s*(?:<([^>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))/g;

export function officePack(files: Files): PackContents {
  return { tools: [documentTool(files), workbookTool(files)] };
}

function documentTool(files: Files): Tool {
  return defineTool({
    name: 'document',
    description:
      'Create or replace a .docx, .pdf or .pptx from Markdown: headings, lists, tables, ![](image.png). For a chart, use chart (pack show) with `save`. In slides, # or ## starts a slide, and a paragraph that starts "Notes:" is for the speaker.',
    input: z.object({ path: z.string().min(1), markdown: z.string() }),
    prepare({ path, markdown }, context) {
      const target = files.locate(path, context);
      const addresses = Array.from(markdown.matchAll(imageAddress), ([, bracketed, bare]) => bracketed ?? bare ?? '');
      const isFile = (address: string): boolean => !/^(https?|data):/i.test(address);
      const images = new Map(addresses.filter(isFile).map((address) => [address, files.locate(address.replaceAll('%20', ' '), context)]));
      return {
        effects: [files.effectOn(target, 'write'), ...images.values().map((image) => files.effectOn(image, 'read'))],
        preview: () => previewChange('', markdown),
        async run() {
          const pictures = new Map<string, Uint8Array>();
          for (const [address, image] of images) if (existsSync(image.path)) pictures.set(address, await readWhole(image.path));
          return save(files, target, await runApart('writeDocument', [target.label, markdown, pictures], context.signal), context);
        },
      };
    },
  });
}

function workbookTool(files: Files): Tool {
  return defineTool({
    name: 'workbook',
    description:
      'Create an .xlsx, or change cells of one and keep its formatting. Returns the results of formulas, so use them for sums. A cell is text, a number, null (leave it), "" (clear it), or one of {"formula":"SUM(B2:B9)"}, {"date":"2027-01-31"}, {"value":5}, which may add "format":"#,##0.00" and "bold":true.',
    input: z.object({
      path: z.string().min(1),
      sheets: z.array(sheetChange).min(1),
      replace: z.boolean().optional().describe('discard the old file'),
    }),
    prepare({ path, sheets, replace }, context) {
      const target = files.locate(path, context);
      const lines = (): string[] =>
        sheets.flatMap(({ name = '', at = 'A1', rows }) => [`${name}!${at}`, ...rows.map((row) => JSON.stringify(row))]);
      return {
        effects: [files.effectOn(target, 'write')],
        preview: () => previewChange('', lines().join('\n')),
        async run() {
          const old = !replace && existsSync(target.path) ? await readWhole(target.path) : undefined;
          if (!(old ? /\.xls[xm]$/i : /\.xlsx$/i).test(target.path))
            throw new Error('The path must end in .xlsx. For .csv use write or edit.');
          try {
            const written = await runApart('changeWorkbook', [target.label, old, sheets], context.signal);
            return { ...(await save(files, target, written, context)), ...(old && { tainted: true }) };
          } catch (error) {
            if (error instanceof Interruption) throw error;
            return { output: messageOf(error), failed: true, ...(old && { tainted: true }) };
          }
        },
      };
    },
  });
}

async function save(files: Files, target: Target, { bytes, remarks }: Written, context: ToolContext): Promise<ToolResult> {
  await files.save(target, bytes, context);
  const output = [`Saved ${target.label}.`, ...remarks].join('\n');
  return target.app ? { output, app: target.app } : { output, files: [producedFile(target.path)] };
}
