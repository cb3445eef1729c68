import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { withDeviceKey } from '../../../frame/device.ts';
import { partNames } from '../../../protocol/describe-transfer.ts';
import { type Exported, type Part, parts, type TransferState } from '../../../protocol/transfer.ts';
import { sizeInWords } from '../../parts/format.ts';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { dismiss, SkippedList, toggled, Working, worthShowing } from './parts.tsx';

export function ExportCard({ state }: { state: TransferState }): ReactNode {
  const t = useText();
  const [chosen, setChosen] = useState<readonly Part[]>(parts);
  const { problem, run } = useAction();
  async function start(): Promise<void> {
    const { location } = await (await api.transfer.export.$post({ json: { parts: [...chosen] } })).json();
    Object.assign(document.createElement('a'), { href: withDeviceKey(location), download: '' }).click();
  }
  return (
    <section className="card stack">
      <header className="row between">
        <h2>{t({ en: 'Export', zh: '导出' })}</h2>
        <button type="button" className="small" disabled={!chosen.length || state.phase === 'working'} onClick={() => run(start)}>
          <Download /> {t({ en: 'Export', zh: '导出' })}
        </button>
      </header>
      <p className="secondary">
        {t({
          en: 'One ZIP file, to keep or to take to another computer. Keys and passwords are left out.',
          zh: '导出为一个 ZIP 文件，可用于备份或迁移到另一台电脑。不包含密钥和密码。',
        })}
      </p>
      <fieldset className="transfer-parts" aria-label={t({ en: 'What to export', zh: '导出内容' })}>
        {parts.map((part) => (
          <label key={part}>
            <input type="checkbox" checked={chosen.includes(part)} onChange={() => setChosen(toggled(chosen, part))} />
            {t(partNames[part])}
          </label>
        ))}
      </fieldset>
      <Working state={state} steps={['exporting']} />
      {state.phase === 'exported' && state.exported.location.startsWith('/exports/') && <Ready {...state.exported} />}
      <ProblemNote problem={worthShowing(problem, state)} />
    </section>
  );
}

function Ready({ location, bytes, skipped }: Exported): ReactNode {
  const t = useText();
  return (
    <>
      <div className="notice transfer-done" role="status">
        <span className="grow">
          {t({ en: 'Your export is ready: ', zh: '导出完成：' })}
          <a href={withDeviceKey(location)} download>
            {location.split('/').at(-1)}
          </a>{' '}
          ({sizeInWords(bytes)})
        </span>
        <button type="button" className="small" onClick={dismiss}>
          {t({ en: 'Done', zh: '完成' })}
        </button>
      </div>
      <SkippedList skipped={skipped} />
    </>
  );
}
