import { type RefObject, useEffectEvent, useLayoutEffect, useRef } from 'react';

/** Older browsers lay everything out, and never tell. */
export const canSkip = 'ContentVisibilityAutoStateChangeEvent' in globalThis;

/** For an element with `content-visibility: auto`. Tells when the browser starts and stops skipping it. */
export function useSkipping(onChange: (isSkipped: boolean, element: HTMLElement) => void): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  const tell = useEffectEvent(onChange);
  useLayoutEffect(() => {
    const element = ref.current;
    element?.addEventListener('contentvisibilityautostatechange', (event) => {
      if (event.target === element) tell((event as ContentVisibilityAutoStateChangeEvent).skipped, element);
    });
  }, []);
  return ref;
}
