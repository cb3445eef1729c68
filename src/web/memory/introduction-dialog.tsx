import type { ReactNode } from 'react';
import { FormDialog } from '../parts/form-dialog.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useFields } from '../state/use-fields.ts';

export function IntroductionDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const [json, field] = useFields({ user: '', assistant: '', style: '' });
  return (
    <FormDialog
      title={t({ en: 'Introduce yourself', zh: '互相认识一下' })}
      confirm={t({ en: 'Save', zh: '保存' })}
      submit={() => api.memory.introduction.$post({ json })}
      onClose={onClose}
      body={
        <>
          <label>
            {t({ en: 'What should I call you?', zh: '怎么称呼你？' })}
            <input maxLength={60} {...field('user')} />
          </label>
          <label>
            {t({ en: 'What will you call me?', zh: '你想叫我什么？' })}
            <input maxLength={60} placeholder="Protean" {...field('assistant')} />
          </label>
          <label>
            {t({ en: 'How should I talk?', zh: '希望我是什么风格？' })}
            <input maxLength={500} placeholder={t({ en: 'Warm and to the point', zh: '亲切、简洁' })} {...field('style')} />
          </label>
        </>
      }
    >
      {t({
        en: 'Leave out what you like. You can change it later, under Memory or by asking.',
        zh: '都可以不填。以后可以在“记忆”里修改，也可以直接告诉我。',
      })}
    </FormDialog>
  );
}
