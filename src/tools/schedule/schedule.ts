import * as z from 'zod';
import type { Runner, RunnerParts } from '../../agent/routines/runner.ts';
import { type Action, defineTool, type PackContents, type ToolContext } from '../../agent/tool.ts';
import { usersLanguage } from '../../computer/desktop/users-language.ts';
import type { Agents } from '../../knowledge/agents/agents.ts';
import type { Inbox } from '../../knowledge/changes/inbox.ts';
import { describeRoutine } from '../../protocol/describe-routine.ts';
import type { ToolResult } from '../../protocol/events.ts';
import { explainIssues } from '../../protocol/issues.ts';
import { describeMoment, describeTiming } from '../../protocol/repeats.ts';
import { type Routine, type RoutineChange, scopesBeyond } from '../../protocol/routines.ts';
import { titleFrom } from '../../protocol/title.ts';
import { expectLasting } from '../learning/keeping.ts';
import { previewChange } from '../preview.ts';
import { expectExact, timingOf, when } from './timing.ts';
import { needs, wishesOf } from './wishes.ts';

const input = z.object({
  action: z.enum(['add', 'list', 'change', 'pause', 'resume', 'delete']),
  id: z.string().optional(),
  title: z.string().optional(),
  ...when.shape,
  reminder: z.string().optional().describe('text to show the user, with no model'),
  task: z
    .string()
    .optional()
    .describe(
      'or what to do each time. The user is shown the reply. It runs in a new chat that knows no earlier run, so give every detail, and no fixed dates',
    ),
  agent: z.string().optional(),
  tokens: z.number().optional().describe('budget for a run, if the user sets one'),
  ...needs.shape,
});
type Input = z.output<typeof input>;

type Parts = Pick<RunnerParts, 'store' | 'env' | 'places' | 'channels' | 'routines' | 'scheduler'> & {
  agents: Agents;
  inbox: Inbox;
  apply: Runner['apply'];
};

export function schedulePack(parts: Parts): PackContents {
  const tool = defineTool({
    name: 'schedule',
    description:
      'Reminders and tasks, for later or repeated. Name what a task needs, so that it runs without asking; the user may have to accept it first. Never approximate a time: if it cannot be said here, tell the user.',
    input,
    async prepare(call, context) {
      if (call.action === 'list') return { effects: [], run: () => listing(parts) };
      expectLasting(context.turn.chat);
      const change = await changeOf(call, context, parts);
      parts.routines.check(change);
      if (Bun.deepEquals(change.before, change.after))
        return { effects: [], run: () => ({ output: `That is so already (id ${change.id}).` }) };
      return actionFor(change, context, parts);
    },
  });
  return { tools: [tool] };
}

function listing({ routines, inbox }: Parts): ToolResult {
  const all = routines.list();
  const entries = all.map(({ id, routine, next, latest }) => {
    const standing = `Next: ${next ? describeMoment(next, 'en') : 'none'}. Last run: ${latest?.outcome ?? 'none'}.`;
    return `id ${id}: ${describeRoutine(routine, 'en')}\n${standing}`;
  });
  const proposed = inbox.waiting().filter(({ kind }) => kind === 'schedule').length;
  if (proposed) entries.push(`Proposals that wait for the user to accept them: ${proposed}. Do not add those again.`);
  return { output: entries.join('\n\n') || 'Nothing is scheduled.', ...(all.some(({ routine }) => routine.tainted) && { tainted: true }) };
}

async function changeOf(call: Input, context: ToolContext, parts: Parts): Promise<RoutineChange> {
  if (call.action === 'add') {
    const after = await drafted(call, null, context, parts);
    // The same request has the same id, so a call that is made twice schedules once.
    const id = Bun.hash(JSON.stringify([after.text, after.timing, after.workspace])).toString(36);
    const before = parts.routines.read(id);
    return { id, before, after: before ? { ...(await drafted(call, before, context, parts)), paused: false } : after };
  }
  const { id, routine: before } = parts.routines.get(call.id || call.title || '');
  if (call.action === 'change') return { id, before, after: await drafted(call, before, context, parts) };
  return { id, before, after: call.action === 'delete' ? null : { ...before, paused: call.action === 'pause' } };
}

async function drafted(call: Input, before: Routine | null, { workspace, turn, caller }: ToolContext, parts: Parts): Promise<Routine> {
  const { task, reminder } = call;
  if (task && reminder) throw new Error('Give `reminder` or `task`, not both.');
  const text = task || reminder;
  const given = timingOf(call, parts.scheduler.clock.now());
  if (given) expectExact(given, call, before?.timing);
  const timing = given ?? before?.timing;
  if (!timing || !(text || before)) throw new Error('Give `cron`, `at` or `every`, and `reminder` or `task`.');
  const { routine: routineSchema } = await import('../../protocol/routine-requests.ts');
  const { data, error } = routineSchema.safeParse({
    ...before,
    workspace: (before?.kind === 'task' && before.workspace) || workspace,
    title: call.title || before?.title || titleFrom(text ?? ''),
    timing,
    ...(text && { kind: task ? 'task' : 'reminder', text, byModel: true }),
    ...(caller.tainted && (text || call.title) && { tainted: true }),
    ...(call.agent && { agent: (await parts.agents.get(call.agent)).id }),
    ...(call.tokens && { maxTokens: call.tokens }),
  });
  if (error) throw new Error(`Invalid schedule (${explainIssues(error)}).`);
  // Moving a schedule to another hour asks for nothing new, and brings back nothing that the user took away.
  const wishes = wishesOf(text ? data : { ...data, text: '' }, call, text ? parts.store.chats.branch(turn.chat) : [], parts);
  return { ...data, grants: scopesBeyond([...(before?.kind === data.kind ? before.grants : []), ...wishes]) };
}

function actionFor(change: RoutineChange, context: ToolContext, parts: Parts): Action {
  const { store, env, routines, inbox } = parts;
  const { id, before, after } = change;
  const title = (after ?? before)?.title ?? id;
  const textOf = (routine: Routine | null): string => (routine ? `${describeRoutine(routine, usersLanguage(store.settings, env))}\n` : '');
  const preview = (): Promise<string> => previewChange(textOf(before), textOf(after));
  // A title that is not taken from the text would be further words.
  const isPlainReminder = after?.kind === 'reminder' && (after.text.startsWith(title) || title === titleFrom(after.text));
  const words = !before && isPlainReminder ? after.text : undefined;
  const addsGrants = scopesBeyond(after?.grants ?? [], before?.grants).length > 0;
  return {
    effects: [{ kind: 'keep', what: 'schedule', name: title, words, addsGrants }],
    preview,
    async run() {
      await parts.apply(change);
      const next = after && routines.get(id).next;
      const output = next
        ? `Scheduled (id ${id}). ${describeTiming(after.timing).en}. Next: ${describeMoment(next, 'en')}. It runs while Protean is running.`
        : 'Done.';
      return { output, learned: { routine: change } };
    },
    async propose() {
      const proposal = inbox.propose({ kind: 'schedule', title, preview: await preview(), chat: context.turn.chat }, change);
      const terms = after ? `\n${describeRoutine({ ...after, title: '', text: 'as you wrote it' }, 'en').trim()}` : '';
      const output = `Proposed, not in effect yet: the user accepts it on the card in this chat, or in their inbox. Say so, and go on.${terms}`;
      return { output, learned: { proposal, routine: change } };
    },
  };
}
