import { HistoryIcon, InboxIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FormDialog } from '../parts/form-dialog.tsx';
import { Placeholder } from '../parts/placeholder.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { useGrowingList } from '../parts/use-growing-list.tsx';
import { RoutineProposal } from '../schedules/chat-cards.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { ProposalCard, RevisionCard } from './change-cards.tsx';
import { learningChanges, useLearning } from './use-learning.ts';

/** The API gives no more at once. */
const mostRevisions = 1000;

export function Inbox(): ReactNode {
  const t = useText();
  const { value, problem } = useLearning(async () => (await api.inbox.$get()).json());
  return (
    <>
      <ProblemNote problem={problem} />
      {value?.map((proposal) =>
        proposal.kind === 'schedule' ? (
          <RoutineProposal key={proposal.id} proposal={proposal} />
        ) : (
          <ProposalCard key={proposal.id} proposal={proposal} />
        ),
      )}
      {value?.length === 0 && (
        <Placeholder icon={InboxIcon} title={t({ en: 'Nothing is waiting', zh: '没有待处理的提议' })}>
          <p className="secondary">
            {t({
              en: 'Once a chat has read a page or a file, what it wants to keep waits here for your word.',
              zh: '对话读过网页或文件之后，它想保存的内容会在这里等你确认。',
            })}
          </p>
        </Placeholder>
      )}
    </>
  );
}

export function History({ subject }: { subject?: string }): ReactNode {
  const t = useText();
  const { value, problem, more } = useGrowingList(learningChanges, async (limit) =>
    (await api.revisions.$get({ query: { subject, limit: String(Math.min(limit, mostRevisions)) } })).json(),
  );
  const [isClearing, setClearing] = useState(false);
  const clear = t({ en: 'Clear the history', zh: '清空历史' });
  return (
    <>
      <ProblemNote problem={problem} />
      {value?.map((revision) => (
        <RevisionCard key={revision.id} revision={revision} />
      ))}
      {more}
      {!subject && value?.length === 0 && <Placeholder icon={HistoryIcon} title={t({ en: 'No changes yet', zh: '还没有改动' })} />}
      {!subject && Boolean(value?.length) && (
        <div className="row actions">
          <button type="button" className="small" onClick={() => setClearing(true)}>
            {clear}
          </button>
        </div>
      )}
      {isClearing && (
        <FormDialog
          title={clear}
          confirm={t({ en: 'Clear', zh: '清空' })}
          danger
          submit={() => api.revisions.$delete()}
          onClose={() => setClearing(false)}
        >
          {t({ en: 'Memory and skills stay as they are, but no change can be undone.', zh: '记忆和技能保持不变，但改动将无法撤销。' })}
        </FormDialog>
      )}
    </>
  );
}
