import { messageOf } from '../../protocol/bare-problem.ts';
import { onEvent } from './events.ts';
import type { SharedStore } from './shared-store.ts';
import { call, callSlowly } from './transport.ts';

export function actionsApi(store: SharedStore): Protean.Actions {
  return {
    async call(name, args) {
      await store.outbox.saved();
      try {
        return await callSlowly({ method: 'actions.call', name, args });
      } finally {
        // Without the storage permission there is nothing to catch up with.
        await store.refresh(null).catch(() => {});
      }
    },
  };
}

export function toolsApi({ page, outbox }: SharedStore): Protean.Tools {
  const handlers = new Map<string, Protean.Tool['handler']>();

  async function outcomeOf(name: string, args: unknown): Promise<{ text: string } | { error: string }> {
    try {
      const handler = handlers.get(name);
      if (!handler) throw new Error('it was registered without a handler');
      const result = await handler(args as never);
      await outbox.saved();
      return { text: typeof result === 'string' ? result : (JSON.stringify(result) ?? 'null') };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  onEvent<{ id: string; page: string; name: string; args: unknown }>('tool-call', async ({ id, name, args, ...to }) => {
    if (to.page !== page) return;
    await call({ method: 'tools.answer', id });
    await call({ method: 'tools.answer', id, outcome: await outcomeOf(name, args) });
  });
  addEventListener('pagehide', () => handlers.size && call({ method: 'tools.unregister', page, names: null }, true).catch(() => {}));

  return {
    async register(tools) {
      const result = await call({ method: 'tools.register', page, tools });
      for (const tool of tools) if (result.registered.includes(tool?.name)) handlers.set(tool.name, tool.handler);
      return result;
    },
    unregister: (names) => call({ method: 'tools.unregister', page, names: [names].flat() }),
  };
}
