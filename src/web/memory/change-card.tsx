import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Phrase } from '../../protocol/language.ts';
import type { Revision } from '../../protocol/learning.ts';
import { momentInWords } from '../parts/format.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useLanguage, useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';

/** The request for a revision or a proposal. */
export const at = (id: number) => ({ param: { id: String(id) } });

interface CardProps {
  title: string;
  standing: Phrase;
  /** When it was made and in which chat. A card in that chat leaves it out. */
  source?: Pick<Revision, 'at' | 'chat'> | undefined;
  buttons?: ReactNode;
  children?: ReactNode;
}

export function ChangeCard({ title, standing, source, buttons, children }: CardProps): ReactNode {
  const t = useText();
  const language = useLanguage();
  return (
    <section className="card stack change-card" aria-label={title}>
      <header className="row">
        <span className="grow">
          <b>{title}</b>
          <span className="muted">
            {t(standing)}
            {source && ` · ${momentInWords(source.at, language)}`}
            {source?.chat && ' · '}
            {source?.chat && <Link href={`/chats/${source.chat}`}>{t({ en: 'Open the chat', zh: '打开对话' })}</Link>}
          </span>
        </span>
        {buttons && <span className="row">{buttons}</span>}
      </header>
      {children}
    </section>
  );
}

/** The end of an open proposal's card. With no `accept`, it cannot be accepted yet. */
export function ProposalButtons({ id, accept }: { id: number; accept: (() => Promise<unknown>) | undefined }): ReactNode {
  const t = useText();
  const { busy, problem, run } = useAction();
  return (
    <>
      <ProblemNote problem={problem} />
      <div className="row actions">
        <button type="button" className="small" disabled={busy} onClick={() => run(() => api.inbox[':id'].decline.$post(at(id)))}>
          {t({ en: 'Decline', zh: '拒绝' })}
        </button>
        <button type="button" className="small btn-primary" disabled={busy || !accept} onClick={() => accept && run(accept)}>
          {t({ en: 'Accept', zh: '接受' })}
        </button>
      </div>
    </>
  );
}
