import type { Reply } from '../protocol/events.ts';
import { hasQuirk, type Traits } from '../protocol/models.ts';
import { Problem } from '../protocol/problem.ts';
import type { Connection } from '../protocol/requests.ts';
import { adjustmentFor, detourFor, lastResortFor, refusesOpaque, shownBy } from './adjustments.ts';
import { type Exchange, openExchange, outputLimitOf } from './exchange.ts';
import { RequestFailure } from './failures.ts';
import { type Model, type ModelRequest, usualOllamaContext } from './model.ts';
import { type Sleep, withRetries } from './retries.ts';
import { silentCut } from './warnings.ts';

const smallestHostedWindow = 8192;

type Learn = (traits: Traits) => void;

/** A model behind any protocol. `learn` is told of each trait that a request shows. */
export function connectModel(connection: Connection, learn: Learn = () => {}, sleep?: Sleep): Model {
  return withRetries(adaptingModel(connection, learn), sleep);
}

/** Sends little, and when the endpoint objects to a part of the request, sends it another way. Only a way that worked is kept. */
function adaptingModel(connection: Connection, learn: Learn): Model {
  let known: Traits = connection.traits ?? {};
  let exchange: Promise<Exchange> | undefined;
  const refused = new Set<string>();
  const warned = new Set<string>();

  const assume = (traits: Traits): void => {
    known = { ...known, ...traits };
    exchange = undefined;
  };
  const remember = (found: Traits): void => {
    assume(found);
    learn(found);
  };
  if (connection.protocol === 'ollama' && !known.contextLength) remember({ contextLength: usualOllamaContext });

  const warn = (reply: Reply, problem: Problem | undefined): void => {
    if (!problem || warned.has(problem.code)) return;
    warned.add(problem.code);
    reply.warnings = [...(reply.warnings ?? []), problem.toJSON()];
  };

  return {
    name: connection.model,
    async reply(request, onDelta, signal) {
      if (known.images === false && request.messages.some((message) => message.role !== 'assistant' && message.images?.length))
        throw new Problem('images-unsupported', { model: connection.model });
      const tried = new Set<string>();
      const isNew = (change: Traits): boolean => tried.size < tried.add(JSON.stringify(change)).size;
      let trial: Traits = {};
      let firstRefusal: RequestFailure | undefined;
      let hasOutput = false;
      const noting: typeof onDelta = (delta) => {
        if (!hasOutput && Object.keys(trial).length) remember(trial);
        hasOutput = true;
        onDelta(delta);
      };

      exchange ??= openExchange(connection, known, refused);
      for (let send = await exchange; ; send = await openExchange(connection, { ...known, ...trial }, refused)) {
        try {
          const { reply, isUnopened } = await send(request, noting, signal);
          const shown = shownBy(reply, isUnopened, known);
          if (shown) remember(shown);
          if (known.reasoningEffort && hasQuirk(trial, 'no-reasoning-effort'))
            warn(reply, new Problem('effort-dropped', { model: reply.model }));
          if ((connection.protocol ?? 'openai-chat') === 'openai-chat') warn(reply, silentCut(request, reply));
          return reply;
        } catch (error) {
          if (hasOutput || !(error instanceof RequestFailure)) throw error;
          // A gateway may pass on the advice to use a route that it lacks itself.
          if (firstRefusal && error.code === 'model-unknown' && hasQuirk(trial, 'responses-only')) throw firstRefusal;
          firstRefusal ??= error;
          const traits = { ...known, ...trial };
          const opaque = request.messages.flatMap((message) => (message.role === 'assistant' && message.reply.opaque?.json) || []);
          const isBare = error.evidence.status === 400 && !error.evidence.said?.trim();
          const limit = outputLimitOf(request, traits);
          const detour = detourFor(error, traits, limit);
          const change = adjustmentFor(error, traits, limit);
          const lastResort = lastResortFor(error, limit);
          if (detour && isNew(detour)) assume(detour);
          else if (change && isNew(change)) trial = { ...trial, ...change };
          else if ((isBare || refusesOpaque.test(error.evidence.said ?? '')) && opaque.some((json) => !refused.has(json))) {
            for (const json of opaque) refused.add(json);
            exchange = undefined;
          } else if (isBare && mayOverflow(request, traits)) throw new Problem('context-overflow', error.values);
          else if (lastResort) trial = { ...trial, ...lastResort };
          else throw error;
        }
      }
    },
  };
}

/** A refusal without a word of explanation counts as an overflow only if the request is large enough to be one. */
function mayOverflow({ messages }: ModelRequest, { contextLength = smallestHostedWindow }: Traits): boolean {
  const text = JSON.stringify(messages, (key, value) => (key === 'images' || key === 'opaque' || key === 'reasoning' ? undefined : value));
  return Buffer.byteLength(text) / 3 > contextLength;
}
