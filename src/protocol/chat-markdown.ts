import { readCallInput } from './call-input.ts';
import { describeCall } from './describe.ts';
import type { Display } from './displays.ts';
import { type ChatEvent, openQuestion, type ToolCall } from './events.ts';
import { describeValue } from './forms.ts';
import type { Language } from './language.ts';
import { describeProblem } from './problem.ts';

const you = { en: 'You', zh: '你' };

/** A branch as a Markdown document: the messages, a line for each file and tool call, forms' answers, and charts as their data. */
export function chatAsMarkdown(title: string, events: ChatEvent[], language: Language): string {
  const blocksOf = (event: ChatEvent): string[] => {
    if (event.type === 'user') {
      const files = (event.attachments ?? []).map(({ name }) => `- ${asCode(name)}`).join('\n');
      return [`## ${you[language]}`, files, event.text.trim() && event.text.trimEnd().replace(/^/gm, '> '), '## Protean'];
    }
    if (event.type === 'assistant') return [withFenceClosed(event.text.trim()), event.calls.map(lineFor).join('\n')];
    if (event.type === 'tool-result') return event.display ? blocksFor(event.display, language) : [];
    if (event.type === 'question' && event.question.kind === 'form' && event === openQuestion(events))
      return blocksFor({ kind: 'answers', ...event.question.form }, language);
    return event.type === 'end' && event.outcome === 'failed' ? [`*${asText(describeProblem(event.problem, language))}*`] : [];
  };
  const lineFor = ({ name, input }: ToolCall): string => {
    const { verb, subject } = describeCall(name, readCallInput(input), language);
    return `- ${asText(verb[language])} ${subject && asCode(subject)}`.trimEnd();
  };
  return `${[title && `# ${asText(title)}`, ...events.flatMap(blocksOf)].filter(Boolean).join('\n\n')}\n`;
}

function blocksFor(display: Display, language: Language): string[] {
  const title = display.title && `**${asText(display.title.trim())}**`;
  const entry = (label: string, value: string): string => `- ${asText(label)}: ${asText(value)}`;
  if (display.kind === 'figures')
    return [title, display.figures.map(({ label, value, note }) => entry(label, note ? `${value} (${note})` : value)).join('\n')];
  if (display.kind === 'answers') {
    const { fields, values } = display;
    const entries = fields.map((field) => entry(field.label, describeValue(field, values?.[field.name])[language]));
    return [title, entries.join('\n'), values ? '' : `*${{ en: 'Not answered', zh: '未回答' }[language]}*`];
  }
  const { columns, rows, rowCount } = display.grid;
  const line = (cells: string[]): string =>
    `| ${columns.map((_, index) => asText(cells[index] ?? '').replaceAll('|', '\\|')).join(' | ')} |`;
  const cut = { en: `The first ${rows.length} of ${rowCount} rows`, zh: `共 ${rowCount} 行，这里是前 ${rows.length} 行` };
  const table = [line(columns), line(columns.map(() => '---')), ...rows.map(line)].join('\n');
  return [title, table, rowCount > rows.length ? `*${cut[language]}*` : ''];
}

function asText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<&#~]/g, '\\$&');
}

function asCode(text: string): string {
  const longest = Math.max(0, ...new Set(text.match(/`+/g)?.map((ticks) => ticks.length)));
  const [mark, padding] = ['`'.repeat(longest + 1), longest ? ' ' : ''];
  return `${mark}${padding}${text.replace(/\s+/g, ' ')}${padding}${mark}`;
}

/** A reply that was stopped inside a code block would swallow the rest of the document. */
function withFenceClosed(text: string): string {
  let open: string | undefined;
  for (const [, fence = '', info = ''] of text.matchAll(/^ {0,3}(`{3,}|~{3,})([^`\n]*)$/gm)) {
    if (!open) open = fence;
    else if (fence.startsWith(open) && !info.trim()) open = undefined;
  }
  return open ? `${text}\n${open}` : text;
}
