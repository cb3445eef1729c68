import { type ReactNode, useState } from 'react';
import type { Phrase } from '../../protocol/language.ts';
import type { Traits } from '../../protocol/models.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { LearnedQuirks } from './learned-quirks.tsx';
import type { KnownModel } from './model-select.tsx';

const numbers = [
  { name: 'contextLength', least: 1024, label: { en: 'Context length', zh: '上下文长度' } },
  { name: 'outputLimit', least: 16, label: { en: 'Output limit', zh: '输出上限' } },
] as const;

type Options = [value: string | boolean, text: Phrase][];
const yesOrNo: Options = [
  [true, { en: 'Yes', zh: '是' }],
  [false, { en: 'No', zh: '否' }],
];
const efforts: Options = [
  ['none', { en: 'None', zh: '不推理' }],
  ['low', { en: 'Low', zh: '低' }],
  ['medium', { en: 'Medium', zh: '中' }],
  ['high', { en: 'High', zh: '高' }],
];
const choices = [
  { name: 'reasoningEffort', options: efforts, label: { en: 'Reasoning effort', zh: '推理强度' } },
  { name: 'tools', options: yesOrNo, label: { en: 'Calls tools natively', zh: '原生工具调用' } },
  { name: 'images', options: yesOrNo, label: { en: 'Sees images', zh: '能识别图片' } },
  { name: 'usage', options: yesOrNo, label: { en: 'Reports token usage', zh: '报告 token 用量' } },
] as const;

/** What the user sets wins. An empty field shows what was found, and leaves it in force. */
export function ModelTraits({ known: { endpoint, model, found, set }, onClose }: { known: KnownModel; onClose(): void }): ReactNode {
  const t = useText();
  const [traits, setTraits] = useState<Traits>(set ?? {});
  const { busy, problem, run } = useAction();
  const automatic = (value: string | undefined): string =>
    t(value ? { en: `Found: ${value}`, zh: `检测到：${value}` } : { en: 'Automatic', zh: '自动' });
  return (
    <form
      className="stack model-traits"
      aria-label={model}
      onSubmit={async (event) => {
        event.preventDefault();
        if (await run(() => api.models.traits.$put({ json: { endpoint, model, traits } }))) onClose();
      }}
    >
      <div className="fields">
        {numbers.map(({ name, least, label }) => (
          <label key={name}>
            {t(label)}
            <input
              type="number"
              min={least}
              value={traits[name] ?? ''}
              placeholder={automatic(found?.[name]?.toString())}
              onChange={({ target }) => setTraits({ ...traits, [name]: target.value ? target.valueAsNumber : undefined })}
            />
          </label>
        ))}
        {choices.map(({ name, options, label }) => {
          const foundText = options.find(([value]) => value === found?.[name])?.[1];
          return (
            <label key={name}>
              {t(label)}
              <select
                value={String(traits[name] ?? '')}
                onChange={({ target }) => setTraits({ ...traits, [name]: options[target.selectedIndex - 1]?.[0] })}
              >
                <option value="">{automatic(foundText && t(foundText))}</option>
                {options.map(([value, text]) => (
                  <option key={String(value)} value={String(value)}>
                    {t(text)}
                  </option>
                ))}
              </select>
            </label>
          );
        })}
      </div>
      <LearnedQuirks quirks={found?.quirks} />
      <ProblemNote problem={problem} />
      <div className="row actions">
        <button type="button" disabled={busy} onClick={() => run(() => api.models.discover.$post({ json: { endpoint, model } }))}>
          {t({ en: 'Detect again', zh: '重新检测' })}
        </button>
        <span className="grow" />
        <button type="button" onClick={onClose}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        <button type="submit" className="btn-primary" disabled={busy}>
          {t({ en: 'Save', zh: '保存' })}
        </button>
      </div>
    </form>
  );
}
