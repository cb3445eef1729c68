import { BookOpen, Globe } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Source } from '../../protocol/web.ts';
import { linkTo } from '../knowledge/link.ts';
import { useText } from '../state/text.ts';
import type { Turn } from './turns.ts';

const shownAtFirst = 4;

/** The pages and passages that a turn read or found. They come from the tools, so a model cannot make one up. */
export function Sources({ results, replies, citations }: Pick<Turn, 'results' | 'replies' | 'citations'>): ReactNode {
  const t = useText();
  const [isWhole, setWhole] = useState(false);
  const found = [...results.values()].flatMap(({ sources = [] }) => sources);
  if (!found.length && !citations.length) return null;
  const cited = firstOfEach(citations, ({ id }) => id);
  const written = replies.map(({ text }) => text).join('\n');
  const named = new Set(found.map(({ url }) => url).filter((url) => written.includes(url)));
  const weight = ({ url, isRead }: Source): number => (named.has(url) ? 2 : 0) + (isRead ? 1 : 0);
  found.sort((a, b) => weight(b) - weight(a));
  const sources = firstOfEach(found, ({ url }) => url);
  const hidden = isWhole ? 0 : Math.max(0, sources.length - shownAtFirst) + Math.max(0, cited.length - shownAtFirst);
  return (
    <nav className="row sources" aria-label={t({ en: 'Sources', zh: '来源' })}>
      {cited.slice(0, isWhole ? undefined : shownAtFirst).map((citation) => (
        <Link key={citation.id} href={linkTo(citation)}>
          <BookOpen />
          <span className="ellipsis">{citation.title}</span>
        </Link>
      ))}
      {sources.slice(0, isWhole ? undefined : shownAtFirst).map(({ url, title }) => (
        <a key={url} href={url} title={url} target="_blank" rel="noreferrer">
          <Globe />
          {title && <span className="ellipsis">{title}</span>}
          <span className="ellipsis host">{URL.parse(url)?.host.replace(/^www\./, '')}</span>
        </a>
      ))}
      {hidden > 0 && (
        <button type="button" className="small" onClick={() => setWhole(true)}>
          {t({ en: `${hidden} more`, zh: `还有 ${hidden} 个` })}
        </button>
      )}
    </nav>
  );
}

function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return Array.from(Map.groupBy(items, keyOf).values(), ([first]) => first as Item);
}
