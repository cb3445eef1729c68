import { Brain, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { KeepSelection } from '../parts/keep-selection.tsx';
import { LongText } from '../parts/long-text.tsx';
import { useText } from '../state/text.ts';

export function Reasoning({ text, isThinking }: { text: string; isThinking: boolean }): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Brain className={isThinking ? 'pulse' : undefined} />
        <b>{t(isThinking ? { en: 'Thinking', zh: '思考中' } : { en: 'Thoughts', zh: '思考过程' })}</b>
        {isThinking && <span className="ellipsis">{text.trimEnd().slice(-80).split('\n').at(-1)}</span>}
        <ChevronRight className="chevron" />
      </summary>
      {isOpen && (
        <KeepSelection className="thoughts">
          <LongText text={text} />
        </KeepSelection>
      )}
    </details>
  );
}
