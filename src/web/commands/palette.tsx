import { Folder, MessageSquare, Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { isTemporary } from '../../protocol/conversation.ts';
import { AppIcon } from '../apps/app-icon.tsx';
import { isComposing, placeAfter } from '../chat/keys.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { useModal } from '../parts/use-modal.ts';
import { useSession } from '../state/session.ts';
import { useText } from '../state/text.ts';
import { HitText, openHit, UnindexedNote, useChatHits } from './chat-hits.tsx';
import { commandsFor } from './commands.ts';
import { type Option, OptionList } from './option-list.tsx';
import { runCommand, shortcutOf } from './shortcuts.tsx';

const recentChats = 5;

/** Commands, projects, apps and chats, found by typing. */
export function Palette({ initial, onClose }: { initial: string; onClose(): void }): ReactNode {
  const t = useText();
  const id = useId();
  const dialog = useModal();
  const [typed, setTyped] = useState(initial);
  const [place, setPlace] = useState(0);
  const query = typed.trim();
  const found = useChatHits(query);
  const { chats, apps } = useSession();
  const projects = useSession((session) => session.projects);

  const words = query.toLowerCase().replace(/^\//, '').split(/\s+/);
  const matches = (...texts: string[]): boolean => words.every((word) => texts.join(' ').toLowerCase().includes(word));
  const option = (key: string, icon: ReactNode, label: ReactNode, act: () => unknown, keys?: string): Option => ({
    key,
    content: (
      <>
        {icon}
        {typeof label === 'string' ? <span className="grow ellipsis">{label}</span> : label}
        {keys && <kbd>{keys}</kbd>}
      </>
    ),
    choose() {
      dialog.current?.close();
      act();
    },
  });
  const page = (path: string, icon: ReactNode, name: string): Option => option(path, icon, name, () => navigate(path));
  const recent = query ? [] : chats.filter((chat) => !isTemporary(chat.id)).slice(0, recentChats);
  const options = [
    ...commandsFor()
      .filter(({ name, description, run }) => run && name !== 'search' && matches(name, t(description)))
      .map(({ name, icon: Icon, description }) => option(name, <Icon />, t(description), () => runCommand(name), shortcutOf(name))),
    ...recent.map((chat) => page(`/chats/${chat.id}`, <MessageSquare />, chat.title)),
    ...projects.filter(({ name }) => query && matches(name)).map((project) => page(`/projects/${project.id}`, <Folder />, project.name)),
    ...apps
      .filter(({ name, ready }) => query && ready && matches(name))
      .map((app) => page(`/apps/${app.id}`, <AppIcon app={app} />, app.name)),
    ...found.hits.map((hit) => option(hit.id, <MessageSquare />, <HitText hit={hit} />, () => openHit(hit))),
  ];
  const active = Math.min(place, options.length - 1);

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const next = placeAfter(event, active, options.length);
    if (next === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    if (next === undefined) options[active]?.choose();
    else setPlace(next);
  }

  const label = t({ en: 'Search chats and commands', zh: '搜索对话和命令' });
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog
    <dialog
      ref={dialog}
      className="palette"
      aria-label={label}
      onClose={onClose}
      onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
    >
      <div className="palette-field">
        <Search />
        <input
          role="combobox"
          autoComplete="off"
          aria-expanded={options.length > 0}
          aria-controls={id}
          aria-activedescendant={options.length ? `${id}-${active}` : undefined}
          aria-label={label}
          placeholder={label}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setPlace(0);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <ProblemNote problem={found.problem} />
      <UnindexedNote found={found} />
      {options.length ? (
        <OptionList id={id} label={label} options={options} active={active} setActive={setPlace} />
      ) : (
        <p className="no-hits muted" role="status">
          {t(found.query === query ? { en: 'Nothing matches', zh: '没有匹配的内容' } : { en: 'Searching…', zh: '搜索中…' })}
        </p>
      )}
    </dialog>
  );
}
