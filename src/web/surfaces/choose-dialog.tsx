import { type ReactNode, useId } from 'react';
import type { Card } from '../../protocol/cards.ts';
import type { Surfaces } from '../../protocol/surfaces.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { useModal } from '../parts/use-modal.ts';
import { api } from '../state/api.ts';
import { useSession } from '../state/session.ts';
import { tab } from '../state/socket.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { switchCard } from './card-tile.tsx';
import { switchWidget } from './widget-panel.tsx';

interface Choice {
  key: string;
  app: string;
  label?: string;
  isOn: boolean;
  set(isOn: boolean): Promise<unknown>;
}

/** The one place where the user sees, and switches, every card, widget and worker. */
export function ChooseDialog({ cards, surfaces, onClose }: { cards: Card[]; surfaces: Surfaces; onClose(): void }): ReactNode {
  const t = useText();
  const titleId = useId();
  const dialog = useModal();
  const apps = useSession((session) => session.apps);
  const { problem, run } = useAction();

  const group = (title: string, choices: Choice[]): ReactNode =>
    choices.length > 0 && (
      <fieldset className="stack">
        <legend className="muted">{title}</legend>
        {choices.map(({ key, app, label, isOn, set }) => {
          const name = apps.find(({ id }) => id === app)?.name;
          return (
            <label key={key}>
              <input type="checkbox" checked={isOn} onChange={() => run(() => set(!isOn))} />
              <span className="grow ellipsis">{label || name}</span>
              {label && label !== name && <span className="muted ellipsis">{name}</span>}
            </label>
          );
        })}
      </fieldset>
    );

  return (
    <dialog ref={dialog} className="choose-surfaces" aria-labelledby={titleId} onClose={onClose}>
      <form method="dialog" className="stack">
        <h2 id={titleId}>{t({ en: 'Show and hide', zh: '显示与隐藏' })}</h2>
        {group(
          t({ en: 'Cards', zh: '卡片' }),
          cards.map((card) => ({
            ...card,
            label: card.face?.title ?? card.label,
            isOn: card.enabled,
            set: (isOn) => switchCard(card, isOn),
          })),
        )}
        {group(
          t({ en: 'Floating widgets', zh: '悬浮小组件' }),
          surfaces.widgets.map((widget) => ({ ...widget, key: `${widget.app}/${widget.id}`, set: (isOn) => switchWidget(widget, isOn) })),
        )}
        {group(
          t({ en: 'Running in the background', zh: '在后台运行' }),
          surfaces.workers.map(({ app, isOn }) => ({
            key: app,
            app,
            isOn,
            set: (wanted) => api.surfaces.workers[':app'].$put({ param: { app }, json: { isOn: wanted, tab } }),
          })),
        )}
        <ProblemNote problem={problem} />
        <div className="row actions">
          <button type="submit" className="btn-primary">
            {t({ en: 'Done', zh: '完成' })}
          </button>
        </div>
      </form>
    </dialog>
  );
}
