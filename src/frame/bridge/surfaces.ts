import pLimit from 'p-limit';
import { readView } from '../../protocol/surfaces.ts';
import { onEvent } from './events.ts';
import { overhear } from './network.ts';
import { call, callSlowly, view } from './transport.ts';

const { surface } = readView(view);

// `background.start` waits for this, so that a message sent straight after it finds the worker listening.
if (surface === 'worker') addEventListener('DOMContentLoaded', () => void call({ method: 'background.ready' }));

/** Widgets hear no messages, as in Amiba. They follow the app's storage. */
const messageEvent = { page: 'from-worker', worker: 'to-worker', widget: 'bg-message', slot: 'from-worker' }[surface];

const done = (): void => {};

export const widgetsApi: Protean.Widgets = {
  register: (config) => call({ method: 'widgets.register', config: config as never }).then(done),
  remove: (id) => call({ method: 'widgets.remove', id }).then(done),
  show: (id) => call({ method: 'widgets.hide', id, isHidden: false }).then(done),
  hide: (id) => call({ method: 'widgets.hide', id, isHidden: true }).then(done),
};

const inTurn = pLimit(1);

export const backgroundApi: Protean.Background = {
  start: () => callSlowly({ method: 'background.start' }).then(done),
  stop: () => call({ method: 'background.stop' }).then(done),
  getState: () => call({ method: 'background.state' }),
  /** One at a time, since requests may overtake each other. */
  postMessage(message) {
    const copy = JSON.parse(JSON.stringify(message ?? null));
    return inTurn(() => call({ method: 'background.post', message: copy })).then(done);
  },
  onMessage: (listener) => onEvent(messageEvent, listener),
  on(name, listener) {
    overhear(name);
    return onEvent(name === 'bg-message' ? messageEvent : name, listener);
  },
};
