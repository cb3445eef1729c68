import type { CSSProperties, ReactNode } from 'react';

export const passageLength = 4000;
const passages = new RegExp(`.{1,${passageLength}}[^\\n]*\\n?`, 'gs');
const charactersInLine = 100;

/** The style of a `skippable` element: the height that it has until it is first laid out. */
export function roomFor(lines: number): CSSProperties {
  return { containIntrinsicBlockSize: `auto ${lines}lh` };
}

export function roughLinesIn(text: string): number {
  return text.split('\n').length + Math.floor(text.length / charactersInLine);
}

/** Text of any length, for an element that scrolls it. Only the passages near the view are laid out. */
export function LongText({ text, render = (whole) => whole }: { text: string; render?(lines: string): ReactNode }): ReactNode {
  if (text.length <= passageLength) return render(text);
  return Array.from(text.matchAll(passages), ({ 0: passage, index }) => (
    <span key={index} className="passage skippable" style={roomFor(roughLinesIn(passage))}>
      {render(passage)}
    </span>
  ));
}
