import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import type { NearbyState } from '../../protocol/nearby.ts';
import { onDemand } from '../parts/on-demand.tsx';
import { api } from '../state/api.ts';
import { watch } from '../state/watch.ts';

const PairingDialog = onDemand(async () => (await import('./pairing-dialog.tsx')).PairingDialog);
const ArrivalDialog = onDemand(async () => (await import('./arrival-dialog.tsx')).ArrivalDialog);

export const useNearby = create<{ state?: NearbyState }>(() => ({}));

const load = async (): Promise<NearbyState> => (await api.nearby.$get()).json();

/** What other devices ask of the user, on every page. It also keeps `useNearby` current. */
export function NearbyQuestions(): ReactNode {
  const { pairing, arrival } = useNearby().state ?? {};
  useEffect(() => watch(['nearby', 'settings'], load, (state) => useNearby.setState({ state })), []);
  return (
    <>
      {arrival && <ArrivalDialog key={arrival.id} arrival={arrival} />}
      {pairing && <PairingDialog key={pairing.id} question={pairing} />}
    </>
  );
}
