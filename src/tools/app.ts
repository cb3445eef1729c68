import { join } from 'node:path';
import * as z from 'zod';
import { estimateTokens } from '../agent/context/tokens.ts';
import { defineTool, type Tool, type ToolContext } from '../agent/tool.ts';
import type { Apps } from '../apps/apps.ts';
import type { Checker } from '../apps/check/checker.ts';
import { listFindings, reportOn } from '../apps/check/report.ts';
import { guideFor } from '../apps/guide.ts';
import type { Requirements } from '../apps/requirements.ts';
import { readTextFile } from '../computer/text-file.ts';
import type { App } from '../protocol/apps.ts';
import type { ToolResult } from '../protocol/events.ts';
import { appId } from '../protocol/manifest.ts';
import { appScheme } from './files.ts';

const mostListedFiles = 100;
const largestShownPage = 24_000;
const aboutNotes =
  'They need no upkeep. If the user’s wishes change, add notes to your next app call, such as ["done: #N", "drop: #N", "improve: an idea for later", "feedback: …"].';

const input = z.object({
  action: z.enum(['create', 'open', 'check']),
  id: z.string().describe('short-slug').trim().toLowerCase().pipe(appId),
  name: z.string().optional(),
  icon: z.string().optional().describe('one emoji'),
  notes: z.array(z.string()).optional().describe('what the user now asks of it'),
});

export function appTool(apps: Apps, checker: Checker, requirements: Requirements): Tool {
  function existing(id: string): App {
    const app = apps.find(id);
    if (app) return app;
    const ids = apps.list().map((other) => other.id);
    throw new Error(`There is no app "${id}". The apps are: ${ids.join(', ') || 'none'}.`);
  }
  return defineTool({
    name: 'app',
    description: `Create an app, open one to show or change it, or check it. Its files are under ${appScheme}<id>/.`,
    input,
    prepare: (call, context) => ({
      effects: [{ kind: 'app', access: call.action === 'create' ? 'write' : 'read', app: call.id }],
      async run() {
        const { id, action, notes = [] } = call;
        const created = action === 'create' && create(apps, call, context);
        const app = existing(id);
        const unknown = requirements.takeNotes(id, notes);
        const result =
          created || (await (action === 'open' ? open(apps, checker, app, requirements.brief(id), context) : check(checker, app, context)));
        return unknown.length
          ? { ...result, output: `These notes name no requirement: ${unknown.join(' | ')}\n\n${result.output}` }
          : result;
      },
    }),
  });
}

function create(apps: Apps, { id, name, icon }: z.output<typeof input>, context: ToolContext): ToolResult {
  if (apps.find(id)?.ready)
    throw new Error(`The app "${id}" exists already. Use "open" to change it, or create the new one under another id.`);
  apps.create({ id, name: name?.trim() || id, icon });
  // Small models act on what they read last, and would otherwise announce an app that they never wrote.
  const nextStep = `The app is still empty. Next, call write with the path ${appScheme}${id}/index.html and the whole page.`;
  return { output: `${guideUnlessHeld(id, context)}\n${nextStep}`, app: id };
}

async function open(apps: Apps, checker: Checker, { id, name, enabled }: App, wanted: string, context: ToolContext): Promise<ToolResult> {
  const folder = apps.folderOf(id);
  const state = enabled ? 'is on screen' : 'is disabled, and will not run until the user enables it';
  const faults = listFindings(checker.findingsInUse(id));
  const output = [
    `"${name}" ${state}. Files in ${appScheme}${id}/: ${apps.filesOf(id).slice(0, mostListedFiles).join(', ')}`,
    ...(wanted ? [`Its requirements. Keep the current ones working.\n${wanted}\n${aboutNotes}`] : []),
    ...(faults.length ? [['It has reported these errors:', ...faults].join('\n')] : []),
    guideUnlessHeld(id, context).trimEnd(),
  ].join('\n\n');

  const path = join(folder, 'index.html');
  const page = Bun.file(path).size <= largestShownPage && (await readTextFile(path).catch(() => undefined));
  const withPage = page && `${output}\n\nAll of ${appScheme}${id}/index.html follows, so you need not read it.\n\n${page.text}`;
  return { output: withPage && estimateTokens(withPage) <= context.outputRoom ? withPage : output, app: id, tainted: true };
}

async function check(checker: Checker, { id }: App, { signal, seesImages }: ToolContext): Promise<ToolResult> {
  const { check, outline, screenshots = [] } = await checker.check(id, { signal, outline: true, screenshots: seesImages });
  return {
    output: reportOn(check, outline),
    app: id,
    checks: [check],
    tainted: true,
    ...(screenshots.length > 0 && { images: screenshots }),
  };
}

function guideUnlessHeld(id: string, { modelHolds }: ToolContext): string {
  const guide = guideFor(id);
  // Its end names no app, so one copy serves for all.
  return modelHolds(guide.slice(-500)) ? 'The guide to writing apps, above, applies.' : guide;
}
