/**
 * Runs inside QuickJS before the script, and builds its globals on `send`. It returns the means to answer calls and to finish.
 * Calls go out one at a time, so those that wait count against the script's memory and not the host's.
 */
export const prelude = `(send, functions) => {
  const waiting = new Map();
  let count = 0;
  let queue = Promise.resolve();
  const request = (message) => new Promise((resolve, reject) => {
    waiting.set(++count, { resolve, reject });
    send(JSON.stringify({ ...message, id: count }));
  });
  for (const name of functions) {
    const path = name.split('.');
    const last = path.pop();
    path.reduce((holder, key) => (holder[key] ??= {}), globalThis)[last] = (...args) => {
      const result = queue.then(() => request({ type: 'call', name, args: JSON.stringify(args) }));
      queue = result.catch(() => {});
      return result;
    };
  }

  const readable = (_, value) =>
    typeof value === 'bigint' ? String(value) : value instanceof Map ? Object.fromEntries(value) : value instanceof Set ? [...value] : value;
  const show = (value) => (typeof value !== 'object' || value instanceof Error ? String(value) : JSON.stringify(value, readable));
  const log = (...values) => send(JSON.stringify({ type: 'log', text: values.map(show).join(' ') + '\\n' }));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log, table: log };

  const timers = new Set();
  globalThis.clearTimeout = (id) => void (timers.delete(id) && send(JSON.stringify({ type: 'clear', id })));
  globalThis.setTimeout = (action, ms = 0, ...args) => {
    const id = count + 1;
    timers.add(id);
    request({ type: 'timer', ms: Number(ms) }).then(() => timers.delete(id) && action(...args));
    return id;
  };

  return {
    answer(text) {
      const { id, value, error } = JSON.parse(text);
      const { resolve, reject } = waiting.get(id);
      waiting.delete(id);
      error === undefined ? resolve(value && JSON.parse(value)) : reject(new Error(error));
    },
    async finish(evaluation, text) {
      const exported = await evaluation;
      const invoke = JSON.parse(text);
      if (invoke && typeof exported[invoke.name] !== 'function') throw new Error('The script exports no function ' + invoke.name + '.');
      return JSON.stringify(invoke ? await exported[invoke.name](...invoke.args) : undefined);
    },
  };
}`;
