import { type ReactNode, useRef } from 'react';
import { useText } from '../state/text.ts';
import { type Action, useAction } from '../state/use-action.ts';

interface Trial extends Omit<Action, 'run'> {
  /** `work` passes `options` to its request. */
  run(work: (options: { init: RequestInit }) => Promise<unknown>): void;
  /** A button, for as long as the work goes on. */
  cancel: ReactNode;
}

/** Work that waits for a model's server, which may take the request and say nothing. */
export function useTrial(): Trial {
  const t = useText();
  const { busy, problem, run } = useAction();
  const stopper = useRef<AbortController>(null);
  return {
    busy,
    problem,
    run(work) {
      stopper.current = new AbortController();
      const { signal } = stopper.current;
      void run(() => work({ init: { signal } }).catch((error) => signal.aborted || Promise.reject(error)));
    },
    cancel: busy && (
      <button type="button" onClick={() => stopper.current?.abort()}>
        {t({ en: 'Stop', zh: '停止' })}
      </button>
    ),
  };
}
