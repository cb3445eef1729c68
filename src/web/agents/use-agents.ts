import { aidKitTools, inLanguage, type SavedAgent } from '../../protocol/agents.ts';
import { describeCall } from '../../protocol/describe.ts';
import type { Phrase } from '../../protocol/language.ts';
import { useLearning } from '../memory/use-learning.ts';
import { api } from '../state/api.ts';
import { useLanguage } from '../state/text.ts';
import type { Loaded } from '../state/use-loaded.ts';

export const routes = api.agents[':id'];
export const paramOf = (id: string) => ({ id: encodeURIComponent(id) });

/** The presets come under their names in the user's language. */
export function useAgents(): Loaded<SavedAgent[]> {
  const language = useLanguage();
  const loaded = useLearning(async () => (await api.agents.$get()).json());
  return { ...loaded, value: loaded.value?.map((agent) => inLanguage(agent, language)) };
}

export function labelOf(tool: string): Phrase {
  return aidKitTools.get(tool)?.label ?? describeCall(tool, {}).verb;
}
