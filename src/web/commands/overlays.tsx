import { type ReactNode, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { Chat } from '../../protocol/events.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { Modal } from '../parts/modal.tsx';
import { api } from '../state/api.ts';
import { useProject, useSession } from '../state/session.ts';
import { useLanguage, useText } from '../state/text.ts';
import { changeChat } from './commands.ts';
import { type Overlay, useOverlay } from './overlay.ts';
import { Palette } from './palette.tsx';

export function Overlays({ overlay }: { overlay: Overlay }): ReactNode {
  const t = useText();
  const language = useLanguage();
  // A dialog tells of its closing late, when a command may have opened the next one.
  const onClose = (): void => useOverlay.setState((now) => (now.overlay === overlay ? { overlay: undefined } : now));
  switch (overlay.kind) {
    case 'palette':
      return <Palette initial={overlay.query} onClose={onClose} />;
    case 'move':
      return <MoveDialog chat={overlay.chat} onClose={onClose} />;
    case 'rename':
      return (
        <FormDialog
          key={overlay.kind}
          title={t({ en: 'Rename the chat', zh: '重命名对话' })}
          confirm={t({ en: 'Rename', zh: '重命名' })}
          field={{ label: t({ en: 'Title', zh: '标题' }), initial: overlay.chat.title, maxLength: 200 }}
          submit={(title) => changeChat(overlay.chat, { title })}
          onClose={onClose}
        />
      );
    case 'delete': {
      const { title } = overlay.chat;
      return (
        <FormDialog
          key={overlay.kind}
          title={t({ en: 'Delete this chat?', zh: '删除这个对话？' })}
          confirm={t({ en: 'Delete', zh: '删除' })}
          danger
          submit={() => deleteChat(overlay.chat)}
          onClose={onClose}
        >
          {t({ en: `“${title}” is erased for good. Its apps and files stay.`, zh: `“${title}”将被永久清除，其中的应用和文件会保留。` })}
        </FormDialog>
      );
    }
    case 'new-project':
      return (
        <FormDialog
          key={overlay.kind}
          title={t({ en: 'New project', zh: '新项目' })}
          confirm={t({ en: 'Create', zh: '创建' })}
          field={{ label: t({ en: 'Name', zh: '名称' }), maxLength: 200 }}
          submit={createProject}
          onClose={onClose}
        >
          {t({ en: 'The chats in a project share instructions, files and a workspace.', zh: '项目中的对话共用指示、文件和工作文件夹。' })}
        </FormDialog>
      );
    case 'problem':
      return (
        <Modal title={t({ en: 'That did not work', zh: '操作未成功' })} dismiss={t({ en: 'OK', zh: '好' })} onClose={onClose}>
          <p className="secondary">{describeProblem(overlay.problem, language)}</p>
        </Modal>
      );
  }
}

function MoveDialog({ chat, onClose }: { chat: Chat; onClose(): void }): ReactNode {
  const t = useText();
  const projects = useSession((session) => session.projects);
  const [chosen, choose] = useState(useProject(chat.project)?.id ?? '');
  const picker = (
    <label>
      {t({ en: 'Project', zh: '项目' })}
      <select value={chosen} onChange={({ target }) => choose(target.value)}>
        <option value="">{t({ en: 'None', zh: '无' })}</option>
        {projects.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <FormDialog
      title={t({ en: 'Move to a project', zh: '移到项目' })}
      confirm={t({ en: 'Move', zh: '移动' })}
      body={picker}
      submit={() => changeChat(chat, { project: chosen || null })}
      onClose={onClose}
    >
      {t({
        en: 'The chat gets the project’s instructions and files with its next message, and keeps its own workspace.',
        zh: '对话会在下一条消息时获得项目的指示和文件，工作文件夹保持不变。',
      })}
    </FormDialog>
  );
}

async function deleteChat({ id }: Chat): Promise<void> {
  await api.chats[':id'].$delete({ param: { id } });
  if (location.pathname === `/chats/${id}`) navigate('/', { replace: true });
}

async function createProject(name: string): Promise<void> {
  const { id } = await (await api.projects.$post({ json: { name } })).json();
  navigate(`/projects/${id}`);
}
