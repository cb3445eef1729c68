// The two ends of a form that fills a page.
import { ArrowLeft, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Phrase } from '../../protocol/language.ts';
import { useText } from '../state/text.ts';
import type { Action } from '../state/use-action.ts';
import { ProblemNote } from './problem-note.tsx';

export function BackHeader({
  href,
  label,
  title,
  children,
}: {
  href: string;
  label: Phrase;
  title: string;
  children?: ReactNode;
}): ReactNode {
  const t = useText();
  return (
    <header className="row">
      <Link href={href} className="btn-icon" aria-label={t(label)} title={t(label)}>
        <ArrowLeft />
      </Link>
      <h1 className="grow">{title}</h1>
      {children}
    </header>
  );
}

const save: Phrase = { en: 'Save', zh: '保存' };

export function FormEnd({ action, cancel, confirm = save }: { action: Action; cancel(): void; confirm?: Phrase }): ReactNode {
  const t = useText();
  return (
    <>
      <ProblemNote problem={action.problem} />
      <div className="row actions">
        <button type="button" onClick={cancel}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        <button type="submit" className="btn-primary" disabled={action.busy}>
          {action.busy && <LoaderCircle className="spin" />}
          {t(confirm)}
        </button>
      </div>
    </>
  );
}
