import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Phrase } from '../../protocol/language.ts';
import { type Learned, memoryFiles, origins, type Proposal, type Revision } from '../../protocol/learning.ts';
import { Diff } from '../parts/diff.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { RoutineInChat } from '../schedules/chat-cards.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { at, ChangeCard, ProposalButtons } from './change-card.tsx';
import { useLearning } from './use-learning.ts';

type Detailed = Revision & { files: { path: string; diff?: string | undefined }[] };

const kinds: Record<string, Phrase> = { skills: { en: 'Skill', zh: '技能' }, agents: { en: 'Agent', zh: '智能体' } };

const revisionAt = async (id: number): Promise<Detailed> => (await api.revisions[':id'].$get(at(id))).json();

/** What a tool call kept or proposed, as the chat shows it. */
export function LearnedCard({ learned }: { learned: Learned }): ReactNode {
  if ('routine' in learned) return <RoutineInChat {...learned} />;
  return 'revision' in learned ? <RevisionInChat id={learned.revision} /> : <ProposalInChat id={learned.proposal} />;
}

function RevisionInChat({ id }: { id: number }): ReactNode {
  const { value, problem } = useLearning(() => revisionAt(id));
  return value && problem?.code !== 'revision-missing' && <RevisionCard revision={value} files={value.files} />;
}

function ProposalInChat({ id }: { id: number }): ReactNode {
  const { value } = useLearning(async () => (await api.inbox[':id'].$get(at(id))).json());
  return value?.revision ? <RevisionInChat id={value.revision} /> : value && <ProposalCard proposal={value} isInChat />;
}

/** In a chat it comes with its `files`. In a list they are fetched on request. */
export function RevisionCard({ revision, files }: { revision: Revision; files?: Detailed['files'] }): ReactNode {
  const t = useText();
  const { id, subject, origin, undone, overflowed } = revision;
  const { busy, problem, run } = useAction();
  const [fetched, setFetched] = useState<Detailed>();
  const [folder, name] = subject.split('/');
  const kind = kinds[folder ?? ''] ?? { en: 'Memory', zh: '记忆' };
  const known = Object.values(memoryFiles).find(({ file }) => file === name)?.title;
  const title = t({ en: `${kind.en}: ${known?.en ?? name}`, zh: `${kind.zh}：${known?.zh ?? name}` });
  const toggle = () => run(async () => setFetched(fetched ? undefined : await revisionAt(id)));
  const undo = (force: boolean) => () => run(() => api.revisions[':id'].undo.$post({ ...at(id), json: { force } }));
  const buttons = (
    <>
      {!files && (
        <button type="button" className="small" aria-expanded={Boolean(fetched)} onClick={toggle}>
          {t({ en: 'Changes', zh: '改动' })}
        </button>
      )}
      {undone ? (
        <span className="tag">{t({ en: 'Undone', zh: '已撤销' })}</span>
      ) : (
        <button type="button" className="small" disabled={busy} onClick={undo(false)}>
          <Undo2 /> {t({ en: 'Undo', zh: '撤销' })}
        </button>
      )}
    </>
  );
  return (
    <ChangeCard title={title} standing={origins[origin]} source={files ? undefined : revision} buttons={buttons}>
      {(files ?? fetched?.files)?.map(({ path, diff }) => (
        <div key={path}>
          {path && <code>{path}</code>}
          {diff && <Diff text={diff} />}
        </div>
      ))}
      {overflowed && !undone && (
        <p className="muted">{t({ en: 'What did not fit went to the knowledge base.', zh: '放不下的内容已移到知识库。' })}</p>
      )}
      <ProblemNote problem={problem}>
        {problem?.code === 'changed-since' && (
          <button type="button" className="small" onClick={undo(true)}>
            {t({ en: 'Undo the later changes too', zh: '连同之后的改动一起撤销' })}
          </button>
        )}
      </ProblemNote>
    </ChangeCard>
  );
}

export function ProposalCard({ proposal, isInChat = false }: { proposal: Proposal; isInChat?: boolean }): ReactNode {
  const { id, title, preview, state } = proposal;
  const standing = {
    open: { en: 'Proposed by the agent. Nothing changes until you accept.', zh: '助手的提议，你接受后才会生效。' },
    accepted: origins.accepted,
    declined: { en: 'You declined this', zh: '你已拒绝' },
  };
  return (
    <ChangeCard title={title} standing={standing[state]} source={isInChat ? undefined : proposal}>
      {preview && <Diff text={preview} />}
      {state === 'open' && <ProposalButtons id={id} accept={() => api.inbox[':id'].accept.$post(at(id))} />}
    </ChangeCard>
  );
}
