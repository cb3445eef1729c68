import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { AppNote, AppReview } from '../../../protocol/app-permissions.ts';
import type { Reminder } from '../../../protocol/routines.ts';
import { momentInWords } from '../../parts/format.ts';
import { IconButton } from '../../parts/icon-button.tsx';
import { ReminderCard } from '../../schedules/reminder-card.tsx';
import { api } from '../../state/api.ts';
import { useApp } from '../../state/session.ts';
import { useLanguage, useText } from '../../state/text.ts';
import { AppIcon } from '../app-icon.tsx';
import { FolderCard } from './folder-card.tsx';
import { AskingCard, ManagingCard } from './permission-card.tsx';
import { useRequests } from './state.ts';

const mostNotesOfAnApp = 3;

export function Cards({ asking, reminders }: { asking: AppReview | undefined; reminders: Reminder[] }): ReactNode {
  const { notes, opened } = useRequests();
  const app = useApp(opened ?? asking?.app);
  function question(): ReactNode {
    if (!app) return null;
    if (opened) return <ManagingCard key={app.id} app={app} />;
    if (asking?.folder) return <FolderCard key={asking.folder.id} app={app} wish={asking.folder} />;
    return asking && <AskingCard key={app.id} app={app} review={asking} />;
  }
  return (
    <div className="app-requests">
      {question()}
      {reminders.map((reminder) => (
        <ReminderCard key={reminder.routine} reminder={reminder} />
      ))}
      {Array.from(
        Map.groupBy(notes, (note) => note.app),
        ([id, ofApp]) => (
          <NotesCard key={id} id={id} notes={ofApp} />
        ),
      )}
    </div>
  );
}

function NotesCard({ id, notes }: { id: string; notes: AppNote[] }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const app = useApp(id);
  const earlier = notes.length - mostNotesOfAnApp;
  const dismiss = (): Promise<unknown> => api['app-services'].notes[':id'].$delete({ param: { id: String(notes[0]?.id) } }).catch(() => {});
  const timeOf = (at: number): string =>
    momentInWords(at, language, { dateStyle: Date.now() - at > 12 * 3_600_000 ? 'medium' : undefined });
  function open(): void {
    navigate(`/apps/${id}`);
    void dismiss();
  }
  return (
    app && (
      <section className="request-card" role="status" aria-label={app.name}>
        <header>
          <AppIcon app={app} />
          <h2 className="grow ellipsis">{app.name}</h2>
          <button type="button" className="small" onClick={open}>
            {t({ en: 'Open', zh: '打开' })}
          </button>
          <IconButton icon={X} label={t({ en: 'Dismiss', zh: '关闭' })} onClick={dismiss} />
        </header>
        {notes.slice(0, mostNotesOfAnApp).map(({ id, title, text, at }) => (
          <div key={id} className="app-note">
            <p className="grow plain">
              {title && <strong>{title}</strong>}
              {text}
            </p>
            <span className="muted">{timeOf(at)}</span>
          </div>
        ))}
        {earlier > 0 && <p className="muted">{t({ en: `and ${earlier} earlier`, zh: `还有 ${earlier} 条更早的通知` })}</p>}
      </section>
    )
  );
}
