import { type CSSProperties, type ReactNode, useId, useMemo } from 'react';
import { loadEarlier, useConversation } from '../state/conversation.ts';
import { useText } from '../state/text.ts';
import { readMeter } from './meter-reading.ts';

const count = (value: number): string => Math.round(value).toLocaleString('en');
const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** How full the model's context is, and what the chat has cost. */
export function Meter(): ReactNode {
  const t = useText();
  const id = useId();
  const events = useConversation((conversation) => conversation.events);
  const reading = useMemo(() => readMeter(events), [events]);
  if (!reading) return null;

  const { tokens, isEstimate, contextLength, latest, total, speed } = reading;
  const share = contextLength ? Math.min(1, tokens / contextLength) : undefined;
  const used = `${isEstimate ? '≈ ' : ''}${count(tokens)}`;
  const inAndOut = t({ en: 'in · out', zh: '输入 · 输出' });
  const rows = [
    [t({ en: 'Context', zh: '上下文' }), `${used} / ${contextLength ? count(contextLength) : t({ en: 'unknown', zh: '未知' })}`],
    [`${t({ en: 'Last reply', zh: '上次回复' })} (${inAndOut})`, latest && `${count(latest.input)} · ${count(latest.output)}`],
    [
      `${t({ en: 'Whole chat', zh: '整个对话' })} (${inAndOut})`,
      events[0]?.parent ? '' : total.input && `${count(total.input)} · ${count(total.output)}`,
    ],
    [t({ en: 'Cache hits', zh: '缓存命中' }), latest?.input && percent(latest.cached / latest.input)],
    [t({ en: 'Speed', zh: '速度' }), speed && t({ en: `${count(speed)} tokens/s`, zh: `${count(speed)} token/秒` })],
  ];
  return (
    <>
      <button
        type="button"
        className="meter muted"
        popoverTarget={id}
        onClick={() => loadEarlier(1)}
        title={t({ en: 'Context and tokens', zh: '上下文与用量' })}
      >
        {share !== undefined && <span className="ring" style={{ '--share': share } as CSSProperties} />}
        {share === undefined ? t({ en: `${used} tokens`, zh: `${used} token` }) : percent(share)}
      </button>
      <dl id={id} popover="auto" className="menu meter-details">
        {rows.map(
          ([label, value]) =>
            Boolean(value) && (
              <div key={label} className="row between">
                <dt className="muted">{label}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </>
  );
}
