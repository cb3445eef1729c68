import type { ReactNode } from 'react';
import { aidKitTools, toolsOf } from '../../protocol/agents.ts';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { labelOf } from './use-agents.ts';

/** A pack with more tools than this is chosen whole, as is a server that has yet to name its tools. */
const mostListedSingly = 7;
const basic = [...aidKitTools.keys()];

interface Props {
  chosen: string[];
  onChange(chosen: string[]): void;
}

export function Ticks({ options, label, chosen, onChange }: Props & { options: string[]; label(option: string): ReactNode }): ReactNode {
  return (
    <div className="ticks">
      {[...new Set(options)].map((option) => (
        <label key={option}>
          <input
            type="checkbox"
            checked={chosen.includes(option)}
            onChange={({ target }) => onChange(target.checked ? [...chosen, option] : chosen.filter((other) => other !== option))}
          />
          {label(option)}
        </label>
      ))}
    </div>
  );
}

/** `listed` is what the file has. A name there that we do not offer stays in view, so that it can be taken away. */
export function ToolChoices({ listed, ...choice }: Props & { listed: string[] }): ReactNode {
  const t = useText();
  const { value: groups = [] } = useLoaded(async () => (await api.agents['.tools'].$get()).json());
  // An agent that has a server to load gets `load` with it.
  const covered = [...toolsOf({ tools: basic }), 'load'];
  const offered = groups.flatMap(({ name, tools }) => (name && (!tools.length || tools.length > mostListedSingly) ? name : tools));
  const further = [...offered.filter((tool) => !covered.includes(tool)), ...listed.filter((tool) => !basic.includes(tool))];
  const count = choice.chosen.filter((tool) => !basic.includes(tool)).length;
  const withName = (tool: string): ReactNode => (
    <span>
      {t(labelOf(tool))} {t(labelOf(tool)).toLowerCase() !== tool && <code className="secondary">{tool}</code>}
    </span>
  );
  return (
    <fieldset className="card stack">
      <legend>{t({ en: 'Tools', zh: '工具' })}</legend>
      <Ticks options={basic} label={(tool) => t(labelOf(tool))} {...choice} />
      <details>
        <summary>
          {t({ en: 'More tools', zh: '更多工具' })} {count > 0 && <span className="tag">{count}</span>}
        </summary>
        <Ticks options={further} label={withName} {...choice} />
      </details>
    </fieldset>
  );
}
