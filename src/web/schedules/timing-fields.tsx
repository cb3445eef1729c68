import type { ComponentProps, ReactNode } from 'react';
import type { Phrase } from '../../protocol/language.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { describeMoment, mondayFirst, shortestMonth, weekdayName } from '../../protocol/repeats.ts';
import { longestCycle } from '../../protocol/routines.ts';
import { api } from '../state/api.ts';
import { useLanguage, useText } from '../state/text.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { type TimingValues, timingOf, unitOf } from './timing-values.ts';

const rhythms: Record<TimingValues['each'], Phrase> = {
  once: { en: 'Once', zh: '仅一次' },
  day: { en: 'Every day', zh: '每天' },
  week: { en: 'Every week', zh: '每周' },
  month: { en: 'Every month', zh: '每月' },
  interval: { en: 'At an interval', zh: '按间隔' },
  cron: { en: 'By a cron expression', zh: '按 cron 表达式' },
};
const gaps = {
  days: { en: 'Every … days', zh: '每几天一次' },
  weeks: { en: 'Every … weeks', zh: '每几周一次' },
};

export function TimingFields({ values, onChange }: { values: TimingValues; onChange(values: TimingValues): void }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { each, days, day } = values;
  const unit = unitOf(values);
  const change = (fields: Partial<TimingValues>): void => onChange({ ...values, ...fields });
  const field = (
    name: 'moment' | 'time' | 'cron' | 'day' | 'minutes' | 'gap' | 'from',
    label: Phrase,
    more: ComponentProps<'input'>,
  ): ReactNode => (
    <label>
      {t(label)}
      <input
        required
        value={values[name] || ''}
        onChange={({ target }) => change({ [name]: more.type === 'number' ? Number(target.value) : target.value })}
        {...more}
      />
    </label>
  );
  return (
    <fieldset className="card stack">
      <legend>{t({ en: 'When', zh: '时间' })}</legend>
      <div className="field-grid">
        <label>
          {t({ en: 'Repeat', zh: '重复' })}
          <select value={each} onChange={({ target }) => change({ each: target.value as TimingValues['each'] })}>
            {Object.entries(rhythms).map(([value, label]) => (
              <option key={value} value={value}>
                {t(label)}
              </option>
            ))}
          </select>
        </label>
        {each === 'once' && field('moment', { en: 'Date and time', zh: '日期和时间' }, { type: 'datetime-local', max: '9998-12-31T23:59' })}
        {each === 'month' && day !== 'L' && field('day', { en: 'Day of the month', zh: '日期' }, { type: 'number', min: 1, max: 31 })}
        {['day', 'week', 'month'].includes(each) && field('time', { en: 'Time', zh: '时刻' }, { type: 'time' })}
        {each === 'interval' && field('minutes', { en: 'Minutes between runs', zh: '间隔分钟数' }, { type: 'number', min: 1, step: 'any' })}
        {each === 'cron' && field('cron', { en: 'Minute, hour, day, month, weekday', zh: '分 时 日 月 星期' }, { spellCheck: false })}
        {unit && field('gap', gaps[unit], { type: 'number', min: 1, max: longestCycle })}
        {unit &&
          (values.gap > 1 || values.from) &&
          field('from', { en: 'Starting on', zh: '开始日期' }, { type: 'date', max: '9998-12-31', required: values.gap > 1 })}
      </div>
      {each === 'month' && (
        <div className="row spaced">
          <label>
            <input type="checkbox" checked={day === 'L'} onChange={({ target }) => change({ day: target.checked ? 'L' : 1 })} />
            {t({ en: 'On its last day', zh: '每月最后一天' })}
          </label>
        </div>
      )}
      {each === 'week' && (
        <div className="row spaced">
          {mondayFirst.map((day) => (
            <label key={day}>
              <input
                type="checkbox"
                required={!days.length}
                checked={days.includes(day)}
                onChange={() => change({ days: mondayFirst.filter((other) => days.includes(other) !== (other === day)) })}
              />
              {weekdayName(day, language, 'short')}
            </label>
          ))}
        </div>
      )}
      {each === 'month' && day !== 'L' && day > shortestMonth && (
        <p className="muted">{t({ en: 'Months without that day are left out.', zh: '没有这一天的月份会被跳过。' })}</p>
      )}
      <NextTimes values={values} />
    </fieldset>
  );
}

/** The server works them out, so they are the times at which it will really run. */
function NextTimes({ values }: { values: TimingValues }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const json = timingOf(values);
  const { value, problem } = useLoaded(async () => json && (await api.schedules.times.$post({ json })).json(), JSON.stringify(json));
  const zone = values.zone ?? value?.zone;
  const times = value?.times.map((time) => describeMoment(time, language, zone)).join(' · ');
  return (
    <p className="muted" role="status">
      {problem ? describeProblem(problem, language) : times && t({ en: `Next: ${times} (${zone})`, zh: `接下来：${times}（${zone}）` })}
    </p>
  );
}
