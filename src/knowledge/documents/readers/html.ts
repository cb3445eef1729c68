import Turndown from 'turndown';
import { markdownTable } from './table.ts';

const neverShown = 'script, style, noscript, template, svg, iframe, [hidden]';
const aroundTheContent = 'nav, [role=navigation], body > header, body > footer, dialog';
const widestSpan = 100;

/** A whole page. With its `url`, links are made absolute and the site's menus are left out. */
export function pageToMarkdown(html: string, url?: string): string {
  const absolute = (attribute: string): HTMLRewriterTypes.HTMLRewriterElementContentHandlers => ({
    element(element) {
      const address = URL.parse(element.getAttribute(attribute) ?? '', url);
      if (address) element.setAttribute(attribute, address.href);
    },
  });
  const rewriter = new HTMLRewriter().on(url ? `${neverShown}, ${aroundTheContent}` : neverShown, {
    element: (element) => void element.remove(),
  });
  rewriter.on('head > title, html > title', { element: (title) => void title.before('<p>', { html: true }).after('</p>', { html: true }) });
  if (url) rewriter.on('a[href]', absolute('href')).on('img[src]', absolute('src'));
  return htmlToMarkdown(rewriter.transform(html));
}

export function htmlToMarkdown(html: string): string {
  const turndown = new Turndown({
    headingStyle: 'atx',
    codeBlockStyle: 'fenced',
    emDelimiter: '*',
    hr: '---',
    br: '',
  });
  // The reader is a model, which should be able to quote and search for the words as they were written.
  turndown.escape = (text) => text;
  const cells = new WeakMap<Node, string>();
  turndown.addRule('cell', {
    filter: ['td', 'th'],
    replacement(content, cell) {
      cells.set(cell, content);
      return `\n\n${content}\n\n`;
    },
  });
  turndown.addRule('table', {
    // A table that holds tables is layout.
    filter: (node) => node.nodeName === 'TABLE' && !node.querySelector('table'),
    replacement: (_, table) => `\n\n${table.querySelector('caption')?.textContent ?? ''}\n\n${markdownTable(gridOf(table, cells))}\n\n`,
  });
  // Turndown's own rule counts an item's elder siblings anew for each item.
  const numbers = new WeakMap<Node, number>();
  turndown.addRule('item', {
    filter: 'li',
    replacement(content, item) {
      const list = item.parentNode as HTMLElement;
      const number = Number(item.getAttribute('value') ?? numbers.get(list) ?? list.getAttribute('start') ?? 1);
      numbers.set(list, number + 1);
      const marker = list.nodeName === 'OL' && Number.isInteger(number) ? `${number}. ` : '- ';
      const text = content.replace(/^\n+/, '').trimEnd() + (content.endsWith('\n') ? '\n' : '');
      return `${marker}${text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)}${item.nextSibling ? '\n' : ''}`;
    },
  });
  turndown.addRule('struck', { filter: ['del', 's'], replacement: (content) => `~~${content}~~` });
  turndown.addRule('raised', {
    filter: (node) => node.nodeName === 'SUP' && !node.querySelector('a'),
    replacement: (content) => `^${content}^`,
  });
  turndown.addRule('bare code', {
    filter: (node) => node.nodeName === 'PRE' && node.firstChild?.nodeName !== 'CODE',
    replacement: (_, node) => `\n\n\`\`\`\n${node.textContent}\n\`\`\`\n\n`,
  });
  turndown.addRule('embedded image', {
    filter: (node) => node.nodeName === 'IMG' && /^(data:|$)/.test(node.getAttribute('src') ?? ''),
    replacement: (_, image) => `[${['Image', image.getAttribute('alt')].filter(Boolean).join(': ')}]`,
  });
  return turndown.turndown(html);
}

/** A cell that spans rows is repeated in each, so that every row reads alone. */
function gridOf(table: HTMLElement, cells: WeakMap<Node, string>): string[][] {
  const rows = Array.from(table.querySelectorAll('tr'));
  const grid = rows.map((): string[] => []);
  rows.forEach((row, top) => {
    let column = 0;
    for (const cell of Array.from(row.children)) {
      while (grid[top]?.[column] !== undefined) column++;
      const span = (attribute: string): number => Math.max(Number(cell.getAttribute(attribute)) || 1, 1);
      const texts = [cells.get(cell) ?? '', ...Array(Math.min(span('colspan'), widestSpan) - 1).fill('')];
      for (const covered of grid.slice(top, top + span('rowspan')))
        for (const [offset, text] of texts.entries()) covered[column + offset] = text;
    }
  });
  return grid;
}
