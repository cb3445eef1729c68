import { distance } from 'fastest-levenshtein';

interface Span {
  start: number;
  end: number;
}

// Characters that models swap for one another when they copy text.
const lookalikes = [`'‘’`, '"“”', '-‐‑‒–—−'];
const blank = '[^\\S\\r\\n]';
const lineBreak = '\\r?\\n';
/** Comparing `old` with every line of a longer text would hold up the server. */
const longestCompared = 2_000_000;

/**
 * Replaces the one place where `old` occurs. If it does not occur exactly, differences in spacing, indentation, line ends,
 * quotes and dashes are forgiven. Nothing outside the matched span changes. Errors are worded for the model.
 */
export function editText(text: string, old: string, replacement: string, all = false): string {
  if (old === '') throw new Error('`old` is empty. To replace the whole file, use write.');
  if (old === replacement) throw new Error('`old` and `new` are the same, so nothing would change.');

  const newline = /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');
  const asWritten = exactSpans(text, old);
  const exact = asWritten.length ? asWritten : exactSpans(text, old.replace(/\r?\n/g, newline));
  const spans = exact.length ? exact : looseSpans(text, old);
  if (!spans.length) throw new Error(describeMiss(text, old));
  if (spans.length > 1 && !all) {
    const lines = spans.slice(0, 10).map(({ start }) => lineAt(text, start));
    throw new Error(`\`old\` occurs ${spans.length} times (lines ${lines.join(', ')}). Add text around it to pick one, or set all: true.`);
  }

  let edited = '';
  let copiedTo = 0;
  for (const span of spans) {
    if (span.start < copiedTo) continue;
    const fitted = exact.length ? { ...span, text: replacement } : fit(text, span, old, replacement);
    const start = text[fitted.start - 1] === '\r' && text[fitted.start] === '\n' ? fitted.start - 1 : fitted.start;
    edited += text.slice(copiedTo, start) + fitted.text.replace(/\r?\n/g, newline);
    copiedTo = fitted.end;
  }
  edited += text.slice(copiedTo);
  if (edited === text) throw new Error('Nothing changed. To change only spacing, copy `old` exactly as the file has it.');
  return edited;
}

function exactSpans(text: string, old: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(old); start >= 0; start = text.indexOf(old, start + 1)) spans.push({ start, end: start + old.length });
  return spans;
}

/** Searches a folded copy of the text, and maps each hit back to the original. */
function looseSpans(text: string, old: string): Span[] {
  const wanted = fold(old.trim());
  if (!wanted) return [];
  const [startOf, endOf] = [unfolder(text), unfolder(text)];
  return exactSpans(fold(text), wanted)
    .map(({ start, end }) => ({ start: startOf(start), end: endOf(end - 1) + 1 }))
    .filter(({ start, end }) => !(/^\s/.test(old) && /\w/.test(text[start - 1] ?? '')) && !(/\s$/.test(old) && /\w/.test(text[end] ?? '')));
}

/** Each run of white space becomes one space, or one line break if it holds any, and lookalikes become their plain form. */
function fold(text: string): string {
  return text.replace(/\s{2,}|[^\S \n]|[‘’“”‐‑‒–—−]/g, (found) =>
    found.includes('\n') ? '\n' : (lookalikes.find((group) => group.includes(found))?.[0] ?? ' '),
  );
}

/** Finds where a place in the folded text is in the original. It must be asked in rising order. */
function unfolder(text: string): (folded: number) => number {
  const runs = text.matchAll(/\s{2,}/g);
  let run = runs.next().value;
  let dropped = 0;
  return (folded) => {
    for (; run && run.index < folded + dropped; run = runs.next().value) dropped += run[0].length - 1;
    return folded + dropped;
  };
}

function lineAt(text: string, index: number): number {
  let line = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < index; end = text.indexOf('\n', end + 1)) line++;
  return line;
}

/** A loose match leaves out the white space around `old`. This takes it into account, and indents `replacement` as the file does. */
function fit(text: string, span: Span, old: string, replacement: string): Span & { text: string } {
  const lineStart = text.lastIndexOf('\n', span.start) + 1;
  const beforeMatch = text.slice(lineStart, span.start).replace(/^\uFEFF/, '');
  const startsLine = beforeMatch.trim() === '';
  const lead = old.slice(0, old.length - old.trimStart().length);
  const trail = old.slice(old.trimEnd().length);

  const oldLines = filledLines(old);
  const fileLines = filledLines((startsLine ? beforeMatch : '') + text.slice(span.start, span.end));
  const pairs = oldLines.map((line, index): Indents => [indentOf(line), indentOf(fileLines[index] ?? line)]).slice(startsLine ? 0 : 1);
  // A first line copied without its indentation says nothing about the others.
  const telling = pairs.length > 1 && startsLine && lead === '' && pairs.slice(1).every(([a, b]) => a === b) ? pairs.slice(1) : pairs;

  const leadBreaks = lead.slice(0, lead.lastIndexOf('\n') + 1);
  const [first = '', ...rest] = (replacement.startsWith(leadBreaks) ? replacement.slice(leadBreaks.length) : replacement).split(/\r?\n/);
  const opening = startsLine ? reindent(first, telling === pairs ? pairs : pairs.slice(0, 1)) : lead ? first.trimStart() : first;
  const body = [opening, ...rest.map((line) => reindent(line, telling))].join('\n');

  const start = startsLine ? span.start - beforeMatch.length : span.start;
  if (!trail.includes('\n')) return { start, end: span.end, text: trail ? body.trimEnd() : body };
  const restOfLine = new RegExp(`${blank}*${lineBreak}`, 'y');
  restOfLine.lastIndex = span.end;
  const ending = restOfLine.exec(text)?.[0];
  const ownLine = body.replace(/\n\s*$/, '\n');
  return ending ? { start, end: span.end + ending.length, text: ownLine } : { start, end: span.end, text: body.trimEnd() };
}

type Indents = [written: string, inFile: string];

/** Translates a line's indentation by the closest one that `old` and the file have in common. */
function reindent(line: string, known: Indents[]): string {
  if (line.trim() === '') return line;
  const indent = indentOf(line);
  const [closest] = known.filter(([written]) => indent.startsWith(written)).sort(([a], [b]) => b.length - a.length);
  if (!closest) return line;
  const [written, inFile] = closest;
  const [spaces = '', tabs = ''] = known.find(([a, b]) => /^ +$/.test(a) && /^\t+$/.test(b)) ?? [];
  const extra = indent.slice(written.length);
  const spacesPerTab = Math.floor(spaces.length / tabs.length);
  return inFile + (spacesPerTab ? extra.replaceAll(' '.repeat(spacesPerTab), '\t') : extra) + line.slice(indent.length);
}

function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

function filledLines(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== '');
}

/** Shows the lines most like `old`, so that the model can copy them without reading the file again. */
function describeMiss(text: string, old: string): string {
  if (text.length > longestCompared) return '`old` was not found. Read the file with `find`, then copy the text exactly.';
  const comparable = (line: string): string => line.trim().slice(0, 200);
  const lines = text.split(/\r?\n/);
  const wanted = old.trim().split(/\r?\n/);
  const probes = [...wanted.map(comparable).entries()].sort(([, a], [, b]) => b.length - a.length).slice(0, 3);

  let best = { start: 0, score: 0 };
  for (let start = 0; start < lines.length; start++) {
    let score = 0;
    for (const [offset, probe] of probes) {
      const line = comparable(lines[start + offset] ?? '');
      score += 1 - distance(probe, line) / Math.max(probe.length, line.length, 1);
    }
    if (score > best.score) best = { start, score };
  }
  if (best.score < probes.length * 0.3) return '`old` was not found, nor anything like it. Read the file, then copy the text exactly.';
  const nearest = lines.slice(best.start, best.start + Math.min(wanted.length, 40)).map((line) => line.slice(0, 1000));
  return `\`old\` was not found. The nearest text is at line ${best.start + 1}; copy it exactly:\n${nearest.join('\n')}`;
}
