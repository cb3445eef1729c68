import type { Token, Tokens } from 'marked';
import { createElement, Fragment, memo, type ReactNode, useMemo, useState } from 'react';
import { Groups } from '../parts/groups.tsx';
import { KeepSelection } from '../parts/keep-selection.tsx';
import { BlockGroup } from './block-group.tsx';
import { CodeBlock } from './code-block.tsx';
import { renderInline } from './inline.tsx';
import { Maths } from './maths.tsx';
import { MarkdownStream } from './stream.ts';
import { type Node, parseBlocks } from './syntax.ts';
import { Table } from './table.tsx';

const blocksInGroup = 24;
const itemsInGroup = 50;
const longestLaidOutWhole = 2000;

/** Markdown as React elements. No HTML string is ever made, so nothing that a model writes can run. */
export const Markdown = memo(({ text, isStreaming = false }: { text: string; isStreaming?: boolean }): ReactNode => {
  const [stream] = useState(() => new MarkdownStream());
  // Only the whole text tells where a reference link leads.
  const blocks = useMemo(() => (isStreaming ? stream.read(text) : parseBlocks(text)), [stream, text, isStreaming]);
  const isLong = text.length > longestLaidOutWhole;
  return (
    <KeepSelection className="markdown">
      <Groups
        items={blocks}
        size={blocksInGroup}
        version={isLong}
        render={(group) => (
          <BlockGroup nodes={group} isSkippable={isLong}>
            {createElement(Fragment, null, ...blocksOf(group))}
          </BlockGroup>
        )}
      />
    </KeepSelection>
  );
});

// Blocks are only ever added at the end, so their order is their identity, and they are spread as children in place of keys.
function blocksOf(nodes: Token[]): ReactNode[] {
  return nodes
    .filter(({ type }) => !['space', 'def', 'checkbox'].includes(type))
    .map((node) => createElement(Block, { node: node as Node }));
}

const Block = memo(({ node }: { node: Node }): ReactNode => {
  switch (node.type) {
    case 'paragraph':
    case 'text':
      return Boolean(node.tokens?.length) && <p>{renderInline(node.tokens ?? [])}</p>;
    case 'heading':
      return createElement(`h${Math.min(node.depth + 1, 4)}`, null, renderInline(node.tokens));
    case 'blockquote':
      return createElement('blockquote', null, ...blocksOf(node.tokens));
    case 'list':
      return (
        <Groups items={node.items} size={itemsInGroup} version={node.start} render={(items, skipped) => renderList(node, items, skipped)} />
      );
    case 'list_item': {
      const box = node.task && (
        <input type="checkbox" checked={node.checked} aria-label={node.text.replace(/\n.*/s, '')} aria-disabled tabIndex={-1} readOnly />
      );
      return createElement('li', { className: box ? 'task' : undefined }, box, ...blocksOf(node.tokens));
    }
    case 'code':
      return (
        <CodeBlock
          code={node.text.trimEnd()}
          language={/^[\w+#.-]*/.exec(node.lang ?? '')?.[0].toLowerCase() ?? ''}
          isOpen={Boolean(node.isOpen)}
        />
      );
    case 'maths-block':
      if (node.tex === undefined) return !node.isOpen && <p className="plain">{node.raw}</p>;
      return (
        <p>
          <Maths tex={node.tex} isDisplayed />
        </p>
      );
    case 'table':
      return <Table table={node} />;
    case 'hr':
      return <hr />;
    default:
      return null;
  }
});

function renderList({ ordered, start }: Tokens.List, items: Tokens.ListItem[], skipped: number): ReactNode {
  const attributes = { start: ordered ? Number(start) + skipped : undefined, className: skipped ? 'continued' : undefined };
  return createElement(ordered ? 'ol' : 'ul', attributes, ...blocksOf(items));
}
