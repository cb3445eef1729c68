import { expect, test } from 'bun:test';
import { TestCore, until } from '../../../testing/core.ts';
import { TestApp, testDesktop } from '../../../testing/test-app.ts';

const minute = 60_000;
const unread = async (t) => (await t.request('GET', '/app-services')).notes;

test('notifications come now, at a time and by cron, also across a restart, unless they are replaced or cancelled', async () => {
  await using t = new TestCore();
  const desktop = testDesktop();
  t.env.PATH = desktop.path;
  const app = new TestApp(t, 'timer', { name: 'Timer' });
  const notify = (note) => app.call('notify.send', { note });
  await notify('Now');
  await notify({ id: 'tea', body: 'Too early', at: t.clock.now() + minute });
  await notify({ id: 'tea', title: 'Tea', body: '茶好了', at: new Date(t.clock.now() + 5 * minute).toISOString() });
  await notify({ id: 7, body: 'Stretch', cron: '30 * * * *' });
  expect(await app.call('notify.cancel', { id: await notify({ body: 'Never', at: t.clock.now() + minute }) })).toBe(true);
  expect(await new TestApp(t, 'other').call('notify.cancel', { id: 'tea' })).toBe(false);

  await t.restart();
  t.core.scheduler.start();
  await t.clock.pass(4 * minute);
  expect(await app.call('notify.pending')).toMatchObject([{ id: 'tea', at: t.clock.now() + minute }, { id: '7' }]);
  await t.clock.pass(minute);
  await until(async () => (await app.call('notify.pending')).length === 1);
  await t.clock.pass(25 * minute);
  await until(() => desktop.shown().length === 3);
  expect(desktop.shown()).toEqual(['Timer|Now', 'Timer: Tea|茶好了', 'Timer|Stretch']);
  expect((await unread(t)).map(({ text }) => text)).toEqual(['Stretch']);
  await t.core.apps.delete('timer');
  expect(t.core.scheduler.list('app-note')).toEqual([]);
});

test('with no desktop a notification waits in the interface until it is dismissed', async () => {
  await using t = new TestCore();
  t.env.PATH = '';
  await new TestApp(t, 'timer').call('notify.send', { note: 'Done' });
  t.clock.sleep(600 * minute);
  const [note] = await unread(t);
  expect(note).toMatchObject({ app: 'timer', text: 'Done' });
  await t.request('DELETE', `/app-services/notes/${note.id}`);
  expect(await unread(t)).toEqual([]);
});

test('a flood does not reach the desktop, and bad notifications are refused', async () => {
  await using t = new TestCore();
  const desktop = testDesktop();
  t.env.PATH = desktop.path;
  const app = new TestApp(t, 'loud');
  for (let count = 0; count < 30; count++) await app.call('notify.send', { note: `Number ${count}` });
  expect([desktop.shown().length, (await unread(t)).length]).toEqual([5, 20]);
  for (const [note, message] of [
    [{}, 'give a title or a body'],
    [{ body: 'a', at: 'soon' }, 'give a Date'],
    [{ body: 'a', cron: 'daily' }, 'five cron fields'],
  ])
    await expect(app.call('notify.send', { note })).rejects.toThrow(message);
  await expect(new TestApp(t, 'mute', { permissions: [] }).call('notify.send', { note: 'a' })).rejects.toThrow(
    'Permission denied: notification',
  );
});
