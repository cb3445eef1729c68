import { ChevronLeft, ChevronRight, Pencil, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { EventOf } from '../../protocol/events.ts';
import { CopyButton } from '../parts/copy-button.tsx';
import { IconButton } from '../parts/icon-button.tsx';
import { LongText, passageLength } from '../parts/long-text.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { useConversation } from '../state/conversation.ts';
import { useText } from '../state/text.ts';
import { type Action, useAction } from '../state/use-action.ts';
import { AttachmentList } from './attachments.tsx';
import { sendVersion, showEvent, useVersions } from './branches.ts';
import { isComposing, isSendKey } from './keys.ts';

interface Props {
  chat: string;
  message: EventOf<'user'>;
}

/** A message of the user's, which they can edit or have answered again. Either makes a branch. */
export function UserMessage({ chat, message }: Props): ReactNode {
  const t = useText();
  const [isEditing, setEditing] = useState(false);
  const { busy, problem, run } = useAction();
  const isLocked = useConversation(({ status }) => status === 'running') || busy;
  const isLong = message.text.length > passageLength;
  return (
    <div className="user-message">
      <AttachmentList attachments={message.attachments} />
      {isEditing ? (
        <Editor
          message={message}
          isLocked={isLocked}
          send={(text) => run(() => sendVersion(chat, message, text))}
          cancel={() => setEditing(false)}
        />
      ) : (
        <>
          {message.text.trim() && (
            <p className="message plain" data-long={isLong} tabIndex={isLong ? 0 : undefined}>
              <LongText text={message.text} />
            </p>
          )}
          <div className="message-actions">
            <CopyButton text={message.text} label={{ en: 'Copy your words', zh: '复制这条消息' }} />
            <IconButton icon={Pencil} label={t({ en: 'Edit', zh: '修改' })} disabled={isLocked} onClick={() => setEditing(true)} />
            <IconButton
              icon={RefreshCw}
              label={t({ en: 'Answer again', zh: '重新回答' })}
              disabled={isLocked}
              onClick={() => run(() => sendVersion(chat, message))}
            />
            <Versions chat={chat} message={message} isLocked={isLocked} run={run} />
          </div>
        </>
      )}
      <ProblemNote problem={problem} />
    </div>
  );
}

/** Another version is drawn anew, so the focus has to be carried over to its buttons. */
let pressed: { seq: number; button: number } | undefined;

function Versions({ chat, message: { seq }, isLocked, run }: Props & { isLocked: boolean } & Pick<Action, 'run'>): ReactNode {
  const t = useText();
  const versions = useVersions(chat, seq);
  if (!versions) return null;
  const place = versions.indexOf(seq);
  const leadsTo = (other: number | undefined, button: number) => ({
    disabled: isLocked || !other,
    onClick(): void {
      if (!other) return;
      pressed = { seq: other, button };
      void run(() => showEvent(chat, other));
    },
  });
  function takeFocus(row: HTMLElement | null): void {
    if (!row || pressed?.seq !== seq) return;
    const usable = row.querySelectorAll<HTMLElement>('button:enabled');
    (usable[pressed.button] ?? usable[0])?.focus({ preventScroll: true });
    pressed = undefined;
  }
  return (
    <span ref={takeFocus} className="branch-switch muted">
      <IconButton icon={ChevronLeft} label={t({ en: 'Previous version', zh: '上一个版本' })} {...leadsTo(versions[place - 1], 0)} />
      {place + 1} / {versions.length}
      <IconButton icon={ChevronRight} label={t({ en: 'Next version', zh: '下一个版本' })} {...leadsTo(versions[place + 1], 1)} />
    </span>
  );
}

interface EditorProps extends Pick<Props, 'message'> {
  isLocked: boolean;
  send(text: string): void;
  cancel(): void;
}

function Editor({ message, isLocked, send, cancel }: EditorProps): ReactNode {
  const t = useText();
  const [text, setText] = useState(message.text);
  const canSend = !isLocked && Boolean(text.trim() || message.attachments?.length);
  return (
    <div className="message-editor">
      <textarea
        // biome-ignore lint/a11y/noAutofocus: the user has just asked to edit
        autoFocus
        autoComplete="off"
        value={text}
        aria-label={t({ en: 'New version', zh: '新版本' })}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Escape' && !isComposing(event)) cancel();
          if (!isSendKey(event)) return;
          event.preventDefault();
          if (canSend) send(text);
        }}
      />
      <div className="row">
        <span className="grow muted">
          {t({ en: 'The old version is kept. Files stay as they are now.', zh: '旧版本会保留，文件保持现状。' })}
        </span>
        <button type="button" className="small" onClick={cancel}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        <button type="button" className="small btn-primary" disabled={!canSend} onClick={() => send(text)}>
          {t({ en: 'Send', zh: '发送' })}
        </button>
      </div>
    </div>
  );
}
