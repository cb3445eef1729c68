import { isatty } from 'node:tty';
import { hasCode } from '../protocol/error-code.ts';
import { languageOf, type Phrase } from '../protocol/language.ts';
import { usualEnvironment } from './environment.ts';

const { LC_ALL, LC_MESSAGES, LANG } = usualEnvironment();
export const language = languageOf(LC_ALL || LC_MESSAGES || LANG || '');

// Touching `process.stdout` loads Node's streams, which takes longer than opening the database.
export const isTerminal = { input: isatty(0), output: isatty(1), notes: isatty(2) };
const [output, notes] = [Bun.stdout.writer(), Bun.stderr.writer()];

function write(sink: Bun.FileSink, text: string): void {
  // A reader that has seen enough, such as `head`, must not cut the work short.
  Promise.try(() => Promise.all([sink.write(text), sink.flush()])).catch((error) => hasCode(error, 'EPIPE') || Promise.reject(error));
}

export function say(phrase: Phrase): string {
  return phrase[language];
}

/** Text from a model or a file must not move the cursor, retitle the window or fill the clipboard. */
export function inert(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '');
}

/** Output goes to a pipe unchanged. */
export function print(text: string, end = '\n'): void {
  write(output, (isTerminal.output ? inert(text) : text) + end);
}

export function printJson(value: unknown): void {
  write(output, `${JSON.stringify(value)}\n`);
}

export function note(text: string): void {
  write(notes, `${inert(text)}\n`);
}

/** At a terminal, a line that the next one replaces. An empty one clears it. */
export function noteInPlace(text: string): void {
  if (isTerminal.notes) write(notes, `\r\x1b[K${inert(text)}`);
}

/** The items as JSON, or one after another, or a note that there are none. */
export function printList<Item>(items: Item[], asJson: boolean | undefined, textOf: (item: Item) => string, ifEmpty: Phrase): void {
  if (asJson) printJson(items);
  else if (items.length) print(items.map(textOf).join('\n'));
  else note(say(ifEmpty));
}

export function onInterrupt(listener: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) process.on(signal, listener);
}
