import type { PackContents } from '../../agent/tool.ts';
import type { NamedAgents } from './common.ts';
import { delegateTool } from './delegate.ts';
import { planTool } from './plan.ts';
import type { KeepPlan } from './plan-notes.ts';

export function delegatePack(agents: NamedAgents, keep: KeepPlan): PackContents {
  return {
    tools: [delegateTool(agents), planTool(agents, keep)],
    open: async () => ({ output: ['Named agents:', ...(await agents.lines())].join('\n') }),
  };
}
