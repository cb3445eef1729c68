import { denials } from '../../guard/denials.ts';
import { outwardScope } from '../../guard/outward.ts';
import type { Decision, DenyReason, Scope } from '../../protocol/effects.ts';
import { messageOf } from '../../protocol/problem.ts';
import type { WebEffect } from '../../protocol/web.ts';
import type { Reach, Route, Routes } from '../http/routes.ts';
import { portOf } from '../http/url-parts.ts';
import { effectsOf, type Outgoing } from './request-effects.ts';

const mostHeld = 500;

/** The gate, for one chat. `answered` is what the user has allowed for as long as this browser stays open. */
export type Judge = (effect: WebEffect, answered: Scope[]) => Decision;

const keyOf = (url: URL): string => `${url.hostname}:${portOf(url)}`;
const scopeKey = (effect: WebEffect): string => JSON.stringify(outwardScope(effect));

/** Puts each request of a browser through the gate. One that needs an answer is held, unsent, while the page waits for it. */
export class Traffic {
  judge: Judge = () => ({ verdict: 'deny', reason: 'wrong-caller' });
  /** With nobody to ask, what would be held is dropped. */
  asks = true;
  /** The user's own clicks and typing need no permission. */
  isUsers = false;
  private readonly checked = new Map<string, Route>();
  private readonly answered: Scope[] = [];
  private readonly passedForCall = new Set<string>();
  private readonly declined = new Set<string>();
  private held: { effects: WebEffect[]; settle(isAllowed: boolean): void }[] = [];

  constructor(
    private readonly routes: Routes,
    private readonly host: { hide(text: string): string; note(text: string): void; onHold(): void },
  ) {}

  routeTo(url: URL): Route | undefined {
    return this.checked.get(keyOf(url));
  }

  reachOf(url: URL): Reach {
    return this.routeTo(url)?.reach ?? this.routes.reachAsWritten(url);
  }

  /** A name is looked up only once its request is allowed, since the lookup itself could carry data out. */
  async admit(request: Outgoing): Promise<boolean> {
    const { url } = request;
    const reach = this.reachOf(url);
    if (!(await this.clear(request, reach))) return false;
    try {
      const route = this.routeTo(url) ?? (await this.routes.find(url));
      if (route.reach !== reach && !(await this.clear({ ...request, isAdmitted: false }, route.reach))) return false;
      if (!this.routeTo(url)) this.checked.set(keyOf(url), route);
      return true;
    } catch (error) {
      if (request.kind === 'page') this.host.note(messageOf(error));
      return false;
    }
  }

  /** What the held requests wait for: one effect for each site. */
  questions(): WebEffect[] {
    const open = this.held.flatMap(({ effects }) => this.unanswered(effects));
    return [...Map.groupBy(open, scopeKey).values()].flatMap((alike) => alike.slice(0, 1));
  }

  /** The gate has let this effect pass, and with it the others of its site. */
  allow(effect: WebEffect): void {
    const scope = outwardScope(effect);
    // A grant is not copied, so that revoking it takes effect.
    if (scope && this.judge(effect, this.answered).verdict === 'ask') this.answered.push(scope);
    this.passedForCall.add(scopeKey(effect));
    this.release();
  }

  /** Sends what no longer needs an answer. */
  release(): void {
    const { ready = [], waiting = [] } = Object.groupBy(this.held, ({ effects }) =>
      this.unanswered(effects).length ? 'waiting' : 'ready',
    );
    this.held = waiting;
    for (const { effects, settle } of ready) settle(!this.denial(effects));
  }

  /** Drops what is held. The sites of `refused` are not asked about again in this turn. */
  drop(refused: WebEffect[] = []): void {
    for (const effect of refused) this.declined.add(scopeKey(effect));
    for (const { settle } of this.held.splice(0)) settle(false);
  }

  beginCall(isNewTurn: boolean): void {
    this.passedForCall.clear();
    if (isNewTurn) this.declined.clear();
  }

  private async clear(request: Outgoing, reach: Reach): Promise<boolean> {
    const block = (why: string): false => {
      if (request.kind !== 'beacon') this.host.note(`Blocked a request to ${request.url.host}: ${why}.`);
      return false;
    };
    // An admitted request has no effect left to judge, and its name may have moved since.
    if (reach === 'own') return block(denials['own-port']);
    const all = effectsOf(request, reach, (url) => this.reachOf(url), this.host.hide);
    const effects = this.isUsers ? all.filter(({ submitsTo }) => !submitsTo) : all;
    const denial = this.denial(effects);
    if (denial) return block(denials[denial]);
    const open = this.unanswered(effects).filter((effect) => !this.isUsers || effect.reach !== 'public');
    if (!open.length) return true;
    if (open.some((effect) => this.declined.has(scopeKey(effect)))) return block('the user did not allow it');
    // Statistics are not worth a question.
    if (!this.asks || this.isUsers || request.kind === 'beacon' || this.held.length >= mostHeld) return block('it needs permission');
    const { promise, resolve } = Promise.withResolvers<boolean>();
    this.held.push({ effects, settle: resolve });
    this.host.onHold();
    return promise;
  }

  private denial(effects: WebEffect[]): DenyReason | undefined {
    return effects.map((effect) => this.judge(effect, this.answered)).find((decision) => decision.verdict === 'deny')?.reason;
  }

  private unanswered(effects: WebEffect[]): WebEffect[] {
    return effects.filter((effect) => !this.passedForCall.has(scopeKey(effect)) && this.judge(effect, this.answered).verdict === 'ask');
  }
}
