import { Routines } from '../agent/routines/routines.ts';
import { Runner, type RunnerParts } from '../agent/routines/runner.ts';
import { usersLanguage } from '../computer/desktop/users-language.ts';
import type { Agents } from '../knowledge/agents/agents.ts';
import { briefOf } from '../knowledge/agents/brief.ts';
import { parseAgent } from '../knowledge/agents/format.ts';
import type { Learning } from '../knowledge/learning.ts';
import type { Connections } from '../models/connections.ts';
import { inLanguage, type ToolGroup } from '../protocol/agents.ts';
import type { Brief } from '../protocol/briefs.ts';
import type { RoutineChange } from '../protocol/routines.ts';

interface Parts extends Omit<RunnerParts, 'routines' | 'briefOf'> {
  agents: Agents;
  learning: Learning;
  connections: Connections;
  toolGroups(): ToolGroup[];
}

export type Automation = ReturnType<typeof openAutomation>;

/** Named agents and the user's schedules. */
export function openAutomation(parts: Parts) {
  const { store, env, scheduler, agents, learning, connections, toolGroups } = parts;
  const briefOfName = async (name: string): Promise<Brief> =>
    briefOf(inLanguage(await agents.get(name), usersLanguage(store.settings, env)), connections.saved.all());
  const routines = new Routines(store, scheduler);
  const runner = new Runner({ ...parts, routines, briefOf: briefOfName });
  learning.inbox.handle<RoutineChange>('schedule', (change) => runner.apply(change).then(() => undefined));
  return {
    routines,
    runner,
    toolGroups,
    briefOfName,
    briefOfFile: (text: string): Brief => briefOf({ ...parseAgent(text, 'agentFile'), source: 'import' }, connections.saved.all()),
  };
}
