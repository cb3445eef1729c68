import * as z from 'zod';
import { boardInWords, howToGoOn } from '../../agent/delegation/board-text.ts';
import type { Crew } from '../../agent/delegation/crew.ts';
import { dependentsOf, faultsIn } from '../../agent/delegation/graph.ts';
import { carryOut, type Step } from '../../agent/delegation/steps.ts';
import { unrepeatableIn } from '../../agent/delegation/traces.ts';
import { defineTool, type Tool } from '../../agent/tool.ts';
import type { LoggedPlan } from '../../agent/transcript.ts';
import { isDone, type Task } from '../../protocol/tasks.ts';
import { assignment, expectRoomBelow, type NamedAgents, reportOf, timeout, words } from './common.ts';
import type { KeepPlan } from './plan-notes.ts';

const mostSteps = 20;
const mostAtOnce = 4;
const mostFailedPlans = 3;

/** Models number their steps as often as they name them. */
const stepId = z.preprocess((id) => (typeof id === 'number' ? String(id) : id), words(60));
const step = z.object({
  id: stepId,
  ...assignment,
  success: words(2000).describe('how a checker can tell that it is done'),
  needs: z.array(stepId).max(100).default([]).describe('ids of the steps whose results it needs'),
});
const input = z.object({ goal: words(1000), steps: z.array(step).min(1).max(mostSteps), timeout: timeout(600) });

export function planTool(agents: NamedAgents, keep: KeepPlan): Tool {
  return defineTool({
    name: 'plan',
    description:
      'Carry out a complex goal as steps. If you lack something that has no sensible default, first ask for it in one form. Each step is done by a sub-agent with your tools, which sees only its task and the results that it needs, and is then checked. Independent steps run side by side.',
    input,
    isResumable: true,
    async prepare({ goal, steps, timeout: timeoutSeconds }, context) {
      expectRoomBelow(context);
      const crew = context.crew();
      const { plans, turnSeq } = crew.employer.transcript;
      const earlier = crew.board.goal ? plans.slice(0, -1) : plans;
      if (earlier.filter((plan) => plan.turn === turnSeq && !plan.board.tasks.every(isDone)).length >= mostFailedPlans)
        throw new Error(`${mostFailedPlans} plans have failed. Plan no more: tell the user what is done, and what is in the way.`);
      const left = leftOver(earlier.at(-1), goal, turnSeq);
      const isReplaced = ({ id, title }: Task): boolean =>
        earlier.at(-1)?.board.goal !== goal && steps.some((given) => given.id === id && given.title !== title);
      const finished = left.filter((task) => isDone(task) && !isReplaced(task));
      const open = steps.filter(({ id }) => !finished.some((task) => task.id === id));
      const faults = faultsIn(
        open,
        finished.map(({ id }) => id),
      );
      if (faults.length) throw new Error(`Nothing ran. ${faults.join(' ')} Mend the plan, and send it again.`);
      const briefed = new Map<string, Step>();
      for (const given of open)
        briefed.set(given.id, { ...given, brief: { ...(given.agent && (await agents.briefOf(given.agent))), timeoutSeconds } });

      return {
        effects: [],
        async run() {
          if (!crew.board.goal) {
            const fresh = open.map(({ id, title, success, needs }) => ({ id, title, success, needs, agent: briefed.get(id)?.brief.name }));
            const inDoubt = left.flatMap(({ chat }) => unrepeatableIn(crew.logOf(chat)));
            crew.update([...finished.map(({ displays: _, ...task }) => task), ...fresh], { goal, inDoubt });
          }
          await crew.workThrough(mostAtOnce, async (id) => {
            const next = briefed.get(id);
            if (next) await carryOut(crew, next);
          });
          const failed = crew.board.tasks.filter(({ state }) => state === 'failed').map(({ id }) => id);
          if (failed.length) crew.update(dependentsOf(failed, open).map((id) => ({ id, state: 'skipped' })));
          if (crew.board.tasks.every(isDone)) keep(crew, context);
          return { ...crew.gathered(), output: outcomeOf(crew), pin: 'plan', ...(failed.length > 0 && { failed: true }) };
        },
      };
    },
  });
}

/** The steps of the plan that this one takes over from, if that is unfinished. */
function leftOver(last: LoggedPlan | undefined, goal: string, turn: number): Task[] {
  if (!last || last.board.tasks.every(isDone)) return [];
  return last.turn === turn || last.board.goal === goal ? last.board.tasks : [];
}

function outcomeOf(crew: Crew): string {
  const { tasks } = crew.board;
  const hasFailed = tasks.some(({ state }) => state === 'failed');
  const advice = tasks.every(isDone)
    ? 'All steps have passed their checks. Any chart, table or file that a step made has been shown to the user.'
    : `${hasFailed ? 'Find another way, or tell the user what is in the way.' : 'It is paused, since the user has written.'} ${howToGoOn}`;
  return [`${boardInWords(crew.board)}\n${advice}`, ...tasks.flatMap((task) => reportOf(crew, task))].join('\n\n');
}
