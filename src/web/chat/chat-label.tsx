import { Folder, Ghost } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearch } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { isTemporary } from '../../protocol/conversation.ts';
import { api } from '../state/api.ts';
import { useProject, useSession } from '../state/session.ts';
import { useText } from '../state/text.ts';
import type { Action } from '../state/use-action.ts';

/** Says above the composer that a chat is temporary, or which project it is in. */
export function ChatLabel({ chat, run }: { chat: string | null } & Pick<Action, 'run'>): ReactNode {
  const t = useText();
  const planned = new URLSearchParams(useSearch()).get('project');
  const project = useProject(useSession(({ chats }) => (chat ? chats.find(({ id }) => id === chat)?.project : planned)));
  async function end(id: string): Promise<void> {
    await api.chats[':id'].$delete({ param: { id } });
    navigate('/', { replace: true });
  }
  if (chat && isTemporary(chat)) {
    return (
      <p className="chat-label muted">
        <Ghost />
        <span className="ellipsis">{t({ en: 'Temporary chat: not saved', zh: '临时对话：不会保存' })}</span>
        <button type="button" onClick={() => run(() => end(chat))}>
          {t({ en: 'End and erase', zh: '结束并清除' })}
        </button>
      </p>
    );
  }
  return (
    project && (
      <p className="chat-label muted">
        <Folder />
        <Link href={`/projects/${project.id}`} className="ellipsis">
          {project.name}
        </Link>
      </p>
    )
  );
}
