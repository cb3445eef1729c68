import { type ReactNode, useEffect, useId, useRef } from 'react';
import { useModal } from './use-modal.ts';

interface Props {
  title: string;
  /** The label of the button that closes it. */
  dismiss: string;
  /** The button beside that one. */
  action?: ReactNode;
  children: ReactNode;
  onClose(): void;
}

/** A dialog for work that goes on while it is open, and stops when it closes. */
export function Modal({ title, dismiss, action, children, onClose }: Props): ReactNode {
  const titleId = useId();
  const dialog = useModal();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // Another device may open it while the user is typing, and those keys must answer nothing.
    heading.current?.focus();
  }, []);
  return (
    <dialog ref={dialog} className="modal" aria-labelledby={titleId} onClose={onClose}>
      <div className="stack">
        <h2 ref={heading} id={titleId} tabIndex={-1}>
          {title}
        </h2>
        {children}
        <div className="row actions">
          <button type="button" onClick={() => dialog.current?.close()}>
            {dismiss}
          </button>
          {action}
        </div>
      </div>
    </dialog>
  );
}
