import { type ReactNode, useState } from 'react';
import { builtIn, type ModelChoice } from '../../protocol/models.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useFields } from '../state/use-fields.ts';

export function EmbeddingChoice({ choice }: { choice: ModelChoice | null }): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  const title = t({ en: 'Search by meaning', zh: '语义搜索' });
  return (
    <>
      <button type="button" className="small" onClick={() => setOpen(true)}>
        {title}: {choice?.model.split(/[/\\]/).at(-1) ?? t({ en: 'off', zh: '关闭' })}
      </button>
      {isOpen && <ChoiceDialog title={title} choice={choice} onClose={() => setOpen(false)} />}
    </>
  );
}

function ChoiceDialog({ title, choice, onClose }: { title: string; choice: ModelChoice | null; onClose(): void }): ReactNode {
  const t = useText();
  const now = !choice ? 'off' : choice.endpoint === builtIn ? builtIn : 'endpoint';
  const [place, setPlace] = useState(now);
  const [typed, control] = useFields({ endpoint: '', model: '', apiKey: '', ...(now === 'endpoint' && choice) });
  const field = (name: keyof typeof typed, label: string): ReactNode => (
    <label>
      {label}
      <input type={name === 'apiKey' ? 'password' : 'text'} required={name !== 'apiKey'} {...control(name)} />
    </label>
  );
  const body = (
    <>
      <select aria-label={title} value={place} onChange={({ target }) => setPlace(target.value)}>
        <option value="off">{t({ en: 'Off: by words only', zh: '关闭：只按字词搜索' })}</option>
        <option value={builtIn}>{t({ en: 'On this computer (a download of about 400 MB)', zh: '在本机运行（需下载约 400 MB）' })}</option>
        <option value="endpoint">{t({ en: 'At an endpoint, which is sent every passage', zh: '使用接口（所有段落都会发送给它）' })}</option>
      </select>
      {place === 'endpoint' && (
        <>
          {field('endpoint', t({ en: 'OpenAI-compatible address', zh: 'OpenAI 兼容的地址' }))}
          {field('model', t({ en: 'Embedding model', zh: '嵌入模型' }))}
          {field('apiKey', t({ en: 'Key, unless one is saved for this address', zh: '密钥（该地址已保存密钥时可留空）' }))}
        </>
      )}
    </>
  );
  const local = { endpoint: builtIn, model: now === builtIn ? (choice?.model ?? '') : '' };
  const model = place === 'off' ? null : place === builtIn ? local : typed;
  return (
    <FormDialog
      title={title}
      confirm={t({ en: 'Save', zh: '保存' })}
      body={body}
      submit={() => api.knowledge.embedding.$put({ json: { model } })}
      onClose={onClose}
    >
      {t({
        en: 'An embedding model also finds passages that say the same in other words, or in another language.',
        zh: '嵌入模型还能找到措辞不同或语言不同、但意思相同的段落。',
      })}
    </FormDialog>
  );
}
