import type { ReactNode } from 'react';
import { api } from '../../state/api.ts';
import { useWatched } from '../../state/use-loaded.ts';
import { DiskCard } from './disk-card.tsx';
import { ExportCard } from './export-card.tsx';
import { ImportCard } from './import-card.tsx';

/** The work belongs to the server, so it shows in every tab and outlives a reload. */
export function YourData(): ReactNode {
  const state = useWatched(['transfer'], async () => (await api.transfer.$get()).json()).value ?? { phase: 'idle' };
  return (
    <>
      <ExportCard state={state} />
      <ImportCard state={state} />
      <DiskCard state={state} />
    </>
  );
}
