import { Maximize2, MessageSquareOff, X } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { isTemporary } from '../../protocol/conversation.ts';
import { openQuestion } from '../../protocol/events.ts';
import { IconButton } from '../parts/icon-button.tsx';
import { onDemand } from '../parts/on-demand.tsx';
import { Placeholder } from '../parts/placeholder.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { position, useConversation } from '../state/conversation.ts';
import { useApp } from '../state/session.ts';
import { chooseSideApp, lastTouch, useSideApp } from '../state/side-app.ts';
import { watchChat } from '../state/socket.ts';
import { useText } from '../state/text.ts';
import { usePhone } from '../state/use-phone.ts';
import { RuinedThemeNote } from '../themes/ruined-note.tsx';
import { Slot } from '../themes/slot.tsx';
import { BackgroundCommands } from './background-commands.tsx';
import { ChatBrowser } from './browser/chat-browser.tsx';
import { Composer } from './composer.tsx';
import { Greeting, Ideas } from './greeting.tsx';
import { sendMessage } from './send.ts';
import { useFocusReturn } from './use-focus-return.ts';

const Transcript = onDemand(async () => (await import('./transcript.tsx')).Transcript);
const SubAgentBar = onDemand(async () => (await import('./tasks/sub-agent-bar.tsx')).SubAgentBar);
const AppPane = onDemand(async () => (await import('../apps/app-pane.tsx')).AppPane);

export function ChatPage({ chat }: { chat: string | null }): ReactNode {
  const t = useText();
  const isPhone = usePhone();
  useLayoutEffect(() => watchChat(chat), [chat]);
  const isMissing = useConversation(({ state }) => state === 'missing');
  const isRunning = useConversation(({ status }) => status === 'running');
  const unsaved = useConversation((conversation) => conversation.unsaved);
  const delegated = useConversation((conversation) => conversation.delegated);
  const isEmpty = useConversation(({ state, events }) => !chat || (isTemporary(chat) && state === 'ready' && !events.length));
  const isAsking = useConversation(({ events }) => Boolean(openQuestion(events)));
  // On a phone the app would cover the chat, so it waits for the turn to finish.
  const touched = useConversation(({ events, recentFrom }) => (isPhone ? undefined : lastTouch(events, recentFrom)));
  const app = useApp(useSideApp(chat, touched));
  useOpeningWhenFinished(isPhone, isRunning);
  const onFocus = useFocusReturn();

  if (isMissing) {
    return (
      <Placeholder icon={MessageSquareOff} title={t({ en: 'This chat no longer exists', zh: '这个对话已不存在' })}>
        <Link href="/" className="btn-primary">
          {t({ en: 'Start a new chat', zh: '开始新对话' })}
        </Link>
      </Placeholder>
    );
  }
  return (
    <div className="chat-page">
      <section
        className="chat"
        onFocus={onFocus}
        data-empty={isEmpty}
        data-asking={isAsking}
        inert={isPhone && Boolean(app)}
        aria-label={t({ en: 'Chat', zh: '对话' })}
      >
        <RuinedThemeNote />
        <Slot name="chat.above-messages" />
        {chat && !isEmpty ? (
          <div className="transcript-area">
            <h1 className="unseen">{t({ en: 'Chat', zh: '对话' })}</h1>
            <Transcript key={chat} chat={chat} />
          </div>
        ) : (
          <Greeting appName={app?.name} />
        )}
        {chat && <ChatBrowser key={`browser ${chat}`} chat={chat} />}
        {chat && <BackgroundCommands key={`commands ${chat}`} chat={chat} />}
        <ProblemNote problem={unsaved} />
        {delegated ? (
          <SubAgentBar {...delegated} />
        ) : (
          <Composer chat={chat} isRunning={isRunning} send={(text) => sendMessage(chat, text, app?.id ?? null)} />
        )}
        <Slot name="chat.below-input" />
        <div className="below-composer">{!chat && !app && <Ideas />}</div>
      </section>
      {app && (
        <AppPane key={app.id} app={app}>
          <IconButton
            icon={Maximize2}
            label={t({ en: 'Open on its own', zh: '单独打开' })}
            className="wide-only"
            onClick={() => navigate(`/apps/${app.id}`)}
          />
          <IconButton
            icon={X}
            label={t({ en: 'Close the app', zh: '关闭应用' })}
            onClick={() => chooseSideApp(chat, null, position().after)}
          />
        </AppPane>
      )}
    </div>
  );
}

/** Opens the app that a turn worked on, when that turn finishes before the user's eyes. */
function useOpeningWhenFinished(isEnabled: boolean, isRunning: boolean): void {
  const runningChat = useRef<string | null>(null);
  useEffect(() => {
    const { id, events } = useConversation.getState();
    const end = events.at(-1);
    const touched = lastTouch(events, events.findLast(({ type }) => type === 'user')?.seq ?? 0);
    const hasJustFinished = runningChat.current === id && end?.type === 'end' && end.outcome === 'finished';
    if (isEnabled && hasJustFinished && touched?.app) chooseSideApp(id, touched.app, end.seq);
    runningChat.current = isRunning ? id : null;
  }, [isEnabled, isRunning]);
}
