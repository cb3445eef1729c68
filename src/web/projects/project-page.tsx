import { FolderX, Pencil, SquarePen, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { longestInstructions, type Project } from '../../protocol/conversation.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { Menu } from '../parts/menu.tsx';
import { Placeholder } from '../parts/placeholder.tsx';
import { ProblemNote, useProblemText } from '../parts/problem-note.tsx';
import { ChatList } from '../shell/rail-chats.tsx';
import { api } from '../state/api.ts';
import { chatsAtOnce, useChatsWhere, useSession } from '../state/session.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useWatched } from '../state/use-loaded.ts';
import { ProjectFiles } from './project-files.tsx';

const routes = api.projects[':id'];

export function ProjectPage({ id }: { id: string }): ReactNode {
  const t = useText();
  const { value: project, problem } = useWatched(['projects'], async () => (await routes.$get({ param: { id } })).json());
  const trouble = useProblemText(problem);
  const chats = useSession((session) => session.chats).filter((chat) => chat.project === id);
  // Asked for beside the project itself, or the page would first say that it has none.
  useChatsWhere({ project: id, limit: `${chatsAtOnce}` });

  // A form that is being filled in outlasts a lost connection.
  if (!project || (problem && problem.code !== 'offline')) return trouble && <Placeholder icon={FolderX} title={trouble} />;
  return (
    <div className="sheet settings project">
      <Header project={project} />
      <Shared project={project} />
      <ProjectFiles project={project} />
      <section className="card stack">
        <h2>{t({ en: 'Chats', zh: '对话' })}</h2>
        {!chats.length && (
          <p className="muted">{t({ en: 'None yet. Start one, or move one here.', zh: '还没有对话。可以新建一个，或把对话移到这里。' })}</p>
        )}
        <ChatList chats={chats} where={{ project: id }} />
      </section>
    </div>
  );
}

function Header({ project: { id, name } }: { project: Project }): ReactNode {
  const t = useText();
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const [rename, remove] = [t({ en: 'Rename', zh: '重命名' }), t({ en: 'Delete', zh: '删除' })];
  return (
    <header>
      <h1 className="grow ellipsis">{name}</h1>
      <Link href={`/?project=${id}`} className="btn-primary">
        <SquarePen /> {t({ en: 'Start a chat', zh: '开始对话' })}
      </Link>
      <Menu
        label={t({ en: `Options for ${name}`, zh: `“${name}”的选项` })}
        items={[
          { icon: Pencil, label: rename, choose: () => setDialog('rename') },
          { icon: Trash2, label: remove, danger: true, choose: () => setDialog('delete') },
        ]}
      />
      {dialog === 'rename' && (
        <FormDialog
          title={t({ en: 'Rename the project', zh: '重命名项目' })}
          confirm={rename}
          field={{ label: t({ en: 'Name', zh: '名称' }), initial: name, maxLength: 200 }}
          submit={(text) => routes.$patch({ param: { id }, json: { name: text } })}
          onClose={close}
        />
      )}
      {dialog === 'delete' && (
        <FormDialog
          title={t({ en: 'Delete this project?', zh: '删除这个项目？' })}
          confirm={remove}
          danger
          submit={() => routes.$delete({ param: { id } }).then(() => navigate('/', { replace: true }))}
          onClose={close}
        >
          {t({
            en: 'Its chats stay, with what they have been given, and so does the workspace folder.',
            zh: '其中的对话及其已获得的内容会保留，工作文件夹也会保留。',
          })}
        </FormDialog>
      )}
    </header>
  );
}

/** Each field is saved when it is left, so that going to a chat loses nothing. */
function Shared({ project }: { project: Project }): ReactNode {
  const t = useText();
  const usual = useSession(({ settings }) => settings?.workspace);
  const { problem, run } = useAction();
  const [isSaved, setSaved] = useState(false);
  const save = async (json: Partial<Project>): Promise<void> =>
    setSaved(await run(() => routes.$patch({ param: { id: project.id }, json })));
  return (
    <section className="card stack" onInput={() => setSaved(false)}>
      <label>
        {t({ en: 'Instructions', zh: '指示' })}
        <textarea
          defaultValue={project.instructions}
          maxLength={longestInstructions}
          placeholder={t({ en: 'What every chat here should know or do', zh: '这里的每个对话应当了解或遵循的内容' })}
          onBlur={({ target: { value } }) => value !== project.instructions && save({ instructions: value })}
        />
      </label>
      <label>
        {t({ en: 'Workspace of new chats', zh: '新对话的工作文件夹' })}
        <input
          defaultValue={project.workspace ?? ''}
          placeholder={usual}
          spellCheck={false}
          onBlur={({ target: { value } }) => value !== (project.workspace ?? '') && save({ workspace: value.trim() || null })}
        />
      </label>
      <ProblemNote problem={problem} />
      <p className="muted" role="status">
        {t(isSaved ? { en: 'Saved', zh: '已保存' } : { en: 'Changes are saved as you leave a field.', zh: '离开输入框时自动保存。' })}
      </p>
    </section>
  );
}
