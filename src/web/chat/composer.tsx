import { ArrowUp, Paperclip, Square } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { isTemporary, readSlashCommand } from '../../protocol/conversation.ts';
import { ChatAgent } from '../agents/chat-agent.tsx';
import type { SlashKeys } from '../commands/slash-menu.tsx';
import { FilePicker } from '../parts/file-picker.tsx';
import { IconButton } from '../parts/icon-button.tsx';
import { onDemand } from '../parts/on-demand.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { ModelPicker } from '../settings/model-picker.tsx';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { usePhone } from '../state/use-phone.ts';
import { RefusedFiles, UnsentFileList } from './attachments.tsx';
import { ChatLabel } from './chat-label.tsx';
import { isComposing, isSendKey } from './keys.ts';
import { Meter } from './meter.tsx';
import { editQueued, stopRun, useQueue } from './queue.ts';
import { setUnsent, useUnsent } from './unsent.ts';
import { attachFiles, useUnsentFiles } from './unsent-files.ts';
import { useFileDrop } from './use-file-drop.ts';

const QueuedMessages = onDemand(async () => (await import('./queued-messages.tsx')).QueuedMessages);
const SlashMenu = onDemand(async () => (await import('../commands/slash-menu.tsx')).SlashMenu);

const pageKeys: Record<string, number> = { PageUp: -0.85, PageDown: 0.85 };

interface Props {
  chat: string | null;
  isRunning: boolean;
  send(text: string): Promise<void>;
}

export function Composer({ chat, isRunning, send }: Props): ReactNode {
  const t = useText();
  const isPhone = usePhone();
  const text = useUnsent(chat);
  const files = useUnsentFiles(chat);
  const isDropping = useFileDrop(chat);
  const picker = useRef<HTMLInputElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const slashKeys = useRef<SlashKeys>(null);
  const queued = useQueue(chat);
  const commandStart = /^\/(\S*)$/.exec(text)?.[1];
  const { busy, problem, run } = useAction();
  const isUploading = files.some((file) => !file.attachment && !file.problem);
  const hasDraft = Boolean(text.trim() || files.some((file) => file.attachment));
  const canSend = hasDraft && !isUploading && !busy;

  // biome-ignore lint/correctness/useExhaustiveDependencies: each chat that is opened takes the focus
  useLayoutEffect(() => {
    if (!isPhone) field.current?.focus({ preventScroll: true });
  }, [chat, isPhone]);

  function submit(given = text): void {
    if (!canSend) return;
    if (given !== text) setUnsent(chat, given);
    void run(async () => {
      const isCommand = readSlashCommand(given) && (await (await import('../commands/commands.ts')).performTyped(chat, given));
      if (!isCommand) await send(given);
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const lastQueued = event.key === 'ArrowUp' && !text && queued.at(-1);
    if (slashKeys.current?.take(event)) event.preventDefault();
    else if (chat && lastQueued) void run(() => editQueued(chat, lastQueued));
    else if (pageKeys[event.key]) turnPage(event);
    else if (isSendKey(event)) {
      event.preventDefault();
      submit();
    }
  }

  function onPaste(event: ClipboardEvent): void {
    const { files: pasted, types } = event.clipboardData;
    // Office programs copy a picture of the selection along with its text.
    if (!pasted.length || (types.includes('text/html') && types.includes('text/plain'))) return;
    event.preventDefault();
    attachFiles(chat, pasted);
  }

  return (
    <div className="composer-area">
      <ProblemNote problem={problem} />
      <RefusedFiles chat={chat} files={files} />
      {commandStart !== undefined && (
        <SlashMenu typed={commandStart} field={field} keys={slashKeys} fill={(name) => setUnsent(chat, name)} submit={submit} />
      )}
      <ChatLabel chat={chat} run={run} />
      {chat && queued.length > 0 && <QueuedMessages chat={chat} messages={queued} isRunning={isRunning} run={run} />}
      <div className="composer" data-dropping={isDropping} data-temporary={isTemporary(chat)}>
        <UnsentFileList chat={chat} files={files} />
        <textarea
          ref={field}
          rows={1}
          value={text}
          // Browsers would otherwise save the text with their session.
          autoComplete="off"
          aria-label={t({ en: 'Message', zh: '消息' })}
          placeholder={t(
            isRunning
              ? { en: 'Add to it, or change course', zh: '补充内容，或改变方向' }
              : { en: 'Ask, or describe an app you need', zh: '提个问题，或描述你需要的应用' },
          )}
          onChange={(event) => setUnsent(chat, event.target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div className="composer-bar">
          <IconButton
            icon={Paperclip}
            label={t({ en: 'Attach files', zh: '添加附件' })}
            className="composer-attach"
            onClick={() => picker.current?.click()}
          />
          <FilePicker
            ref={picker}
            onPick={(picked) => {
              attachFiles(chat, picked);
              field.current?.focus();
            }}
          />
          <ChatAgent chat={chat} />
          <ModelPicker chat={chat} run={run} />
          <Meter />
          {chat && isRunning && (
            <IconButton
              icon={Square}
              label={t({ en: 'Stop', zh: '停止' })}
              className={hasDraft ? undefined : 'composer-go stop'}
              onClick={() => run(() => stopRun(chat))}
            />
          )}
          {/* Whoever has typed something finds the button that sends it in its usual place. */}
          {(!chat || !isRunning || hasDraft) && (
            <IconButton
              icon={ArrowUp}
              label={t(isRunning ? { en: 'Queue', zh: '排队' } : { en: 'Send', zh: '发送' })}
              className="composer-go"
              disabled={!canSend}
              onClick={() => submit()}
            />
          )}
        </div>
      </div>
    </div>
  );
}

/** The page keys move through the chat, unless the draft is long enough to need them. */
function turnPage(event: KeyboardEvent): void {
  const [view, draft] = [document.querySelector('.transcript'), event.currentTarget];
  if (!view || draft.scrollHeight > draft.clientHeight) return;
  event.preventDefault();
  view.scrollBy(0, (pageKeys[event.key] ?? 0) * view.clientHeight);
}
