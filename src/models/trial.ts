import { Problem } from '../protocol/problem.ts';
import type { Model } from './model.ts';

/** Sends a request of the kind that chats send, tools included, and hangs up at the first sign of a reply, or of a retry. */
export async function tryModel(model: Model, seconds?: number, signal?: AbortSignal): Promise<void> {
  const answered = new AbortController();
  const timer = seconds && setTimeout(() => answered.abort(new Problem('model-silent', { seconds })), seconds * 1000);
  const tools = [
    { name: 'ping', description: 'Not needed here.', parameters: { type: 'object', properties: { text: { type: 'string' } } } },
  ];
  try {
    await model.reply(
      { system: 'Be brief.', messages: [{ role: 'user', text: 'Say OK.' }], tools },
      (delta) => answered.abort(delta.kind === 'wait' ? new Problem(delta.problem.code, delta.problem.values) : undefined),
      signal ? AbortSignal.any([answered.signal, signal]) : answered.signal,
    );
  } catch (error) {
    if (answered.signal.reason instanceof Problem) throw answered.signal.reason;
    if (!answered.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
  signal?.throwIfAborted();
}
