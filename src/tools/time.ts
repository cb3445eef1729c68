import * as z from 'zod';
import { defineTool, type PackContents } from '../agent/tool.ts';
import { messageOf } from '../protocol/problem.ts';

const input = z.object({
  at: z.string().trim().optional().describe('2030-01-31T09:00, if not now'),
  from: z.string().trim().optional().describe('the zone of `at`, if not local'),
  add: z.string().trim().optional().describe('ISO duration: P90D, -PT2H'),
  zone: z.string().trim().optional().describe('show it in this zone: Asia/Tokyo'),
});

export function timePack(): PackContents {
  const time = defineTool({
    name: 'time',
    description: 'The exact time, in any zone. Also converts and adds to dates.',
    input,
    prepare: (call) => ({ effects: [], run: () => ({ output: tellTime(call, Temporal.Now.zonedDateTimeISO()) }) }),
  });
  return { tools: [time] };
}

export function tellTime({ at, from, add, zone }: z.output<typeof input>, now: Temporal.ZonedDateTime): string {
  try {
    const here = now.withTimeZone(from || now.timeZoneId);
    const moment = (at ? momentOf(at, here) : here).add(add || 'PT0S');
    const shown = moment.withTimeZone(zone || now.timeZoneId);
    const weekday = shown.toLocaleString('en', { weekday: 'long' });
    const days = now.withTimeZone(shown.timeZoneId).toPlainDate().until(shown.toPlainDate()).days;
    const distance = days ? `, ${Math.abs(days)} day(s) ${days > 0 ? 'after' : 'before'} today` : '';
    return `${weekday} ${shown.toString({ smallestUnit: 'second' })}, ISO week ${shown.weekOfYear}${distance}`;
  } catch (error) {
    throw new Error(`${messageOf(error)}. Use ISO dates and durations, and IANA zones such as America/New_York.`);
  }
}

export function momentOf(at: string, here: Temporal.ZonedDateTime): Temporal.ZonedDateTime {
  if (/^\d\d?:/.test(at)) return here.withPlainTime(at.replace(/^\d:/, '0$&'));
  if (/:.*(Z|[+-]\d\d(:?\d\d)?)(\[.*\])?$/i.test(at)) return Temporal.Instant.from(at).toZonedDateTimeISO(here.timeZoneId);
  return Temporal.PlainDateTime.from(at).toZonedDateTime(here.timeZoneId);
}
