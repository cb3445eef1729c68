import { FileText, LoaderCircle, Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { withDeviceKey } from '../../frame/device.ts';
import { attachmentUrl } from '../../protocol/attachments.ts';
import type { Project } from '../../protocol/conversation.ts';
import { upload } from '../chat/unsent-files.ts';
import { FilePicker } from '../parts/file-picker.tsx';
import { sizeInWords } from '../parts/format.ts';
import { IconButton } from '../parts/icon-button.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';

const routes = api.projects[':id'].files;

export function ProjectFiles({ project: { id, files } }: { project: Project }): ReactNode {
  const t = useText();
  const picker = useRef<HTMLInputElement>(null);
  const { busy, problem, run } = useAction();
  /** A file that is refused does not hold up the rest. */
  async function add(chosen: File[]): Promise<void> {
    const failures: unknown[] = [];
    for (const file of chosen)
      await upload(null, file, 0)
        .then((attachment) => routes.$post({ param: { id }, json: { attachment: attachment.id } }))
        .catch((error) => failures.push(error));
    if (failures.length) throw failures[0];
  }
  return (
    <section className="card stack">
      <header className="row between">
        <h2>{t({ en: 'Files', zh: '文件' })}</h2>
        <button type="button" className="small" disabled={busy} onClick={() => picker.current?.click()}>
          {busy ? <LoaderCircle className="spin" /> : <Plus />} {t({ en: 'Add files', zh: '添加文件' })}
        </button>
        <FilePicker ref={picker} onPick={(chosen) => run(() => add(chosen))} />
      </header>
      <p className="muted">
        {t({ en: 'Each chat gets them once, with its next message.', zh: '每个对话会在下一条消息时获得这些文件，只发送一次。' })}
      </p>
      <ProblemNote problem={problem} />
      {files.length > 0 && (
        <ul className="lines">
          {files.map((file) => (
            <li key={file.id}>
              <FileText />
              <a className="grow ellipsis" href={withDeviceKey(attachmentUrl(file, 'original'))} download>
                {file.name}
              </a>
              <span className="muted">{sizeInWords(file.size)}</span>
              <IconButton
                icon={X}
                label={t({ en: `Remove ${file.name}`, zh: `移除 ${file.name}` })}
                onClick={() => run(() => routes[':file'].$delete({ param: { id, file: file.id } }))}
              />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
