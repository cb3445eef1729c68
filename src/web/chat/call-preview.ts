import { describeEnding, describeFinds, type Outcome, unexplainedFailure } from '../../protocol/describe-result.ts';
import type { Language } from '../../protocol/language.ts';

export interface PreviewLine {
  text: string;
  /** `gist` is our own wording. */
  kind?: 'added' | 'removed' | 'hunk' | 'gist';
}

const mostLines = 3;
const longestLine = 200;

const commands = ['shell', 'code', 'process'];
/** These give back the user's own material. Other tools answer in English sentences. */
const quoting = ['read', 'clipboard', 'app_data'];
const notesForModel =
  /^(?:Exit code \d+\.|Stopped\.|Waited\.|Still running after .*|Done\. It printed nothing\.|\[[A-Z][a-z]* [a-z].*\]|\[stderr\]|The image .*:)$/;

/** A few lines that tell what a finished call did: the change for an edit, the end of a command's output, or else the gist. */
export function previewOf(name: string, input: Record<string, unknown>, result: Outcome, language: Language): PreviewLine[] {
  const { output, failed, display } = result;
  if (name === 'edit' && !failed) return changeIn(String(input.old ?? ''), String(input.new ?? ''));
  if (name === 'write' && !failed) return firstOf(linesOf(String(input.content ?? '')), 'added');
  // These answer with instructions for the model.
  if (!failed && (display || result.learned || name === 'load' || (name === 'app' && input.action === 'create'))) return [];

  // Only a command that has run brings text from outside.
  const hasRun = commands.includes(name) && result.tainted;
  const gist = (failed || hasRun ? describeEnding(result) : describeFinds(result))?.[language];
  const said: PreviewLine[] = gist ? [{ text: gist, kind: 'gist' }] : [];
  const lines = linesOf(hasRun ? output.slice(-4000) : output.slice(0, 4000)).filter((line) => line.trim());
  const quote = (chosen: string[]): PreviewLine[] => chosen.map((line) => ({ text: line.slice(0, longestLine) }));
  const material = lines.filter((line) => !notesForModel.test(line));

  if (hasRun) return [...said, ...quote(material.slice(-mostLines))];
  if (gist) return said;
  // What changed on a page is told as lines of its outline, which are for the model.
  if (!failed && name.startsWith('browser_') && /^[+-] /.test(material[0] ?? '')) return [];
  if (failed) return language === 'en' ? quote(lines.slice(0, mostLines)) : [{ text: unexplainedFailure[language], kind: 'gist' }];
  // A count heads a list, which is not shown.
  if (language === 'en' && !quoting.includes(name)) return quote(material.slice(0, 1).map((line) => line.replace(/(?<=\d):$/, '')));
  return quote(language === 'en' || (quoting.includes(name) && result.tainted) ? material.slice(0, 1) : []);
}

/** An edit repeats some lines around its change, to find the place. */
function changeIn(old: string, replacement: string): PreviewLine[] {
  const [before, after] = [linesOf(old), linesOf(replacement)];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [...firstOf(before.slice(head, before.length - tail), 'removed'), ...firstOf(after.slice(head, after.length - tail), 'added')];
}

function firstOf(lines: string[], kind: 'added' | 'removed'): PreviewLine[] {
  const sign = kind === 'added' ? '+' : '-';
  const shown = lines.slice(0, mostLines).map((line): PreviewLine => ({ text: `${sign} ${line.slice(0, longestLine)}`, kind }));
  return lines.length > mostLines ? [...shown, { text: `… ${sign}${lines.length - mostLines}`, kind: 'hunk' }] : shown;
}

function linesOf(text: string): string[] {
  return text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
}
