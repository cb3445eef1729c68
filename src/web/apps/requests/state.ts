import { useEffect } from 'react';
import { create } from 'zustand';
import type { AppNote, AppReview } from '../../../protocol/app-permissions.ts';
import { api } from '../../state/api.ts';
import { watch } from '../../state/watch.ts';

interface Requests {
  reviews: AppReview[];
  notes: AppNote[];
  /** The apps that are on screen. */
  shown: string[];
  /** The app whose permissions the user has opened. */
  opened: string | undefined;
}

/** What apps ask of the user and tell them. */
export const useRequests = create<Requests>(() => ({ reviews: [], notes: [], shown: [], opened: undefined }));

export function useWatchedRequests(): void {
  useEffect(() => {
    const load = async () => (await api['app-services'].$get()).json();
    return watch(['app-requests', 'settings', 'app', 'app-deleted'], load, (requests) => useRequests.setState(requests));
  }, []);
}
