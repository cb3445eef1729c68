// What a sub-agent's log tells its parent.
import { isUnrepeatable } from '../../guard/repeats.ts';
import { readCallInput } from '../../protocol/call-input.ts';
import { describeCall } from '../../protocol/describe.ts';
import type { Display } from '../../protocol/displays.ts';
import type { Effect } from '../../protocol/effects.ts';
import { type ChatEvent, type EventOf, type ToolCall, type ToolResult, totalUsage } from '../../protocol/events.ts';
import type { Task } from '../../protocol/tasks.ts';

const longestActivity = 120;

export interface Act {
  call: ToolCall;
  result?: EventOf<'tool-result'>;
}

export function actsIn(branch: ChatEvent[]): Act[] {
  const acts: Act[] = [];
  for (const event of branch) {
    if (event.type === 'assistant') acts.push(...event.calls.map((call) => ({ call })));
    if (event.type !== 'tool-result') continue;
    const act = acts.findLast(({ call }) => call.id === event.call);
    if (act) act.result = event;
  }
  return acts;
}

/** For its task's row, if the event is a reply that makes a call. */
export function doingIn(event: ChatEvent | undefined): Task['doing'] {
  const [call] = event?.type === 'assistant' ? event.calls : [];
  if (!call) return null;
  const { verb, subject } = describeCall(call.name, readCallInput(call.input));
  return { verb, subject: subject.trim().replace(/\s+/g, ' ').slice(0, longestActivity).toWellFormed() };
}

/** What another try at the same work might do for a second time. */
export function unrepeatableIn(branch: ChatEvent[]): Effect[] {
  const started = branch.flatMap((event) => (event.type === 'tool-start' ? event.rulings.map(({ effect }) => effect) : []));
  return [...started.filter(isUnrepeatable), ...branch.flatMap((event) => (event.type === 'tasks' && event.inDoubt) || [])];
}

export function resultsIn(branch: ChatEvent[]): EventOf<'tool-result'>[] {
  return branch.filter((event) => event.type === 'tool-result');
}

export function reportIn(branch: ChatEvent[]): string {
  const reply = branch.findLast((event) => event.type === 'assistant');
  return reply?.text.trim() ?? '';
}

/** Of two displays with one title, the later stands. */
export function displaysIn(branch: ChatEvent[]): Display[] {
  const handedUp = branch.flatMap((event) => (event.type === 'tasks' ? event.changes.flatMap(({ displays = [] }) => displays) : []));
  const all = [...handedUp, ...resultsIn(branch).flatMap(({ display }) => display ?? [])];
  return [...new Map(all.map((display) => [`${display.kind} ${display.title}`, display])).values()];
}

/** What the parent's turn shows and counts as its own. */
export function yieldOf(events: ChatEvent[]): Pick<ToolResult, 'files' | 'citations' | 'app' | 'usage'> {
  const results = resultsIn(events);
  return {
    files: results.flatMap(({ files = [] }) => files),
    citations: results.flatMap(({ citations = [] }) => citations),
    app: results.findLast(({ app }) => app)?.app,
    usage: totalUsage(...events.flatMap((event) => ('usage' in event && event.usage) || [])),
  };
}
