import type { Token, Tokens } from 'marked';
import { decodeEntities, type Node, parseBlocks } from './syntax.ts';

/** A message without its markers, for pasting where Markdown means nothing. A table's cells are parted by tabs. */
export function plainText(markdown: string): string {
  return joined(parseBlocks(markdown), '\n\n');
}

function joined(tokens: Token[], between = ''): string {
  return tokens
    .map((token) => textOf(token as Node))
    .filter(Boolean)
    .join(between);
}

function textOf(node: Node): string {
  switch (node.type) {
    case 'list':
      return node.items.map((item, index) => itemText(item, node.ordered ? `${Number(node.start) + index}. ` : '• ')).join('\n');
    case 'table':
      return [node.header, ...node.rows]
        .map((cells) => cells.map(({ tokens }) => joined(tokens).replaceAll('\n', ' ')).join('\t'))
        .join('\n');
    case 'blockquote':
      return joined(node.tokens, '\n\n');
    case 'link':
    case 'image': {
      const label = joined(node.tokens);
      const isAddress = [node.href, node.href.replace(/^(https?:\/\/|mailto:)/, '')].includes(label);
      return isAddress ? label : label ? `${label} (${node.href})` : node.href;
    }
    case 'maths':
    case 'maths-block':
      return node.tex ?? node.raw;
    case 'code':
    case 'codespan':
    case 'escape':
      return node.text;
    case 'br':
      return '\n';
    default:
      if ('tokens' in node && node.tokens) return joined(node.tokens);
      return node.type === 'text' ? decodeEntities(node.text) : '';
  }
}

function itemText({ task, checked, tokens }: Tokens.ListItem, bullet: string): string {
  const marker = task ? `${checked ? '☑' : '☐'} ` : bullet;
  return marker + joined(tokens, '\n').replaceAll('\n', `\n${' '.repeat(marker.length)}`);
}
