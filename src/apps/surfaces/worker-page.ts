import { pageAddress } from '../../protocol/surfaces.ts';
import type { Apps } from '../apps.ts';
import { declaredWorker } from './declarations.ts';

/** The page of a worker's hidden frame. It has a body, since workers play audio in it. */
export function workerHtml(apps: Apps, app: string): string {
  return `<meta charset="utf-8"><body><script src="./${pageAddress(declaredWorker(apps, app).entry)}"></script>`;
}
