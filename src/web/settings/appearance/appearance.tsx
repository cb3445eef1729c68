import { Pencil, Plus, Trash2, TriangleAlert, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Phrase } from '../../../protocol/language.ts';
import type { Theme } from '../../../protocol/themes.ts';
import { Menu } from '../../parts/menu.tsx';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { useWatched } from '../../state/use-loaded.ts';
import { paletteInEffect, ThemeEditor } from './theme-editor.tsx';

const builtInNames: Record<string, Phrase> = {
  jade: { en: 'Jade', zh: '翡翠' },
  dark: { en: 'Dark', zh: '深色' },
  ocean: { en: 'Ocean', zh: '海洋' },
};

export function Appearance(): ReactNode {
  const t = useText();
  const { value: state } = useWatched(['theme'], async () => (await api.themes.$get()).json());
  const { busy, problem, run } = useAction();
  const [editing, setEditing] = useState<{ theme: Theme; isNew: boolean }>();
  const active = state?.themes.find(({ name }) => name === state.active);
  const remove = (name: string): unknown => run(() => api.themes[':name'].$delete({ param: { name } }));
  return (
    <section className="card stack">
      <header className="row">
        <h2 className="grow">{t({ en: 'Appearance', zh: '外观' })}</h2>
        {state?.canUndo && (
          <button type="button" className="small" disabled={busy} onClick={() => run(() => api.themes.undo.$post())}>
            <Undo2 /> {t({ en: 'Undo', zh: '撤销' })}
          </button>
        )}
        <button type="button" className="small" disabled={!active} onClick={() => active && setEditing({ theme: active, isNew: true })}>
          <Plus /> {t({ en: 'New theme', zh: '新建主题' })}
        </button>
      </header>
      <ul className="themes" aria-busy={!state}>
        {state?.themes.map((theme) => {
          const { name, isBuiltIn } = theme;
          const label = t((isBuiltIn && builtInNames[name]) || { en: name, zh: name });
          return (
            <li key={name}>
              <button
                type="button"
                className="theme"
                aria-pressed={theme === active}
                onClick={() => run(() => api.themes.use.$post({ json: { name } }))}
              >
                <Swatch theme={theme} />
                <span className="ellipsis">{label}</span>
              </button>
              {!isBuiltIn && (
                <Menu
                  label={t({ en: `Options for ${name}`, zh: `“${name}”的选项` })}
                  items={[
                    { icon: Pencil, label: t({ en: 'Edit', zh: '编辑' }), choose: () => setEditing({ theme, isNew: false }) },
                    { icon: Trash2, label: t({ en: 'Delete', zh: '删除' }), danger: true, choose: () => remove(name) },
                  ]}
                />
              )}
            </li>
          );
        })}
      </ul>
      <ProblemNote problem={problem ?? active?.problem} />
      <p className="muted">
        {t(
          active?.css
            ? {
                en: 'This theme’s CSS is off in Settings, and while Protean asks you something.',
                zh: '在设置页中以及 Protean 向你提问时，这个主题的 CSS 不生效。',
              }
            : {
                en: 'You can also ask in a chat: “make it warmer, with a serif font”.',
                zh: '也可以在对话中直接说：“换成暖色调，用衬线字体”。',
              },
        )}
      </p>
      {editing && <ThemeEditor {...editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}

function Swatch({ theme }: { theme: Theme }): ReactNode {
  const { palette } = paletteInEffect(theme);
  return (
    <span className="swatch" style={palette} aria-hidden="true">
      {palette ? <i /> : <TriangleAlert />}
    </span>
  );
}
