import { ArrowLeft, Keyboard, RotateCw } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { BrowserInput, BrowserState } from '../../../protocol/browser.ts';
import type { Problem } from '../../../protocol/problem.ts';
import { IconButton } from '../../parts/icon-button.tsx';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { useModal } from '../../parts/use-modal.ts';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { Address } from './address.tsx';
import { InputQueue } from './input-queue.ts';
import { Stage } from './stage.tsx';

export function TakeoverDialog({ chat, state }: { chat: string; state: BrowserState }): ReactNode {
  const t = useText();
  const dialog = useModal();
  const keys = useRef<HTMLTextAreaElement>(null);
  const handBackButton = useRef<HTMLButtonElement>(null);
  const [inputProblem, setInputProblem] = useState<Problem>();
  const [queue] = useState(() => new InputQueue(chat, setInputProblem));
  const [keepsLogin, setKeepsLogin] = useState(false);
  const { busy, problem, run } = useAction();
  const { send } = queue;
  useEffect(() => {
    if (matchMedia('(pointer: fine)').matches) keys.current?.focus();
  }, []);

  async function handBack(): Promise<void> {
    await queue.drained();
    await api.browser[':chat']['hand-back'].$post({ param: { chat }, json: { keepsLogin } });
    dialog.current?.close();
  }

  return (
    <dialog
      ref={dialog}
      className="browser-takeover"
      closedby="none"
      aria-label={t({ en: 'You have the browser', zh: '你正在操作浏览器' })}
    >
      <header>
        <IconButton icon={ArrowLeft} label={t({ en: 'Back', zh: '后退' })} onClick={() => send({ kind: 'back' })} />
        <IconButton icon={RotateCw} label={t({ en: 'Reload', zh: '刷新' })} onClick={() => send({ kind: 'reload' })} />
        <Address url={state.url} />
        {state.tabs.length > 1 && (
          <select
            aria-label={t({ en: 'Tab', zh: '标签页' })}
            value={state.tabs.find(({ isCurrent }) => isCurrent)?.number}
            onChange={({ target }) => send({ kind: 'tab', number: Number(target.value) })}
          >
            {state.tabs.map(({ number, url }) => (
              <option key={number} value={number}>
                {number} {URL.parse(url)?.host}
              </option>
            ))}
          </select>
        )}
        <IconButton
          icon={Keyboard}
          label={t({ en: 'Keyboard', zh: '键盘' })}
          className="touch-only"
          onClick={() => keys.current?.focus()}
        />
      </header>
      {state.dialog && <PageDialog dialog={state.dialog} send={send} />}
      <Stage chat={chat} send={send} keys={keys} onEscape={() => handBackButton.current?.focus()} />
      <ProblemNote problem={problem ?? inputProblem} />
      <footer>
        <p className="muted">{t({ en: 'The agent waits, and does not see what you type.', zh: '智能体正在等待，看不到你输入的内容。' })}</p>
        <label className="row">
          <input type="checkbox" checked={keepsLogin} onChange={({ target }) => setKeepsLogin(target.checked)} />
          {t({ en: 'Keep this login for all chats', zh: '为所有对话保留此登录' })}
        </label>
        <button ref={handBackButton} type="button" className="btn-primary" disabled={busy} onClick={() => run(handBack)}>
          {t({ en: 'Hand back', zh: '交还' })}
        </button>
      </footer>
    </dialog>
  );
}

/** The page's own alert or question, which no picture of it shows. */
function PageDialog({ dialog, send }: { dialog: NonNullable<BrowserState['dialog']>; send(input: BrowserInput): void }): ReactNode {
  const t = useText();
  const answer = useRef<HTMLInputElement>(null);
  return (
    <form
      className="card row browser-question"
      onSubmit={(event) => {
        event.preventDefault();
        send({ kind: 'dialog', accepts: true, text: answer.current?.value });
      }}
    >
      <span className="plain" role="alert">
        {t({ en: 'The page says: ', zh: '网页提示：' })}
        {dialog.message}
      </span>
      {dialog.type === 'prompt' && <input ref={answer} aria-label={t({ en: 'Answer', zh: '回答' })} autoComplete="off" />}
      {dialog.type !== 'alert' && (
        <button type="button" className="small" onClick={() => send({ kind: 'dialog', accepts: false })}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
      )}
      <button type="submit" className="small btn-primary">
        {t({ en: 'OK', zh: '确定' })}
      </button>
    </form>
  );
}
