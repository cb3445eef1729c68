import { extname, resolve } from 'node:path';
import { exportFormats, type Offer } from '../../protocol/app-packages.ts';
import type { App } from '../../protocol/apps.ts';
import { appPermissions } from '../app-permissions.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { checkApp } from '../check-app.ts';
import { withClient } from '../client.ts';
import { writeNewFile } from '../new-file.ts';
import { note, print, printJson, printList, say } from '../terminal.ts';

const options = { json: { type: 'boolean' }, data: { type: 'boolean' }, force: { type: 'boolean' } } as const;
type Options = { [Name in keyof typeof options]?: boolean };

export default async function appCommand(args: string[]): Promise<number> {
  if (args[0] === 'permissions') return appPermissions(args.slice(1));
  const { values, positionals } = readArguments(args, options, 3);
  const [action, first, second] = positionals;
  if (action === 'check' && first && !second) return checkApp(first, values.json);
  if (action === 'list' && !first) await list(values);
  else if (action === 'import' && first && !second) await importApp(first, values);
  else if (action === 'export' && first && second) await exportApp(first, second, values);
  else {
    throw new UsageError({
      en: 'Use: protean app list | import PATH | export ID FILE | check ID|PATH | permissions ID.',
      zh: '用法：protean app list | import 路径 | export ID 文件 | check ID|路径 | permissions ID。',
    });
  }
  return 0;
}

async function list({ json }: Options): Promise<void> {
  const apps = await withClient(async (api) => (await api.apps.$get()).json());
  printList(apps.map(withoutTicket), json, lineFor, { en: 'There are no apps yet.', zh: '还没有应用。' });
}

async function importApp(path: string, { json, data: replaceData = false }: Options): Promise<void> {
  const app = await withClient(async ({ offers }) => {
    const offer = await (await offers.path.$post({ json: { path: resolve(path) } })).json();
    for (const line of noticesOf(offer, replaceData)) note(line);
    return (await offers[':token'].install.$post({ param: { token: offer.token }, json: { replaceData } })).json();
  });
  if (json) printJson(withoutTicket(app));
  else print(say({ en: `Imported ${app.name} as ${app.id}`, zh: `已导入 ${app.name}（${app.id}）` }));
}

function noticesOf({ asks, replaces, keys }: Offer, replaceData: boolean): string[] {
  const outward = asks.filter(({ isOutward }) => isOutward).map(({ action, target }) => `  ${say(action)} ${target}`.trimEnd());
  const asking = { en: 'When you open it, it will ask to:', zh: '打开时，它会请求：' };
  const replacing = {
    en: 'It replaces the installed app, which is kept as a version.',
    zh: '它将替换已安装的应用，原应用会保留为一个版本。',
  };
  const unusedData = {
    en: 'The app keeps its data. To use the data in the package instead, import it again with --data.',
    zh: '应用保留原有数据。如需改用包中的数据，请加上 --data 重新导入。',
  };
  return [
    ...(outward.length ? [say(asking), ...outward] : []),
    ...(replaces ? [say(replacing)] : []),
    ...(keys && replaces?.hasData && !replaceData ? [say(unusedData)] : []),
  ];
}

async function exportApp(id: string, file: string, { data = false, force }: Options): Promise<void> {
  const format = exportFormats.find((name) => `.${name}` === extname(file).toLowerCase());
  if (!format)
    throw new UsageError({ en: 'The file’s name must end in .zip, .html or .json.', zh: '文件名必须以 .zip、.html 或 .json 结尾。' });
  const request = { param: { id: encodeURIComponent(id) }, query: { format, data: String(data) } };
  await writeNewFile(file, force, () => withClient(async ({ apps }) => (await apps[':id'].export.$get(request)).bytes()));
  print(
    say(
      data
        ? { en: `Exported ${id} with its data to ${file}`, zh: `已将 ${id} 连同数据导出到 ${file}` }
        : {
            en: `Exported ${id} to ${file}, without its data (--data adds that)`,
            zh: `已将 ${id} 导出到 ${file}，不含数据（加 --data 可包含）`,
          },
    ),
  );
}

/** The ticket opens the app's data, and output tends to be pasted and logged. */
function withoutTicket({ ticket: _, ...app }: App): Omit<App, 'ticket'> {
  return app;
}

function lineFor({ id, name, enabled, problem }: Omit<App, 'ticket'>): string {
  const state = problem?.message ?? (enabled ? '' : say({ en: 'disabled', zh: '已停用' }));
  return [id, name.replace(/\s+/g, ' '), state].filter(Boolean).join('\t');
}
