import { CircleAlert, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { LogEntry } from '../../protocol/log.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { CopyButton } from '../parts/copy-button.tsx';
import { momentInWords } from '../parts/format.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useChat } from '../state/session.ts';
import { useLanguage, useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useWatched } from '../state/use-loaded.ts';

const shownAtFirst = 5;

export function LogViewer(): ReactNode {
  const t = useText();
  const { value: entries } = useWatched(['log', 'chat-deleted'], async () => (await api.log.$get()).json());
  const { busy, problem, run } = useAction();
  const [showsAll, setShowsAll] = useState(false);
  const asText = (): string => (entries ?? []).map(({ at, level, text }) => `${new Date(at).toISOString()} ${level} ${text}`).join('\n');
  return (
    <section className="card stack log">
      <header className="row">
        <h2 className="grow">{t({ en: 'Log', zh: '日志' })}</h2>
        {!!entries?.length && (
          <>
            <CopyButton text={asText} label={{ en: 'Copy the log', zh: '复制日志' }} />
            <button type="button" className="small" disabled={busy} onClick={() => run(() => api.log.$delete())}>
              {t({ en: 'Clear', zh: '清空' })}
            </button>
          </>
        )}
      </header>
      {entries && (
        <p className="muted">
          {t(
            entries.length
              ? {
                  en: 'The latest failures and warnings, with keys and tokens removed.',
                  zh: '最近的故障和警告，其中的密钥和令牌已被移除。',
                }
              : { en: 'No failures or warnings.', zh: '没有故障或警告。' },
          )}
        </p>
      )}
      {!!entries?.length && (
        <ul className="lines">
          {entries.slice(0, showsAll ? undefined : shownAtFirst).map((entry) => (
            <Line key={entry.id} {...entry} />
          ))}
        </ul>
      )}
      <ProblemNote problem={problem} />
      {!showsAll && entries && entries.length > shownAtFirst && (
        <button type="button" className="small show-all" onClick={() => setShowsAll(true)}>
          {t({ en: `Show all ${entries.length}`, zh: `显示全部 ${entries.length} 条` })}
        </button>
      )}
    </section>
  );
}

function Line({ at, level, text, problem, chat }: LogEntry): ReactNode {
  const t = useText();
  const language = useLanguage();
  const title = useChat(chat)?.title;
  const [first, ...rest] = (problem ? describeProblem(problem, language) : text).split('\n');
  const Icon = level === 'error' ? CircleAlert : TriangleAlert;
  return (
    <li data-level={level}>
      <Icon role="img" aria-label={t(level === 'error' ? { en: 'Failure', zh: '故障' } : { en: 'Warning', zh: '警告' })} />
      <div className="grow">
        <p>{first}</p>
        {rest.length > 0 && (
          <details className="fold">
            <summary>{t({ en: 'Details', zh: '详情' })}</summary>
            <pre>{rest.join('\n')}</pre>
          </details>
        )}
        <p className="muted ellipsis">
          {momentInWords(at, language, { timeStyle: 'medium' })}
          {title && ' · '}
          {title && <Link href={`/chats/${chat}`}>{title}</Link>}
        </p>
      </div>
    </li>
  );
}
