import type { Crew } from '../../agent/delegation/crew.ts';
import { actsIn } from '../../agent/delegation/traces.ts';
import type { ToolContext } from '../../agent/tool.ts';
import type { Places } from '../../guard/places.ts';
import { decide } from '../../guard/policy.ts';
import type { KnowledgeBase } from '../../knowledge/base/knowledge-base.ts';
import { planOpening } from '../../knowledge/base/recall.ts';
import { isTemporary } from '../../protocol/conversation.ts';
import { isMcpName } from '../../protocol/mcp.ts';
import type { Task } from '../../protocol/tasks.ts';

export type KeepPlan = (crew: Crew, context: ToolContext) => void;

/**
 * Puts a plan that has worked into the knowledge base, which recalls it for similar goals. The note holds only what the planner wrote
 * and the names of tools, so it is tainted only if the chat was when the plan was written, whatever the steps have read since.
 */
export function keepPlansIn(knowledge: KnowledgeBase, places: Places): KeepPlan {
  return (crew, { chat, caller, toolNames }) => {
    const { goal = '', tasks } = crew.board;
    const title = `Plan: ${goal.replace(/\s+/g, ' ').slice(0, 150).toWellFormed()}`;
    if (chat.parent || isTemporary(chat.id) || tasks.length < 2 || !toolNames().includes('kb_add')) return;
    if (decide({ kind: 'knowledge', change: 'add', title }, caller, places).verdict !== 'allow') return;
    // The user may have improved the one that is there.
    if (knowledge.items.in(null).some((item) => item.title === title)) return;
    const text = [planOpening + goal, 'Load "delegate" to plan like it.', ...tasks.map((task) => lineFor(task, crew))].join('\n');
    knowledge.addNote({ title, text, tainted: crew.employer.transcript.plans.at(-1)?.wasTainted ?? true });
  };
}

function lineFor({ id, title, success, needs = [], agent, chat }: Task, crew: Crew): string {
  const log = crew.logOf(chat);
  // An imported agent's name is text from outside.
  const isTrusted = log[0]?.type === 'user' && !log[0].tainted;
  const worked = actsIn(log).filter(({ result }) => result && !result.failed);
  // So are the names of a server's tools.
  const tools = new Set(
    worked.flatMap(({ call, result }) => (call.name === 'load' ? (result?.pack ?? []) : isMcpName(call.name) ? [] : call.name)),
  );
  const facts = [
    needs.length && `After: ${needs.join(', ')}.`,
    agent && isTrusted && `Agent: ${agent}.`,
    tools.size && `Tools: ${[...tools].join(', ')}.`,
  ];
  return [`- ${id}: ${title}.`, ...facts.filter(Boolean), `Done when: ${success}`].join(' ');
}
