import { type RefObject, useEffect, useRef } from 'react';

/** For a `<dialog>` that is modal from the moment it is shown. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return dialog;
}
