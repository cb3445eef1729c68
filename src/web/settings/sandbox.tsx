import { type ReactNode, useState } from 'react';
import type { CommandSettings } from '../../protocol/commands.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useLoaded } from '../state/use-loaded.ts';

export function Sandbox(): ReactNode {
  const t = useText();
  const { busy, problem, run } = useAction();
  const { value: state, reload } = useLoaded(async () => (await api.commands.$get()).json());
  const [engine, setEngine] = useState<CommandSettings['backEnd']>();
  const save = (json: CommandSettings): Promise<void> => api.commands.$put({ json }).then(reload);
  const choose = (backEnd: CommandSettings['backEnd']): unknown =>
    backEnd === 'system' ? state && run(() => save({ backEnd, image: state.image })) : setEngine(backEnd);
  const title = t({ en: 'Where commands run', zh: '命令在哪里运行' });
  return (
    <section className="card stack">
      <header className="row between">
        <h2>{title}</h2>
        <select
          aria-label={title}
          value={state?.backEnd ?? 'system'}
          disabled={!state || busy}
          onChange={(event) => choose(event.target.value as CommandSettings['backEnd'])}
        >
          <option value="system">{t({ en: 'System sandbox', zh: '系统沙盒' })}</option>
          <option value="docker">Docker</option>
          <option value="podman">Podman</option>
        </select>
      </header>
      {!state?.problem && (
        <p className="row between muted">
          {t(state?.text ?? { en: 'Checking…', zh: '正在检查…' })}
          {state && state.backEnd !== 'system' && (
            <button type="button" className="small" onClick={() => setEngine(state.backEnd)}>
              {t({ en: 'Change the image', zh: '更换镜像' })}
            </button>
          )}
        </p>
      )}
      <ProblemNote problem={problem ?? state?.problem ?? undefined} />
      {engine && state && (
        <FormDialog
          title={t({ en: 'Run commands in containers', zh: '在容器中运行命令' })}
          confirm={t({ en: 'Test and save', zh: '测试并保存' })}
          field={{ label: t({ en: 'Image', zh: '镜像' }), initial: state.image }}
          submit={(image) => save({ backEnd: engine, image })}
          onClose={() => setEngine(undefined)}
        >
          {t({ en: 'The image must be on this computer and hold bash.', zh: '镜像必须已在这台电脑上，并且包含 bash。' })}
        </FormDialog>
      )}
    </section>
  );
}
