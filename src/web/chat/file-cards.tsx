import { Download, ExternalLink, FileArchive, FileImage, FileSpreadsheet, FileText, type LucideIcon, Presentation } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { withDeviceKey } from '../../frame/device.ts';
import { nameOf, openedInProgram, type ProducedFile, producedFileUrl, shownInBrowser, typeOf } from '../../protocol/produced-files.ts';
import { sizeInWords } from '../parts/format.ts';
import { IconButton } from '../parts/icon-button.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useChangeTime } from '../state/changes.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useWatched } from '../state/use-loaded.ts';
import type { Turn } from './turns.ts';

const mostAtFirst = 6;
const icons: Record<string, LucideIcon> = { xlsx: FileSpreadsheet, csv: FileSpreadsheet, pptx: Presentation, zip: FileArchive };

/** The files that a turn made, each once. */
export function FileCards({ chat, turn: { message, results } }: { chat: string; turn: Turn }): ReactNode {
  const t = useText();
  const [showsAll, setShowsAll] = useState(false);
  const changedAt = useChangeTime(chat, message.seq);
  const made = [...results.values()].flatMap((result) => result.files ?? []);
  const files = [...new Map(made.map((file) => [file.path, file])).values()];
  if (!files.length) return null;
  const shown = showsAll ? files : files.slice(0, mostAtFirst);
  const rest = files.length - shown.length;
  return (
    <div className="file-cards">
      {shown.map((file) => (
        // An undo or a redo makes the card look for its file again.
        <FileCard key={`${file.id} ${changedAt}`} chat={chat} file={file} />
      ))}
      {rest > 0 && (
        <button type="button" className="small" onClick={() => setShowsAll(true)}>
          {t({ en: `Show ${rest} more`, zh: `显示其余 ${rest} 个` })}
        </button>
      )}
    </div>
  );
}

function FileCard({ chat, file }: { chat: string; file: ProducedFile }): ReactNode {
  const t = useText();
  const { busy, problem, run } = useAction();
  const [name, type, url] = [nameOf(file.path), typeOf(file.path), withDeviceKey(producedFileUrl(chat, file))];
  const isGone = useIsGone(url);
  const mediaType = Object.hasOwn(shownInBrowser, type) ? shownInBrowser[type] : undefined;
  const isImage = mediaType?.startsWith('image/');
  const Icon = isImage ? FileImage : (Object.hasOwn(icons, type) && icons[type]) || FileText;
  const open = t({ en: `Open ${name}`, zh: `打开 ${name}` });
  const download = t({ en: `Download ${name}`, zh: `下载 ${name}` });
  const openInProgram = () => run(() => api.files[':chat'][':id'].open.$post({ param: { chat, id: file.id } }));
  return (
    <div className="file-card" data-gone={isGone} data-image={isImage && !isGone}>
      {isImage && !isGone && <img src={url} alt={name} loading="lazy" />}
      <div className="row" title={file.path}>
        <Icon className="kind" />
        <span className="grow">
          <b className="ellipsis">{name}</b>
          <span className="muted">
            {isGone ? t({ en: 'Moved, deleted or undone', zh: '已被移动、删除或撤销' }) : sizeInWords(file.size)}
          </span>
        </span>
        {!isGone && mediaType && (
          <a className="btn-icon" href={url} target="_blank" rel="noreferrer" aria-label={open} title={open}>
            <ExternalLink />
          </a>
        )}
        {!isGone && openedInProgram.includes(type) && (
          <IconButton icon={ExternalLink} label={open} disabled={busy} onClick={openInProgram} />
        )}
        {!isGone && (
          <a className="btn-icon" href={`${url}?download`} download aria-label={download} title={download}>
            <Download />
          </a>
        )}
      </div>
      <ProblemNote problem={problem} />
    </div>
  );
}

/** The user may move the file in another window, so it is looked for again when they come back. */
function useIsGone(url: string): boolean {
  return useWatched(['focus'], async () => (await fetch(url, { method: 'HEAD' })).status === 404, url).value ?? false;
}
