import { ArrowLeft, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useWatched } from '../state/use-loaded.ts';
import { ItemLines, useItems } from './item-lines.tsx';
import { NoteDialog } from './note-dialog.tsx';

const charactersBefore = 10_000;

const reveal = (mark: HTMLElement | null): void => mark?.scrollIntoView({ block: 'center' });

/** An item's text, with the passage from `start` to `end` marked, or a folder's files. */
export function ItemView({ id, start, end }: { id: string; start: number; end: number }): ReactNode {
  const t = useText();
  const [from, setFrom] = useState(Math.max(0, start - charactersBefore));
  const [isEditing, setEditing] = useState(false);
  const { value: item, problem } = useWatched(
    ['knowledge'],
    async () => (await api.knowledge[':id'].$get({ param: { id: encodeURIComponent(id) }, query: { from: String(from) } })).json(),
    from,
  );
  const [first, last] = [start, end].map((offset) => Math.max(0, offset - (item?.start ?? 0)));
  const marked = item?.text.slice(first, last);
  return (
    <div className="sheet knowledge">
      <Link href="/knowledge" className="row muted">
        <ArrowLeft /> {t({ en: 'Knowledge', zh: '知识库' })}
      </Link>
      <ProblemNote problem={problem ?? item?.problem ?? undefined} />
      {item && !problem && (
        <>
          <header className="row between">
            <h1>{item.title}</h1>
            {item.kind === 'note' && (
              <button type="button" onClick={() => setEditing(true)}>
                <Pencil /> {t({ en: 'Edit', zh: '编辑' })}
              </button>
            )}
          </header>
          {item.source &&
            (item.kind === 'page' ? (
              <a href={item.source} target="_blank" rel="noreferrer">
                {item.source}
              </a>
            ) : (
              <p className="muted">{item.source}</p>
            ))}
          {item.kind === 'folder' && <FolderFiles id={id} />}
          {from > 0 && item.kind !== 'note' && (
            <button type="button" onClick={() => setFrom(0)}>
              {t({ en: 'From the beginning', zh: '从头开始' })}
            </button>
          )}
          <p className="plain">
            {item.text.slice(0, first)}
            {marked && <mark ref={reveal}>{marked}</mark>}
            {item.text.slice(last)}
          </p>
          {item.next !== null && (
            <button
              type="button"
              onClick={({ currentTarget }) => {
                setFrom(item.next ?? 0);
                currentTarget.parentElement?.scrollIntoView();
              }}
            >
              {t({ en: 'Read on', zh: '继续阅读' })}
            </button>
          )}
          {isEditing && <NoteDialog note={item} onClose={() => setEditing(false)} />}
        </>
      )}
    </div>
  );
}

function FolderFiles({ id }: { id: string }): ReactNode {
  return <ItemLines items={useItems(id)} />;
}
