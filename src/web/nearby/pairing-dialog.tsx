import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PairingQuestion } from '../../protocol/nearby.ts';
import { Modal } from '../parts/modal.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';

export function PairingDialog({ question: { id, name, code, isConfirmed } }: { question: PairingQuestion }): ReactNode {
  const t = useText();
  const { problem, run } = useAction();
  const answer = (matches: boolean) => run(() => api.nearby.pairing[':id'].$post({ param: { id }, json: { matches } }));
  return (
    <Modal
      title={t({ en: `Pair with ${name}?`, zh: `与“${name}”配对？` })}
      dismiss={t({ en: 'Cancel', zh: '取消' })}
      onClose={() => answer(false)}
      action={
        <button type="button" className="btn-primary" disabled={isConfirmed} onClick={() => answer(true)}>
          {t({ en: 'The codes match', zh: '配对码一致' })}
        </button>
      }
    >
      <p className="secondary">
        {t({
          en: 'Go on only if you can see the same code on the other device. It can then connect to apps that wait for it, and offer you apps and skills.',
          zh: '只有在另一台设备上看到相同的配对码时才继续。配对后，它可以连接正在等待的应用，并向你发送应用和技能。',
        })}
      </p>
      <p className="pairing-code">{code.replace(/.../, '$& ')}</p>
      <p className="row secondary nearby-status" role="status">
        {isConfirmed && <LoaderCircle className="spin" />}
        {isConfirmed && t({ en: `Waiting for ${name} to confirm…`, zh: `正在等待“${name}”确认…` })}
      </p>
      <ProblemNote problem={problem} />
    </Modal>
  );
}
