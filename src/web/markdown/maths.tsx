import type Katex from 'katex';
import { memo, type ReactNode, use, useLayoutEffect, useRef } from 'react';
import { Deferred, useDeferred } from '../parts/on-demand.tsx';
import { IsNearView } from './block-group.tsx';

const typesetter = new Deferred(async () => {
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: '/libs/katex/katex.min.css' });
  const styled = new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
  return (await Promise.all([import('katex'), styled]))[0].default;
});

/** A formula that cannot be typeset is shown as it was written. */
export const Maths = memo(({ tex, isDisplayed }: { tex: string; isDisplayed: boolean }): ReactNode => {
  const element = useRef<HTMLSpanElement>(null);
  const { module: katex, hasFailed } = useDeferred(typesetter);
  const isNear = use(IsNearView);
  useLayoutEffect(() => {
    const target = element.current;
    if (target && !(katex && isNear && typeset(katex, tex, target, isDisplayed)))
      target.replaceChildren(Object.assign(document.createElement('code'), { textContent: tex }));
  }, [katex, isNear, tex, isDisplayed]);
  return <span ref={element} className={isDisplayed ? 'maths displayed' : 'maths'} aria-busy={!(katex && isNear) && !hasFailed} />;
});

function typeset(katex: typeof Katex, tex: string, target: HTMLElement, displayMode: boolean): boolean {
  try {
    // Without `trust`, no command can make a link, load an image or set a class.
    katex.render(tex, target, { displayMode, trust: false, strict: 'ignore', maxSize: 20 });
  } catch {
    return false;
  }
  // The page's policy ignores a style attribute, which KaTeX uses for the arrow of a vector.
  for (const svg of target.querySelectorAll<SVGElement>('svg[style]')) svg.style.cssText = svg.getAttribute('style') ?? '';
  return true;
}
