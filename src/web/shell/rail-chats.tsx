import { Folder, Plus, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type BaseLocationHook, Link, Router, useLocation } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { isTemporary } from '../../protocol/conversation.ts';
import type { Chat } from '../../protocol/events.ts';
import { runCommand, shortcutOf } from '../commands/shortcuts.tsx';
import { IconButton } from '../parts/icon-button.tsx';
import { onDemand } from '../parts/on-demand.tsx';
import { chatsAtOnce, useChatsWhere, useSession } from '../state/session.ts';
import { useText } from '../state/text.ts';
import { ChatLink } from './chat-link.tsx';

const ChatHits = onDemand(async () => (await import('../commands/chat-hits.tsx')).ChatHits);

/** The part of the rail that finds and lists chats and projects. */
export function RailChats(): ReactNode {
  const t = useText();
  const [query, setQuery] = useState('');
  const label = t({ en: 'Search chats', zh: '搜索对话' });
  return (
    <>
      <search className="rail-search">
        <IconButton
          icon={Search}
          label={`${t({ en: 'Command palette', zh: '命令面板' })} (${shortcutOf('search')})`}
          onClick={() => runCommand('search')}
        />
        <input
          type="search"
          autoComplete="off"
          aria-label={label}
          placeholder={label}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {!query && <kbd>{shortcutOf('search')}</kbd>}
      </search>
      <div className="rail-chats">{query.trim() ? <ChatHits query={query.trim()} /> : <Lists />}</div>
    </>
  );
}

function Lists(): ReactNode {
  const t = useText();
  const [path] = useLocation();
  const chats = useSession((session) => session.chats).filter(({ id, shelved }) => !isTemporary(id) && !shelved);
  const projects = useSession((session) => session.projects);
  const [pinned, others] = [chats.filter((chat) => chat.pinned), chats.filter((chat) => !chat.pinned)];
  return (
    <>
      {pinned.length > 0 && <h2>{t({ en: 'Pinned', zh: '已置顶' })}</h2>}
      <ChatList chats={pinned} />
      <div className="rail-heading">
        <h2>{t({ en: 'Projects', zh: '项目' })}</h2>
        <IconButton icon={Plus} label={t({ en: 'New project', zh: '新项目' })} onClick={() => runCommand('project')} />
      </div>
      {projects.map(({ id, name }) => (
        <Link key={id} href={`/projects/${id}`} className="rail-item" aria-current={path === `/projects/${id}` ? 'page' : undefined}>
          <Folder />
          <span className="ellipsis">{name}</span>
        </Link>
      ))}
      {others.length > 0 && <h2>{t({ en: 'Chats', zh: '对话' })}</h2>}
      <ChatList chats={others} where={{ pinned: 'false' }} />
    </>
  );
}

/** Otherwise each link listens to the address, and thousands of them take seconds to draw again or remove. */
const onlyNavigating: BaseLocationHook = () => ['/', navigate];

/** `where` is the query for the rest of the list, if `chats` may be only its start. */
export function ChatList({ chats, where }: { chats: Chat[]; where?: { pinned: 'false' } | { project: string } }): ReactNode {
  const t = useText();
  const [path] = useLocation();
  const [shown, setShown] = useState(chatsAtOnce);
  useChatsWhere(where && { ...where, limit: `${2 * shown + 1}` });
  if (!chats.length) return null;
  return (
    <>
      <ul className="chat-list">
        <Router hook={onlyNavigating}>
          {chats.slice(0, shown).map((chat) => (
            <ChatLink key={chat.id} chat={chat} isCurrent={path === `/chats/${chat.id}`} />
          ))}
        </Router>
      </ul>
      {chats.length > shown && (
        <button type="button" className="rail-item muted" onClick={() => setShown(shown * 2)}>
          {t({ en: 'Show older', zh: '显示更早的' })}
        </button>
      )}
    </>
  );
}
