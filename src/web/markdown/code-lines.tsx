import { createElement, type ReactNode, useState } from 'react';
import { Groups } from '../parts/groups.tsx';
import { roomFor } from '../parts/long-text.tsx';
import { Deferred, useDeferred } from '../parts/on-demand.tsx';
import type { Coloured, colour } from './highlight.ts';

const highlighter = new Deferred(async () => (await import('./highlight.ts')).colour);
const mostColoured = 200_000;
const passagesInGroup = 12;
const fullGroup = { className: 'passage skippable', style: roomFor(passagesInGroup * 12) };
const plain: typeof colour = (_language, _lead, text) => ({ pieces: [{ text, className: '' }], lead: '' });

/** Cuts growing code into passages of twelve lines, and colours each full one only once. */
class Passages {
  private settledCode = '';
  private settled: Coloured[] = [];
  private style: [string, typeof colour] = ['', plain];

  read(code: string, language: string, paint: typeof colour): Coloured[] {
    const isSame = language === this.style[0] && paint === this.style[1] && code.slice(0, this.settledCode.length) === this.settledCode;
    if (!isSame) Object.assign(this, new Passages(), { style: [language, paint] });
    const next = (passage: string): Coloured =>
      (this.settledCode.length < mostColoured ? paint : plain)(language, this.settled.at(-1)?.lead ?? '', passage);
    for (const [passage] of code.slice(this.settledCode.length).matchAll(/(?:[^\n]*\n){12}/gy)) {
      this.settled.push(next(passage));
      this.settledCode = code.slice(0, this.settledCode.length + passage.length);
    }
    return [...this.settled, next(code.slice(this.settledCode.length))];
  }
}

export function CodeLines({ code, language }: { code: string; language: string }): ReactNode {
  const { module: paint = plain } = useDeferred(highlighter, !['', 'text', 'txt', 'mermaid'].includes(language));
  const [passages] = useState(() => new Passages());
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre tabIndex={0}>
      <code>
        <Groups
          items={passages.read(code, language, paint)}
          size={passagesInGroup}
          render={(group) => (
            <span {...(group.length < passagesInGroup ? { className: 'passage' } : fullGroup)}>
              <Groups items={group} size={1} render={renderPassage} />
            </span>
          )}
        />
      </code>
    </pre>
  );
}

function renderPassage([passage]: Coloured[]): ReactNode {
  const pieces = (passage?.pieces ?? []).map(({ text, className }) => (className ? createElement('span', { className }, text) : text));
  return createElement('span', { className: 'passage' }, ...pieces);
}
