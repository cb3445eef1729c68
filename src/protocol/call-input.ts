import { parse } from 'partial-json';
import { parseJson } from './parse-json.ts';

/** A call's arguments for display: as many as can be read, while they stream or if they are malformed. */
export function readCallInput(text: string): Record<string, unknown> {
  try {
    const value = parseJson(text) ?? parse(text);
    return value?.constructor === Object ? value : {};
  } catch {
    return {};
  }
}
