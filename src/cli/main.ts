import { describeProblem, Problem } from '../protocol/problem.ts';
import { version } from '../protocol/version.ts';
import { UsageError } from './arguments.ts';
import { help } from './help.ts';
import { language, note, print, say } from './terminal.ts';

/** Protean mostly waits, and little of its code runs often enough to repay compiling. The compiler alone takes 12 MiB. */
const jitReluctance = 40;

/** Takes the arguments after its name, and returns the exit code. */
type Command = (args: string[]) => Promise<number>;

// Each command loads only when it is used, which keeps the start quick.
const commands = new Map<string, () => Promise<{ default: Command }>>([
  ['serve', () => import('./commands/serve.ts')],
  ['run', () => import('./commands/run.ts')],
  ['undo', () => import('./commands/undo.ts')],
  ['app', () => import('./commands/app.ts')],
  ['chat', () => import('./commands/chat.ts')],
  ['kb', () => import('./commands/kb.ts')],
  ['memory', () => import('./commands/memory.ts')],
  ['skill', () => import('./commands/skill.ts')],
  ['agent', () => import('./commands/agent.ts')],
  ['schedule', () => import('./commands/schedule.ts')],
  ['model', () => import('./commands/model.ts')],
  ['restore', () => import('./commands/restore.ts')],
  ['export', () => import('./commands/export.ts')],
  ['import', () => import('./commands/import.ts')],
  ['mcp', () => import('./commands/mcp.ts')],
  ['doctor', () => import('./commands/doctor.ts')],
  // Protean starts these itself.
  ['window-process', () => import('./commands/window-process.ts')],
  ['backup-process', () => import('../transfer/recovery/main.ts')],
  ['script-process', () => import('../computer/quickjs/main.ts')],
  ['transfer-process', () => import('../transfer/process/main.ts')],
  ['document-process', () => import('../knowledge/documents/process/main.ts')],
]);

async function main(args: string[]): Promise<number> {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const wantsHelp = args[0] === 'help' || options.includes('--help') || options.includes('-h');
  if (wantsHelp || args[0] === '--version' || args[0] === '-v') {
    print(wantsHelp ? say(help) : version);
    return 0;
  }
  const [name = '', ...rest] = !args[0] || args[0].startsWith('-') ? ['serve', ...args] : args;
  const load = commands.get(name);
  if (!load) throw new UsageError({ en: `There is no command “${name}”.`, zh: `没有“${name}”这个命令。` });
  // The helper processes are there to compute.
  if (!name.endsWith('-process')) Bun.unsafe.setJITPolicy(jitReluctance);
  return (await load()).default(rest);
}

function explain(error: unknown): number {
  if (error instanceof UsageError) {
    note(`${error.message}\n${say({ en: 'See protean --help.', zh: '请参阅 protean --help。' })}`);
    return 2;
  }
  note(describeProblem(Problem.from(error), language));
  return 1;
}

process.exitCode = await main(process.argv.slice(2)).catch(explain);
