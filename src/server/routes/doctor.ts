import { Hono } from 'hono';
import { describeDesktop } from '../../computer/desktop/control/systems.ts';
import { displayUrl } from '../../models/endpoint.ts';
import { tryModel } from '../../models/trial.ts';
import type { Phrase } from '../../protocol/language.ts';
import { builtIn } from '../../protocol/models.ts';
import { describeProblem, Problem } from '../../protocol/problem.ts';
import { type Connection, runOptions } from '../../protocol/requests.ts';
import type { Core } from '../core.ts';
import { valid } from '../valid.ts';
import { describeSandbox } from './commands.ts';

/** A chat waits for a local model without limit, but the other findings must not. */
const longestSilenceSeconds = 60;

interface Check {
  name: Phrase;
  /** Says what works, or throws the problem. */
  run(core: Core, connection: Connection | undefined): Phrase | Promise<Phrase>;
}

const checks: Check[] = [
  {
    name: { en: 'data', zh: '数据' },
    async run({ store, backups }) {
      if (!(await backups.check())) throw new Problem('database-damaged');
      return { en: `${store.home} is writable and its database is sound.`, zh: `${store.home} 可写入，数据库完好。` };
    },
  },
  {
    name: { en: 'model', zh: '模型' },
    async run({ connections }, named) {
      const connection = connections.resolve(named);
      await tryModel(await connections.open(connection), longestSilenceSeconds);
      if (connection.baseUrl === builtIn)
        return { en: `${connection.model} answers in the built-in engine.`, zh: `${connection.model} 在内置引擎中正常响应。` };
      const url = displayUrl(connection.baseUrl);
      return { en: `${connection.model} answers at ${url}.`, zh: `${connection.model} 在 ${url} 上正常响应。` };
    },
  },
  {
    name: { en: 'keys', zh: '密钥' },
    async run({ secrets }) {
      const { hasKeychain, keysInFile } = await secrets.whereKept();
      const { path } = secrets;
      if (!hasKeychain) {
        return {
          en: `No system keychain is in use. Kept in ${path}, which only you can read.`,
          zh: `未使用系统钥匙串。保存在 ${path}，只有你能读取。`,
        };
      }
      if (!keysInFile) return { en: 'Kept in the system keychain.', zh: '保存在系统钥匙串中。' };
      return {
        en: `New ones go to the system keychain. ${path}, which only you can read, holds ${keysInFile} from before: save each again to move it.`,
        zh: `新密钥会存入系统钥匙串。${path}（只有你能读取）中还有 ${keysInFile} 个旧密钥，重新保存即可转移。`,
      };
    },
  },
  { name: { en: 'sandbox', zh: '沙盒' }, run: ({ commands }) => describeSandbox(commands) },
  {
    name: { en: 'browser', zh: '浏览器' },
    async run({ browser, env }) {
      if (env.PROTEAN_BROWSER === 'off')
        return { en: 'PROTEAN_BROWSER is off, so apps are not tested.', zh: 'PROTEAN_BROWSER 已设为 off，因此不会测试应用。' };
      const { path, version } = await browser.describe();
      return { en: `Apps are tested in ${path}, version ${version}.`, zh: `应用在 ${path}（版本 ${version}）中测试。` };
    },
  },
  { name: { en: 'desktop', zh: '桌面' }, run: ({ env }) => describeDesktop(env) },
];

export function doctorRoutes(core: Core) {
  return new Hono().post('/', valid('json', runOptions), async (c) => {
    const findings = checks.map(async ({ name, run }) => {
      try {
        return { name, ok: true, text: await run(core, c.req.valid('json').connection) };
      } catch (error) {
        const problem = Problem.from(error);
        return { name, ok: false, text: { en: problem.message, zh: describeProblem(problem, 'zh') } };
      }
    });
    return c.json(await Promise.all(findings));
  });
}
