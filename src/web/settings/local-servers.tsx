import type { InferResponseType } from 'hono/client';
import { LoaderCircle, MonitorCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useWatched } from '../state/use-loaded.ts';
import { useTrial } from './use-trial.tsx';

type LocalServer = InferResponseType<typeof api.models.local.$get>[number];

/** The model servers that are running on this computer. It looks again when the user comes back from starting one. */
export function useLocalServers(): LocalServer[] {
  return useWatched(['focus'], async () => (await api.models.local.$get()).json()).value ?? [];
}

export function ServerCard({ server: { name, baseUrl, protocol, models } }: { server: LocalServer }): ReactNode {
  const t = useText();
  const [chosen, setChosen] = useState<string>();
  const { busy, problem, run, cancel } = useTrial();
  const model = chosen ?? models[0];
  return (
    <section className="card stack found">
      <h2>
        <MonitorCheck /> {t({ en: `${name} is running on this computer`, zh: `${name} 正在这台电脑上运行` })}
      </h2>
      {model ? (
        <div className="row">
          <select
            className="grow"
            aria-label={t({ en: `Model on ${name}`, zh: `${name} 上的模型` })}
            value={model}
            onChange={(event) => setChosen(event.target.value)}
          >
            {models.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
          {cancel}
          <button
            type="button"
            className="btn-primary"
            disabled={busy}
            onClick={() => run((options) => api.models.current.$put({ json: { baseUrl, protocol, model } }, options))}
          >
            {busy && <LoaderCircle className="spin" />}
            {t({ en: 'Use it', zh: '使用' })}
          </button>
        </div>
      ) : (
        <p className="muted">
          {t({
            en: 'It has no chat model yet. Download one there, then come back.',
            zh: '它还没有对话模型。请先在其中下载一个，再回到这里。',
          })}
        </p>
      )}
      <ProblemNote problem={problem} />
    </section>
  );
}
