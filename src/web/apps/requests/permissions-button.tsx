import { ShieldAlert, ShieldCheck } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { isOutward } from '../../../protocol/app-permissions.ts';
import type { App } from '../../../protocol/apps.ts';
import { IconButton } from '../../parts/icon-button.tsx';
import { useText } from '../../state/text.ts';
import { useRequests } from './state.ts';

/** In the bar of an app that is on screen. While it is there, the app's card may ask for what its manifest declares. */
export function PermissionsButton({ app: { id, permissions, enabled } }: { app: App }): ReactNode {
  const t = useText();
  const lacksAny = useRequests(({ reviews }) =>
    reviews.find(({ app }) => app === id)?.items.some(({ standing, scope }) => standing !== 'granted' && scope.permission !== 'tools'),
  );
  useEffect(() => {
    useRequests.setState(({ shown }) => ({ shown: [...shown, id] }));
    return () => useRequests.setState(({ shown }) => ({ shown: shown.toSpliced(shown.indexOf(id), 1), opened: undefined }));
  }, [id]);
  if (!enabled || !permissions.some(isOutward)) return null;
  return (
    <IconButton
      icon={lacksAny ? ShieldAlert : ShieldCheck}
      className={lacksAny ? 'lacks-permission' : ''}
      label={t({ en: 'Permissions', zh: '权限' })}
      onClick={() => useRequests.setState(({ opened }) => ({ opened: opened === id ? undefined : id }))}
    />
  );
}
