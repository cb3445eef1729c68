import { type ReactNode, useState } from 'react';
import type { ShareKind } from '../../protocol/nearby.ts';
import { Modal } from '../parts/modal.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { DeviceFinder, Working } from './device-finder.tsx';
import { useNearby } from './questions.tsx';

interface Props {
  kind: ShareKind;
  /** An app's id or a skill's name. */
  name: string;
  title: string;
  onClose(): void;
}

export function ShareDialog({ kind, name, title, onClose }: Props): ReactNode {
  const t = useText();
  const { devices, sent } = useNearby().state ?? {};
  const [target, setTarget] = useState<string>();
  const [isInstalled, setInstalled] = useState<boolean>();
  const receiver = devices?.find(({ id }) => id === target)?.name;
  const done = target === undefined ? undefined : sent?.[target];

  async function send(device: string, signal: AbortSignal): Promise<void> {
    setTarget(device);
    setInstalled((await (await api.nearby.shares.$post({ json: { kind, name, device } }, { init: { signal } })).json()).isInstalled);
  }

  const progress =
    done === 1 ? (
      <Working text={t({ en: `Sent. Waiting for ${receiver} to decide…`, zh: `已发送，正在等待“${receiver}”决定…` })} />
    ) : (
      done !== undefined && <progress value={done} aria-label={t({ en: 'Sending', zh: '发送中' })} />
    );
  const isOver = isInstalled !== undefined;
  return (
    <Modal
      title={t({ en: `Share ${title}`, zh: `分享“${title}”` })}
      dismiss={t(isOver || done === 1 ? { en: 'Close', zh: '关闭' } : { en: 'Cancel', zh: '取消' })}
      onClose={onClose}
    >
      <p className="secondary">
        {t(
          kind === 'app'
            ? { en: 'The app’s files are sent, without your data or permissions.', zh: '只发送应用的文件，不含你的数据和授权。' }
            : { en: 'All the files in the skill’s folder are sent.', zh: '将发送该技能文件夹中的全部文件。' },
        )}
      </p>
      {isOver ? (
        <p className={isInstalled ? 'notice' : 'notice warning'} role="status">
          {t(
            isInstalled
              ? { en: `${receiver} has installed it.`, zh: `“${receiver}”已安装。` }
              : { en: `${receiver} did not install it.`, zh: `“${receiver}”没有安装。` },
          )}
        </p>
      ) : (
        <DeviceFinder verb={{ en: 'Send', zh: '发送' }} isOffered={() => true} choose={send} afterPairing={send} progress={progress} />
      )}
    </Modal>
  );
}
