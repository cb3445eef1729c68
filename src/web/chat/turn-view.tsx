import { ChevronRight, Pencil, RotateCw } from 'lucide-react';
import { memo, type ReactNode, useEffect } from 'react';
import type { Draft, EventOf } from '../../protocol/events.ts';
import { AppIcon } from '../apps/app-icon.tsx';
import { LongText } from '../parts/long-text.tsx';
import { onDemand } from '../parts/on-demand.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useChangeTime } from '../state/changes.ts';
import { position, useConversation } from '../state/conversation.ts';
import { useApp } from '../state/session.ts';
import { chooseSideApp } from '../state/side-app.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { AttachmentList } from './attachments.tsx';
import { ContextNote, Preparing } from './context-note.tsx';
import { FileCards } from './file-cards.tsx';
import { Sources } from './sources.tsx';
import { Steps } from './steps.tsx';
import { takeBack, takeBackOnce } from './take-back.ts';
import type { Turn } from './turns.ts';
import { UserMessage } from './user-message.tsx';

const ChangesCard = onDemand(async () => (await import('./changes-card.tsx')).ChangesCard);
const CheckCard = onDemand(async () => (await import('./check-card.tsx')).CheckCard);
const LearnedCard = onDemand(async () => (await import('../memory/change-cards.tsx')).LearnedCard);

interface Props {
  chat: string;
  turn: Turn;
  isLatest: boolean;
  draft: Draft | null;
}

export const TurnView = memo(
  ({ chat, turn, isLatest, draft }: Props): ReactNode => {
    const { message, replies, results, notes, apps, checks, last } = turn;
    const t = useText();
    const changedAt = useChangeTime(chat, message.seq);
    const isDelegated = useConversation(({ delegated }) => Boolean(delegated));
    // A turn that the user has steered has no end: the next message follows at once.
    const isRunning = isLatest && last.type !== 'end';
    const preparing = last.type === 'preparing' && !draft && last.work;
    const notesAt = (index: number): ReactNode =>
      notes
        .filter(({ place }) => place === index)
        .map(({ event }) =>
          event.type === 'review' ? (
            event.checks?.map((check) => <CheckCard key={check.app} check={check} place="repair" />)
          ) : (
            <ContextNote key={event.seq} event={event} />
          ),
        );
    const isWaitingForModel = isRunning && !draft && !preparing && (replies.at(-1)?.calls ?? []).every(({ id }) => results.has(id));
    return (
      <article className="turn" data-seq={message.seq}>
        {isDelegated ? (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          <p className="assignment plain" tabIndex={0}>
            <LongText text={message.text} />
          </p>
        ) : (
          <UserMessage chat={chat} message={message} />
        )}
        {notesAt(0)}
        <Steps turn={turn} draft={draft} isRunning={isRunning} notesAt={notesAt} />
        {preparing && <Preparing work={preparing} />}
        {isWaitingForModel && <span className="working-dot pulse" role="status" aria-label={t({ en: 'Working', zh: '进行中' })} />}
        {!isRunning && <Sources citations={turn.citations} results={results} replies={replies} />}
        {Array.from(results.values(), ({ seq, learned }) => learned && <LearnedCard key={seq} learned={learned} />)}
        {/* In another product's chat, a picture that a tool made is the reply. */}
        {Array.from(results.values(), ({ seq, foreign, attachments }) => foreign && <AttachmentList key={seq} attachments={attachments} />)}
        <FileCards chat={chat} turn={turn} />
        {!isRunning && changedAt && <ChangesCard chat={chat} seq={message.seq} changedAt={changedAt} />}
        {!isRunning && Array.from(checks, ([app, check]) => <CheckCard key={app} check={check} place={isLatest ? 'latest' : 'earlier'} />)}
        {!isRunning && Array.from(apps, (id) => <AppCard key={id} chat={chat} id={id} />)}
        {last.type === 'end' && (
          <Outcome chat={chat} end={last} canRetry={isLatest && !isDelegated} unanswered={replies.length ? undefined : message} />
        )}
      </article>
    );
  },
  (before, after) => before.turn.last === after.turn.last && before.draft === after.draft && before.isLatest === after.isLatest,
);

function AppCard({ chat, id }: { chat: string; id: string }): ReactNode {
  const t = useText();
  const app = useApp(id);
  if (!app?.ready) return null;
  return (
    <button type="button" className="app-card" onClick={() => chooseSideApp(chat, id, position().after)}>
      <AppIcon app={app} />
      <span className="grow">
        <b className="ellipsis">{app.name}</b>
        <span className="muted">{t({ en: 'Open the app', zh: '打开应用' })}</span>
      </span>
      <ChevronRight />
    </button>
  );
}

interface OutcomeProps {
  chat: string;
  end: EventOf<'end'>;
  canRetry: boolean;
  /** The turn's message, if it got no reply at all. */
  unanswered: EventOf<'user'> | undefined;
}

function Outcome({ chat, end, canRetry, unanswered }: OutcomeProps): ReactNode {
  const t = useText();
  const { busy, problem, run } = useAction();
  // A model that is known not to see is refused before the message leaves the composer. Its first refusal ends the same way.
  const isUnseen = canRetry && end.outcome === 'failed' && end.problem.code === 'images-unsupported' && unanswered?.attachments?.length;
  useEffect(() => {
    if (isUnseen) takeBackOnce(chat, unanswered);
  }, [isUnseen, chat, unanswered]);
  if (isUnseen) return <ProblemNote problem={end.problem} />;

  const retry = canRetry && (
    <button
      type="button"
      className="small"
      disabled={busy}
      onClick={() => run(() => api.chats[':id'].retry.$post({ param: { id: chat }, json: {} }))}
    >
      <RotateCw /> {t({ en: 'Retry', zh: '重试' })}
    </button>
  );
  const edit = canRetry && unanswered && (
    <button type="button" className="small" onClick={() => takeBack(chat, unanswered)}>
      <Pencil /> {t({ en: 'Edit', zh: '修改' })}
    </button>
  );
  if (end.outcome === 'failed' || problem)
    return (
      <ProblemNote problem={problem ?? (end.outcome === 'failed' ? end.problem : undefined)}>
        <span className="row">
          {edit}
          {retry}
        </span>
      </ProblemNote>
    );
  if (end.outcome !== 'stopped') return null;
  return (
    <p className="row muted">
      {t({ en: 'Stopped', zh: '已停止' })} {retry}
    </p>
  );
}
