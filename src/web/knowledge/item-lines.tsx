import { FileText, Folder, Globe, StickyNote, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { KnowledgeItem } from '../../protocol/knowledge.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { IconButton } from '../parts/icon-button.tsx';
import { type GrowingList, useGrowingList } from '../parts/use-growing-list.tsx';
import { api } from '../state/api.ts';
import { useLanguage, useText } from '../state/text.ts';
import { linkTo } from './link.ts';

const icons = { note: StickyNote, file: FileText, folder: Folder, page: Globe };

/** A folder's files or, with no folder, all that was added by itself. */
export function useItems(folder?: string): GrowingList<KnowledgeItem> {
  return useGrowingList(['knowledge'], async (limit) => (await api.knowledge.$get({ query: { folder, limit: String(limit) } })).json());
}

export function ItemLines({ items }: { items: GrowingList<KnowledgeItem> }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const [leaving, setLeaving] = useState<KnowledgeItem>();
  const removal = ({ title }: KnowledgeItem): string => t({ en: `Remove “${title}”`, zh: `移除“${title}”` });
  return (
    <>
      <ul className="lines">
        {items.value?.map((item) => {
          const { id, kind, title, source, folder, problem, updatedAt } = item;
          const Icon = icons[kind];
          return (
            <li key={id}>
              <Icon />
              <Link href={linkTo(item)} className="grow">
                <b className="ellipsis">{title}</b>
                {problem ? (
                  <span className="failed">{describeProblem(problem, language)}</span>
                ) : (
                  <span className="muted ellipsis">{(!folder && source) || new Date(updatedAt).toLocaleDateString(language)}</span>
                )}
              </Link>
              {!folder && <IconButton icon={Trash2} label={removal(item)} onClick={() => setLeaving(item)} />}
            </li>
          );
        })}
      </ul>
      {items.more}
      {leaving && (
        <FormDialog
          title={removal(leaving)}
          confirm={t({ en: 'Remove', zh: '移除' })}
          danger
          submit={() => api.knowledge[':id'].$delete({ param: { id: leaving.id } })}
          onClose={() => setLeaving(undefined)}
        >
          {t(
            leaving.kind === 'note'
              ? { en: 'The note is deleted for good.', zh: '这条笔记将被永久删除。' }
              : { en: 'Protean forgets its text. The original stays where it is.', zh: 'Protean 会忘记其中的文字，原件不受影响。' },
          )}
        </FormDialog>
      )}
    </>
  );
}
