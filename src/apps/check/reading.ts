// What can be told from an app's files without running them.
import { extname, posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import type { Finding } from '../../protocol/app-check.ts';
import { blockedFinding, missingFinding } from './findings.ts';

/** The text of one of the app's files, or nothing if there is none. */
export type Reader = (file: string) => string | undefined;

const directives: Record<string, string> = { script: 'script', link: 'style', img: 'img', iframe: 'frame' };
const longestSource = 160;

/** A browser drops a script that is never closed, and reports nothing. Replies that reach their length limit end so. */
export function unfinishedPage(html: string): Finding[] {
  let open: string | undefined;
  new HTMLRewriter()
    .on('script, style, textarea', {
      element(element) {
        if (!element.canHaveContent) return;
        open = element.tagName;
        element.onEndTag(() => {
          open = undefined;
        });
      },
    })
    .transform(html);
  return open ? [{ code: 'unfinished', values: { tag: open }, file: 'index.html' }] : [];
}

/** For when there is no browser: syntax errors, and what the page or its modules name but cannot load. */
export function faultsInSource(read: Reader, libraries: string[]): Finding[] {
  const html = read('index.html') ?? '';
  const findings: Finding[] = [];
  const visited = new Set<string>();

  function follow(address: string, directive: string, from: string): void {
    if (/^(https?:)?\/\//i.test(address)) return void findings.push({ ...blockedFinding(directive, address, libraries), file: from });
    const path = address.replace(/[?#].*/, '');
    if (!path || /^\w+:/.test(path) || libraries.includes(path)) return;
    if (path.startsWith('/libs/')) return void findings.push(missingFinding(path, libraries));
    if (path.startsWith('/')) return void findings.push({ ...blockedFinding(directive, path, libraries), file: from });
    const file = posix.join(posix.dirname(from), percentDecoded(path));
    if (visited.has(file)) return;
    visited.add(file);
    const text = read(file);
    if (text === undefined) findings.push(missingFinding(file, libraries));
    else if (directive === 'script' && extname(file) !== '.json') parse(text, file, 0);
  }

  function parse(code: string, file: string, linesBefore: number): void {
    try {
      for (const { path } of new Bun.Transpiler({ loader: 'js' }).scan(code).imports)
        if (/^(\.|\/|https?:)/.test(path)) follow(path, 'script', file);
    } catch (error) {
      findings.push(syntaxFinding(error, file, linesBefore));
    }
  }

  let script = '';
  new HTMLRewriter()
    .on('script[src], link[rel=stylesheet], img[src], iframe[src]', {
      element: (element) =>
        follow(element.getAttribute('src') ?? element.getAttribute('href') ?? '', directives[element.tagName] ?? '', 'index.html'),
    })
    .on('script:not([src]):not([type]), script[type=module], script[type$=javascript]', {
      text({ text, lastInTextNode }) {
        script += text;
        if (!lastInTextNode) return;
        parse(script, 'index.html', html.slice(0, html.indexOf(script)).split('\n').length - 1);
        script = '';
      },
    })
    .transform(html);
  return findings;
}

/** From what Bun's transpiler threw. */
export function syntaxFinding(error: unknown, file: string, linesBefore = 0): Finding {
  const { message, position } = (error instanceof AggregateError ? error.errors[0] : error) as BuildMessage;
  return { code: 'error', values: { message: `SyntaxError: ${message}` }, file, line: position ? linesBefore + position.line : undefined };
}

export function withSource(finding: Finding, read: Reader): Finding {
  const { file, line } = finding;
  const source = file && line ? read(file)?.split('\n')[line - 1]?.trim() : undefined;
  return source ? { ...finding, source: source.slice(0, longestSource).toWellFormed() } : finding;
}
