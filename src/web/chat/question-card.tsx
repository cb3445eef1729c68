import { CirclePause, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ChoiceQuestion, choicesFor, describeQuestion } from '../../protocol/describe.ts';
import { describeRequests } from '../../protocol/describe-effects.ts';
import { describeScope } from '../../protocol/describe-scope.ts';
import type { EventOf } from '../../protocol/events.ts';
import { describeAsker } from '../../protocol/tasks.ts';
import { Diff } from '../parts/diff.tsx';
import { onDemand } from '../parts/on-demand.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';

const FormCard = onDemand(async () => (await import('./forms/form-card.tsx')).FormCard);

export function QuestionCard({ chat, event: { question, seq } }: { chat: string; event: EventOf<'question'> }): ReactNode {
  const t = useText();
  return (
    <>
      {'from' in question && question.from && <p className="asker muted">{t(describeAsker(question.from.title))}</p>}
      {question.kind === 'form' ? (
        <FormCard chat={chat} question={seq} form={question.form} />
      ) : (
        <ChoiceCard chat={chat} seq={seq} question={question} />
      )}
    </>
  );
}

function ChoiceCard({ chat, seq, question }: { chat: string; seq: number; question: ChoiceQuestion }): ReactNode {
  const t = useText();
  const { busy, problem, run } = useAction();
  const isPermission = question.kind === 'permission';
  const title = t(describeQuestion(question));
  const scope = describeScope(question);
  return (
    <section className="card stack question" aria-label={title}>
      <div role="alert">
        <h2>
          {isPermission ? <ShieldQuestion /> : <CirclePause />} {title}
        </h2>
      </div>
      {isPermission &&
        describeRequests(question.requests).map(({ action, target, reason }) => (
          <div key={action.en + target}>
            <p>
              {t(action)} {target && <code style={{ whiteSpace: 'pre-wrap' }}>{target}</code>}
            </p>
            {reason && <p className="muted">{t(reason)}</p>}
          </div>
        ))}
      {isPermission && question.preview && <Diff text={question.preview} />}
      <ProblemNote problem={problem} />
      <div className="row">
        {choicesFor(question).map(({ choice, label }) => (
          <button
            key={choice}
            type="button"
            className={choice === 'once' ? 'btn-primary' : undefined}
            disabled={busy}
            onClick={() => run(() => api.chats[':id'].answer.$post({ param: { id: chat }, json: { question: seq, choice } }))}
          >
            {t(label)}
          </button>
        ))}
      </div>
      {scope && <p className="muted">{t(scope)}</p>}
    </section>
  );
}
