import { BadgeCheck, ChevronRight, CircleDashed, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AppCheck } from '../../protocol/app-check.ts';
import { describeFinding, describeTrial, verdicts } from '../../protocol/describe-check.ts';
import { FixButton } from '../apps/fix-button.tsx';
import { useApp } from '../state/session.ts';
import { useLanguage, useText } from '../state/text.ts';

const icons = { tested: BadgeCheck, broken: TriangleAlert, untested: CircleDashed };

interface Props {
  check: AppCheck;
  /** `repair`: the findings went back to the model. `latest`: the chat ends here, so the user may act on them. */
  place: 'repair' | 'earlier' | 'latest';
}

export function CheckCard({ check, place }: Props): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { app: id, verdict, findings, doubts } = check;
  const app = useApp(id);
  const Icon = place === 'repair' ? Wrench : icons[verdict];
  const needsMending = verdict === 'broken' && place === 'latest';
  const title = place === 'repair' ? { en: 'The check sent it back', zh: '检查未通过，已退回修改' } : verdicts[verdict];
  const lines = [...[...findings, ...doubts].map((finding) => describeFinding(finding, language)), ...describeTrial(check, language)];
  return (
    <details className="fold check-card" data-verdict={place === 'repair' ? undefined : verdict} open={needsMending}>
      <summary>
        <Icon className="state" />
        <b>{t(title)}</b>
        <span className="ellipsis">{app?.name ?? id}</span>
        <ChevronRight className="chevron" />
      </summary>
      <ul>
        {[...new Set(lines)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {needsMending && app && (
        <FixButton app={id} request={t({ en: `Check the app ${id} and fix what is broken.`, zh: `检查应用 ${id}，修复存在的问题。` })} />
      )}
    </details>
  );
}
