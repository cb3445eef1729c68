import { FileDiff, Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeEffect } from '../../protocol/describe-effects.ts';
import type { Phrase } from '../../protocol/language.ts';
import { type Direction, heldReasons, lastingTexts, type TurnChanges, type Undone } from '../../protocol/undo.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { ChangedFileLine } from './changed-file.tsx';
import { usePathLabel } from './path-label.ts';

interface Turn {
  chat: string;
  seq: number;
}

const shownAtFirst = 5;

/** The files that a turn changed, and the way to take that back. */
export function ChangesCard({ chat, seq, changedAt }: Turn & { changedAt: number }): ReactNode {
  const { value: changes, problem } = useLoaded(
    async () => (await api.undo.turn.$get({ query: { chat, seq: String(seq) } })).json(),
    changedAt,
  );
  return changes?.count ? <Card turn={{ chat, seq }} changes={changes} /> : <ProblemNote problem={problem} />;
}

function Card({ turn, changes }: { turn: Turn; changes: TurnChanges }): ReactNode {
  const t = useText();
  const { files, count, canUndo, canRedo } = changes;
  const [isWhole, setWhole] = useState(count <= shownAtFirst + 1);
  const [outcome, setOutcome] = useState<Undone & { direction: Direction }>();
  const { busy, problem, run } = useAction();
  const apply = (direction: Direction, decided: { overwrite?: string[]; keep?: string[] } = {}): void => {
    if (!busy)
      run(async () =>
        setOutcome({ ...(await (await api.undo.turn.$post({ json: { ...turn, direction, ...decided } })).json()), direction }),
      );
  };

  const title = t({ en: `${count.toLocaleString()} ${count === 1 ? 'file' : 'files'} changed`, zh: `改动了 ${count} 个文件` });
  const beyondList = count - files.length;
  return (
    <section className="changes" aria-label={title} aria-busy={busy}>
      <header className="row">
        <FileDiff />
        <b>{title}</b>
        <span className="grow" role="status">
          {canRedo && <span className="tag">{t(stateOf(changes))}</span>}
        </span>
        {/* One button, never disabled, so that the keyboard's focus stays on it. */}
        <button type="button" className={busy ? 'small pulse' : 'small'} onClick={() => apply(canUndo ? 'undo' : 'redo')}>
          {canUndo ? <Undo2 /> : <Redo2 />} {t(canUndo ? { en: 'Undo', zh: '撤销' } : { en: 'Redo', zh: '重做' })}
        </button>
      </header>
      <div className="changed-files">
        {(isWhole ? files : files.slice(0, shownAtFirst)).map((file) => (
          <ChangedFileLine key={file.path} turn={turn} file={file} />
        ))}
      </div>
      {!isWhole && (
        <button type="button" className="small show-all" onClick={() => setWhole(true)}>
          {t({ en: 'Show more', zh: '显示更多' })}
        </button>
      )}
      {isWhole && beyondList > 0 && (
        <p className="muted">{t({ en: `and ${beyondList.toLocaleString()} more`, zh: `还有 ${beyondList} 个` })}</p>
      )}
      {outcome && <Unsettled outcome={outcome} decide={(decided) => apply(outcome.direction, decided)} />}
      <ProblemNote problem={problem} />
      <BeyondUndo chat={turn.chat} changes={changes} />
    </section>
  );
}

function stateOf({ files, count, canUndo }: TurnChanges): Phrase {
  const left = files.filter(({ isUndone }) => !isUndone).length;
  if (!canUndo && left === count) return { en: 'Left as it is', zh: '保持原样' };
  return canUndo || left ? { en: 'Partly undone', zh: '已部分撤销' } : { en: 'Undone', zh: '已撤销' };
}

function Unsettled({
  outcome,
  decide,
}: {
  outcome: Undone;
  decide(decided: { overwrite: string[] } | { keep: string[] }): void;
}): ReactNode {
  const t = useText();
  const labelOf = usePathLabel(outcome.chat);
  const { held, failed } = outcome;
  const lines = [...held.map(({ path, reason }) => ({ path, cause: t(heldReasons[reason]) })), ...failed];
  if (!lines.length) return null;
  return (
    <div className="notice warning stack" role="alert">
      <b>{t({ en: 'These were left as they are', zh: '以下文件保持原样' })}</b>
      <ul className="path-notes">
        {lines.map(({ path, cause }) => (
          <li key={path}>
            <code>{labelOf(path)}</code> {cause}
          </li>
        ))}
      </ul>
      <div className="row">
        <button type="button" className="small" onClick={() => decide({ keep: lines.map(({ path }) => path) })}>
          {t({ en: 'Keep them', zh: '保留' })}
        </button>
        {held.length > 0 && (
          <button type="button" className="small btn-danger" onClick={() => decide({ overwrite: held.map(({ path }) => path) })}>
            {t({ en: 'Overwrite them', zh: '覆盖' })}
          </button>
        )}
      </div>
    </div>
  );
}

function BeyondUndo({ chat, changes: { lost, lasting } }: { chat: string; changes: TurnChanges }): ReactNode {
  const t = useText();
  const labelOf = usePathLabel(chat);
  const lines = [
    ...lost.map((path) => ({ action: lastingTexts.lost, target: labelOf(path) })),
    ...lasting.effects.map(describeEffect),
    ...lasting.committedIn.map((path) => ({ action: lastingTexts.commits, target: labelOf(path) })),
  ];
  if (!lines.length) return null;
  return (
    <footer className="muted">
      {t(lastingTexts.title)}
      <ul className="path-notes">
        {lines.map(({ action, target }) => (
          <li key={action.en + target}>
            {t(action)} <code>{target}</code>
          </li>
        ))}
      </ul>
    </footer>
  );
}
