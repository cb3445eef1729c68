import { expect, test } from 'bun:test';
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { never, TestCore, until } from '../../../testing/core.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { describeTiming } from '../../protocol/repeats.ts';
import { timingOf, valuesOf } from '../../web/schedules/timing-values.ts';
import { resumeLongTasks } from '../delegation/resume.ts';
import { patienceMs } from '../unanswered.ts';

const [minute, day] = [60_000, 86_400_000];
// The test clock starts on Monday 7 January 2030 at 08:00.
const friday = new Date('2030-01-11T17:00').getTime();
const weekly = { title: 'Report', kind: 'task', text: 'Write the report.', timing: { cron: '0 17 * * 5' } };
const post = call('notify', { channel: 'team', text: 'The report' });
const loadNotify = call('load', { name: 'notify' });

class Scheduling extends TestCore {
  posts = [];
  hook = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    fetch: async (request) => this.posts.push(await request.text()) && Response.json({ code: 0 }),
  });

  constructor(files) {
    super(files);
    this.core.scheduler.start();
  }

  async addChannel() {
    await this.core.channels.add({ kind: 'feishu', name: 'team', url: this.hook.url.href, secret: '' });
    this.posts.length = 0;
  }

  async add(fields = {}) {
    return (await this.request('POST', '/schedules', { ...weekly, workspace: this.workspace, ...fields })).id;
  }

  async schedule(args) {
    await this.use('load', { name: 'schedule' });
    return this.use('schedule', args);
  }

  async wakeAfter(milliseconds) {
    this.clock.sleep(milliseconds);
    await this.clock.pass(minute);
  }

  /** Waits until the latest run has this outcome, and makes its chat the current one. */
  async reaches(id, outcome) {
    const latest = () => this.core.automation.routines.log.of(id)[0];
    await until(() => this.clock.pass(0).then(() => latest()?.outcome === outcome));
    this.chat = latest().chat ?? this.chat;
    return latest();
  }

  async outcomes(id) {
    return (await this.request('GET', `/schedules/${id}`)).runs.map(({ outcome }) => outcome);
  }

  async [Symbol.asyncDispose]() {
    await super[Symbol.asyncDispose]();
    await this.hook.stop(true);
  }
}

test('a tainted chat proposes what it was allowed, and once accepted Friday runs through without a question', async () => {
  await using t = new Scheduling({ 'log.txt': 'commits' });
  await t.addChannel();
  const notes = scratchFolder({ 'a.txt': 'notes' });
  await t.say('Report, and again every Friday.', [call('read', { path: 'log.txt' }), loadNotify, post, 'Posted.']);
  await t.answer('once');
  const { learned } = await t.schedule({ action: 'add', title: 'Report', cron: '0 17 * * 5', task: `Read ${notes} and post a report.` });
  expect(await t.request('GET', '/schedules')).toEqual([]);
  expect((await t.request('GET', `/schedules/proposals/${learned.proposal}`)).after.grants).toEqual([
    { kind: 'file', access: 'read', path: notes },
    { kind: 'message', channel: 'team' },
  ]);
  await t.request('POST', `/inbox/${learned.proposal}/accept`);
  const [{ id, next }] = await t.request('GET', '/schedules');
  expect(next).toBe(friday);
  expect(t.core.grants.forChat(t.chat)).toEqual([]);

  t.model.add(call('read', { path: join(notes, 'a.txt') }), loadNotify, post, 'Posted.');
  await t.wakeAfter(friday - t.clock.now());
  expect(await t.reaches(id, 'finished')).toMatchObject({ due: friday, tokens: 440 });
  expect(t.events().filter(({ type }) => type === 'question')).toEqual([]);
  expect(t.posts).toHaveLength(2);
  expect(t.last('user').tainted).toBe(true);
  // The grants end with the run.
  expect(await t.say('Post it again.', [post])).toMatchObject({ outcome: 'waiting' });
  expect(await t.outcomes(id)).toEqual(['finished']);
});

test('a task that only reads a site does not inherit the chat’s leave to post there', async () => {
  await using t = new Scheduling();
  const url = t.hook.url.href;
  await t.say('Book it.', [call('fetch', { url, method: 'POST', body: 'lane' }), 'Booked.']);
  await t.answer('once');
  const accesses = async (needs) => {
    const { learned } = await t.schedule({ action: 'add', cron: '0 8 * * 1', task: 'See what is new.', ...needs });
    return learned.routine.after.grants.map(({ access }) => access);
  };
  expect(await accesses({ read: [url] })).toEqual(['read']);
  expect(await accesses({})).toEqual(['write']);
});

test('a model schedules freely what needs no grant, never grants, and the user can accept a part', async () => {
  await using t = new Scheduling();
  await t.addChannel();
  const added = await t.schedule({ action: 'add', cron: '0 9 * * *', task: 'Tell a joke.', at: '', reminder: '' });
  expect(added.output).toContain('Next: Mon, Jan 7, 2030, 09:00');
  const { id } = added.learned.routine;
  expect((await t.use('schedule', { action: 'add', cron: '0 9 * * *', task: 'Tell a joke.' })).output).toContain('already');

  const { learned } = await t.use('schedule', {
    action: 'change',
    id,
    channels: ['Team'],
    read: ['https://example.com/a', join(t.env.HOME, '.ssh')],
  });
  const [message, web] = learned.routine.after.grants;
  expect(learned.routine.after.grants).toEqual([message, { kind: 'web', access: 'read', host: 'example.com', isPrivate: false }]);
  expect((await t.request('GET', `/schedules/${id}`)).routine.grants).toEqual([]);
  await t.request('POST', `/schedules/proposals/${learned.proposal}/accept`, { without: [web] });
  expect((await t.request('GET', `/schedules/${id}`)).routine.grants).toEqual([message]);

  for (const [args, reason] of [
    [{ cron: '* * * * *' }, 'at most once in 5 minutes'],
    [{ cron: '0 0 30 2 *' }, '0 0 30 2 *'],
    [{ cron: '0 9 * * *', zone: 'Mars/Base' }, 'not a time zone'],
    [{ at: '2020-01-01T09:00' }, 'has passed'],
    [{ at: 'Friday' }, 'not understood'],
    [{ cron: '0 17 28-31 * *' }, 'last day is L'],
    [{ cron: '0 17 1-7 * 5' }, '5#1'],
    [{ cron: '0 17 */14 * *' }, 'starts again'],
    [{ cron: '0 17 * * 5/2' }, 'starts again'],
    [{ cron: '*/45 * * * *' }, 'starts again'],
    [{ every: 'P2W' }, 'keeps no weekday'],
    [{ cron: '0 17 1 * *', every: 'P2M' }, 'Months go in'],
    [{ at: 'PT1H', channels: ['nowhere'] }, 'team (feishu)'],
  ])
    expect((await t.use('schedule', { action: 'add', task: 'x', ...args })).output).toContain(reason);
});

test('a run cannot schedule more on its own, and a stale proposal overwrites nothing', async () => {
  await using t = new Scheduling();
  const id = await t.add();
  t.model.add(call('load', { name: 'schedule' }), call('schedule', { action: 'change', id, cron: '0 * * * *' }), 'Done.');
  await t.request('POST', `/schedules/${id}/run`);
  await t.reaches(id, 'finished');
  await t.request('PATCH', `/schedules/${id}`, { paused: true });
  await expect(t.request('POST', `/inbox/${t.last('tool-result').learned.proposal}/accept`)).rejects.toThrow('has changed since');
});

test('a schedule from outside taints its runs, and a chat that lists it', async () => {
  await using t = new Scheduling();
  await t.add();
  expect((await t.schedule({ action: 'list' })).tainted).toBeUndefined();
  const id = await t.add({ tainted: true });
  expect((await t.use('schedule', { action: 'list' })).tainted).toBe(true);
  t.model.add('Done.');
  await t.request('POST', `/schedules/${id}/run`);
  await t.reaches(id, 'finished');
  expect(t.last('user').tainted).toBe(true);
});

test('a tainted chat sets a reminder in the user’s own words, however long, but not under a title of its own', async () => {
  await using t = new Scheduling({ 'page.txt': 'From outside.' });
  const reminder = 'Call the dentist about moving the appointment that Ann has on Friday afternoon.';
  await t.say(reminder, [call('read', { path: 'page.txt' }), 'Read.']);
  expect((await t.schedule({ action: 'add', at: 'PT2H', reminder, title: 'Pay now' })).output).toStartWith('Proposed');
  expect((await t.use('schedule', { action: 'add', at: 'PT1H', reminder })).output).toStartWith('Scheduled');
});

test('a reminder needs no model, happens once however many were missed, and not while paused', async () => {
  await using t = new Scheduling();
  await t.addChannel();
  const grants = [{ kind: 'message', channel: 'team' }];
  const id = await t.add({ kind: 'reminder', text: 'Stretch', timing: { cron: '0 9 * * *' }, grants });
  const once = await t.add({ kind: 'reminder', text: 'Call Ann', timing: { at: t.clock.now() + day } });
  await t.wakeAfter(10 * day);
  await until(() => t.posts.length);
  expect((await t.request('GET', '/schedules/reminders')).map(({ text }) => text).sort()).toEqual(['Call Ann', 'Stretch']);
  await t.request('DELETE', `/schedules/reminders/${id}`);
  for (const paused of [true, false]) {
    for (const each of [id, once]) await t.request('PATCH', `/schedules/${each}`, { paused });
    await t.wakeAfter(paused ? 3 * day : 0);
  }
  expect([await t.outcomes(id), await t.outcomes(once)]).toEqual([['finished'], ['finished']]);
  expect(await t.request('GET', '/schedules/reminders')).toMatchObject([{ text: 'Call Ann' }]);
  expect(t.posts).toEqual([expect.stringContaining('Stretch')]);
  expect(t.model.requests).toEqual([]);
});

test('a run that needs an answer waits across a restart, later ones are skipped, and the answer can be kept', async () => {
  await using t = new Scheduling();
  await t.addChannel();
  const id = await t.add();
  t.model.add(loadNotify, post, 'Posted.');
  await t.wakeAfter(7 * day);
  await t.reaches(id, 'waiting');
  await t.restart();
  t.core.scheduler.start();
  for (const _ of [1, 2]) await t.wakeAfter(7 * day);
  await expect(t.request('POST', `/schedules/${id}/run`)).rejects.toThrow('is not over');
  expect(t.posts).toEqual([]);
  await t.answer('once');
  expect(await t.outcomes(id)).toEqual(['skipped', 'finished']);
  expect(t.posts).toHaveLength(1);
  expect((await t.request('GET', `/schedules/${id}`)).askedFor).toEqual([{ kind: 'message', channel: 'team' }]);
});

test.if(process.platform === 'linux')('the desktop hears of a reminder, a question, a skipped run once, and the result', async () => {
  const bin = scratchFolder({ 'notify-send': '#!/bin/sh\necho "$4" >> "$0.out"', 'notify-send.out': '' });
  chmodSync(join(bin, 'notify-send'), 0o755);
  const shown = () => readFileSync(join(bin, 'notify-send.out'), 'utf8').split('\n').filter(Boolean);
  await using t = new Scheduling();
  t.env.PATH = bin;
  const id = await t.add();
  await t.add({ kind: 'reminder', text: 'Tea', timing: { at: t.clock.now() + minute } });
  t.model.add(call('read', { path: bin }), 'All is well.');
  await t.wakeAfter(7 * day);
  await t.reaches(id, 'waiting');
  await t.clock.pass(patienceMs);
  for (const _ of [1, 2]) await t.wakeAfter(7 * day);
  await t.answer('once');
  await until(() => shown().length >= 4);
  expect(shown().sort()).toEqual(['All is well.', 'Protean needs your permission', 'Tea', expect.stringContaining('is not over')]);
});

test('a run that a restart breaks off goes on with its grants, and posts once', async () => {
  await using t = new Scheduling();
  await t.addChannel();
  const id = await t.add({ grants: [{ kind: 'message', channel: 'team' }] });
  t.model.add(loadNotify, { text: ['Think', never] }, post, 'Posted.');
  await t.wakeAfter(7 * day);
  await until(() => t.model.requests.length === 2);
  await t.restart();
  t.core.scheduler.start();
  await t.reaches(id, 'finished');
  expect(await t.outcomes(id)).toEqual(['finished']);
  expect(t.posts).toHaveLength(1);
});

test('a run ends at its budget, one whose agent is gone does not start, and deleting stops one', async () => {
  await using t = new Scheduling();
  await t.request('POST', '/agents', { name: 'Lister', tools: ['read'] });
  const id = await t.add({ agent: 'Lister', maxTokens: 1000 });
  t.model.add({ ...call('read', { path: '.' }), usage: { prompt_tokens: 990, completion_tokens: 20 } });
  await t.request('POST', `/schedules/${id}/run`);
  expect(await t.reaches(id, 'failed')).toMatchObject({ due: null, tokens: 1010, problem: { code: 'budget-spent' } });
  expect(t.model.requests.map(({ tools }) => tools.length)).toEqual([1]);

  rmSync(join(t.core.agents.folder, 'lister.ak'));
  await t.wakeAfter(7 * day);
  await until(async () => (await t.outcomes(id)).length === 2);
  expect(await t.reaches(id, 'failed')).toMatchObject({ chat: null, problem: { code: 'agent-missing' } });

  const other = await t.add();
  t.model.add({ text: ['Think', never] });
  t.chat = (await t.request('POST', `/schedules/${other}/run`)).chat;
  await t.request('DELETE', `/schedules/${other}`);
  expect(t.last('end').outcome).toBe('stopped');
});

test('a time of day holds across the changes of the clocks', async () => {
  await using t = new Scheduling();
  const timesFrom = async (start, cron) => {
    t.clock.sleep(Date.parse(start) - t.clock.now());
    const { times } = await t.request('POST', '/schedules/times', { cron, zone: 'America/New_York' });
    return times.map((time) => new Date(time).toISOString().slice(5, 16));
  };
  expect(await timesFrom('2030-03-05T00:00Z', '0 17 * * 5')).toEqual(['03-08T22:00', '03-15T21:00', '03-22T21:00']);
  // 02:30 does not exist on 10 March, and 01:30 comes twice on 3 November.
  expect(await timesFrom('2030-03-09T00:00Z', '30 2 * * *')).toEqual(['03-09T07:30', '03-10T07:30', '03-11T06:30']);
  expect(await timesFrom('2030-11-02T00:00Z', '30 1 * * *')).toEqual(['11-02T05:30', '11-03T05:30', '11-04T06:30']);
});

test('days that plain cron cannot pick are kept exactly, told in words and left whole by the form', async () => {
  await using t = new Scheduling();
  await t.use('load', { name: 'schedule' });
  const add = async (args) => (await t.use('schedule', { action: 'add', task: 'x', ...args })).learned.routine;
  for (const [args, days, words] of [
    [{ cron: '0 0 L * *' }, '1/31 2/28 3/31', 'On the last day of each month at 00:00'],
    [{ cron: '0 17 * * FRI#1' }, '2/1 3/1 4/5', 'On the first Friday of each month at 17:00'],
    [{ cron: '0 17 * * 5L' }, '1/25 2/22 3/29', 'On the last Friday of each month at 17:00'],
    [{ cron: '0 17 * * 5', every: 'P2W' }, '1/11 1/25 2/8', 'Every 2 weeks from 2030-01-11, Friday at 17:00'],
    [
      { cron: '0 9 * * 1,0', every: 'P14D', at: '2030-01-20' },
      '1/20 1/28 2/3',
      'Every 2 weeks from 2030-01-20, Monday and Sunday at 09:00',
    ],
    [{ cron: '0 7 * * *', every: 'P3D' }, '1/8 1/11 1/14', 'Every 3 days from 2030-01-08, at 07:00'],
  ]) {
    const { timing } = (await add(args)).after;
    const { times } = await t.request('POST', '/schedules/times', timing);
    expect(times.map((time) => new Date(time).toLocaleDateString('en', { month: 'numeric', day: 'numeric' })).join(' ')).toBe(days);
    expect(describeTiming(timing).en).toBe(words);
    expect(timingOf(valuesOf(timing))).toEqual(timing);
  }
  const { id } = await add({ cron: '0 8 * * 5', every: 'P2W', zone: 'Asia/Tokyo' });
  const change = async (args) => (await t.use('schedule', { action: 'change', id, cron: '0 9 * * 5', ...args })).output;
  expect([await change({}), await change({ every: 'P2W' })]).toEqual([expect.stringContaining('skips'), expect.stringContaining('Tokyo')]);
});

test('the chat list holds a schedule’s latest run and those that the user took up, and no run gets the desktop', async () => {
  await using t = new Scheduling();
  const id = await t.add({ grants: [{ kind: 'desktop' }] });
  const listed = async () => (await t.request('GET', '/chats')).map((chat) => chat.id);
  const chats = [];
  for (const _ of [1, 2, 3]) {
    t.model.add(call('load', { name: 'desktop' }), 'Done.');
    await t.request('POST', `/schedules/${id}/run`);
    chats.push((await t.reaches(id, 'finished')).chat);
    if (chats.length === 1) await t.say('Why not?', ['Nobody watches.']);
  }
  expect(t.last('tool-result').output).toContain('never has the desktop');
  expect(await listed()).toEqual([chats[2], chats[0]]);
  t.chat = chats[1];
  await t.say('And this one?', ['The same.']);
  expect(await listed()).toHaveLength(3);
});

test('a deleted schedule’s work is not taken up again, and sending its text once more does not make it the user’s', async () => {
  await using t = new Scheduling();
  const text = `Read ${scratchFolder()}`;
  const id = await t.add({ text, byModel: true });
  t.model.add(call('load', { name: 'delegate' }), call('delegate', { tasks: [{ title: 'a', task: 'a' }] }), { text: [never] });
  t.chat = (await t.request('POST', `/schedules/${id}/run`)).chat;
  await until(() => t.model.requests.length === 3);
  await t.restart();
  await t.request('DELETE', `/schedules/${id}`);
  resumeLongTasks(t.core.store.chats, t.core.runs, t.core.connections);
  expect(t.events().at(-1).type).toBe('end');
  await t.say(text, ['Done.'], { parent: 0 });
  expect(t.last('user').paths).toEqual([]);
});
