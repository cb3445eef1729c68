import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { linkTo } from './link.ts';

const typingMs = 200;

export function Hits({ query }: { query: string }): ReactNode {
  const t = useText();
  const [settled, setSettled] = useState(query);
  useEffect(() => {
    const timer = setTimeout(setSettled, typingMs, query);
    return () => clearTimeout(timer);
  }, [query]);
  const { value: hits, problem } = useLoaded(async () => (await api.knowledge.search.$post({ json: { query: settled } })).json(), settled);
  return (
    <div className="stack">
      <ProblemNote problem={problem} />
      {hits?.length === 0 && <p className="muted">{t({ en: 'Nothing matches.', zh: '没有匹配的内容。' })}</p>}
      {hits?.map((hit) => (
        <Link key={`${hit.id} ${hit.start}`} href={linkTo(hit)} className="knowledge-hit">
          <b className="ellipsis">{[hit.title, hit.heading].filter(Boolean).join(' › ')}</b>
          <span className="plain secondary">{hit.text}</span>
        </Link>
      ))}
    </div>
  );
}
