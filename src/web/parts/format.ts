import type { Language } from '../../protocol/language.ts';

export function sizeInWords(bytes: number): string {
  if (bytes >= 2 ** 30) return `${(bytes / 2 ** 30).toFixed(1)} GB`;
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** On the 24-hour clock, like the times of schedules. */
export function momentInWords(at: number, language: Language, style?: Intl.DateTimeFormatOptions): string {
  return new Date(at).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23', ...style });
}
