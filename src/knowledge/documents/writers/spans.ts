import { decodeHTMLStrict } from 'entities';
import type { MarkedToken, Token } from 'marked';
import { withoutControls } from '../xml.ts';

export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  code?: boolean;
  link?: string;
}

export const plainText = (spans: Span[]): string => spans.map(({ text }) => text).join('');

export function spansOf(tokens: Token[], style: Omit<Span, 'text'> = {}): Span[] {
  return (tokens as MarkedToken[]).flatMap((token): Span[] => {
    switch (token.type) {
      case 'strong':
      case 'em':
      case 'del':
        return spansOf(token.tokens, { ...style, [{ strong: 'bold', em: 'italic', del: 'struck' }[token.type]]: true });
      case 'link':
        return spansOf(token.tokens, /^(https?|mailto):/i.test(token.href) ? { ...style, link: token.href } : style);
      case 'codespan':
        return [{ ...style, text: token.text, code: true }];
      case 'br':
        return [{ text: '\n' }];
      case 'image':
        throw new Error(`The image ${token.href} cannot be placed. It must be a file on this computer, in a paragraph of its own.`);
      default: {
        const text = 'text' in token ? token.text : '';
        return [{ ...style, text: /^<br\s*\/?>$/i.test(text) ? '\n' : withoutControls(decodeHTMLStrict(text)) }];
      }
    }
  });
}
