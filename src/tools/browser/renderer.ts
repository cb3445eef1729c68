import type { Render } from '../fetch/result.ts';
import type { CallParts } from './call.ts';

export function renderer(parts: CallParts): Render {
  return async (page, context) => (await import('./render.ts')).render(parts, page, context);
}
