import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { describeEffect } from '../../protocol/describe-effects.ts';
import type { Phrase } from '../../protocol/language.ts';
import type { Activity, Allower, Refuser } from '../../protocol/safety.ts';
import { momentInWords } from '../parts/format.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useChat } from '../state/session.ts';
import { useLanguage, useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';

const pageSize = 10;

const allowers: Record<Allower, Phrase> = {
  default: { en: 'Allowed by default', zh: '默认允许' },
  grant: { en: 'Allowed by a grant', zh: '由已有许可允许' },
  user: { en: 'You allowed it', zh: '你允许了' },
  flag: { en: 'Allowed by --yes', zh: '由 --yes 允许' },
};

const refusers: Record<Refuser, Phrase> = {
  rule: { en: 'Denied: protected', zh: '已禁止：受保护' },
  switch: { en: 'Denied: switched off', zh: '已禁止：功能已关闭' },
  user: { en: 'You declined', zh: '你拒绝了' },
  nobody: { en: 'Refused: nobody to ask', zh: '已拒绝：无人可询问' },
};

/** The record of what was done, and who allowed it. */
export function ActivityRecord(): ReactNode {
  const t = useText();
  const [isNotable, setNotable] = useState(false);
  return (
    <section className="card stack">
      <header className="row between">
        <h2>{t({ en: 'Activity', zh: '操作记录' })}</h2>
        <label>
          <input type="checkbox" checked={isNotable} onChange={() => setNotable(!isNotable)} />
          <span className="muted">{t({ en: 'Only what needed permission', zh: '只看需要许可的操作' })}</span>
        </label>
      </header>
      <Lines key={String(isNotable)} isNotable={isNotable} />
    </section>
  );
}

function Lines({ isNotable }: { isNotable: boolean }): ReactNode {
  const t = useText();
  const [{ lines, hasMore }, setLoaded] = useState<{ lines?: Activity[]; hasMore?: boolean }>({});
  const { busy, problem, run } = useAction();
  const loadMore = () =>
    run(async () => {
      const limit = lines ? 10 * pageSize : pageSize;
      const query = { notable: String(isNotable), limit: String(limit + 1), ...(lines && { before: String(lines.at(-1)?.id) }) };
      const page = await (await api.safety.activity.$get({ query })).json();
      setLoaded({ lines: [...(lines ?? []), ...page.slice(0, limit)], hasMore: page.length > limit });
    });
  // biome-ignore lint/correctness/useExhaustiveDependencies: only the first page loads by itself
  useEffect(() => void loadMore(), []);

  return (
    <>
      {lines?.length === 0 && <p className="muted">{t({ en: 'Nothing yet.', zh: '暂无记录。' })}</p>}
      {!lines && busy && <p className="muted pulse">{t({ en: 'Loading…', zh: '加载中…' })}</p>}
      {!!lines?.length && (
        <ul className="lines">
          {lines.map((line) => (
            <Line key={line.id} {...line} />
          ))}
        </ul>
      )}
      <ProblemNote problem={problem} />
      {hasMore && (
        <button type="button" className="small show-all" disabled={busy} onClick={loadMore}>
          {t({ en: 'Show earlier', zh: '显示更早的记录' })}
        </button>
      )}
    </>
  );
}

function Line({ at, chat, rulings }: Activity): ReactNode {
  const t = useText();
  const time = momentInWords(at, useLanguage());
  const title = useChat(chat)?.title;
  return (
    <li>
      <div className="grow">
        {rulings.map((ruling, index) => {
          const { action, target } = describeEffect(ruling.effect);
          const isAllowed = 'allowedBy' in ruling;
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: the record never changes
            <p key={index} className="ruling">
              <span className="grow">
                {t(action)} <code>{target}</code>
              </span>
              <span className="tag" data-by={isAllowed ? ruling.allowedBy : 'refusal'}>
                {t(isAllowed ? allowers[ruling.allowedBy] : refusers[ruling.refusedBy])}
              </span>
            </p>
          );
        })}
        <p className="muted ellipsis">
          {time} · <Link href={`/chats/${chat}`}>{title}</Link>
        </p>
      </div>
    </li>
  );
}
