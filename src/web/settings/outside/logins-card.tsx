import type { ReactNode } from 'react';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { useLoaded } from '../../state/use-loaded.ts';

export function LoginsCard(): ReactNode {
  const t = useText();
  const { value: sites = [], problem: unread, reload } = useLoaded(async () => (await api.browser.logins.$get()).json());
  const { busy, problem, run } = useAction();
  const forget = (site: string): Promise<void> => api.browser.logins[':site'].$delete({ param: { site } }).then(reload);
  const title = t({ en: 'Browser logins', zh: '浏览器登录' });
  return (
    <section className="card stack service-card" aria-label={title}>
      <h2>{title}</h2>
      <p className="secondary">
        {t({
          en: 'Sites where the agent’s browser stays signed in. To add one, take over the browser in a chat, sign in and keep the login.',
          zh: '智能体的浏览器保持登录的网站。要添加，请在对话中接管浏览器，登录后选择保留。',
        })}
      </p>
      <ul className="lines">
        {sites.map((site) => (
          <li key={site}>
            <b className="grow">{site}</b>
            <button
              type="button"
              className="small"
              aria-label={t({ en: `Forget ${site}`, zh: `清除 ${site}` })}
              disabled={busy}
              onClick={() => run(() => forget(site))}
            >
              {t({ en: 'Forget', zh: '清除' })}
            </button>
          </li>
        ))}
      </ul>
      <ProblemNote problem={problem ?? unread} />
    </section>
  );
}
