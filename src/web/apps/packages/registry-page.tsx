import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { builtInRegistry } from '../../../protocol/app-packages.ts';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { IconButton } from '../../parts/icon-button.tsx';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { useLoaded } from '../../state/use-loaded.ts';
import { Shelf } from './shelf.tsx';

export function RegistryPage(): ReactNode {
  const t = useText();
  const added = useLoaded(async () => (await api.registries.$get()).json());
  const [registry, setRegistry] = useState(builtInRegistry);
  const [isAdding, setAdding] = useState(false);
  const { problem, run } = useAction();
  const addLabel = t({ en: 'Add a registry', zh: '添加应用仓库' });
  function show(address: string): void {
    setRegistry(address);
    added.reload();
  }
  return (
    <div className="sheet">
      <header className="row between">
        <h1>{t({ en: 'Get apps', zh: '获取应用' })}</h1>
        <button type="button" onClick={() => setAdding(true)}>
          <Plus /> {addLabel}
        </button>
      </header>
      {Boolean(added.value?.length) && (
        <div className="row registry-choice">
          <select aria-label={t({ en: 'Registry', zh: '应用仓库' })} value={registry} onChange={({ target }) => setRegistry(target.value)}>
            <option value={builtInRegistry}>{t({ en: 'Built in', zh: '内置' })}</option>
            {added.value?.map((address) => (
              <option key={address}>{address}</option>
            ))}
          </select>
          {registry !== builtInRegistry && (
            <IconButton
              icon={Trash2}
              label={t({ en: 'Remove this registry. Its apps stay installed.', zh: '移除这个仓库，已安装的应用不受影响。' })}
              onClick={() => run(() => api.registries.$delete({ query: { address: registry } }).then(() => show(builtInRegistry)))}
            />
          )}
        </div>
      )}
      <ProblemNote problem={problem} />
      <Shelf key={registry} registry={registry} />
      {isAdding && (
        <FormDialog
          title={addLabel}
          confirm={t({ en: 'Add', zh: '添加' })}
          field={{ label: t({ en: 'Address', zh: '地址' }) }}
          submit={async (address) => show((await (await api.registries.$post({ json: { address } })).json()).address)}
          onClose={() => setAdding(false)}
        >
          {t({
            en: 'A GitHub or Gitee repository, or any web folder with an index.json. Nobody reviews the apps in it.',
            zh: 'GitHub 或 Gitee 仓库，或任何带有 index.json 的网络目录。其中的应用未经审核。',
          })}
        </FormDialog>
      )}
    </div>
  );
}
