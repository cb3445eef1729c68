import { denials } from '../guard/denials.ts';
import type { Places } from '../guard/places.ts';
import { type ChatCaller, decide, scopeToOffer } from '../guard/policy.ts';
import { isUnrepeatable } from '../guard/repeats.ts';
import { describeRequest } from '../protocol/describe-effects.ts';
import type { Effect } from '../protocol/effects.ts';
import type { PermissionRequest, ToolResult } from '../protocol/events.ts';
import type { Filled, Form } from '../protocol/forms.ts';
import type { RunOptions } from '../protocol/requests.ts';
import type { Refuser, Ruling } from '../protocol/safety.ts';
import type { Action } from './tool.ts';
import type { PendingCall } from './transcript.ts';

export interface Circumstances {
  caller: ChatCaller;
  places: Places;
  answer: PendingCall['answer'];
  unattended: RunOptions['unattended'];
}

/** The gate has stopped a call. A tool lets this pass, for the run to handle. */
export class Interruption extends Error {}

/** A call that is running has come upon an effect that the user must allow first. */
export class Unanswered extends Interruption {
  constructor(readonly requests: PermissionRequest[]) {
    super('The call keeps finding more to ask about, and was given up.');
  }
}

/** A call that is running needs the user to fill in a form. It then runs again, and must itself go on from where it was. */
export class FormNeeded extends Interruption {
  constructor(readonly form: Form) {
    super(form.title);
  }
}

/** Its message is for the model, and its rulings for the record. */
export class Refusal extends Interruption {
  readonly rulings: Ruling[];

  constructor(refusedBy: Refuser, refused: { effect: Effect }[], message: string) {
    super(message);
    this.rulings = refused.map(({ effect }) => ({ effect, refusedBy }));
  }
}

/** Puts a call's effects through the gate. Returns what the user has yet to allow; throws, for the model, if it is refused. */
export function requestsStillOpen(effects: Effect[], { caller, places, answer, unattended }: Circumstances): PermissionRequest[] {
  if (answer?.choice === 'no') {
    throw new Refusal('user', answer.requests, 'The user declined this. Do not try another way to the same end; ask what they would like.');
  }

  const requests: PermissionRequest[] = [];
  for (const effect of effects) {
    const decision = decide(effect, caller, places);
    if (decision.verdict === 'deny') {
      throw new Refusal(
        decision.reason === 'switched-off' ? 'switch' : 'rule',
        [{ effect }],
        `Denied: ${denials[decision.reason]}. No permission can lift this.`,
      );
    }
    if (decision.verdict === 'ask' && !wasAnswered(effect, answer))
      requests.push({
        effect,
        reason: decision.reason,
        scope: decision.reason === 'may-repeat' ? undefined : scopeToOffer(effect, places),
      });
  }

  const repeats = requests.filter(({ reason, effect }) => reason === 'may-repeat' && isUnrepeatable(effect));
  if (repeats.length && unattended) {
    throw new Refusal('nobody', repeats, 'Refused: an earlier try may have done this already. Do not repeat it; tell the user to check.');
  }
  if (requests.length && unattended === 'refuse') {
    throw new Refusal(
      'nobody',
      requests,
      `Refused: this needs the user’s permission, and nobody is there to ask. ${[...new Set(requests.map((request) => describeRequest(request).reason.en))].join(' ')}\nDo without it, or say what you need: the user can run this again in a terminal, or with --yes.`,
    );
  }
  const leaving = requests.filter(({ reason }) => reason === 'leaves-sandbox');
  if (leaving.length && unattended) {
    throw new Refusal('nobody', leaving, 'Refused: only a person can let a command leave the sandbox. Give the user the command to run.');
  }
  return requests;
}

/** Who allowed each effect of a call that has no request open. */
export function rulingsOn(effects: Effect[], { caller, places, answer, unattended }: Circumstances): Ruling[] {
  return effects.map((effect) => {
    if (wasAnswered(effect, answer)) return { effect, allowedBy: unattended === 'approve' ? 'flag' : 'user' };
    const { verdict } = decide(effect, { ...caller, grants: [] }, places);
    return { effect, allowedBy: verdict === 'allow' || verdict === 'propose' ? 'default' : 'grant' };
  });
}

/** Runs an action that has no request open, unless the gate lets it only propose its change. */
export function carryOut(action: Action, { caller, places }: Circumstances, filled?: Filled): Promise<ToolResult> | ToolResult {
  const proposal = action.effects.map((effect) => decide(effect, caller, places)).find((decision) => decision.verdict === 'propose');
  if (!proposal) return action.run(filled);
  if (!action.propose) throw new Error('Only the user can make this change. Tell them what it is.');
  return action.propose(proposal.reason);
}

/** For a call that is already running. */
export function admitNow(effects: Effect[], circumstances: Circumstances): Ruling[] {
  const requests = requestsStillOpen(effects, circumstances);
  if (requests.length) throw new Unanswered(requests);
  return rulingsOn(effects, circumstances);
}

/** An answer covers what was shown. If a link has moved since, the effect differs and the user is asked again. */
function wasAnswered(effect: Effect, answer: Circumstances['answer']): boolean {
  return answer?.requests.some((request) => Bun.deepEquals(request.effect, effect)) ?? false;
}
