import { type ReactNode, useState } from 'react';
import type { Phrase } from '../../../protocol/language.ts';
import { FormEnd } from '../../parts/page-form.tsx';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';

export interface Field {
  name: string;
  label: Phrase;
  example?: string;
  isSecret?: true;
  isOptional?: true;
}

export interface Variant {
  label: Phrase;
  help: Phrase;
  fields: Field[];
}

interface Props<Kind extends string> {
  /** What the user chooses first, and the fields that each choice has. */
  choice: Phrase;
  variants: Record<Kind, Variant>;
  confirm: Phrase;
  submit(kind: Kind, value: (field: string) => string): Promise<unknown>;
  onClose(): void;
}

/** It stays open, with what was typed, if `submit` fails. */
export function ServiceForm<Kind extends string>({ choice, variants, confirm, submit, onClose }: Props<Kind>): ReactNode {
  const t = useText();
  const kinds = Object.keys(variants) as Kind[];
  const [kind, setKind] = useState(kinds[0] as Kind);
  const action = useAction();
  const { help, fields } = variants[kind];
  return (
    <form
      className="stack service-form"
      onSubmit={async (event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        if (await action.run(() => submit(kind, (field) => String(data.get(field) ?? '')))) onClose();
      }}
    >
      <label>
        {t(choice)}
        {/* biome-ignore lint/a11y/noAutofocus: the user has just asked for this form */}
        <select value={kind} autoFocus onChange={(event) => setKind(event.target.value as Kind)}>
          {kinds.map((option) => (
            <option key={option} value={option}>
              {t(variants[option].label)}
            </option>
          ))}
        </select>
      </label>
      <p className="muted">{t(help)}</p>
      {fields.map(({ name, label, example, isSecret, isOptional }) => (
        // A key that was typed for one service must not go to another.
        <label key={kind + name}>
          {t(label)}
          {isOptional && t({ en: ' (optional)', zh: '（可选）' })}
          <input
            name={name}
            type={isSecret ? 'password' : 'text'}
            required={!isOptional}
            placeholder={example}
            autoComplete="off"
            spellCheck={false}
          />
        </label>
      ))}
      <FormEnd action={action} cancel={onClose} confirm={confirm} />
    </form>
  );
}
