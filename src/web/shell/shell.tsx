import { Unplug } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import { AppRequests } from '../apps/requests/app-requests.tsx';
import { Shortcuts } from '../commands/shortcuts.tsx';
import { native } from '../desktop-app/native.ts';
import { NearbyQuestions } from '../nearby/questions.tsx';
import { onDemand } from '../parts/on-demand.tsx';
import { Placeholder } from '../parts/placeholder.tsx';
import { useChat, useSession } from '../state/session.ts';
import { useLanguage, useText } from '../state/text.ts';
import { usePhone } from '../state/use-phone.ts';
import { FloatingSurfaces } from '../surfaces/surfaces.tsx';
import { routeOf } from './pages.tsx';
import { PhoneLayout } from './phone-layout.tsx';
import { UpdateNote } from './update-note.tsx';
import { WideLayout } from './wide-layout.tsx';

const Recovery = onDemand(async () => (await import('./recovery.tsx')).Recovery);
const DesktopApp = onDemand(async () => (await import('../desktop-app/desktop-app.tsx')).DesktopApp);
const SignIn = onDemand(async () => (await import('./sign-in.tsx')).SignIn);
const DesktopBanner = onDemand(async () => (await import('./desktop-banner.tsx')).DesktopBanner);

export function Shell(): ReactNode {
  const t = useText();
  const language = useLanguage();
  const Layout = usePhone() ? PhoneLayout : WideLayout;
  const link = useSession((session) => session.link);
  const settings = useSession((session) => session.settings);
  useTabTitle();
  useEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
  }, [language]);

  if (link === 'unauthorized') return <SignIn />;
  if (link === 'database-damaged') return <Recovery />;
  const offline = t({ en: 'Protean is not running. Reconnecting…', zh: 'Protean 未在运行，正在重新连接…' });
  if (!settings) return link === 'offline' && <Placeholder icon={Unplug} title={offline} />;
  return (
    <>
      <Layout settings={settings} />
      <Shortcuts />
      <FloatingSurfaces />
      <AppRequests />
      <NearbyQuestions />
      {native && <DesktopApp />}
      {settings.desktopChat && link === 'online' && <DesktopBanner />}
      {link === 'online' && <UpdateNote />}
      {link === 'offline' && (
        <p className="offline" role="alert">
          <Unplug /> {offline}
        </p>
      )}
    </>
  );
}

/** The title also tells a user in another tab that a chat waits for them. */
function useTabTitle(): void {
  const { chat, app } = routeOf(useLocation()[0]);
  const open = useChat(chat);
  const title = useSession(({ chats, apps }) => {
    const subject = open?.title ?? apps.find(({ id }) => id === app)?.name;
    return `${chats.some(({ status }) => status === 'waiting') ? '● ' : ''}${subject ? `${subject} · ` : ''}Protean`;
  });
  useEffect(() => {
    document.title = title;
  }, [title]);
}
