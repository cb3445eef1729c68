import type { CSSProperties, ReactNode } from 'react';
import type { App } from '../../protocol/apps.ts';

type Marked = Pick<App, 'id' | 'name' | 'icon'>;

const tints = 7;
const graphemes = new Intl.Segmenter();

/** The manifest's emoji or the name's first letter, on a tint that the id picks. */
export function markOf({ id, name, icon = '' }: Marked): { mark: string; tint: string } {
  const [first] = graphemes.segment(/^\p{Emoji}/u.test(icon) ? icon : name);
  const tint = Array.from(id).reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % tints;
  return { mark: first?.segment.toUpperCase() ?? '', tint: `var(--chart-${tint + 1})` };
}

export function AppIcon({ app }: { app: Marked }): ReactNode {
  const { mark, tint } = markOf(app);
  return (
    <span className="app-icon" style={{ '--tint': tint } as CSSProperties} aria-hidden>
      {mark}
    </span>
  );
}
