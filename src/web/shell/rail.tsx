import { BookOpen, Bot, CalendarClock, Ghost, LayoutGrid, PanelLeft, Settings, SquarePen, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { quickApp } from '../../protocol/surfaces.ts';
import { slotPrefix } from '../../protocol/themes.ts';
import { AppIcon } from '../apps/app-icon.tsx';
import { runCommand } from '../commands/shortcuts.tsx';
import { MemoryLink } from '../memory/rail-link.tsx';
import { IconButton } from '../parts/icon-button.tsx';
import { Logo } from '../parts/logo.tsx';
import { useSession } from '../state/session.ts';
import { chooseSideApp } from '../state/side-app.ts';
import { useText } from '../state/text.ts';
import { RailChats } from './rail-chats.tsx';

const recentApps = 4;

export function Rail({ isCollapsed, toggle }: { isCollapsed: boolean; toggle(): void }): ReactNode {
  const t = useText();
  const [path] = useLocation();
  const apps = useSession((session) => session.apps);
  const item = (href: string, icon: ReactNode, label: string, onClick?: () => void): ReactNode => (
    <Link key={href} href={href} className="rail-item" aria-current={path === href ? 'page' : undefined} title={label} onClick={onClick}>
      {icon}
      <span className="ellipsis">{label}</span>
    </Link>
  );
  return (
    <nav className="rail" aria-label={t({ en: 'Pages', zh: '页面' })} data-collapsed={isCollapsed}>
      <header>
        <Logo />
        <b className="grow">Protean</b>
        <IconButton icon={PanelLeft} label={t({ en: 'Sidebar', zh: '侧边栏' })} aria-expanded={!isCollapsed} onClick={toggle} />
      </header>
      <div className="rail-new">
        {item('/', <SquarePen />, t({ en: 'New chat', zh: '新对话' }), () => chooseSideApp(null, null))}
        <IconButton icon={Ghost} label={t({ en: 'Temporary chat', zh: '临时对话' })} onClick={() => runCommand('temporary')} />
      </div>
      <div className="rail-links">
        {item('/quick', <Zap />, t({ en: 'Quick', zh: '快捷' }))}
        {item('/apps', <LayoutGrid />, t({ en: 'Apps', zh: '应用' }))}
      </div>
      <div className="rail-apps">
        {apps
          .filter(({ id }) => !id.startsWith(slotPrefix))
          .filter(({ id, enabled, ready }) => enabled && ready && id !== quickApp)
          .slice(0, recentApps)
          .map((app) => item(`/apps/${app.id}`, <AppIcon app={app} />, app.name))}
      </div>
      <RailChats />
      <div className="rail-links">
        {item('/schedules', <CalendarClock />, t({ en: 'Schedules', zh: '定时任务' }))}
        {item('/agents', <Bot />, t({ en: 'Agents', zh: '智能体' }))}
        {item('/knowledge', <BookOpen />, t({ en: 'Knowledge', zh: '知识库' }))}
        <MemoryLink />
        {item('/settings', <Settings />, t({ en: 'Settings', zh: '设置' }))}
      </div>
    </nav>
  );
}
