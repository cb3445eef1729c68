// `protean` as `actions.js` sees it. Every function is a call to the bridge, just as it would be from a page.
import type { Script } from '../../computer/quickjs/run-script.ts';
import { decodeStored, encodeStored, scriptWriter } from '../../protocol/stored-values.ts';
import type { Bridge } from '../bridge.ts';
import type { BridgeCall, ResultOf } from '../modules/index.ts';
import type { Channel } from '../modules/method.ts';

/** The arguments come from the script, and the bridge checks them. */
type Given = never;
export type Host = NonNullable<Script['host']>;

/** `storage.update` takes a function, which cannot leave the script. */
export const scriptOpening = `
protean.storage.update = async (key, change) => {
  for (;;) {
    const { text, value } = await protean.storage.read_(key);
    const outcome = await protean.storage.swap_(key, text, ...[await change(value)].filter((next) => next !== undefined));
    if (outcome.swapped) return outcome.value;
  }
};
globalThis.__amiba__ = protean;
`;

/** `page` is who its writes are announced as. */
export function scriptApi(bridge: Pick<Bridge, 'handle'>, channel: Channel, page = scriptWriter(channel.view)): Host {
  const call = <Call extends BridgeCall>(message: Call) => bridge.handle(message, channel) as Promise<ResultOf<Call>>;
  const read = async (key: unknown): Promise<string | null> =>
    (await call({ method: 'storage.read', keys: [String(key)] }))[0]?.[1] ?? null;
  const swap = (key: unknown, expected: string | null, value: unknown) =>
    call({ method: 'storage.swap', page, key: String(key), expected, value: encodeStored(value) });
  const set = async (key: unknown, value?: unknown): Promise<void> =>
    void (await call({ method: 'storage.set', page, key: String(key), value: encodeStored(value) }));

  const functions = {
    'storage.get': async (key: unknown) => decodeStored(await read(key)),
    'storage.set': set,
    'storage.remove': (key: unknown) => set(key),
    'storage.keys': () => call({ method: 'storage.keys' }),
    'storage.read_': (key: unknown) => read(key).then((text) => ({ text, value: decodeStored(text) })),
    'storage.swap_': (key: unknown, text: Given, value: unknown) =>
      swap(key, text, value).then(({ swapped, current }) => ({ swapped, value: decodeStored(current) })),
    showToast: (text: unknown, icon: Given) => call({ method: 'toast', text: String(text), icon }),
    notify: (note: Given) => call({ method: 'notify.send', note }),
    'notify.cancel': (id: Given) => call({ method: 'notify.cancel', id }),
    'notify.pending': () => call({ method: 'notify.pending' }),
    'fetch.request': (request: Given) => call({ method: 'fetch.request', request }),
    'fetch.feed': (url: Given) => call({ method: 'fetch.feed', url }),
    'ai.ask': (text: Given, options?: { system?: string }) => call({ method: 'ai.say', text, system: options?.system }),
    'fileAccess.listFiles': (token: Given) => call({ method: 'fileAccess.list', token }),
    'fileAccess.readText': (token: Given, path: Given) => call({ method: 'fileAccess.readText', token, path }),
    'fileAccess.readBinary': (token: Given, path: Given) => call({ method: 'fileAccess.readBinary', token, path }),
  };
  return Object.fromEntries(Object.entries(functions).map(([name, run]) => [`protean.${name}`, run as (...args: unknown[]) => unknown]));
}
