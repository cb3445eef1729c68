import type { Card } from '../../protocol/cards.ts';
import type { Surfaces } from '../../protocol/surfaces.ts';
import { api } from '../state/api.ts';
import { useWatched } from '../state/use-loaded.ts';

export function useSurfaces(): Surfaces | undefined {
  return useWatched(['surfaces', 'app', 'app-deleted'], async () => (await api.surfaces.$get()).json()).value;
}

export function useCards(): Card[] | undefined {
  return useWatched(['cards', 'app-deleted'], async () => (await api.cards.$get()).json()).value;
}
