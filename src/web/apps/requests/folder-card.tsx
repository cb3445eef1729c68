import { CornerLeftUp, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FolderWish } from '../../../protocol/app-permissions.ts';
import type { App } from '../../../protocol/apps.ts';
import { WithFolderButton } from '../../desktop-app/folder-button.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useLoaded } from '../../state/use-loaded.ts';
import { RequestForm } from './request-form.tsx';

const routes = api['app-services'];

/** A browser's own picker gives no path, so this one walks the server's folders. */
export function FolderCard({ app, wish: { id, path: wished, purpose } }: { app: App; wish: FolderWish & { id: string } }): ReactNode {
  const t = useText();
  const [path, setPath] = useState(wished ?? '');
  // What is half typed is no folder yet.
  const { value: listing } = useLoaded(
    async () => (await routes.folders.$get({ query: { path: path || '~' } }).catch(() => undefined))?.json(),
    path,
  );
  const answer = (chosen: string | null): Promise<unknown> =>
    routes.permissions[':app'].folder.$post({ param: { app: app.id }, json: { id, path: chosen } });

  return (
    <RequestForm
      app={app}
      title={{ en: `${app.name} asks to read a folder`, zh: `“${app.name}”请求读取文件夹` }}
      subject={id}
      yes={{ en: 'Allow', zh: '允许' }}
      no={{ en: 'Cancel', zh: '取消' }}
      onYes={() => answer(path)}
      onNo={() => answer(null)}
    >
      {purpose && <p className="secondary">{t({ en: `It says: “${purpose}”`, zh: `它的理由：“${purpose}”` })}</p>}
      <WithFolderButton onPick={setPath}>
        <label>
          {t({ en: 'Folder', zh: '文件夹' })}
          <input
            value={path}
            required
            placeholder={t({ en: 'Choose below, or type a path', zh: '在下方选择，或输入路径' })}
            onChange={({ target }) => setPath(target.value)}
          />
        </label>
      </WithFolderButton>
      <div className="folder-list">
        {listing && listing.parent !== listing.path && (
          <button type="button" className="btn-ghost" onClick={() => setPath(listing.parent)}>
            <CornerLeftUp /> {t({ en: 'Up', zh: '上一级' })}
          </button>
        )}
        {listing?.inside.map((folder) => (
          <button key={folder.path} type="button" className="btn-ghost" onClick={() => setPath(folder.path)}>
            <Folder /> <span className="ellipsis">{folder.name}</span>
          </button>
        ))}
      </div>
      <p className="muted">
        {t({
          en: 'It can then read every file in that folder and below it, but change none.',
          zh: '它将能读取该文件夹及其子文件夹中的所有文件，但不能修改。',
        })}
        {listing && listing.path !== path && path && <code> {listing.path}</code>}
      </p>
    </RequestForm>
  );
}
