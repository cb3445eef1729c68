import { createInterface } from 'node:readline/promises';
import { type ChoiceQuestion, choicesFor, describeQuestion } from '../protocol/describe.ts';
import { describeRequests } from '../protocol/describe-effects.ts';
import { describeScope } from '../protocol/describe-scope.ts';
import type { Choice, EventOf } from '../protocol/events.ts';
import type { Phrase } from '../protocol/language.ts';
import type { RunOptions } from '../protocol/requests.ts';
import { describeAsker } from '../protocol/tasks.ts';
import { uploadFile } from './attach.ts';
import type { Client } from './client.ts';
import { fillAtTerminal } from './fill-form.ts';
import { isTerminal, note, say } from './terminal.ts';

/** Sends what the person at the terminal answers, and returns the event with which the run goes on. Ctrl+C gives nothing. */
export async function answerAtTerminal(
  api: Client,
  id: string,
  { question, seq }: EventOf<'question'>,
  options: RunOptions,
  interruption: AbortController,
): Promise<{ seq: number } | undefined> {
  const chat = api.chats[':id'];
  const json = { question: seq, ...options };
  if ('from' in question && question.from) note(`\n${say(describeAsker(question.from.title))}`);
  const values = question.kind === 'form' && (await fillAtTerminal(question.form, (path) => uploadFile(api, path), interruption));
  const choice = question.kind === 'form' ? 'no' : await askAtTerminal(question, interruption);
  if (interruption.signal.aborted) return undefined;
  const param = { id };
  const response = values ? chat.form.$post({ param, json: { ...json, values } }) : chat.answer.$post({ param, json: { ...json, choice } });
  return (await response).json();
}

/** Anything but a listed number declines. */
async function askAtTerminal(question: ChoiceQuestion, interruption: AbortController): Promise<Choice> {
  await dropTypedAhead();
  note(`\n${say(describeQuestion(question))}`);
  if (question.kind === 'permission') {
    for (const { action, target, reason } of describeRequests(question.requests))
      note(`  ${say(action)} ${target}${reason ? `\n  ${say(reason)}` : ''}`);
    if (question.preview) note(question.preview);
  }
  const scope = describeScope(question);
  if (scope) note(say(scope));

  const choices = choicesFor(question);
  const typed = await readLine(`${choices.map(({ label }, index) => `[${index + 1}] ${say(label)}`).join('  ')} `, interruption);
  return choices[Number(typed) - 1]?.choice ?? 'no';
}

/** What was typed before a question showed is no answer to it. A model with the desktop could have typed it. */
async function dropTypedAhead(): Promise<void> {
  const lines = createInterface({ input: process.stdin, terminal: true });
  await Bun.sleep(50);
  lines.close();
}

/** No, where there is no terminal to ask at. */
export async function isConfirmed(question: Phrase): Promise<boolean> {
  return isTerminal.input && /^(y|yes|是)$/i.test(await readLine(`${say(question)} [y/N] `));
}

/** Empty if the input ends or is interrupted. */
export async function readLine(prompt: string, interruption = new AbortController()): Promise<string> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, signal: interruption.signal });
  // While it reads a line, the terminal passes Ctrl+C on as a key and not as a signal.
  lines.once('SIGINT', () => interruption.abort());
  const closed = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  const typed = await Promise.race([lines.question(prompt).catch(() => ''), closed]);
  lines.close();
  // Digits typed through a Chinese input method may be full-width.
  return typed.normalize('NFKC').trim();
}
