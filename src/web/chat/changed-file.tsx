import { ArrowRight, ChevronRight, Minus, Pencil, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Phrase } from '../../protocol/language.ts';
import type { ChangedFile, FileDiff, Side } from '../../protocol/undo.ts';
import { Diff } from '../parts/diff.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { moveLabel } from './move-label.ts';
import { usePathLabel } from './path-label.ts';

export const kinds = {
  added: { icon: Plus, label: { en: 'Added', zh: '新增' } },
  changed: { icon: Pencil, label: { en: 'Changed', zh: '修改' } },
  deleted: { icon: Minus, label: { en: 'Deleted', zh: '删除' } },
  moved: { icon: ArrowRight, label: { en: 'Moved', zh: '移动' } },
};

export function ChangedFileLine({ turn: { chat, seq }, file }: { turn: { chat: string; seq: number }; file: ChangedFile }): ReactNode {
  const t = useText();
  const labelOf = usePathLabel(chat);
  const [details, setDetails] = useState<FileDiff>();
  const { problem, run } = useAction();
  const { path, kind, movedFrom, isFolder, isUndone } = file;
  const { icon: Icon, label } = kinds[kind];
  const name = `${movedFrom ? moveLabel(labelOf(movedFrom), labelOf(path)) : labelOf(path)}${isFolder ? '/' : ''}`;
  const hasDetails = !isFolder && !movedFrom;
  const load = () => run(async () => setDetails(await (await api.undo.diff.$get({ query: { chat, seq: String(seq), path } })).json()));
  const line = (
    <>
      <Icon className={kind} role="img" aria-label={t(label)} />
      <span className="ellipsis" title={movedFrom ? `${movedFrom} → ${path}` : name}>
        {isUndone ? <s>{name}</s> : name}
      </span>
    </>
  );
  if (!hasDetails) return <div className="fold">{line}</div>;
  return (
    <details className="fold" onToggle={(event) => event.currentTarget.open && load()}>
      <summary>
        {line}
        <ChevronRight className="chevron" />
      </summary>
      {details?.diff ? <Diff text={details.diff} /> : details && <p>{t(describeSides(details))}</p>}
      <ProblemNote problem={problem} />
    </details>
  );
}

/** For a change that has no lines to show. */
export function describeSides({ before, after }: FileDiff): Phrase {
  const both = (describe: (side: NonNullable<Side>) => string | undefined): string =>
    [before, after].flatMap((side) => (side && describe(side)) ?? []).join(' → ');
  if (before && after && before.size === after.size && before.mode !== after.mode) {
    const modes = both(({ mode }) => mode?.toString(8));
    return { en: `Permissions: ${modes}`, zh: `权限：${modes}` };
  }
  const sizes = both(({ size }) => size?.toLocaleString());
  return { en: `No text to compare. Size in bytes: ${sizes}`, zh: `没有可比较的文本。大小（字节）：${sizes}` };
}
