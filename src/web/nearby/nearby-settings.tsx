import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ListedDevice, longestDeviceName, type NearbyState } from '../../protocol/nearby.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { IconButton } from '../parts/icon-button.tsx';
import { Modal } from '../parts/modal.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { SwitchLine } from '../parts/switch-line.tsx';
import { api } from '../state/api.ts';
import { useSession } from '../state/session.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { DeviceFinder } from './device-finder.tsx';
import { DeviceLine } from './device-line.tsx';
import { useNearby } from './questions.tsx';

const revokeNetwork = (app: string): Promise<unknown> =>
  api['app-services'].permissions[':app'].$post({ param: { app }, json: { decline: [{ permission: 'network' }] } });

export function NearbySettings(): ReactNode {
  const { state } = useNearby();
  return (
    state && (
      <>
        <ThisDevice state={state} />
        <PairedDevices devices={state.devices.filter(({ isPaired }) => isPaired)} />
      </>
    )
  );
}

function ThisDevice({ state: { name, isVisible, visibleFor, addresses, problem: networkProblem } }: { state: NearbyState }): ReactNode {
  const t = useText();
  const { problem, run } = useAction();
  const [isRenaming, setRenaming] = useState(false);
  const title = t({ en: 'This device', zh: '本设备' });
  const apps = useSession((session) => session.apps);
  const revoke = t({ en: 'Revoke its permission', zh: '撤销权限' });
  const rename = t({ en: 'Rename this device', zh: '重命名本设备' });
  return (
    <section className="card stack" aria-label={title}>
      <h2>{title}</h2>
      <ul className="lines">
        <SwitchLine
          name={{ en: 'Visible to nearby devices', zh: '对附近的设备可见' }}
          detail={{
            en: 'Others on this network can see its name and ask to pair. Only paired devices can send you anything.',
            zh: '同一网络中的其他人可以看到它的名称并请求配对。只有已配对的设备才能向你发送内容。',
          }}
          isOn={isVisible}
          set={(isVisible) => run(() => api.nearby.$patch({ json: { isVisible } }))}
        />
        {apps
          .filter(({ id }) => visibleFor.includes(id))
          .map((app) => (
            <li key={app.id}>
              <div className="grow">
                {t({ en: `${app.name} is keeping it visible`, zh: `“${app.name}”正让本设备保持可见` })}
                <p className="muted">{t({ en: 'Until the app and its background work end.', zh: '直到该应用及其后台工作结束。' })}</p>
              </div>
              <button
                type="button"
                className="small"
                aria-label={`${revoke}: ${app.name}`}
                onClick={() => run(() => revokeNetwork(app.id))}
              >
                {revoke}
              </button>
            </li>
          ))}
        <li>
          <div className="grow">
            {name}
            <p className="muted">{addresses.join(' · ') || t({ en: 'Not visible', zh: '不可见' })}</p>
          </div>
          <IconButton icon={Pencil} label={rename} onClick={() => setRenaming(true)} />
        </li>
      </ul>
      <ProblemNote problem={problem ?? networkProblem} />
      {isRenaming && (
        <FormDialog
          title={rename}
          confirm={t({ en: 'Rename', zh: '重命名' })}
          field={{ label: t({ en: 'Name', zh: '名称' }), initial: name, maxLength: longestDeviceName }}
          submit={(name) => api.nearby.$patch({ json: { name } })}
          onClose={() => setRenaming(false)}
        />
      )}
    </section>
  );
}

function PairedDevices({ devices }: { devices: ListedDevice[] }): ReactNode {
  const t = useText();
  const [dialog, setDialog] = useState<'add' | 'afresh' | ListedDevice>();
  const close = (): void => setDialog(undefined);
  const title = t({ en: 'Paired devices', zh: '已配对的设备' });
  const add = t({ en: 'Add a device', zh: '添加设备' });
  const forget = t({ en: 'Forget', zh: '忘记' });
  const afresh = t({ en: 'Start afresh', zh: '重新开始' });
  return (
    <section className="card stack service-card" aria-label={title}>
      <header className="row between">
        <h2>{title}</h2>
        <button type="button" className="small" onClick={() => setDialog('add')}>
          {add}
        </button>
      </header>
      <p className="secondary">
        {t({
          en: 'Share apps and skills with another Protean on your network, and use apps together.',
          zh: '与同一网络中的另一个 Protean 分享应用和技能，并一起使用应用。',
        })}
      </p>
      <ul className="lines">
        {devices.map((device) => (
          <DeviceLine key={device.id} device={device}>
            <button type="button" className="small" aria-label={`${forget}: ${device.name}`} onClick={() => setDialog(device)}>
              {forget}
            </button>
          </DeviceLine>
        ))}
      </ul>
      <div className="row actions">
        <button type="button" className="small btn-ghost" onClick={() => setDialog('afresh')}>
          {afresh}
        </button>
      </div>
      {dialog === 'add' && (
        <Modal title={add} dismiss={t({ en: 'Cancel', zh: '取消' })} onClose={close}>
          <DeviceFinder
            verb={{ en: 'Pair', zh: '配对' }}
            isOffered={({ isPaired }) => !isPaired}
            choose={(id, signal) => api.nearby.devices.$post({ json: { id } }, { init: { signal } }).then(close)}
            afterPairing={async () => close()}
          />
        </Modal>
      )}
      {dialog === 'afresh' && (
        <FormDialog
          title={t({ en: 'Start afresh?', zh: '重新开始？' })}
          confirm={afresh}
          danger
          submit={() => api.nearby.identity.$delete()}
          onClose={close}
        >
          {t({
            en: 'This device gets a new key and forgets every pairing. To the others it is then a device that they have never met.',
            zh: '本设备将获得新的密钥，并忘记所有配对。对其他设备来说，它将是一台陌生的设备。',
          })}
        </FormDialog>
      )}
      {typeof dialog === 'object' && (
        <FormDialog
          title={t({ en: `Forget ${dialog.name}?`, zh: `忘记“${dialog.name}”？` })}
          confirm={forget}
          danger
          submit={() => api.nearby.devices[':id'].$delete({ param: { id: dialog.id } })}
          onClose={close}
        >
          {t({
            en: 'Its connections end now. To connect again, you compare a new code.',
            zh: '与它的连接会立即断开。再次连接时需要重新核对配对码。',
          })}
        </FormDialog>
      )}
    </section>
  );
}
