import type { InferResponseType } from 'hono/client';
import { type ReactNode, useEffect, useState } from 'react';
import {
  type AppReview,
  type AppScope,
  anyHost,
  describeAppScope,
  keyOf,
  type OutwardPermission,
} from '../../../protocol/app-permissions.ts';
import type { App } from '../../../protocol/apps.ts';
import type { Phrase } from '../../../protocol/language.ts';
import { momentInWords } from '../../parts/format.ts';
import { api } from '../../state/api.ts';
import { useLanguage, useText } from '../../state/text.ts';
import { RequestForm } from './request-form.tsx';
import { useRequests } from './state.ts';

const route = api['app-services'].permissions[':app'];
type Details = InferResponseType<typeof route.$get>;
type Choices = Record<string, boolean>;

const consequences: Partial<Record<OutwardPermission, Phrase>> = {
  ai: { en: 'It sends text to your model, within a daily budget.', zh: '它会把文字发送给你的模型，每天有额度限制。' },
  tools: { en: 'You can then use the app just by asking.', zh: '之后你只需开口，就能使用这个应用。' },
};
const anyHostConsequence = { en: 'It could send what it holds to anyone.', zh: '它可以把它掌握的内容发送给任何人。' };

function answer({ id }: App, scopes: AppScope[], isAllowed: (scope: AppScope) => boolean, tokensPerDay?: number): Promise<unknown> {
  const json = { allow: scopes.filter(isAllowed), decline: scopes.filter((scope) => !isAllowed(scope)), tokensPerDay };
  return route.$post({ param: { app: id }, json });
}

/** The one card on which an app asks for all that it lacks. */
export function AskingCard({ app, review }: { app: App; review: AppReview }): ReactNode {
  const t = useText();
  const [choices, setChoices] = useState<Choices>({});
  const open = review.items.filter(({ standing }) => standing === 'asked' || standing === 'held');
  const scopes = open.map(({ scope }) => scope);
  // A new sensitive action stays off until the user ticks it.
  const unticked = open.filter(({ scope, standing }) => standing === 'asked' && scope.permission === 'tools' && scope.target);
  const isAllowed = (scope: AppScope): boolean => choices[keyOf(scope)] ?? !unticked.some((item) => item.scope === scope);
  return (
    <RequestForm
      app={app}
      title={{ en: `${app.name} asks for permission`, zh: `“${app.name}”请求许可` }}
      subject={scopes.map(keyOf).join()}
      yes={{ en: 'Allow', zh: '允许' }}
      no={{ en: 'Decline', zh: '拒绝' }}
      onYes={() => answer(app, scopes, isAllowed)}
      onNo={() => answer(app, scopes, () => false)}
    >
      {open.some(({ standing }) => standing === 'held') && (
        <p className="secondary">{t({ en: 'Its code has changed since you allowed this.', zh: '自你上次允许以来，它的代码已有改动。' })}</p>
      )}
      <Scopes scopes={scopes} isAllowed={isAllowed} onChoose={(choice) => setChoices({ ...choices, ...choice })} />
    </RequestForm>
  );
}

/** All that an app has or wants, to grant or revoke, with its budget and its jobs. */
export function ManagingCard({ app }: { app: App }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const [details, setDetails] = useState<Details>();
  const [choices, setChoices] = useState<Choices>({});
  const [budget, setBudget] = useState<number>();
  useEffect(() => {
    route.$get({ param: { app: app.id } }).then(async (response) => setDetails(await response.json()), close);
  }, [app.id]);
  if (!details) return null;

  const scopes = details.items.map(({ scope }) => scope);
  const isAllowed = (scope: AppScope): boolean =>
    choices[keyOf(scope)] ?? details.items.some((item) => item.scope === scope && item.standing === 'granted');
  const used = details.budget.used.toLocaleString(language);
  const timeOf = (at: number): string => momentInWords(at, language);
  return (
    <RequestForm
      app={app}
      title={{ en: `Permissions of ${app.name}`, zh: `“${app.name}”的权限` }}
      subject=""
      yes={{ en: 'Save', zh: '保存' }}
      no={{ en: 'Cancel', zh: '取消' }}
      onYes={() => answer(app, scopes, isAllowed, budget).then(close)}
      onNo={close}
      takesFocus
    >
      {scopes.length === 0 && <p className="secondary">{t({ en: 'It has not asked for anything yet.', zh: '它还没有请求任何许可。' })}</p>}
      <Scopes scopes={scopes} isAllowed={isAllowed} onChoose={(choice) => setChoices({ ...choices, ...choice })} />
      {app.permissions.includes('ai') && (
        <label>
          {t({ en: `Tokens a day (${used} used today)`, zh: `每天的 token 额度（今天已用 ${used}）` })}
          <input
            type="number"
            required
            min={0}
            max={1e9}
            defaultValue={details.budget.allowed}
            onChange={({ target }) => setBudget(target.valueAsNumber)}
          />
        </label>
      )}
      {details.jobs.map(({ name, due, error }) => (
        <div key={name}>
          <p className="muted">
            <code>{name}</code> {t({ en: `runs next on ${timeOf(due)}`, zh: `下次运行：${timeOf(due)}` })}
          </p>
          {error && <p className="notice warning">{error}</p>}
        </div>
      ))}
    </RequestForm>
  );
}

async function close(): Promise<void> {
  useRequests.setState({ opened: undefined });
}

function Scopes({
  scopes,
  isAllowed,
  onChoose,
}: {
  scopes: AppScope[];
  isAllowed(scope: AppScope): boolean;
  onChoose(choice: Choices): void;
}): ReactNode {
  const t = useText();
  return scopes.map((scope) => {
    const { action, target } = describeAppScope(scope);
    const consequence = scope.target === anyHost ? anyHostConsequence : !scope.target && consequences[scope.permission];
    return (
      <label key={keyOf(scope)} className="request-scope">
        <input type="checkbox" checked={isAllowed(scope)} onChange={({ target }) => onChoose({ [keyOf(scope)]: target.checked })} />
        <span>
          {t(action)} {target && <code>{target}</code>}
          {consequence && <span className="muted">{t(consequence)}</span>}
        </span>
      </label>
    );
  });
}
