import { type ReactNode, useState } from 'react';
import { useText } from '../state/text.ts';
import { type Loaded, useWatched } from '../state/use-loaded.ts';
import type { Change } from '../state/watch.ts';

const shownAtFirst = 100;

/** `more` is a button, for as long as there is more to show. */
export type GrowingList<Item> = Loaded<Item[]> & { more: ReactNode };

/** The start of a list that may be long. `load` gives at most `limit` items. */
export function useGrowingList<Item>(changes: Change[], load: (limit: number) => Promise<Item[]>): GrowingList<Item> {
  const t = useText();
  const [shown, setShown] = useState(shownAtFirst);
  const loadShown = (): Promise<{ items: Item[]; hasMore: boolean }> =>
    load(shown + 1).then((items) => ({ items: items.slice(0, shown), hasMore: items.length > shown }));
  const { value, ...loaded } = useWatched(changes, loadShown, shown);
  const more = value?.hasMore && (
    <button type="button" onClick={() => setShown(2 * shown)}>
      {t({ en: 'Show more', zh: '显示更多' })}
    </button>
  );
  return { ...loaded, value: value?.items, more };
}
