import { type ReactNode, useEffect, useId, useRef } from 'react';
import { WithFolderButton } from '../desktop-app/folder-button.tsx';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { ProblemNote } from './problem-note.tsx';
import { useModal } from './use-modal.ts';

interface Props {
  title: string;
  confirm: string;
  danger?: boolean;
  /** A text field, whose value goes to `submit`. */
  field?: { label: string; initial?: string; maxLength?: number; isFolder?: boolean };
  children?: ReactNode;
  /** Whatever more than a sentence goes above the field. */
  body?: ReactNode;
  /** For a step that another dialog follows. */
  staysOpen?: boolean;
  submit(text: string): Promise<unknown>;
  onClose(): void;
}

/** A modal question. It stays open, with what was typed, if `submit` fails. */
export function FormDialog({ title, confirm, danger, field, children, body, staysOpen, submit, onClose }: Props): ReactNode {
  const t = useText();
  const titleId = useId();
  const dialog = useModal();
  const input = useRef<HTMLInputElement>(null);
  const { busy, problem, run } = useAction();
  useEffect(() => {
    input.current?.select();
  }, []);
  function fill(value: string): void {
    if (input.current) input.current.value = value;
    input.current?.focus();
  }
  const labelled = field && (
    <label>
      {field.label}
      <input ref={input} defaultValue={field.initial} maxLength={field.maxLength} required pattern=".*\S.*" />
    </label>
  );

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form
        className="stack"
        onSubmit={async (event) => {
          event.preventDefault();
          if ((await run(() => submit(input.current?.value ?? ''))) && !staysOpen) dialog.current?.close();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children && <p className="secondary">{children}</p>}
        {body}
        {field?.isFolder ? <WithFolderButton onPick={fill}>{labelled}</WithFolderButton> : labelled}
        <ProblemNote problem={problem} />
        <div className="row actions">
          <button type="button" onClick={() => dialog.current?.close()}>
            {t({ en: 'Cancel', zh: '取消' })}
          </button>
          <button type="submit" className={danger ? 'btn-danger' : 'btn-primary'} disabled={busy}>
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}
