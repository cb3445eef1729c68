import type { ReactNode } from 'react';
import { useText } from '../state/text.ts';
import { useWatched } from '../state/use-loaded.ts';

/** A script's name holds its hash, so a server that lacks this page's is another build, and has none of the parts that load on first use. */
async function isOutdated(): Promise<boolean> {
  const script = document.querySelector('script[type=module]') as HTMLScriptElement;
  return (await fetch(script.src, { method: 'HEAD', cache: 'no-store' })).status === 404;
}

/** The page does not reload by itself, since a form or an app may hold something unsaved. */
export function UpdateNote(): ReactNode {
  const t = useText();
  return (
    useWatched(['reconnected'], isOutdated).value && (
      <p className="offline" role="alert">
        {t({ en: 'Protean has been updated.', zh: 'Protean 已更新。' })}
        <button type="button" className="small" onClick={() => location.reload()}>
          {t({ en: 'Reload the page', zh: '重新加载页面' })}
        </button>
      </p>
    )
  );
}
