import type { ReactNode } from 'react';
import { LongText } from './long-text.tsx';

const kinds: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

export function Diff({ text }: { text: string }): ReactNode {
  // A question's preview may be a message or a request, whose dashes are not deletions.
  const isDiff = /^@@/m.test(text);
  const render = (lines: string): ReactNode =>
    lines.split(/(?<=\n)/).map((line, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move
      <span key={index} className={isDiff ? kinds[line.charAt(0)] : undefined}>
        {line}
      </span>
    ));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre className="diff" tabIndex={0}>
      <LongText text={text} render={render} />
    </pre>
  );
}
