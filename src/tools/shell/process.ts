import * as z from 'zod';
import { defineTool, type PackContents } from '../../agent/tool.ts';
import type { Commands } from '../../computer/commands/commands.ts';
import { pause, reportOn, watchTask } from './follow.ts';

const longestWaitSeconds = 3600;
const usualWaitSeconds = 300;

export function processPack(commands: Commands): PackContents {
  const tool = defineTool({
    name: 'process',
    description:
      'Background commands. status: new output, or without id the list. wait: until it ends or seconds pass; without id, just wait. stop: end it.',
    input: z.object({
      action: z.enum(['status', 'wait', 'stop']),
      id: z.string().optional(),
      seconds: z.number().positive().max(longestWaitSeconds).optional(),
    }),
    prepare({ action, id, seconds }, context) {
      const tasks = commands.tasks(context.turn.chat).filter(({ isInBackground }) => isInBackground);
      const lines = tasks.map(
        (task) => `${task.id} (${task.isRunning ? 'running' : `exit code ${task.exitCode}`}): ${task.command.slice(0, 200)}`,
      );
      const listing = lines.join('\n') || 'No command is in the background. They end when Protean does.';
      const task = tasks.find((candidate) => candidate.id === id);
      if (id && !task) throw new Error(`There is no process "${id}". ${listing}`);
      if (!task && (action === 'stop' || (action === 'wait' && !seconds))) throw new Error(`Give an id. ${listing}`);
      return {
        effects: [],
        async run() {
          if (!task && action === 'status') return { output: listing };
          if (!task)
            return pause((seconds ?? 0) * 1000, context.signal).then(() => ({ output: context.signal.aborted ? 'Stopped.' : 'Waited.' }));
          if (action === 'stop') await task.stop();
          if (action === 'wait') await watchTask(task, seconds ?? usualWaitSeconds, context);
          return reportOn(task);
        },
      };
    },
  });
  return { tools: [tool] };
}
