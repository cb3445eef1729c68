import { describe, expect, test } from 'bun:test';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { TestCore } from '../../../testing/core.ts';
import { filesHolding, scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { chatItem, ended, replied, said } from '../../../testing/transfer.ts';
import { smallContentsIn } from '../../computer/trees/contents.ts';
import { Backups } from '../../store/backups.ts';
import { openToRead } from '../../store/database.ts';
import { databaseIn, Store } from '../../store/store.ts';
import { transferPaths } from '../folder.ts';
import { checkItem } from '../items.ts';
import { writeUnseen } from '../kinds/chats.ts';
import { restore } from './restore.ts';
import { findDamage } from './soundness.ts';
import { takeBackup } from './take-backup.ts';

const pageSize = 4096;
const day = 24 * 60 * 60 * 1000;

function addChats(home: string, name: string, count: number): void {
  const store = new Store(home);
  store.db.run('BEGIN');
  for (let number = 0; number < count; number++) {
    const { id } = store.chats.create('/work');
    const text = `${name} ${number}`;
    store.chats.open(id, { type: 'user', text, note: '', paths: [] }, { owner: 'me', title: text });
    const reply = { type: 'assistant', text: `${text} `.repeat(100), reasoning: '', calls: [], model: 'm', finish: 'complete' } as const;
    store.chats.append(id, reply, { type: 'end', outcome: 'finished' });
  }
  store.db.run('COMMIT');
  store.close();
}

function chatsIn(home: string) {
  const store = new Store(home);
  const chats = Object.fromEntries(store.chats.list().map(({ id, title }) => [title, store.chats.branch(id)]));
  store.close();
  return chats;
}

function zeroPages(path: string, pages: number[]): void {
  const bytes = readFileSync(path);
  for (const page of pages) bytes.fill(0, page * pageSize, (page + 1) * pageSize);
  writeFileSync(path, bytes);
}

/** Forty chats that the backup holds, and forty that came after it. */
function usedHome() {
  const home = scratchFolder();
  addChats(home, 'old', 40);
  const old = chatsIn(home);
  takeBackup(home);
  addChats(home, 'new', 40);
  return { home, path: databaseIn(home), old, all: chatsIn(home) };
}

describe('a damaged database', () => {
  test.each<[string, (path: string) => void]>([
    ['overwritten', (path) => writeFileSync(path, 'not a database'.repeat(1000))],
    ['emptied', (path) => truncateSync(path, 0)],
    ['cut in half', (path) => truncateSync(path, statSync(path).size / 2)],
    ['deleted', (path) => rmSync(path)],
  ])('that is %s never opens empty, and comes back from the backup', (_, spoil) => {
    const { home, path, old } = usedHome();
    spoil(path);
    const spoiled = existsSync(path) && readFileSync(path);
    expect(() => new Store(home)).toThrow('damaged or missing');
    const { setAside } = restore(home);
    expect(chatsIn(home)).toMatchObject(old);
    if (spoiled) expect(readFileSync(join(setAside, 'protean.db'))).toEqual(spoiled);
  });

  test('whichever pages are lost, all that the backup held comes back, and most of what came after', () => {
    const { home: original, old, all } = usedHome();
    const pages = statSync(databaseIn(original)).size / pageSize;
    let kept = 0;
    const property = fc.property(fc.array(fc.integer({ min: 1, max: pages - 1 }), { minLength: 1, maxLength: 3 }), (lost) => {
      const home = scratchFolder();
      cpSync(original, home, { recursive: true });
      zeroPages(databaseIn(home), lost);
      restore(home);
      expect(findDamage(home)).toEqual([]);
      const chats = chatsIn(home);
      expect(chats).toMatchObject(old);
      kept += Object.keys(all).filter((title) => !old[title] && Bun.deepEquals(chats[title], all[title])).length;
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
    expect(kept / (15 * 40)).toBeGreaterThan(0.7);
  });

  test('that is spoiled within a long reply, which SQLite cannot see, is found out and mended from the backup', () => {
    const home = scratchFolder();
    const store = new Store(home);
    store.chats.record(store.chats.create('/work').id, [said('Go on'), replied(`${'word '.repeat(3000)}THE END`)], {
      title: 'long',
      replace: false,
    });
    store.close();
    const before = chatsIn(home);
    takeBackup(home);
    zeroPages(databaseIn(home), [Math.floor(readFileSync(databaseIn(home)).indexOf('THE END') / pageSize)]);
    expect(findDamage(home)).toEqual([databaseIn(home)]);
    restore(home);
    expect(chatsIn(home)).toEqual(before);
    using db = openToRead(databaseIn(home));
    expect(db.query('PRAGMA auto_vacuum').values()).toEqual([[1]]);
  });

  test('takes what can be read of a backup that is damaged too', () => {
    const { home, path, old } = usedHome();
    const [backup] = new Backups(path).list();
    zeroPages(backup.path, [Math.floor(readFileSync(backup.path).indexOf('old 20 old 20') / pageSize)]);
    rmSync(path);
    restore(home);
    const chats = chatsIn(home);
    expect(Object.keys(old).filter((title) => Bun.deepEquals(chats[title], old[title])).length).toBeWithin(30, 40);
  });

  test('opens again once the user has put back a sound copy', () => {
    const { home, path, all } = usedHome();
    const copy = readFileSync(path);
    writeFileSync(path, 'ruined');
    expect(findDamage(home)).toEqual([databaseIn(home)]);
    writeFileSync(path, copy);
    expect(findDamage(home)).toEqual([]);
    expect(chatsIn(home)).toEqual(all);
  });

  test('keeps what was salvaged when the restore is cut off between its two moves', () => {
    const { home, path, all } = usedHome();
    mkdirSync(join(home, '.restoring'));
    renameSync(path, join(home, '.restoring/whole.db'));
    restore(home);
    expect(chatsIn(home)).toEqual(all);
  });

  test('shows no half of an import', async () => {
    await using t = new TestCore();
    const here = { db: t.core.store.db, workspaces: t.core.workspaces };
    Array.from(writeUnseen(here, checkItem(chatItem('half', [said('Walrus?'), ended]))));
    await t.restart((home) => {
      mkdirSync(transferPaths(home).writing, { recursive: true });
      takeBackup(home);
      writeFileSync(databaseIn(home), 'ruined');
      restore(home);
    });
    expect(t.core.store.chats.list()).toEqual([]);
    t.core.transfers.start();
    await t.core.transfers.erase('damaged', async () => {});
    takeBackup(t.core.store.home);
    expect(filesHolding(t.core.store.home, 'Walrus')).toEqual([]);
  });

  test('is not backed up over the sound copy', () => {
    const { home, path } = usedHome();
    const before = new Backups(path).list();
    zeroPages(path, [statSync(path).size / pageSize - 1]);
    takeBackup(home);
    expect(new Backups(path).list()).toEqual(before);
    expect(() => new Store(home)).toThrow('damaged or missing');
  });

  test('brings back apps, search and notes, but no trust that may have been withdrawn since', async () => {
    await using t = new TestCore();
    await t.say('Where is the aubergine?', ['In the larder.']);
    await t.request('GET', '/chats/search?q=larder');
    t.core.knowledge.addNote({ text: 'The boiler is serviced in March.' });
    t.core.grants.add({ kind: 'browsing' }, null);
    const { settings } = t.core.store;
    settings.set('nearby', { id: 'me', name: 'Me', isVisible: true, paired: [{ id: 'sold', name: 'Laptop', fingerprint: 'f' }] });
    settings.set('mcpServers', [{ id: 'mail', name: 'mail', launch: { command: 'mail', args: [], env: {} }, enabled: true }]);
    t.core.store.db.run(`INSERT INTO routines VALUES ('daily', '{"paused":false}')`);
    takeBackup(t.core.store.home);
    t.core.apps.create({ id: 'later', name: 'Later' });
    await t.restart((home) => {
      writeFileSync(databaseIn(home), 'ruined');
      restore(home);
    });
    expect(await t.request('GET', '/chats/search?q=larder')).toMatchObject([{ id: t.chat }]);
    expect(await t.core.knowledge.search('boiler', { limit: 1 })).toHaveLength(1);
    expect(t.core.apps.list()).toMatchObject([{ name: 'Later' }]);
    expect(t.core.grants.forChat(t.chat)).toEqual([]);
    expect(t.core.store.settings.get('nearby')).toMatchObject({ id: 'me', isVisible: false, paired: [] });
    expect(t.core.mcp.all()).toMatchObject([{ enabled: false }]);
    expect(t.core.store.db.query('SELECT data FROM routines').values()).toEqual([['{"paused":true}']]);
  });

  test('of file contents is rebuilt, and undo works from then on', async () => {
    await using t = new TestCore({ 'a.txt': 'first' });
    await t.say('Change it', [call('write', { path: 'a.txt', content: 'second' }), 'Done.']);
    await t.restart((home) => {
      writeFileSync(smallContentsIn(home), 'ruined'.repeat(1000));
      expect(findDamage(home)).toEqual([smallContentsIn(home)]);
      restore(home);
    });
    await t.say('Again', [call('write', { path: 'a.txt', content: 'third' }), 'Done.']);
    await t.request('POST', '/undo', { path: t.workspace });
    expect(readFileSync(join(t.workspace, 'a.txt'), 'utf8')).toBe('second');
  });
});

describe('the automatic backup', () => {
  test('is due soon after the first start, and then daily', () => {
    const home = scratchFolder();
    addChats(home, 'chat', 1);
    const backups = new Backups(databaseIn(home));
    expect([0, day / 24].map((later) => backups.isDue(Date.now() + later))).toEqual([false, true]);
    takeBackup(home);
    expect([day / 2, day + 1000].map((later) => backups.isDue(Date.now() + later))).toEqual([false, true]);
    expect(statSync(backups.list()[0].path).mode & 0o777).toBe(0o600);
  });

  test('gives up a deleted chat, even if Protean is closed at once', async () => {
    await using t = new TestCore();
    const { home } = t.core.store;
    await t.say('marker', ['marker']);
    takeBackup(home);
    const [first] = new Backups(databaseIn(home)).list();
    await t.request('DELETE', `/chats/${t.chat}`);
    await t.restart();
    while (existsSync(first.path)) await Bun.sleep(10);
    expect(filesHolding(home, 'marker')).toEqual([]);
    expect(readdirSync(join(home, 'backups')).filter((name) => name.endsWith('.db'))).toHaveLength(1);
  });
});
