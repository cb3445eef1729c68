import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeGrant } from '../../protocol/describe-effects.ts';
import type { Grant } from '../../protocol/effects.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { IconButton } from '../parts/icon-button.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { type Settings, useChat } from '../state/session.ts';
import { useText } from '../state/text.ts';
import { type Action, useAction } from '../state/use-action.ts';

export function Folders({ settings: { workspace, grants } }: { settings: Settings }): ReactNode {
  const t = useText();
  const [dialog, setDialog] = useState<'workspace' | 'grant'>();
  const { problem, run } = useAction();
  const close = (): void => setDialog(undefined);
  const folder = t({ en: 'Folder', zh: '文件夹' });
  const allow = t({ en: 'Allow a folder', zh: '允许一个文件夹' });
  return (
    <section className="card stack">
      <header className="row between">
        <h2>{t({ en: 'Folders and permissions', zh: '文件夹与许可' })}</h2>
        <button type="button" className="small" onClick={() => setDialog('grant')}>
          <Plus /> {allow}
        </button>
      </header>
      <ul className="lines">
        <li>
          <div className="grow">
            <code>{workspace}</code>
            <p className="muted">{t({ en: 'The workspace of new chats', zh: '新对话的工作文件夹' })}</p>
          </div>
          <button type="button" className="small" onClick={() => setDialog('workspace')}>
            {t({ en: 'Change', zh: '更改' })}
          </button>
        </li>
        {grants.map((grant) => (
          <GrantLine key={grant.id} grant={grant} run={run} />
        ))}
      </ul>
      <ProblemNote problem={problem} />
      {dialog === 'workspace' && (
        <FormDialog
          title={t({ en: 'Change the workspace', zh: '更改工作文件夹' })}
          confirm={t({ en: 'Save', zh: '保存' })}
          field={{ label: folder, initial: workspace, isFolder: true }}
          submit={(path) => api.settings.$patch({ json: { workspace: path } })}
          onClose={close}
        />
      )}
      {dialog === 'grant' && (
        <FormDialog
          title={allow}
          confirm={t({ en: 'Allow', zh: '允许' })}
          field={{ label: folder, isFolder: true }}
          submit={(path) => api.settings.grants.$post({ json: { path, access: 'write' } })}
          onClose={close}
        >
          {t({ en: 'Protean will read and change files there without asking.', zh: 'Protean 将无需询问即可读取和修改其中的文件。' })}
        </FormDialog>
      )}
    </section>
  );
}

function GrantLine({ grant, run }: { grant: Grant } & Pick<Action, 'run'>): ReactNode {
  const t = useText();
  const { id, chat, isHeld } = grant;
  const { action, target } = describeGrant(grant);
  const [routes, param] = [api.settings.grants[':id'], { id: String(id) }];
  const isImported = isHeld && grant.kind !== 'app';
  const name = target || t(action);
  const title = useChat(chat)?.title;
  return (
    <li>
      <div className="grow">
        {target ? <code>{target}</code> : name}
        <p className="muted">
          {target && `${t(action)} · `}
          {isImported
            ? t({ en: 'imported, and off until you allow it', zh: '来自导入，允许后才生效' })
            : isHeld
              ? t({ en: 'paused: the app has changed. Open it to confirm.', zh: '已暂停：应用有改动，请打开应用确认。' })
              : t(chat ? { en: `in “${title}”`, zh: `在“${title}”中` } : { en: 'always', zh: '始终' })}
        </p>
      </div>
      {isImported && (
        <button
          type="button"
          className="small"
          aria-label={t({ en: `Allow ${name}`, zh: `允许 ${name}` })}
          onClick={() => run(() => routes.confirm.$post({ param }))}
        >
          {t({ en: 'Allow', zh: '允许' })}
        </button>
      )}
      <IconButton icon={X} label={t({ en: `Revoke ${name}`, zh: `撤销 ${name}` })} onClick={() => run(() => routes.$delete({ param }))} />
    </li>
  );
}
