import { type ReactNode, useState } from 'react';
import { isOnDevice } from '../../frame/device.ts';
import { onDemand } from '../parts/on-demand.tsx';
import { api } from '../state/api.ts';
import { useWatched } from '../state/use-loaded.ts';
import { AccessCard } from './access-card.tsx';
import { DevicesCard } from './devices-card.tsx';
import { OwnCard } from './own-card.tsx';

const OfferDialog = onDemand(async () => (await import('./offer-dialog.tsx')).OfferDialog);

export function PhoneSettings(): ReactNode {
  return isOnDevice() ? <OwnCard /> : <OnTheComputer />;
}

function OnTheComputer(): ReactNode {
  const { value: state } = useWatched(['phone'], async () => (await api.phone.$get()).json());
  const [isPairing, setPairing] = useState(false);
  return (
    state && (
      <>
        <AccessCard state={state} onSwitchedOn={() => setPairing(!state.devices.length)} />
        {(state.isOn || state.origin || state.devices.length > 0) && <DevicesCard state={state} pair={() => setPairing(true)} />}
        {isPairing && <OfferDialog devices={state.devices} onClose={() => setPairing(false)} />}
      </>
    )
  );
}
