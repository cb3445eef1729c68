import { Sparkles } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type Ref, type RefObject, useEffect, useId, useImperativeHandle, useState } from 'react';
import { isSendKey, placeAfter } from '../chat/keys.ts';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { commandsFor } from './commands.ts';
import { OptionList } from './option-list.tsx';

export interface SlashKeys {
  /** Returns whether the menu has used the key. */
  take(event: KeyboardEvent): boolean;
}

interface Props {
  /** What follows the slash. */
  typed: string;
  field: RefObject<HTMLTextAreaElement | null>;
  keys: Ref<SlashKeys>;
  fill(text: string): void;
  submit(text: string): void;
}

/** Completes a command's name: those of the interface, and those that the server turns into instructions. */
export function SlashMenu({ typed, field, keys, fill, submit }: Props): ReactNode {
  const t = useText();
  const id = useId();
  // Offline, the interface's own commands are still offered.
  const { value: prompts = [] } = useLoaded(async () => (await api['slash-commands'].$get()).json());
  const [cursor, setCursor] = useState({ typed, place: 0, isDismissed: false });
  const { place, isDismissed } = cursor.typed === typed ? cursor : { place: 0, isDismissed: false };
  const setPlace = (next: number): void => setCursor({ typed, place: next, isDismissed: false });

  const own = commandsFor();
  const others = prompts.filter(({ name }) => !own.some((each) => each.name === name));
  const start = typed.toLowerCase();
  const matching = [...own.filter(({ run }) => run), ...others.map((prompt) => ({ ...prompt, icon: Sparkles, run: undefined }))]
    .filter(({ name }) => !isDismissed && name.toLowerCase().startsWith(start))
    .sort((a, b) => Number(b.name === start) - Number(a.name === start));
  const options = matching.map(({ name, icon: Icon, description, run }) => ({
    key: name,
    content: (
      <>
        <Icon />
        <b>/{name}</b>
        <span className="muted ellipsis">{t(description)}</span>
      </>
    ),
    // Instructions usually go with some text, so their name is only completed.
    choose: () => (run || name === start ? submit(`/${name}`) : fill(`/${name} `)),
  }));

  useImperativeHandle(keys, () => ({
    take(event) {
      const next = placeAfter(event, place, options.length);
      if (!options[place]) return false;
      if (next !== undefined) setPlace(next);
      else if (event.key === 'Escape') setCursor({ typed, place: 0, isDismissed: true });
      else if (event.key === 'Tab' && !event.shiftKey) fill(`/${options[place].key} `);
      else if (isSendKey(event)) options[place].choose();
      else return false;
      return true;
    },
  }));
  const isShown = options.length > 0;
  useEffect(() => {
    const element = isShown ? field.current : null;
    element?.setAttribute('aria-controls', id);
    element?.setAttribute('aria-activedescendant', `${id}-${place}`);
    return () => {
      for (const name of ['aria-controls', 'aria-activedescendant']) element?.removeAttribute(name);
    };
  }, [field, id, place, isShown]);

  return isShown && <OptionList id={id} label={t({ en: 'Commands', zh: '命令' })} options={options} active={place} setActive={setPlace} />;
}
