import { FileText, LoaderCircle, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { withDeviceKey } from '../../frame/device.ts';
import { type Attachment, attachmentUrl } from '../../protocol/attachments.ts';
import { sizeInWords } from '../parts/format.ts';
import { IconButton } from '../parts/icon-button.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { useText } from '../state/text.ts';
import { removeFiles, type UnsentFile } from './unsent-files.ts';

export function AttachmentList({ attachments }: { attachments: Attachment[] | undefined }): ReactNode {
  if (!attachments?.length) return null;
  return (
    <ul className="attachments">
      {Array.from(new Map(attachments.map((attachment) => [attachment.id, attachment])), ([id, attachment]) => (
        <li key={id}>
          <AttachmentLink attachment={attachment} />
        </li>
      ))}
    </ul>
  );
}

export function UnsentFileList({ chat, files }: { chat: string | null; files: UnsentFile[] }): ReactNode {
  const t = useText();
  const shown = files.filter(({ problem }) => !problem);
  if (!shown.length) return null;
  return (
    <ul className="attachments">
      {shown.map((file) => (
        <li key={file.key}>
          {file.attachment ? (
            <AttachmentLink attachment={file.attachment} />
          ) : (
            <span className="file" role="status">
              <LoaderCircle className="spin" />
              <b className="ellipsis">{file.name}</b>
              <span className="muted">{t({ en: 'Reading…', zh: '读取中…' })}</span>
            </span>
          )}
          <IconButton
            icon={X}
            label={t({ en: `Remove ${file.name}`, zh: `移除 ${file.name}` })}
            onClick={() => removeFiles(chat, [file])}
          />
        </li>
      ))}
    </ul>
  );
}

/** One note for each cause, or a dropped folder's worth of them would push the composer out of the window. */
export function RefusedFiles({ chat, files }: { chat: string | null; files: UnsentFile[] }): ReactNode {
  const t = useText();
  return Array.from(
    Map.groupBy(files, ({ problem }) => problem?.code),
    ([cause, refused]) => {
      const others = refused.slice(1).map(({ name }) => name);
      return (
        <ProblemNote key={cause ?? ''} problem={refused[0]?.problem}>
          <IconButton icon={X} label={t({ en: 'Dismiss', zh: '关闭' })} onClick={() => removeFiles(chat, refused)} />
          {others.length > 0 && (
            <span className="also-refused">
              {t({
                en: `${others.length} more left out: ${others.join(', ')}`,
                zh: `另有 ${others.length} 个同样未添加：${others.join('、')}`,
              })}
            </span>
          )}
        </ProblemNote>
      );
    },
  );
}

export function AttachmentLink({ attachment }: { attachment: Attachment }): ReactNode {
  const { name, size, image } = attachment;
  if (image) {
    const url = withDeviceKey(attachmentUrl(attachment, 'reading'));
    return (
      <a href={url} target="_blank" rel="noreferrer" title={name}>
        <img src={url} alt={name} width={image.width} height={image.height} loading="lazy" />
      </a>
    );
  }
  return (
    <a className="file" href={withDeviceKey(attachmentUrl(attachment, 'original'))} download title={name}>
      <FileText />
      <b className="ellipsis">{name.split(/[\\/]/).at(-1)}</b>
      <span className="muted">{sizeInWords(size)}</span>
    </a>
  );
}
