import { expect, test } from 'bun:test';
import { TestCore, until } from '../../../testing/core.ts';
import { Site } from '../../../testing/site.ts';
import { callerIn, putApp } from '../../../testing/surfaces.ts';

const card = (logic, config = {}, id = 'c') => ({
  [`desktop-widgets/${id}/logic.js`]: logic,
  [`desktop-widgets/${id}/widget.json`]: config,
});
const putCard = (t, ...given) => putApp(t, 'water', ['storage', 'desktopWidgets'], card(...given));
const refresh = (t, key = 'water/c') => t.request('POST', `/cards/${key}/refresh`);

test('a card written for Amiba publishes from its app’s storage', async () => {
  await using t = new TestCore();
  const logic = `cups = await window.__amiba__.storage.get('cups');
    setTimeout(() => { __amiba__.desktopWidget.publish({ lines: [cups + 1, 'b', 'c'], image: 'assets/drop.svg', textColor: 'url(x)' }); }, 1);`;
  putCard(t, logic, { label: 'Water', maxLines: 2, size: 'huge', backgroundColor: '#80112233', textColor: '#ffffff' });
  putApp(t, 'water', ['storage', 'desktopWidgets'], { 'desktop-widgets/c/assets/drop.svg': '<svg/>' });
  putApp(t, 'undeclared', ['storage'], card(logic));
  t.core.bridge.data.write('water', [['cups', '42']], 'page');
  await refresh(t);
  await t.restart();
  const face = { title: 'Water', lines: ['43', 'b'], backgroundColor: '#11223380', textColor: '#ffffff' };
  expect(await t.request('GET', '/cards')).toMatchObject([
    { key: 'water/c', size: 'medium', error: null, face: { ...face, image: `data:image/svg+xml;base64,${btoa('<svg/>')}` } },
  ]);
});

test('the first publish ends the run, and a failure keeps what was shown', async () => {
  await using t = new TestCore();
  putCard(t, `await protean.desktopWidget.publish({ lines: ['first'] }); await protean.desktopWidget.publish({}); for (;;);`);
  await refresh(t);
  for (const [logic, reason] of [
    ['return 1', 'without calling protean.desktopWidget.publish'],
    ['document.title', 'is not defined'],
    [`desktopWidget.publish({ image: '../../../other/index.html' })`, 'inside the card’s folder'],
    [`desktopWidget.publish({ imageData: 'https://example.com/a.png' })`, 'must be a data URL'],
    [`await protean.fetch.request('https://none.invalid')`, 'Permission denied: fetch'],
    [`await desktopWidget.renderHtml(' ')`, 'needs some HTML'],
    [`await desktopWidget.renderHtml('<b>Hi</b>')`, 'needs Chrome'],
  ]) {
    putCard(t, logic);
    expect(await refresh(t)).toMatchObject({ face: { lines: ['first'] }, error: expect.stringContaining(reason) });
  }
});

test('it runs on its timer and after its app’s data changes, but not after its own writes or while hidden', async () => {
  await using t = new TestCore();
  const logic = `const runs = await protean.storage.update('runs', (n = 0) => n + 1); desktopWidget.publish({ lines: [runs] })`;
  putCard(t, logic, { updateIntervalMin: 30 });
  t.core.scheduler.start();
  const shown = () => t.core.cards.get('water/c').face?.lines[0];
  const planned = () => t.core.scheduler.list('card-change');
  const write = (order) => callerIn(t, 'water')('storage.write', { page: 'p', order, entries: [['cups', String(order)]] });
  async function runsAfter(milliseconds, count) {
    await t.clock.pass(milliseconds);
    await until(() => shown() === count);
    expect(planned()).toEqual([]);
  }
  await runsAfter(1000, '1');
  await t.clock.pass(10_000);
  for (const order of [1, 2, 3]) await write(order).then(() => t.clock.pass(300));
  await runsAfter(100, '2');
  await runsAfter(30 * 60_000, '3');

  await t.request('PATCH', '/cards/water/c', { enabled: false });
  await write(4);
  expect([planned(), t.core.scheduler.list('card-timer')]).toEqual([[], []]);
});

test('the agent makes, mends, hides and deletes global cards, which keep their data apart', async () => {
  await using t = new TestCore();
  await t.use('load', { name: 'cards' });
  const logic = `const seen = await protean.storage.get('k'); await protean.storage.set('k', 'mine');
    desktopWidget.publish({ lines: [String(seen), String(await protean.storage.keys())] })`;
  expect(await t.use('card_save', { key: 'global/a', label: 'A', logic: 'oops(' })).toMatchObject({ failed: true });
  expect((await t.use('card_save', { key: 'global/a', logic })).output).toBe('global/a shows ["A","null","k"]');
  expect((await t.use('card_save', { key: 'b', logic })).output).toBe('global/b shows ["b","null","k"]');
  expect((await t.use('cards', { action: 'refresh', key: 'global/a' })).output).toContain('"mine"');
  expect((await t.use('card_save', { key: 'global/..', logic })).output).toContain('lower-case letters');

  await t.use('cards', { action: 'hide', key: 'global/a' });
  await t.use('cards', { action: 'delete', key: 'global/b' });
  expect((await t.core.versions.list('quick'))[0].cause).toMatchObject({ kind: 'turn', seq: t.last('user').seq });
  expect(await t.request('GET', '/cards')).toMatchObject([{ key: 'global/a', enabled: false }]);
  expect((await t.use('card_save', { key: 'global/b', logic: 'oops(' })).failed).toBe(true);
  expect(t.core.cards.get('global/b').face).toBeNull();
});

test('creating the Quick page keeps the hosts of the cards that were there before it', async () => {
  await using t = new TestCore();
  await t.use('load', { name: 'cards' });
  await t.use('card_save', { key: 'rain', logic: 'desktopWidget.publish({})', hosts: ['weather.test'] });
  await t.use('app', { action: 'create', id: 'quick', name: 'Mine' });
  expect(t.core.apps.get('quick')).toMatchObject({ name: 'Mine', icon: '⚡', hosts: ['weather.test'] });
});

test('a card that the agent gives a host waits for the user’s grant', async () => {
  await using t = new TestCore();
  putApp(t, 'water', ['storage'], {});
  await t.use('load', { name: 'cards' });
  using site = new Site();
  const logic = `desktopWidget.publish({ lines: [(await protean.fetch.request('${site.url}')).body] })`;
  const host = new URL(site.url).host;
  const { output } = await t.use('card_save', { key: 'water/rain', logic, hosts: [host] });
  expect(output).toContain('It can be allowed by opening “water”');
  expect(t.core.apps.get('water').permissions).toEqual(['storage', 'desktopWidgets', 'fetch']);
  expect(site.visits).toEqual([]);
  await t.request('POST', '/app-services/permissions/water', { allow: [{ permission: 'fetch', target: host, isPrivate: true }] });
  expect((await refresh(t, 'water/rain')).face.lines).toEqual(['Hello']);
});
