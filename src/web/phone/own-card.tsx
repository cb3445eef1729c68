import { type ReactNode, useState } from 'react';
import { FormDialog } from '../parts/form-dialog.tsx';
import { useText } from '../state/text.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { deviceApi } from './device-api.ts';
import { AddToHomeScreen } from './home-screen.tsx';

/** What a paired device sees in place of the computer's settings. */
export function OwnCard(): ReactNode {
  const t = useText();
  const name = useLoaded(async () => (await deviceApi.$get()).json()).value?.name ?? '';
  const [dialog, setDialog] = useState<'add' | 'leave'>();
  const title = t({ en: 'This phone or tablet', zh: '这台手机或平板' });
  const leave = t({ en: 'Sign out', zh: '退出登录' });
  return (
    <section className="card stack phone-card" aria-label={title}>
      <h2>{title}</h2>
      <p className="secondary">
        {name && t({ en: `Signed in as ${name}. `, zh: `已以“${name}”登录。` })}
        {t({ en: 'Other devices are paired and revoked on the computer.', zh: '其他设备的配对和撤销需在电脑上进行。' })}
      </p>
      <div className="row actions">
        <button type="button" className="small" onClick={() => setDialog('add')}>
          {t({ en: 'Add to Home Screen', zh: '添加到主屏幕' })}
        </button>
        <button type="button" className="small" onClick={() => setDialog('leave')}>
          {leave}
        </button>
      </div>
      {dialog === 'add' && <AddToHomeScreen onClose={() => setDialog(undefined)} />}
      {dialog === 'leave' && (
        <FormDialog
          title={t({ en: 'Sign out?', zh: '退出登录？' })}
          confirm={leave}
          danger
          submit={() => deviceApi.$delete()}
          onClose={() => setDialog(undefined)}
        >
          {t({ en: 'To sign in again, you scan a new code on the computer.', zh: '再次登录需要扫描电脑上新的配对码。' })}
        </FormDialog>
      )}
    </section>
  );
}
