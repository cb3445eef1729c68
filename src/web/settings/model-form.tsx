import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Protocol, SavedEndpoint } from '../../protocol/models.ts';
import { Problem } from '../../protocol/problem.ts';
import { type Provider, providerAt, providers } from '../../protocol/providers.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useSession } from '../state/session.ts';
import { useText } from '../state/text.ts';
import { ModelField, ProtocolField, ProviderField } from './model-fields.tsx';
import { useTrial } from './use-trial.tsx';

interface Props {
  /** A saved endpoint and model to start from. */
  endpoint?: Pick<SavedEndpoint, 'url' | 'protocol'> | undefined;
  model?: string | undefined;
  /** Buttons beside the form's own. */
  children?: ReactNode;
  onAdded?(): void;
}

function draftFor(provider: Provider | undefined, baseUrl = provider?.baseUrl ?? '', protocol = provider?.protocol) {
  return { provider, baseUrl, protocol: protocol ?? ('openai-chat' as Protocol), apiKey: '', model: '', listed: [] as string[] };
}

/** Takes a provider and a key, lists the models, and saves the choice once it has answered. */
export function ModelForm({ endpoint, model: savedModel = '', children, onAdded }: Props): ReactNode {
  const t = useText();
  const [draft, setDraft] = useState(
    endpoint ? { ...draftFor(providerAt(endpoint.url), endpoint.url, endpoint.protocol), model: savedModel } : draftFor(providers[0]),
  );
  const { provider, baseUrl, protocol, apiKey, model, listed } = draft;
  const change = (changes: Partial<typeof draft>): void => setDraft((before) => ({ ...before, ...changes }));
  const hasSavedKey = useSession(({ settings }) => settings?.model?.endpoints.some(({ url, hasKey }) => hasKey && url === baseUrl));
  const { busy, problem, run, cancel } = useTrial();
  const needsKey = provider && provider.region !== 'local' && !hasSavedKey;
  // Azure lists the models that could be deployed, not the user's deployments.
  const isDeployment = provider?.id === 'azure';

  async function listModels(options: { init: RequestInit }): Promise<void> {
    const names = await (await api.models.list.$post({ json: { baseUrl, apiKey, protocol } }, options)).json();
    if (!names[0]) throw new Problem('no-models', { url: baseUrl });
    // The user may have turned to another provider in the meantime.
    setDraft((now) => (now.baseUrl === baseUrl ? { ...now, listed: names, model: names[0] ?? '' } : now));
  }

  async function connect(options: { init: RequestInit }): Promise<void> {
    await api.models.$post({ json: { baseUrl, apiKey, protocol, model } }, options);
    onAdded?.();
  }

  const keyHint = hasSavedKey
    ? { en: 'Saved. Type to replace it.', zh: '已保存，输入可替换。' }
    : needsKey
      ? { en: 'Stays on this computer', zh: '只保存在这台电脑上' }
      : { en: 'If it needs one', zh: '如有需要' };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(model.trim() ? connect : listModels);
      }}
    >
      <div className="fields">
        {/* The draft starts afresh, so that a key goes only to the provider that it was typed for. */}
        <ProviderField provider={provider} onChange={(chosen) => setDraft(draftFor(chosen))} />
        {(!provider?.baseUrl || provider.region === 'local') && (
          <label>
            {t({ en: 'Address', zh: '地址' })}
            <input
              value={baseUrl}
              required
              spellCheck={false}
              placeholder={provider?.example ?? 'https://api.example.com/v1'}
              onChange={(event) => change({ baseUrl: event.target.value, listed: [], ...(listed.length && { model: '' }) })}
            />
          </label>
        )}
        {!provider && <ProtocolField protocol={protocol} onChange={(chosen) => change({ protocol: chosen })} />}
        <label>
          {t({ en: 'API key', zh: 'API 密钥' })}
          <input
            type="password"
            value={apiKey}
            required={needsKey}
            autoComplete="off"
            placeholder={t(keyHint)}
            onChange={(event) => change({ apiKey: event.target.value })}
          />
        </label>
      </div>
      <div className="fields">
        <ModelField isDeployment={isDeployment} model={model} listed={listed} onChange={change} />
        <div className="row actions">
          {cancel || children}
          <button type="submit" className="btn-primary" disabled={busy}>
            {busy && <LoaderCircle className="spin" />}
            {t(model.trim() || isDeployment ? { en: 'Test and connect', zh: '测试并连接' } : { en: 'List models', zh: '列出模型' })}
          </button>
        </div>
      </div>
      <ProblemNote problem={problem} />
    </form>
  );
}
