// Markdown as a flat list of blocks, which the writers of Word, PDF and PowerPoint files share.
import { Marked, type MarkedToken, type Token } from 'marked';
import cjkFriendly from 'marked-cjk-friendly';
import { withoutControls } from '../xml.ts';
import { plainText, type Span, spansOf } from './spans.ts';

export type Alignment = 'left' | 'center' | 'right';

export interface Image {
  data: Uint8Array;
  type: 'png' | 'jpg';
  width: number;
  height: number;
}

export type Block =
  | { kind: 'heading'; level: number; spans: Span[] }
  /** `depth` counts the lists around it. */
  | { kind: 'paragraph'; depth: number; isQuote: boolean; spans: Span[] }
  | { kind: 'item'; depth: number; list: List; number: number; spans: Span[] }
  | { kind: 'code'; text: string }
  | { kind: 'table'; alignments: Alignment[]; rows: Span[][][] }
  | { kind: 'image'; description: string; image: Image }
  | { kind: 'rule' };

export type BlockOf<Kind extends Block['kind']> = Extract<Block, { kind: Kind }>;

export interface List {
  isOrdered: boolean;
  start: number;
}

/** `images` are by their address in the Markdown. HTML stays text. */
export function blocksOf(markdown: string, images: Map<string, Image>): Block[] {
  const blocks: Block[] = [];

  function add(tokens: Token[], depth: number, isQuote: boolean): void {
    for (const token of tokens as MarkedToken[]) {
      switch (token.type) {
        case 'heading':
          blocks.push({ kind: 'heading', level: token.depth, spans: spansOf(token.tokens) });
          break;
        case 'code':
          blocks.push({ kind: 'code', text: token.text.replaceAll('\t', '    ') });
          break;
        case 'hr':
          blocks.push({ kind: 'rule' });
          break;
        case 'blockquote':
          add(token.tokens, depth, true);
          break;
        case 'table': {
          const rows = [token.header, ...token.rows].map((row) => row.map((cell) => spansOf(cell.tokens)));
          blocks.push({ kind: 'table', rows, alignments: token.align.map((given, column) => given ?? alignmentOf(rows, column)) });
          break;
        }
        case 'list': {
          const list = { isOrdered: token.ordered, start: token.start || 1 };
          for (const [index, { tokens: inside, task, checked }] of token.items.entries()) {
            const [first, ...rest] = inside.filter(({ type }) => type !== 'checkbox');
            const opensWithText = first?.type === 'text' || first?.type === 'paragraph';
            const spans = [
              ...(task ? [{ text: checked ? '■ ' : '□ ' }] : []),
              ...(opensWithText ? spansOf(withoutImages(first.tokens ?? [])) : []),
            ];
            blocks.push({ kind: 'item', depth, list, number: list.start + index, spans });
            if (opensWithText) addImages(first.tokens ?? []);
            add(opensWithText || !first ? rest : [first, ...rest], depth + 1, isQuote);
          }
          break;
        }
        case 'paragraph':
        case 'text':
        case 'html': {
          const inline = ('tokens' in token && token.tokens) || [{ type: 'text', raw: '', text: token.text.trimEnd() }];
          const spans = spansOf(withoutImages(inline));
          if (plainText(spans).trim()) blocks.push({ kind: 'paragraph', depth, isQuote, spans });
          addImages(inline);
        }
      }
    }
  }

  const withoutImages = (inline: Token[]): Token[] => inline.filter((token) => token.type !== 'image' || !images.has(token.href));

  function addImages(inline: Token[]): void {
    for (const token of inline) {
      const image = token.type === 'image' && images.get(token.href);
      if (image) blocks.push({ kind: 'image', description: token.text, image });
    }
  }

  add(new Marked({ breaks: true }, cjkFriendly()).lexer(withoutControls(markdown)), 0, false);
  return blocks;
}

function alignmentOf(rows: Span[][][], column: number): Alignment {
  const texts = rows
    .slice(1)
    .map((row) => plainText(row[column] ?? []))
    .filter(Boolean);
  return texts.length && texts.every((text) => /^[-+(]?\p{Sc}?[\d,. ]+[%)]?$/u.test(text)) ? 'right' : 'left';
}
