import type { Token } from 'marked';
import { createContext, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { roomFor } from '../parts/long-text.tsx';

const canSkip = 'ContentVisibilityAutoStateChangeEvent' in globalThis;

/** False in blocks that have not yet come near the view, so that costly drawing can wait. */
export const IsNearView = createContext(true);

/** Some blocks of a reply. In a long one, the browser skips those that are far from the view. */
export function BlockGroup({ nodes, isSkippable, children }: { nodes: Token[]; isSkippable: boolean; children: ReactNode }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(!isSkippable || !canSkip);
  useLayoutEffect(() => {
    element.current?.addEventListener('contentvisibilityautostatechange', (event) => {
      if (!(event as ContentVisibilityAutoStateChangeEvent).skipped) setNear(true);
    });
  }, []);
  const style = isSkippable ? roomFor(nodes.map(({ raw }) => raw).join('\n')) : undefined;
  return (
    <div ref={element} className={isSkippable ? 'blocks skippable' : 'blocks'} style={style}>
      <IsNearView value={isNear || !isSkippable}>{children}</IsNearView>
    </div>
  );
}
