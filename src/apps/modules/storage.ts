import * as z from 'zod';
import { mostStorageKeys, type StorageEntry } from '../../protocol/apps.ts';
import { type BridgeParts, method } from './method.ts';

const mostRememberedPages = 1000;
const page = z.string().max(64);
const value = z.string().nullable();

// Enough to replace every key. The length comes first, since checking millions of items would stall the server.
const mostItems = 2 * mostStorageKeys;
const list = <Item extends z.ZodType>(item: Item) =>
  z
    .custom<unknown[]>((items) => Array.isArray(items) && items.length <= mostItems, `expected a list of at most ${mostItems} items`)
    .pipe(z.array(item)) as unknown as z.ZodArray<Item>;

export function storageModule({ data }: BridgeParts) {
  const latestWrites = new Map<string, number>();

  function rememberWrite(writer: string, order: number): void {
    latestWrites.delete(writer);
    latestWrites.set(writer, order);
    const [oldest = ''] = latestWrites.keys();
    if (latestWrites.size > mostRememberedPages) latestWrites.delete(oldest);
  }

  return {
    // With no keys, it reads them all.
    'storage.read': method({
      needs: 'storage',
      cost: 'free',
      input: z.object({ keys: list(z.string()).nullable() }),
      run: ({ keys }, { app }): StorageEntry[] => (keys ? [...new Set(keys)].map((key) => [key, data.get(app.id, key)]) : data.all(app.id)),
    }),
    'storage.keys': method({ needs: 'storage', input: z.looseObject({}), run: (_, { app }) => data.keys(app.id) }),
    // For a script, whose calls come in order.
    'storage.set': method({
      needs: 'storage',
      input: z.object({ page, key: z.string(), value }),
      run: ({ page, key, value }, { app }) => data.write(app.id, [[key, value]], page),
    }),
    // A page numbers its writes, so that one which arrives late or twice cannot undo a newer one.
    'storage.write': method({
      needs: 'storage',
      input: z.object({ page, order: z.int(), entries: list(z.tuple([z.string(), value])) }),
      run({ page, order, entries }, { app }) {
        const writer = `${app.id} ${page}`;
        if (order <= (latestWrites.get(writer) ?? 0)) return;
        data.write(app.id, entries, page);
        rememberWrite(writer, order);
      },
    }),
    'storage.swap': method({
      needs: 'storage',
      input: z.object({ page, key: z.string(), expected: value, value }),
      run({ page, key, expected, value }, { app }) {
        const current = data.get(app.id, key);
        if (current !== expected) return { swapped: false, current };
        data.write(app.id, [[key, value]], page);
        return { swapped: true, current: value };
      },
    }),
  };
}
