// The judge of a plan's step: a sub-agent that did none of the work, and can only read.
import type { Brief } from '../../protocol/briefs.ts';
import type { ChatEvent } from '../../protocol/events.ts';
import { type Act, actsIn, reportIn } from './traces.ts';

const room = { input: 600, output: 1500, evidence: 12_000, report: 4000, reason: 500 };

export const checkerBrief: Brief = {
  instructions: `You check another agent's work against its test of success. Judge on evidence: what its tools returned, and files that you read. A claim in its report is not evidence, unless the report itself is the work.
Ask no more than the test does. What now waits only for the user to accept it counts as done. Your whole result, and last reply, is PASS or FAIL, a colon, and the reason in one sentence.`,
  tools: ['read'],
  maxSteps: 6,
};

export const askForVerdict = 'Begin your reply with PASS or FAIL.';

export function caseFor({ task, success }: { task: string; success: string }, given: string[], log: ChatEvent[]): string {
  const acts = actsIn(log).map(actInWords);
  let left = room.evidence;
  const from = acts.findLastIndex(({ length }) => {
    left -= length;
    return left < 0;
  });
  const evidence = [from >= 0 && `(${from + 1} earlier calls are left out.)`, ...acts.slice(from + 1)].filter(Boolean).join('\n\n');
  return [
    tagged('task', task),
    ...given,
    tagged('test', success),
    tagged('evidence', evidence || 'It called no tool.'),
    tagged('report', clipped(reportIn(log), room.report)),
  ].join('\n\n');
}

/** Small models put the word in bold, or after some thinking aloud. A reply that says both says nothing. */
export function readVerdict(reply: string): { hasPassed: boolean; reason: string } | undefined {
  const found = [...reply.matchAll(/^[\s*_#>`]*(?:verdict\W*)?(pass|fail)(?:ed)?(?![\w/]| or )[\s*_`:：.,—-]*(.*)/gim)];
  const words = new Set(found.map(([, word = '']) => word.toLowerCase()));
  if (words.size !== 1) return undefined;
  return { hasPassed: words.has('pass'), reason: clipped(found[0]?.[2]?.trim() ?? '', room.reason) };
}

/** Text within cannot close the tag, and so pose as the part that follows. */
export function tagged(tag: string, text: string, attributes = ''): string {
  return `<${tag}${attributes}>\n${text.replaceAll(`</${tag}`, `<\\/${tag}`)}\n</${tag}>`;
}

/** Keeps both ends, since a command's outcome is at its end. */
export function clipped(text: string, most: number): string {
  if (text.length <= most * 1.1) return text;
  return `${text.slice(0, most / 2)}\n[${text.length - most} characters left out]\n${text.slice(-most / 2)}`.toWellFormed();
}

function actInWords({ call, result }: Act): string {
  const outcome = result ? `${result.failed ? 'failed' : 'returned'}: ${clipped(result.output, room.output)}` : 'did not finish.';
  return `${call.name} ${clipped(call.input, room.input)}\n${outcome}`;
}
