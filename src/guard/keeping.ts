// The gate's rule for what outlasts a chat: memory, skills, agents and schedules.
import type { Decision, KeepEffect } from '../protocol/effects.ts';

interface Caller {
  tainted: boolean;
  hasBrief?: boolean;
  typed?: readonly string[];
}

export function decideKeep({ what, words = '', addsGrants }: KeepEffect, { tainted, hasBrief, typed = [] }: Caller): Decision {
  // A model never grants, and a chat with narrowed rights must not get wider ones by way of a later run.
  if (addsGrants || (hasBrief && (what === 'agent' || what === 'schedule'))) return { verdict: 'propose', reason: 'wider-rights' };
  return tainted && !isInOwnWords(words, typed) ? { verdict: 'propose', reason: 'tainted' } : { verdict: 'allow' };
}

const request = /^(?:(?:please|and|also) )*(?:remember|note|keep in mind)(?: that)? |^请?你?(?:帮我)?记(?:住|一下|下|得)/;

function sentencesOf(text: string): string[] {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .split(/[.!?;](?=\s|$|\p{sc=Han})|[。\n]/u)
    .map((sentence) =>
      sentence
        .replace(/[\s,:]+/g, ' ')
        .trim()
        .replace(request, '')
        .trim(),
    )
    .filter(Boolean);
}

/** Whether a text is made of whole sentences that the user typed. A part of one will not do, since it could leave out a "never". */
function isInOwnWords(text: string, typed: readonly string[]): boolean {
  const sentences = new Set(sentencesOf(text));
  return sentences.size > 0 && sentences.isSubsetOf(new Set(typed.flatMap(sentencesOf)));
}
