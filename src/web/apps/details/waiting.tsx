import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { useText } from '../../state/text.ts';
import type { Loaded } from '../../state/use-loaded.ts';

/** Stands where something is still loading, or could not be loaded. */
export function Waiting({ on: { value, problem, reload } }: { on: Loaded<unknown> }): ReactNode {
  const t = useText();
  if (problem) {
    return (
      <ProblemNote problem={problem}>
        <button type="button" className="small" onClick={reload}>
          {t({ en: 'Try again', zh: '重试' })}
        </button>
      </ProblemNote>
    );
  }
  return (
    value === undefined && (
      <p className="row muted waiting" role="status">
        <LoaderCircle className="spin" /> {t({ en: 'Loading…', zh: '加载中…' })}
      </p>
    )
  );
}
