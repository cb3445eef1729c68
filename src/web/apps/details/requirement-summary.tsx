import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { sections } from '../../../protocol/app-history.ts';
import { Placeholder } from '../../parts/placeholder.tsx';
import { api } from '../../state/api.ts';
import { useSession } from '../../state/session.ts';
import { useText } from '../../state/text.ts';
import { useLoaded } from '../../state/use-loaded.ts';
import { AppIcon } from '../app-icon.tsx';
import { sectionLooks } from './sections.ts';
import { Waiting } from './waiting.tsx';

/** What is wanted of every app. What is done is only counted. */
export function RequirementSummary(): ReactNode {
  const t = useText();
  const apps = useSession((session) => session.apps);
  const all = useLoaded(async () => (await api.requirements.$get({ query: {} })).json(), apps);
  if (!all.value) return <Waiting on={all} />;
  if (!all.value.length) {
    return (
      <Placeholder icon={ListChecks} title={t({ en: 'No requirements yet', zh: '还没有需求' })}>
        <p>{t({ en: 'The agent notes here what you ask of each app.', zh: '助手会把你对每个应用的要求记在这里。' })}</p>
      </Placeholder>
    );
  }
  return apps.map((app) => {
    const items = all.value?.filter((item) => item.app === app.id);
    if (!items?.length) return null;
    const done = items.filter(({ section }) => section === 'done').length;
    const open = sections.flatMap((name) => items.filter(({ section }) => section === name && name !== 'done'));
    return (
      <section key={app.id} className="card requirements" aria-label={app.name}>
        <h2>
          <AppIcon app={app} />
          <Link href={`/apps/${app.id}/requirements`} className="ellipsis grow">
            {app.name}
          </Link>
          {done > 0 && <span className="muted">{t({ en: `${done} done`, zh: `已完成 ${done} 项` })}</span>}
        </h2>
        <ul className="lines">
          {open.map(({ id, section, text }) => (
            <li key={id}>
              <span className="grow">{text}</span>
              <span className={section === 'current' ? 'muted' : 'tag'}>{t(sectionLooks[section].title)}</span>
            </li>
          ))}
        </ul>
      </section>
    );
  });
}
