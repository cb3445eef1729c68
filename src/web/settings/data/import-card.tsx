import { FileArchive, Folder } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { TransferState } from '../../../protocol/transfer.ts';
import { type Chosen, droppedFiles, pickedFiles } from '../../apps/packages/upload.ts';
import { useDropTarget } from '../../apps/packages/use-drop-target.ts';
import { FilePicker } from '../../parts/file-picker.tsx';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { ImportOutcome, ImportPreview } from './import-preview.tsx';
import { dismiss, Meter, Working, worthShowing } from './parts.tsx';
import { expectFew, upload } from './upload.ts';

export function ImportCard({ state }: { state: TransferState }): ReactNode {
  const t = useText();
  const { problem, run } = useAction();
  const [sending, setSending] = useState<{ share: number; stopping: AbortController }>();
  const [fileInput, folderInput] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const isBusy = Boolean(sending) || state.phase === 'working';

  async function take(chosen: Chosen[]): Promise<void> {
    if (!chosen.length || isBusy) return;
    const stopping = new AbortController();
    setSending({ share: 0, stopping });
    const id = await upload(chosen, stopping.signal, (share) => setSending({ share, stopping }))
      .catch((error) => dismiss().then(() => Promise.reject(error)))
      .finally(() => setSending(undefined));
    await api.transfer.preview.$post({ json: { upload: id } });
  }
  const pick = (files: File[]): unknown => run(() => take(pickedFiles(files)));
  const dropTarget = useDropTarget((transfer) => run(() => droppedFiles(transfer, expectFew).then(take)));

  return (
    <section className="card stack transfer-import" {...dropTarget}>
      <header className="row between">
        <h2>{t({ en: 'Import', zh: '导入' })}</h2>
        <div className="row">
          <button type="button" className="small" disabled={isBusy} onClick={() => fileInput.current?.click()}>
            <FileArchive /> {t({ en: 'Choose a file', zh: '选择文件' })}
          </button>
          <button type="button" className="small" disabled={isBusy} onClick={() => folderInput.current?.click()}>
            <Folder /> {t({ en: 'Choose a folder', zh: '选择文件夹' })}
          </button>
        </div>
      </header>
      <FilePicker ref={fileInput} multiple={false} onPick={pick} />
      <FilePicker ref={folderInput} picksFolder onPick={pick} />
      <p className="secondary">
        {t({
          en: 'A backup, or your data from ChatGPT, Claude, Amiba, Mote or AidKit. You see what is in it before anything changes.',
          zh: '可导入备份，或来自 ChatGPT、Claude、Amiba、Mote、AidKit 的数据。做任何改动之前，你会先看到其中的内容。',
        })}
      </p>
      {sending && <Meter label={{ en: 'Copying', zh: '正在复制' }} share={sending.share} onStop={() => sending.stopping.abort()} />}
      <Working state={state} steps={['reading', 'writing', 'finishing', 'indexing']} />
      {!sending && state.phase === 'previewed' && <ImportPreview key={state.preview.token} preview={state.preview} run={run} />}
      {!sending && state.phase === 'imported' && <ImportOutcome {...state.imported} />}
      <ProblemNote problem={worthShowing(problem, state)} />
    </section>
  );
}
