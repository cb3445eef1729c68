import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { longestRequirement, type Requirement, type Section, sections } from '../../../protocol/app-history.ts';
import type { App } from '../../../protocol/apps.ts';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { Menu } from '../../parts/menu.tsx';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { useLoaded } from '../../state/use-loaded.ts';
import { sectionLooks } from './sections.ts';
import { Waiting } from './waiting.tsx';

export function AppRequirements({ app }: { app: App }): ReactNode {
  const t = useText();
  const all = useLoaded(async () => (await api.requirements.$get({ query: { app: app.id } })).json(), app.updatedAt);
  const [text, setText] = useState('');
  const [section, setSection] = useState<Section>('improve');
  const { problem, run } = useAction();
  const act = (work: () => Promise<unknown>): Promise<boolean> => run(work).finally(all.reload);
  const prompt = t({ en: 'What should it do?', zh: '希望它做到什么？' });
  return (
    <div className="details-body">
      <p className="muted">
        {t({
          en: 'The agent keeps these up to date, and reads them before it changes the app.',
          zh: '助手会维护这些需求，并在修改应用前先阅读。',
        })}
      </p>
      <form
        className="row add-requirement"
        onSubmit={async (event) => {
          event.preventDefault();
          if (await act(() => api.requirements.$post({ json: { app: app.id, section, text } }))) setText('');
        }}
      >
        <input
          aria-label={prompt}
          placeholder={prompt}
          maxLength={longestRequirement}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <select aria-label={t({ en: 'Kind', zh: '类别' })} value={section} onChange={({ target }) => setSection(target.value as Section)}>
          {sections.map((name) => (
            <option key={name} value={name}>
              {t(sectionLooks[name].title)}
            </option>
          ))}
        </select>
        <button type="submit" className="btn-primary" disabled={!text.trim()}>
          {t({ en: 'Add', zh: '添加' })}
        </button>
      </form>
      <ProblemNote problem={problem} />
      <Waiting on={all} />
      {sections.map((name) => {
        const { icon: Icon, title } = sectionLooks[name];
        const items = all.value?.filter((item) => item.section === name);
        if (!items?.length) return null;
        return (
          <section key={name} className="card requirements" aria-label={t(title)}>
            <h2>
              <Icon /> {t(title)}
            </h2>
            <ul className="lines">
              {items.map((item) => (
                <Line key={item.id} item={item} act={act} reload={all.reload} />
              ))}
            </ul>
          </section>
        );
      })}
    </div>
  );
}

function Line({ item, act, reload }: { item: Requirement; act(work: () => Promise<unknown>): unknown; reload(): void }): ReactNode {
  const t = useText();
  const [isEditing, setEditing] = useState(false);
  const route = api.requirements[':id'];
  const param = { id: String(item.id) };
  const edit = t({ en: 'Edit', zh: '编辑' });
  const moves = sections
    .filter((section) => section !== item.section)
    .map((section) => {
      const { icon, title } = sectionLooks[section];
      const label = t({ en: `Move to ${title.en}`, zh: `移到“${title.zh}”` });
      return { icon, label, choose: () => act(() => route.$patch({ param, json: { section } })) };
    });
  return (
    <li>
      <span className={item.section === 'done' ? 'grow secondary' : 'grow'}>{item.text}</span>
      <Menu
        label={t({ en: `Options for ${item.text}`, zh: `“${item.text}”的选项` })}
        items={[
          ...moves,
          { icon: Pencil, label: edit, choose: () => setEditing(true) },
          { icon: Trash2, label: t({ en: 'Delete', zh: '删除' }), danger: true, choose: () => act(() => route.$delete({ param })) },
        ]}
      />
      {isEditing && (
        <FormDialog
          title={edit}
          confirm={t({ en: 'Save', zh: '保存' })}
          field={{ label: t({ en: 'Requirement', zh: '需求' }), initial: item.text, maxLength: longestRequirement }}
          submit={(text) => route.$patch({ param, json: { text } }).then(reload)}
          onClose={() => setEditing(false)}
        />
      )}
    </li>
  );
}
