import { resolve } from 'node:path';
import variant from '@jitl/quickjs-wasmfile-release-sync';
import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm' with { type: 'file' };
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSContext } from 'quickjs-emscripten-core';
import { messageOf } from '../../protocol/problem.ts';
import type { Answer, FromScript, Start } from './messages.ts';
import { prelude } from './prelude.ts';

const pagesPerMegabyte = 16;
const leastMegabytes = 16;
const stackBytes = 256 * 1024;
const closingCall = /(?<=^|\n)(\w+\(\)|\(async .*\n( .*\n)*\}\)\(\));\n$/;
const mostLoggedCharacters = 1_000_000;

/** The child's side of `runScript`. It runs one script and is then killed, so no handle needs freeing. */
export default function serveScript(): Promise<number> {
  process.on('disconnect', () => process.exit());
  process.once('message', (start: Start) => {
    // With no memory left even for an error, QuickJS throws null.
    const explain = (error: unknown): string =>
      /out of memory|^null$/.test(messageOf(error)) ? `The script needed more than ${start.megabytes} MB of memory.` : messageOf(error);
    run(start).then(
      (value) => tell({ type: 'done', value }),
      (error) => tell({ type: 'failed', error: explain(error) }),
    );
  });
  return Promise.resolve(0);
}

function tell(message: FromScript): void {
  process.send?.(message);
}

async function run({ source, functions, megabytes, invoke }: Start): Promise<string | undefined> {
  const vm = await newContext(megabytes);
  const answers: Answer[] = [];
  let wake = (): void => {};
  const timers = new Map<number, Timer>();
  let unanswered = 0;
  let logged = 0;
  const receive = (answer: Answer): void => {
    answers.push(answer);
    wake();
  };
  const endTimer = (id: number): void => {
    clearTimeout(timers.get(id));
    if (timers.delete(id)) receive({ id, value: undefined });
  };
  process.on('message', receive);

  const send = vm.newFunction('send', (text) => {
    const message: FromScript | { type: 'timer'; id: number; ms: number } | { type: 'clear'; id: number } = JSON.parse(vm.getString(text));
    if (message.type === 'log') {
      logged += String(message.text).length;
      if (logged > mostLoggedCharacters) throw new Error(`The script printed more than ${mostLoggedCharacters} characters.`);
      return tell({ type: 'log', text: String(message.text) });
    }
    if (message.type === 'clear') return endTimer(message.id);
    unanswered++;
    if (message.type === 'timer') timers.set(message.id, setTimeout(endTimer, message.ms, message.id));
    else if (message.type === 'call' && functions.includes(message.name)) tell(message);
  });
  const names = vm.unwrapResult(vm.evalCode(JSON.stringify(functions)));
  const inside = vm.unwrapResult(vm.callFunction(vm.unwrapResult(vm.evalCode(prelude)), vm.undefined, send, names));
  const evaluation = vm.unwrapResult(vm.evalCode(asJavaScript(source), 'script.js', { type: 'module' }));
  const result = vm.unwrapResult(vm.callMethod(inside, 'finish', [evaluation, vm.newString(JSON.stringify(invoke ?? null))]));

  for (;;) {
    vm.unwrapResult(vm.runtime.executePendingJobs());
    const state = vm.getPromiseState(result);
    if (state.type === 'rejected') vm.unwrapResult({ error: state.error });
    // Like any program, it lasts until what it started without awaiting is done.
    if (!unanswered && state.type === 'fulfilled') return vm.typeof(state.value) === 'string' ? vm.getString(state.value) : undefined;
    if (!unanswered) throw new Error('The script waits for something that can never happen.');
    if (!answers.length) await new Promise<void>((resume) => (wake = resume));
    for (const answer of answers.splice(0)) {
      unanswered--;
      vm.newString(JSON.stringify(answer)).consume((text) => vm.unwrapResult(vm.callMethod(inside, 'answer', [text])));
    }
  }
}

async function newContext(megabytes: number): Promise<QuickJSContext> {
  // QuickJS's own limit misses much of what it allocates, so the memory itself is capped.
  const wasmMemory = new WebAssembly.Memory({
    initial: leastMegabytes * pagesPerMegabyte,
    maximum: Math.max(megabytes, leastMegabytes) * pagesPerMegabyte,
  });
  const wasmBinary = await Bun.file(resolve(import.meta.dir, wasm)).arrayBuffer();
  const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmBinary, wasmMemory }))).newRuntime();
  runtime.setMaxStackSize(stackBytes);
  runtime.setModuleLoader((name) => ({ error: new Error(`There are no modules here, so "${name}" cannot be imported.`) }));
  // A script that never yields must not outlive the process that would end it.
  const parent = process.ppid;
  runtime.setInterruptHandler(() => process.ppid !== parent);
  return runtime.newContext();
}

function asJavaScript(source: string): string {
  // Bun would run an import `with { type: 'macro' }` itself, outside QuickJS.
  const transpiler = new Bun.Transpiler({ loader: 'ts', target: 'browser', macro: false as never, deadCodeElimination: false });
  try {
    // QuickJS reports no rejection that nobody awaits, so a closing `main()` would fail in silence.
    return transpiler.transformSync(source).replace(closingCall, 'await $&');
  } catch (error) {
    const [first]: BuildMessage[] = error instanceof AggregateError ? error.errors : [error];
    throw new SyntaxError(`Line ${first?.position?.line}: ${first?.message}`);
  }
}
