import type { Token } from 'marked';
import { createContext, type ReactNode, useState } from 'react';
import { roomFor, roughLinesIn } from '../parts/long-text.tsx';
import { canSkip, useSkipping } from '../parts/use-skipping.ts';

/** False in blocks that have not yet come near the view, so that costly drawing can wait. */
export const IsNearView = createContext(true);

/** Some blocks of a reply. In a long one, the browser skips those that are far from the view. */
export function BlockGroup({ nodes, isSkippable, children }: { nodes: Token[]; isSkippable: boolean; children: ReactNode }): ReactNode {
  const [isNear, setNear] = useState(!isSkippable || !canSkip);
  const element = useSkipping((isSkipped) => isSkipped || setNear(true));
  const style = isSkippable ? roomFor(roughLinesIn(nodes.map(({ raw }) => raw).join('\n'))) : undefined;
  return (
    <div ref={element} className={isSkippable ? 'blocks skippable' : 'blocks'} style={style}>
      <IsNearView value={isNear || !isSkippable}>{children}</IsNearView>
    </div>
  );
}
