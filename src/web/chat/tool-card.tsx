import { Check, ChevronRight, CircleDashed, LoaderCircle, X } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { readCallInput } from '../../protocol/call-input.ts';
import { describeCall } from '../../protocol/describe.ts';
import type { EventOf, ToolCall } from '../../protocol/events.ts';
import { CopyButton } from '../parts/copy-button.tsx';
import { LongText } from '../parts/long-text.tsx';
import { useLanguage, useText } from '../state/text.ts';
import { AttachmentList } from './attachments.tsx';
import { type PreviewLine, previewOf } from './call-preview.ts';
import { LiveOutput } from './live-output.tsx';

const states = {
  working: { icon: LoaderCircle, label: { en: 'Working', zh: '进行中' } },
  done: { icon: Check, label: { en: 'Done', zh: '已完成' } },
  failed: { icon: X, label: { en: 'Failed', zh: '失败' } },
  idle: { icon: CircleDashed, label: { en: 'Not finished', zh: '未完成' } },
};

export const ToolCard = memo(
  ({ call, result, isLive }: { call: ToolCall; result: EventOf<'tool-result'> | undefined; isLive: boolean }): ReactNode => {
    const t = useText();
    const language = useLanguage();
    const [isOpen, setOpen] = useState(false);
    const input = readCallInput(call.input);
    const { verb, subject } = describeCall(call.name, input, language);
    const settled = result?.failed ? 'failed' : 'done';
    const unsettled = isLive ? 'working' : 'idle';
    const state = result ? settled : unsettled;
    const { icon: Icon, label } = states[state];
    return (
      <>
        <details className="fold tool-card" data-state={state} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>
            <Icon className={state === 'working' ? 'spin' : 'state'} role="img" aria-label={t(label)} />
            <b>{t(verb)}</b>
            <span className="ellipsis">{subject}</span>
            <ChevronRight className="chevron" />
          </summary>
          {isOpen && (
            <Whole
              label={t({ en: 'Request', zh: '请求' })}
              text={Object.keys(input).length ? Object.entries(input).map(argumentLine).join('\n') : call.input}
            />
          )}
          {isOpen && result && <Whole label={t({ en: 'Result', zh: '结果' })} text={result.output} />}
          {isOpen && <AttachmentList attachments={result?.attachments} />}
        </details>
        {result && !result.display && !isOpen && <Preview lines={previewOf(call.name, input, result, language)} />}
        {state === 'working' && <LiveOutput call={call.id} />}
      </>
    );
  },
);

function Preview({ lines }: { lines: PreviewLine[] }): ReactNode {
  if (!lines.length) return null;
  return (
    <div className={lines.some(({ kind }) => kind === 'added' || kind === 'removed') ? 'call-preview diff' : 'call-preview'}>
      {lines.map(({ text, kind = '' }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move
        <span key={index} className={`ellipsis ${kind}`}>
          {text}
        </span>
      ))}
    </div>
  );
}

function Whole({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="call-whole">
      <header className="row between">
        <span className="muted">{label}</span>
        <CopyButton text={text} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre tabIndex={0}>
        <LongText text={text} />
      </pre>
    </div>
  );
}

function argumentLine([name, value]: [string, unknown]): string {
  return `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`;
}
