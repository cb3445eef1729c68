import type { ReactNode } from 'react';
import { longestNote, longestTitle } from '../../protocol/knowledge.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useFields } from '../state/use-fields.ts';

export function NoteDialog({ note, onClose }: { note?: { id: string; title: string; text: string }; onClose(): void }): ReactNode {
  const t = useText();
  const [json, field] = useFields({ title: note?.title ?? '', text: note?.text ?? '' });
  return (
    <FormDialog
      title={t({ en: 'Note', zh: '笔记' })}
      confirm={t({ en: 'Save', zh: '保存' })}
      submit={() => (note ? api.knowledge[':id'].$put({ param: { id: note.id }, json }) : api.knowledge.notes.$post({ json }))}
      onClose={onClose}
      body={
        <>
          <label>
            {t({ en: 'Title (optional)', zh: '标题（可选）' })}
            <input maxLength={longestTitle} {...field('title')} />
          </label>
          <label>
            {t({ en: 'Text', zh: '内容' })}
            <textarea required rows={10} maxLength={longestNote} {...field('text')} />
          </label>
        </>
      }
    />
  );
}
