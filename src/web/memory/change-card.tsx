import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Phrase } from '../../protocol/language.ts';
import type { Revision } from '../../protocol/learning.ts';
import { momentInWords } from '../parts/format.ts';
import { useLanguage, useText } from '../state/text.ts';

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
        {buttons}
      </header>
      {children}
    </section>
  );
}
