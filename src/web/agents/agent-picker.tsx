import type { ComponentProps, ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { inLanguage } from '../../protocol/agents.ts';
import { useLanguage, useText } from '../state/text.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { paramOf, routes, useAgents } from './use-agents.ts';

/** An agent by its id, or with an empty value Protean itself. */
export function AgentSelect({ value, ...rest }: ComponentProps<'select'> & { value: string }): ReactNode {
  const usable = useAgents().value?.filter(({ problem }) => !problem) ?? [];
  return (
    <select value={value} {...rest}>
      <option value="">Protean</option>
      {usable.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
      {value && !usable.some(({ id }) => id === value) && <option>{value}</option>}
    </select>
  );
}

/** Who a new chat is with. The choice is in the address, so that it can be linked to. */
export function AgentPicker(): ReactNode {
  const t = useText();
  const [search, setSearch] = useSearchParams();
  function choose(id: string): void {
    const next = new URLSearchParams(search);
    if (id) next.set('agent', id);
    else next.delete('agent');
    setSearch(next, { replace: true });
  }
  return (
    <AgentSelect
      className="model-picker agent-picker"
      aria-label={t({ en: 'Agent', zh: '智能体' })}
      value={search.get('agent') ?? ''}
      onChange={({ target }) => choose(target.value)}
    />
  );
}

/** The composer shows the main model until the chat begins, so this names the agent's own. */
export function AgentBlurb({ id }: { id: string }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { value: agent } = useLoaded(async () => (await routes.$get({ param: paramOf(id) })).json(), id);
  const model = agent?.modelInUse;
  return (
    <p className="muted agent-blurb">
      {agent && inLanguage(agent, language).description} {model && <b>{t({ en: `It uses ${model}.`, zh: `它使用 ${model}。` })}</b>}
    </p>
  );
}
