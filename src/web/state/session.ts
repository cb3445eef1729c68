import type { InferRequestType, InferResponseType } from 'hono/client';
import { useEffect } from 'react';
import { create } from 'zustand';
import type { App } from '../../protocol/apps.ts';
import type { Project } from '../../protocol/conversation.ts';
import type { Chat } from '../../protocol/events.ts';
import { type Language, languageOf } from '../../protocol/language.ts';
import type { Notice } from '../../protocol/notices.ts';
import { api } from './api.ts';
import { forgetStored } from './chat-storage.ts';

export type Settings = InferResponseType<typeof api.settings.$get>;

type ChatQuery = InferRequestType<typeof api.chats.$get>['query'];

export const chatsAtOnce = 50;

interface Session {
  link: 'connecting' | 'online' | 'offline' | 'unauthorized' | 'database-damaged';
  settings: Settings | undefined;
  /** The latest, pinned and busy chats, and those that a page has asked for. */
  chats: Chat[];
  /** Counts the times that chats have left the list, after which a page asks for its own again. */
  losses: number;
  apps: App[];
  projects: Pick<Project, 'id' | 'name'>[];
}

/** What every page shows: the server's lists, kept current by its notices. */
export const useSession = create<Session>(() => ({
  link: 'connecting',
  settings: undefined,
  chats: [],
  losses: 0,
  apps: [],
  projects: [],
}));

export function languageFor(settings: Settings | undefined): Language {
  return !settings || settings.language === 'system' ? languageOf(navigator.language) : settings.language;
}

/** An app under the name and description that its manifest gives for a language. */
export function translated<Named extends Pick<App, 'name' | 'translations'>>(app: Named, language: Language): Named {
  return { ...app, ...app.translations?.[language] };
}

export function useApp(id: string | null | undefined): App | undefined {
  return useSession(({ apps }) => apps.find((app) => app.id === id));
}

export function useProject(id: string | null | undefined): Session['projects'][number] | undefined {
  return useSession(({ projects }) => projects.find((project) => project.id === id));
}

const fetchProjects = async (): Promise<Session['projects']> => (await api.projects.$get()).json();
const fetchChats = async (query: ChatQuery): Promise<Chat[]> => (await api.chats.$get({ query })).json();
const asked = new Set<string>();

/** Adds the chats that a query finds to the list, once. From then on, notices keep them current. */
export function useChatsWhere(query: ChatQuery | undefined): void {
  const losses = useSession((session) => session.losses);
  const key = query && JSON.stringify(query);
  useEffect(() => {
    if (!key || !losses || asked.has(key)) return;
    asked.add(key);
    fetchChats(JSON.parse(key)).then(
      (found) => useSession.setState((now) => (now.losses === losses ? { chats: merged(now.chats, found) } : now)),
      () => asked.delete(key),
    );
  }, [key, losses]);
}

/** A chat of any age. */
export function useChat(id: string | null | undefined): Chat | undefined {
  const found = useSession(({ chats }) => chats.find((chat) => chat.id === id));
  useChatsWhere(id && !found ? { id } : undefined);
  return found;
}

function replaceChats(chats: Chat[], rest?: Partial<Session>): void {
  asked.clear();
  useSession.setState(({ losses }) => ({ chats, losses: losses + 1, ...rest }));
}

export async function loadSession(): Promise<void> {
  const [settings, chats, apps, projects] = await Promise.all([
    api.settings.$get().then((response) => response.json()),
    Promise.all([{ limit: `${chatsAtOnce}` }, { pinned: 'true' }, { busy: 'true' }].map(fetchChats)),
    api.apps.$get().then((response) => response.json()),
    fetchProjects(),
  ]);
  replaceChats(merged(...chats), { settings, apps: apps.map((app) => translated(app, languageFor(settings))), projects, link: 'online' });
}

export async function applyToSession(notice: Notice): Promise<void> {
  const { chats, apps, settings } = useSession.getState();
  switch (notice.type) {
    case 'chat':
      return notice.summary.parent ? undefined : useSession.setState({ chats: merged([notice.summary], chats) });
    case 'chat-deleted':
      forgetStored(notice.id);
      return replaceChats(chats.filter(({ id }) => id !== notice.id));
    case 'app':
      return useSession.setState({ apps: merged([translated(notice.app, languageFor(settings))], apps) });
    case 'app-deleted':
      return useSession.setState({ apps: apps.filter(({ id }) => id !== notice.id) });
    case 'projects':
      return useSession.setState({ projects: await fetchProjects() });
    case 'settings': {
      const changed = await (await api.settings.$get()).json();
      // Apps' names follow the language.
      return changed.language === settings?.language ? useSession.setState({ settings: changed }) : loadSession();
    }
  }
}

/** The latest first. Where lists share an id, the earlier list counts. */
function merged<Item extends Chat | App>(...lists: Item[][]): Item[] {
  const seen = new Set<string>();
  return lists
    .flat()
    .filter(({ id }) => !seen.has(id) && seen.add(id))
    .sort((a, b) => b.updatedAt - a.updatedAt);
}
