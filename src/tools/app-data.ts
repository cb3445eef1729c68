import * as z from 'zod';
import { defineTool, type PackContents, type Tool } from '../agent/tool.ts';
import { type Actions, checkedArguments } from '../apps/actions/actions.ts';
import type { AppData } from '../apps/app-data.ts';
import type { Apps } from '../apps/apps.ts';
import { readWhole } from '../computer/text-file.ts';
import type { App } from '../protocol/apps.ts';
import { messageOf } from '../protocol/problem.ts';
import { appScheme, type Files } from './files.ts';
import { pageOf } from './page.ts';

export function appDataPack(files: Files, data: AppData, actions: Actions): PackContents {
  const { apps } = files;
  return { tools: [dataTool(apps, data), actionTool(apps, actions), addFileTool(files)] };
}

function dataTool(apps: Apps, data: AppData): Tool {
  return defineTool({
    name: 'app_data',
    description: 'Read what an app has stored: every key, or one.',
    input: z.object({ id: z.string(), key: z.string().optional(), offset: z.int().min(0).optional().describe('first line') }),
    prepare: ({ id, key, offset }) => ({
      effects: [{ kind: 'app', access: 'read', app: id }],
      async run() {
        const app = apps.get(id).id;
        const entries = key === undefined ? data.all(app) : [[key, data.get(app, key) ?? '[Not set]']];
        return { output: await pageOf(entries.map(([name, value]) => `${name}: ${value}\n`).join(''), { offset }), tainted: true };
      },
    }),
  });
}

function actionTool(apps: Apps, actions: Actions): Tool {
  function catalogue(listed: App[]): string {
    const sections = listed.flatMap((app) => {
      const lines = actions
        .list(app)
        .map(({ name, description, parameters = {} }) => `- ${name} ${JSON.stringify(parameters)}: ${description}`);
      return lines.length ? [`id "${app.id}" (${app.name})`, ...lines] : [];
    });
    return sections.join('\n') || 'There are no actions. To change an app’s data, give it some: read docs://actions.';
  }
  // What an app says of itself comes from outside, also in a failure.
  const tell = (output: string, failed?: true) => ({ effects: [], run: () => ({ output, failed, tainted: true as const }) });

  return defineTool({
    name: 'app_action',
    description: 'Do something in an app, such as adding to a list. Without a name, it lists the actions.',
    input: z.object({ id: z.string().optional(), name: z.string().optional(), args: z.string().optional().describe('JSON object') }),
    prepare({ id, name, args: written }, { signal }) {
      const app = apps.find(id ?? '');
      if (!app || !name) return tell(catalogue(app ? [app] : apps.list()), name ? true : undefined);
      if (!app.enabled) throw new Error(`The app "${app.id}" is disabled. The user can enable it.`);
      const action = actions.list(app).find((offered) => offered.name === name);
      if (!action) return tell(`There is no action "${name}". Some exist only while their app is open.\n${catalogue([app])}`, true);
      let args: unknown;
      try {
        args = checkedArguments(action, JSON.parse(written || '{}'));
      } catch (error) {
        return tell(messageOf(error), true);
      }
      return {
        effects: [{ kind: 'action', app: app.id, name, isSensitive: action.level === 'sensitive' }],
        preview: async () => JSON.stringify(args, null, 2),
        run: () =>
          actions.runForAgent(app, action, args, signal).then(
            (output) => ({ output: output || 'Done.', tainted: true }),
            (error) => ({ output: messageOf(error), tainted: true, failed: true }),
          ),
      };
    },
  });
}

function addFileTool(files: Files): Tool {
  return defineTool({
    name: 'app_add_file',
    needs: ['files'],
    description: `Copy a file, such as a library or a picture, to an ${appScheme} path.`,
    input: z.object({ from: z.string(), to: z.string() }),
    prepare({ from, to }, context) {
      const [source, target] = [files.locate(from, context), files.locate(to, context)];
      if (!target.app) throw new Error(`"to" must be a path such as ${appScheme}ID/vendor/name.js.`);
      return {
        effects: [files.effectOn(source, 'read'), files.effectOn(target, 'write')],
        async run() {
          // The file comes from outside, even if nothing else in the chat does.
          await files.save(target, await readWhole(source.path), { ...context, caller: { ...context.caller, tainted: true } });
          return { output: `Copied to ${target.label}.`, app: target.app };
        },
      };
    },
  });
}
