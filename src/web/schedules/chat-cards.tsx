// A schedule that the model made or proposed, as the chat and the inbox show it.
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Scope } from '../../protocol/effects.ts';
import type { Phrase } from '../../protocol/language.ts';
import type { Proposal } from '../../protocol/learning.ts';
import { describeMoment } from '../../protocol/repeats.ts';
import { type RoutineChange, scopesBeyond } from '../../protocol/routines.ts';
import { at, ChangeCard, ProposalButtons } from '../memory/change-card.tsx';
import { useLearning } from '../memory/use-learning.ts';
import { Diff } from '../parts/diff.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useLanguage, useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { GrantText, RoutineFacts } from './routine-facts.tsx';
import { routes, useRoutines } from './use-routines.ts';

const titleOf = ({ before, after }: RoutineChange): string => (after ?? before)?.title ?? '';

export function RoutineInChat({ routine: change, proposal: id }: { routine: RoutineChange; proposal?: number }): ReactNode {
  const { value: proposal } = useLearning(async () => (id ? (await api.inbox[':id'].$get(at(id))).json() : undefined));
  if (!id || proposal?.state === 'accepted') return <MadeRoutine change={change} />;
  if (proposal?.state === 'open') return <RoutineProposal proposal={proposal} isInChat />;
  return proposal && <ChangeCard title={titleOf(change)} standing={{ en: 'You declined this schedule', zh: '你已拒绝这个定时任务' }} />;
}

/** It shows the schedule as it is now. */
function MadeRoutine({ change }: { change: RoutineChange }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { id, before, after } = change;
  const { value: all } = useRoutines(async () => (await api.schedules.$get()).json());
  const { busy, problem, run } = useAction();
  if (!all) return null;
  const now = all.find((saved) => saved.id === id);
  const next = now?.next && describeMoment(now.next, language);
  const standing: Phrase = next
    ? { en: `Scheduled. Next: ${next}`, zh: `已安排。下一次：${next}` }
    : now?.routine.paused
      ? { en: 'This schedule is paused', zh: '这个定时任务已暂停' }
      : now
        ? { en: 'This schedule is over', zh: '这个定时任务已结束' }
        : { en: 'This schedule was deleted', zh: '这个定时任务已删除' };
  // Undo would also take back whatever has changed since.
  const canUndo = JSON.stringify(now?.routine ?? null) === JSON.stringify(after);
  const undo = (): Promise<unknown> => (before ? routes.$put({ param: { id }, json: before }) : routes.$delete({ param: { id } }));
  const buttons = (
    <>
      {now && (
        <Link href={`/schedules/${id}`} className="btn-ghost small">
          {t({ en: 'Open', zh: '打开' })}
        </Link>
      )}
      {canUndo && (
        <button type="button" className="small" disabled={busy} onClick={() => run(undo)}>
          <Undo2 /> {t({ en: 'Undo', zh: '撤销' })}
        </button>
      )}
    </>
  );
  return (
    <ChangeCard title={now?.routine.title ?? titleOf(change)} standing={standing} buttons={buttons}>
      {now && <RoutineFacts routine={now.routine} />}
      <ProblemNote problem={problem} />
    </ChangeCard>
  );
}

export function RoutineProposal({ proposal, isInChat = false }: { proposal: Proposal; isInChat?: boolean }): ReactNode {
  const routes = api.schedules.proposals[':id'];
  const { value: change, problem } = useLoaded(async () => (await routes.$get(at(proposal.id))).json());
  const [without, setWithout] = useState<Scope[]>([]);
  const grant = (scope: Scope): ReactNode => (
    <label>
      <input
        type="checkbox"
        checked={!without.includes(scope)}
        onChange={({ target }) => setWithout(target.checked ? scopesBeyond(without, [scope]) : [...without, scope])}
      />
      <GrantText scope={scope} />
    </label>
  );
  const standing: Phrase = !change?.before
    ? { en: 'A proposed schedule. Nothing runs until you accept.', zh: '助手提议的定时任务，你接受后才会运行。' }
    : change.after
      ? { en: 'A proposed change to this schedule', zh: '助手提议修改这个定时任务' }
      : { en: 'The agent proposes to delete this schedule', zh: '助手提议删除这个定时任务' };
  return (
    <ChangeCard title={proposal.title} standing={standing} source={isInChat ? undefined : proposal}>
      {change?.before && <Diff text={proposal.preview} />}
      {change?.after && <RoutineFacts routine={change.after} grant={grant} />}
      <ProblemNote problem={problem} />
      <ProposalButtons id={proposal.id} accept={change && (() => routes.accept.$post({ ...at(proposal.id), json: { without } }))} />
    </ChangeCard>
  );
}
