import { ArrowLeft, Pencil } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Link } from 'wouter';
import { longestNote, longestTitle } from '../../protocol/knowledge.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useWatched } from '../state/use-loaded.ts';
import { ItemLines } from './item-lines.tsx';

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
  const files = useWatched(['knowledge'], async () => (await api.knowledge.$get({ query: { folder: id } })).json()).value;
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
          {item.kind === 'folder' && files && <ItemLines items={files} />}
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

export function NoteDialog({ note, onClose }: { note?: { id: string; title: string; text: string }; onClose(): void }): ReactNode {
  const t = useText();
  const title = useRef<HTMLInputElement>(null);
  const text = useRef<HTMLTextAreaElement>(null);
  function save(): Promise<unknown> {
    const json = { title: title.current?.value ?? '', text: text.current?.value ?? '' };
    return note ? api.knowledge[':id'].$put({ param: { id: note.id }, json }) : api.knowledge.notes.$post({ json });
  }
  const fields = (
    <>
      <label>
        {t({ en: 'Title (optional)', zh: '标题（可选）' })}
        <input ref={title} defaultValue={note?.title} maxLength={longestTitle} />
      </label>
      <label>
        {t({ en: 'Text', zh: '内容' })}
        <textarea ref={text} defaultValue={note?.text} rows={10} maxLength={longestNote} required />
      </label>
    </>
  );
  return (
    <FormDialog
      title={t({ en: 'Note', zh: '笔记' })}
      confirm={t({ en: 'Save', zh: '保存' })}
      body={fields}
      submit={save}
      onClose={onClose}
    />
  );
}
