const dayMs = 86_400_000;
const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const month = String.raw`\b(?<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`;
const day = String.raw`\b(?<day>\d{1,2})(?:st|nd|rd|th)?\b`;
const year = String.raw`(?<year>(?:19|20)\d\d)(?!\d)`;
/** From the most exact to the least. */
const forms = [
  String.raw`${year}\s*[-/._年]\s*(?<month>\d{1,2})\s*[-/._月]\s*(?<day>\d{1,2})[日号]?`,
  `${day} (?:of )?${month}(?:,? ${year})?`,
  `${month} ${day}(?:, ?| )?(?:${year})?`,
  `${month},? (?:of )?${year}`,
  String.raw`(?:${year}\s*年\s*)?(?<month>\d{1,2})\s*月份?(?:\s*(?<day>\d{1,2})\s*[日号])?`,
  String.raw`\b(?:in|during|of|early|late|since|last)[ ]${month}`,
  String.raw`(?:\b(?:in|during|of) |(?=\d{4}年))${year}年?`,
].map((form) => new RegExp(form, 'i'));

/** As much of a date as was written. `month` counts from 1. */
export interface WrittenDate {
  year?: number | undefined;
  month?: number | undefined;
  day?: number | undefined;
  /** The words that said it. */
  words: string;
}

function dateIn(text: string): WrittenDate | undefined {
  for (const form of forms) {
    const match = form.exec(text);
    if (!match?.groups) continue;
    const { year, month, day, name } = match.groups;
    const number = (digits: string | undefined): number | undefined => Number(digits) || undefined;
    const date = { year: number(year), month: name ? months.indexOf(name.slice(0, 3).toLowerCase()) + 1 : number(month), day: number(day) };
    if ((date.month ?? 1) <= 12 && (date.day ?? 1) <= 31) return { ...date, words: match[0] };
  }
  return undefined;
}

/** The day that a text names in full, as 2024-03-09. */
export function dayIn(text: string): string | undefined {
  const { year, month, day } = (/\d{4}/.test(text) && dateIn(text)) || {};
  return year && month && day ? new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10) : undefined;
}

const relatives: [RegExp, 'day' | 'month' | 'year', number][] = [
  [/\bday before yesterday\b|前天/i, 'day', -2],
  [/\byesterday\b|\blast night\b|昨[天晚]/i, 'day', -1],
  [/\btoday\b|今天/i, 'day', 0],
  [/\blast week\b|上个?(周|星期)/i, 'day', -7],
  [/\blast month\b|上个?月/i, 'month', -1],
  [/\bthis month\b|这个月|本月/i, 'month', 0],
  [/\blast year\b|去年/i, 'year', -1],
  [/\bthis year\b|今年/i, 'year', 0],
];

/** The date that a question is about. Words such as "yesterday" count from `now`, and stay in the question, since a text may hold them too. */
export function dateAskedAbout(question: string, now: Date): WrittenDate | undefined {
  const written = dateIn(question);
  const [, unit, offset = 0] = relatives.find(([pattern]) => pattern.test(question)) ?? [];
  if (written || !unit) return written;
  if (unit === 'year') return { year: now.getFullYear() + offset, words: '' };
  const then = unit === 'day' ? new Date(now.getTime() + offset * dayMs) : new Date(now.getFullYear(), now.getMonth() + offset);
  return { year: then.getFullYear(), month: then.getMonth() + 1, day: unit === 'day' ? then.getDate() : undefined, words: '' };
}

/** From 0 to 1. People tell of things for some days after they happened, and seldom before. */
export function closeness(asked: WrittenDate, writtenOn: string): number {
  const at = Date.parse(writtenOn);
  const { year = new Date(at).getUTCFullYear(), month, day } = asked;
  const first = Date.UTC(year, (month ?? 1) - 1, day ?? 1);
  const last = day ? first : Date.UTC(year, month ?? 12, 0);
  if (at < first) return 0.5 * Math.exp((at - first) / (3 * dayMs));
  return at <= last ? 1 : 0.85 * Math.exp((last - at) / (10 * dayMs));
}

/** What the index holds for a day: a term for it, one for its month and one for its year. */
export function termsOfDay(day: string): string {
  const [year, month, date] = day.split('-').map(Number);
  return `0y${year} 0m${month} 0m${month}d${date}`;
}

/** An FTS5 query for what was written on a date or in the week after it. */
export function expressionOfDate({ year, month, day }: WrittenDate): string {
  const week = Array.from(
    { length: day && month ? 8 : 0 },
    (_, later) => new Date(Date.UTC(year ?? 2000, (month ?? 1) - 1, (day ?? 1) + later)),
  );
  const days = week.map((date) => `"0m${date.getUTCMonth() + 1}d${date.getUTCDate()}"`).join(' OR ');
  return `context:(${[year && `"0y${year}"`, days ? `(${days})` : month && `"0m${month}"`].filter(Boolean).join(' AND ')})`;
}
