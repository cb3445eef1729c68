import { type ReactNode, useState } from 'react';
import type { App } from '../../protocol/apps.ts';
import { codeMinutes } from '../../protocol/phone.ts';
import { markOf } from '../apps/app-icon.tsx';
import { FormDialog } from '../parts/form-dialog.tsx';
import { Modal } from '../parts/modal.tsx';
import { useText } from '../state/text.ts';
import { deviceApi, isApple, isInstalled } from './device-api.ts';

const side = 512;
const title = { en: 'Add to Home Screen', zh: '添加到主屏幕' };

/** The app's tile as a PNG in base 64. The mark stays within the circle that Android may cut it to. */
function drawIcon(app: App): string {
  const { mark, tint } = markOf(app);
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const probe = document.body.appendChild(document.createElement('span'));
  function colour(share: number, base: string): string {
    probe.style.color = `color-mix(in srgb, ${tint} ${share}%, ${base})`;
    return getComputedStyle(probe).color;
  }
  pen.fillStyle = colour(28, 'white');
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = colour(55, 'black');
  probe.remove();
  Object.assign(pen, { font: `600 ${side / 2}px system-ui`, textAlign: 'center' });
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = pen.measureText(mark);
  pen.fillText(mark, side / 2, (side + above - below) / 2);
  return canvas.toDataURL().split(',')[1] ?? '';
}

/** Leads to a page with the name, icon and manifest of the app, or of Protean itself, for the browser to add. */
export function AddToHomeScreen({ app, onClose }: { app?: App; onClose(): void }): ReactNode {
  const t = useText();
  async function prepare(name: string): Promise<void> {
    const json = { app: app && { id: app.id, name, icon: drawIcon(app) }, hasOwnStorage: isApple() };
    location.assign((await (await deviceApi.shortcuts.$post({ json })).json()).page);
  }
  if (isInstalled()) {
    return (
      <Modal title={t(title)} dismiss={t({ en: 'Close', zh: '关闭' })} onClose={onClose}>
        <p className="secondary">
          {t({
            en: `Only a browser can add icons. Open ${location.host} there.`,
            zh: `只有浏览器能添加图标。请在浏览器中打开 ${location.host}。`,
          })}
        </p>
      </Modal>
    );
  }
  return (
    <FormDialog
      title={t(title)}
      confirm={t({ en: 'Continue', zh: '继续' })}
      {...(app && { field: { label: t({ en: 'Name', zh: '名称' }), initial: app.name, maxLength: 200 } })}
      submit={prepare}
      onClose={onClose}
    >
      {t({ en: 'It gets an icon of its own, and opens signed in.', zh: '它将拥有自己的图标，打开即已登录。' })}
    </FormDialog>
  );
}

/** On that page, the step that only the user can take. */
export function HomeScreenSteps(): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(!isInstalled());
  if (!isOpen) return null;
  const onApple = {
    en: `Tap the browser’s Share button, then “Add to Home Screen”. Open the new icon within ${codeMinutes} minutes, and it signs itself in.`,
    zh: `轻点浏览器的“共享”按钮，再选择“添加到主屏幕”。请在 ${codeMinutes} 分钟内打开新图标，它会自动登录。`,
  };
  const elsewhere = { en: 'Open the browser’s menu, and choose “Add to Home screen”.', zh: '打开浏览器的菜单，选择“添加到主屏幕”。' };
  return (
    <Modal title={t(title)} dismiss={t({ en: 'Done', zh: '完成' })} onClose={() => setOpen(false)}>
      <p className="secondary">{t(isApple() ? onApple : elsewhere)}</p>
    </Modal>
  );
}
