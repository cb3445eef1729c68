import { Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { usageNames } from '../../../protocol/describe-transfer.ts';
import type { Phrase } from '../../../protocol/language.ts';
import { Problem } from '../../../protocol/problem.ts';
import { type DiskUsage, type Erasable, type TransferState, type UsageKind, usageKinds } from '../../../protocol/transfer.ts';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { sizeInWords } from '../../parts/format.ts';
import { IconButton } from '../../parts/icon-button.tsx';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { Working } from './parts.tsx';

interface Erasure {
  what: Erasable;
  title: Phrase;
  warning: Phrase;
}

const erasures: Partial<Record<UsageKind, Erasure>> = {
  chats: {
    what: 'chats',
    title: { en: 'Delete all chats', zh: '删除所有对话' },
    warning: {
      en: 'Every chat that is not running goes for good, with its attachments and undo records. Export first if you may want them again.',
      zh: '所有未在运行的对话及其附件和撤销记录都将永久删除。如果以后可能用到，请先导出。',
    },
  },
  history: {
    what: 'undo',
    title: { en: 'Delete undo records', zh: '删除撤销记录' },
    warning: {
      en: 'What chats have done to your files can then no longer be undone. Your files and your apps’ versions stay.',
      zh: '之后将无法撤销对话对文件所做的改动。你的文件和应用的历史版本不受影响。',
    },
  },
  damaged: {
    what: 'damaged',
    title: { en: 'Delete damaged files', zh: '删除损坏的文件' },
    warning: {
      en: 'A restore set these aside. They still hold what you have deleted since, and perhaps something that the restore could not read.',
      zh: '这些是恢复时另行存放的文件。其中仍有你此后删除的内容，也可能有恢复时未能读出的内容。',
    },
  },
};

export function DiskCard({ state }: { state: TransferState }): ReactNode {
  const t = useText();
  const card = useRef<HTMLElement>(null);
  const [usage, setUsage] = useState<DiskUsage>();
  const [erasure, setErasure] = useState<Erasure>();
  const [failure, setFailure] = useState<Problem>();
  const { problem, run } = useAction();
  // A deletion may be over before the state has told of it.
  const [isErasing, setIsErasing] = useState(false);
  const isWorking = isErasing || state.phase === 'working';
  function erase(what: Erasable): void {
    setIsErasing(true);
    run(() => api.transfer.erase.$post({ json: { what } }).finally(() => setIsErasing(false)));
  }
  // Counting reads the whole database, so it waits until somebody looks.
  useEffect(() => {
    if (isWorking || !card.current) return;
    const count = async (): Promise<void> => setUsage(await (await api.transfer.usage.$get()).json());
    const observer = new IntersectionObserver(
      (seen) =>
        seen.some(({ isIntersecting }) => isIntersecting) &&
        count().then(
          () => setFailure(undefined),
          (error) => setFailure(Problem.from(error)),
        ),
    );
    observer.observe(card.current);
    return () => observer.disconnect();
  }, [isWorking]);

  const total = Object.values(usage ?? {}).reduce((sum, bytes) => sum + bytes, 0);
  return (
    <section ref={card} className="card stack">
      <header className="row between">
        <h2>{t({ en: 'Disk use', zh: '磁盘占用' })}</h2>
        <span className="secondary">{usage ? sizeInWords(total) : !failure && t({ en: 'Counting…', zh: '正在统计…' })}</span>
      </header>
      <ul className="disk-use">
        {usageKinds.map((kind) => {
          const offered = erasures[kind];
          if (kind === 'damaged' && !usage?.damaged) return null;
          return (
            <li key={kind}>
              <span>{t(usageNames[kind])}</span>
              <span className="secondary">{usage ? sizeInWords(usage[kind]) : '–'}</span>
              <progress aria-hidden value={usage ? usage[kind] / total : 0} />
              {offered && <IconButton icon={Trash2} label={t(offered.title)} disabled={isWorking} onClick={() => setErasure(offered)} />}
            </li>
          );
        })}
      </ul>
      <Working state={state} steps={['freeing']} />
      <ProblemNote problem={problem ?? failure} />
      {erasure && (
        <FormDialog
          title={t(erasure.title)}
          confirm={t({ en: 'Delete', zh: '删除' })}
          danger
          submit={async () => erase(erasure.what)}
          onClose={() => setErasure(undefined)}
        >
          {t(erasure.warning)}
        </FormDialog>
      )}
    </section>
  );
}
