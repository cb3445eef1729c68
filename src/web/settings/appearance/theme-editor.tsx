import { type ReactNode, useState } from 'react';
import type { Phrase } from '../../../protocol/language.ts';
import { parseJson } from '../../../protocol/parse-json.ts';
import type { Scheme, Theme, Variables } from '../../../protocol/themes.ts';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';

const mainColours: Record<string, Phrase> = {
  '--color-primary': { en: 'Accent', zh: '强调色' },
  '--color-bg': { en: 'Background', zh: '背景' },
  '--color-text': { en: 'Text', zh: '文字' },
};

const fileLabels = {
  variables: { en: 'Variables', zh: '变量' },
  dark: { en: 'Colours for when the system is dark', zh: '系统为深色模式时的颜色' },
  css: { en: 'CSS', zh: 'CSS' },
};

export function paletteInEffect({ palettes }: Theme): { scheme: Scheme; palette: Variables | undefined } {
  const scheme = palettes.dark && (!palettes.light || matchMedia('(prefers-color-scheme: dark)').matches) ? 'dark' : 'light';
  return { scheme, palette: palettes[scheme] };
}

const asText = (variables: Variables): string => (Object.keys(variables).length ? JSON.stringify(variables, null, 2) : '');

/** A new theme starts as a copy of `theme`. */
export function ThemeEditor({ theme, isNew, onClose }: { theme: Theme; isNew: boolean; onClose(): void }): ReactNode {
  const t = useText();
  const [name, setName] = useState('');
  const [texts, setTexts] = useState({ variables: asText(theme.variables), dark: asText(theme.dark), css: theme.css });
  const { scheme, palette } = paletteInEffect(theme);
  const picked = scheme === 'dark' && texts.dark ? 'dark' : 'variables';
  const variables = parseJson(texts[picked].trim() || '{}') as Variables | undefined;

  const body = (
    <div className="stack theme-editor">
      {isNew && (
        <label>
          {t({ en: 'Name', zh: '名称' })}
          <input value={name} required maxLength={40} onChange={({ target }) => setName(target.value)} />
        </label>
      )}
      <div className="colour-wells">
        {Object.entries(mainColours).map(([variable, label]) => (
          <label key={variable}>
            {t(label)}
            <input
              type="color"
              disabled={!variables}
              value={[variables?.[variable], palette?.[variable]].find((colour) => /^#[\da-f]{6}$/i.test(colour ?? '')) ?? '#000000'}
              onChange={({ target }) => setTexts({ ...texts, [picked]: asText({ ...variables, [variable]: target.value }) })}
            />
          </label>
        ))}
      </div>
      {(['variables', 'dark', 'css'] as const).map((file) => (
        <label key={file}>
          {t(fileLabels[file])}
          <textarea
            value={texts[file]}
            spellCheck={false}
            placeholder={file === 'css' ? '.message { border-radius: 4px }' : '{ "--color-primary": "#7c3aed" }'}
            onChange={({ target }) => setTexts({ ...texts, [file]: target.value })}
          />
        </label>
      ))}
    </div>
  );
  return (
    <FormDialog
      title={t(isNew ? { en: 'New theme', zh: '新建主题' } : { en: `Edit ${theme.name}`, zh: `编辑“${theme.name}”` })}
      confirm={t({ en: 'Save and use', zh: '保存并使用' })}
      body={body}
      submit={() =>
        isNew ? api.themes.$post({ json: { name, ...texts } }) : api.themes[':name'].$put({ param: { name: theme.name }, json: texts })
      }
      onClose={onClose}
    />
  );
}
