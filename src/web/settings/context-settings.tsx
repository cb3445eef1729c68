import type { ReactNode } from 'react';
import { sizeInWords } from '../parts/format.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import type { Settings } from '../state/session.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useLoaded } from '../state/use-loaded.ts';

export function ContextSettings({ settings: { compactAt, attachmentQuota } }: { settings: Settings }): ReactNode {
  const t = useText();
  const { problem, run } = useAction();
  const { value: used = '…' } = useLoaded(async () => sizeInWords((await (await api.attachments.$get()).json()).bytes));
  return (
    <section className="card stack">
      <h2>{t({ en: 'Long chats and attachments', zh: '长对话与附件' })}</h2>
      <ul className="lines">
        <NumberLine
          label={t({ en: 'Summarize earlier messages at', zh: '压缩较早消息的时机' })}
          hint={t({ en: 'Of the model’s room for input. 0 turns it off.', zh: '占模型输入额度的比例，0 表示关闭。' })}
          unit="%"
          value={compactAt}
          most={100}
          save={(value) => run(() => api.settings.$patch({ json: { compactAt: value } }))}
        />
        <NumberLine
          label={t({ en: 'Storage for attachments', zh: '附件存储额度' })}
          hint={t({ en: `${used} in use. 0 means no limit.`, zh: `已用 ${used}，0 表示不限。` })}
          unit="MB"
          value={attachmentQuota}
          most={10_000_000}
          save={(value) => run(() => api.settings.$patch({ json: { attachmentQuota: value } }))}
        />
      </ul>
      <ProblemNote problem={problem} />
    </section>
  );
}

interface LineProps {
  label: string;
  hint: string;
  unit: string;
  value: number;
  most: number;
  save(value: number): void;
}

function NumberLine({ label, hint, unit, value, most, save }: LineProps): ReactNode {
  function commit(field: HTMLInputElement): void {
    if (field.reportValidity() && field.valueAsNumber !== value) save(field.valueAsNumber);
  }
  return (
    <li className="number-line">
      <div className="grow">
        {label}
        <p className="muted">{hint}</p>
      </div>
      <input
        type="number"
        required
        min={0}
        max={most}
        aria-label={`${label} (${unit})`}
        defaultValue={value}
        onBlur={(event) => {
          if (event.currentTarget.checkValidity()) commit(event.currentTarget);
          else event.currentTarget.value = String(value);
        }}
        onKeyDown={(event) => event.key === 'Enter' && commit(event.currentTarget)}
      />
      <span className="muted">{unit}</span>
    </li>
  );
}
