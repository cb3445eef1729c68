import { CircleCheck } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { codeMinutes, type PairingOffer, type SignedInDevice } from '../../protocol/phone.ts';
import { CopyButton } from '../parts/copy-button.tsx';
import { Modal } from '../parts/modal.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { Fingerprint } from './fingerprint.tsx';
import { QrCode } from './qr-code.tsx';

/** Shows a pairing code, which works only while this is open. */
export function OfferDialog({ devices, onClose }: { devices: SignedInDevice[]; onClose(): void }): ReactNode {
  const t = useText();
  const { problem, busy, run } = useAction();
  const [before] = useState(devices);
  const [offer, setOffer] = useState<PairingOffer>();
  const [chosen, choose] = useState(0);
  const paired = devices.find(({ id }) => !before.some((known) => known.id === id));
  const renew = (): unknown => run(async () => setOffer(await (await api.phone.code.$post()).json()));

  // biome-ignore lint/correctness/useExhaustiveDependencies: one code for each opening
  useEffect(() => {
    renew();
    return () => void api.phone.code.$delete().catch(() => {});
  }, []);
  useEffect(() => {
    const timer = offer && setTimeout(() => setOffer(undefined), offer.expiresAt - Date.now());
    return () => clearTimeout(timer);
  }, [offer]);

  const link = offer?.links[chosen];
  const pin = link?.split('&ca=')[1];
  const canRenew = !paired && !link && !busy;
  return (
    <Modal
      title={t({ en: 'Pair a device', zh: '配对设备' })}
      dismiss={t(paired ? { en: 'Done', zh: '完成' } : { en: 'Cancel', zh: '取消' })}
      action={
        canRenew && (
          <button type="button" className="btn-primary" onClick={renew}>
            {t({ en: 'Show a new code', zh: '显示新的配对码' })}
          </button>
        )
      }
      onClose={onClose}
    >
      <p className="row nearby-status" role="status">
        {paired && <CircleCheck />}
        {paired && t({ en: `${paired.name} is signed in.`, zh: `“${paired.name}”已登录。` })}
        {canRenew && !problem && t({ en: 'The code has run out.', zh: '配对码已过期。' })}
      </p>
      {!paired && link && (
        <>
          <p className="secondary">
            {t({
              en: `Scan this with the phone’s camera. It works once, for ${codeMinutes} minutes, and gives full use of Protean.`,
              zh: `请用手机相机扫描。它在 ${codeMinutes} 分钟内可使用一次，配对后可完全使用 Protean。`,
            })}
          </p>
          <QrCode text={link} label={t({ en: 'QR code of the pairing link', zh: '配对链接的二维码' })} />
          <div className="row pairing-address">
            <label className="grow">
              {t({ en: 'Address', zh: '地址' })}
              <select value={chosen} onChange={({ target }) => choose(Number(target.value))}>
                {offer.links.map((each, place) => (
                  <option key={each} value={place}>
                    {new URL(each).host}
                  </option>
                ))}
              </select>
            </label>
            <CopyButton text={link} label={{ en: 'Copy the link', zh: '复制链接' }} />
          </div>
          {pin && (
            <>
              <p className="secondary">
                {t({
                  en: 'The phone warns that it does not know the certificate. Go on to the page, which shows how to install it.',
                  zh: '手机会警告证书不受信任。请继续访问，页面会说明如何安装证书。',
                })}
              </p>
              <Fingerprint hex={pin} />
            </>
          )}
        </>
      )}
      <ProblemNote problem={problem} />
    </Modal>
  );
}
