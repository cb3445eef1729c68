import type { Database } from 'bun:sqlite';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { routineKind } from '../../agent/routines/routines.ts';
import { findPlaces } from '../../computer/paths.ts';
import { Workspaces } from '../../computer/workspaces.ts';
import { randomId } from '../../store/ids.ts';
import { Notices } from '../../store/notices.ts';
import { Settings } from '../../store/settings.ts';
import { transferPaths } from '../folder.ts';
import { unseenChats } from '../kinds/chats.ts';
import { rebuildIndex } from './rebuild-index.ts';

/** Makes salvaged tables agree with each other and with the data folder. `harmed` are those that hold older rows, or have gaps. */
export function mend(db: Database, harmed: string[], home: string): void {
  const settings = new Settings(db, new Notices());
  mendChats(db, home, new Workspaces(settings, findPlaces(home)).usual());
  rebuildIndex(db, harmed.includes('passages'));

  const apps = join(home, 'apps');
  for (const manifest of existsSync(apps) ? new Bun.Glob('*/manifest.json').scanSync(apps) : [])
    db.query('INSERT OR IGNORE INTO apps (id, ticket, updated_at) VALUES (?, ?, ?)').run(
      manifest.split(/[/\\]/)[0] ?? '',
      randomId(32),
      Date.now(),
    );
  db.run('UPDATE apps SET data_size = (SELECT coalesce(sum(size), 0) FROM app_data WHERE app = apps.id)');

  withdrawTrust(db, settings, harmed);
  // Since the backup, a schedule may have run, and a queued message been sent.
  if (harmed.includes('schedules')) db.query('UPDATE schedules SET since = ?').run(Date.now());
  if (harmed.includes('queued_messages')) db.run('DELETE FROM queued_messages');
}

/** Since the backup, the user may have revoked, forgotten or switched off any of these. */
function withdrawTrust(db: Database, settings: Settings, harmed: string[]): void {
  if (harmed.includes('grants')) db.run('UPDATE grants SET held = 1');
  if (harmed.includes('routines')) {
    db.run(`UPDATE routines SET data = json_set(data, '$.paused', json('true'))`);
    db.query('DELETE FROM schedules WHERE kind = ?').run(routineKind);
  }
  if (!harmed.includes('settings')) return;
  const [nearby, servers] = [settings.get('nearby'), settings.get('mcpServers')];
  if (nearby) settings.set('nearby', { ...nearby, isVisible: false, paired: [] });
  if (servers)
    settings.set(
      'mcpServers',
      servers.map((server) => ({ ...server, enabled: false })),
    );
}

/** A chat whose row is lost gets a new one. An event whose parent is lost follows the one before it. */
function mendChats(db: Database, home: string, workspace: string): void {
  db.run(`
    UPDATE events SET parent = (SELECT coalesce(max(seq), 0) FROM events kept WHERE kept.chat = events.chat AND kept.seq < events.parent)
      WHERE parent > 0 AND NOT EXISTS (SELECT 1 FROM events kept WHERE kept.chat = events.chat AND kept.seq = events.parent);
  `);
  db.query(`
    INSERT INTO chats (id, title, workspace, updated_at)
      SELECT chat, substr(data ->> 'text', 1, 40), ?, min(at)
      FROM events WHERE type = 'user' AND chat NOT IN (SELECT id FROM chats) GROUP BY chat
  `).run(workspace);
  // An import that was cut short shows its own chats, or takes them back.
  const { writing, committed } = transferPaths(home);
  const unseen = [writing, committed].some(existsSync) ? unseenChats(db) : [];
  db.query(`
    UPDATE chats SET leaf = (SELECT coalesce(max(seq), 0) FROM events WHERE chat = chats.id)
      WHERE id NOT IN (SELECT value FROM json_each(?))
        AND (NOT EXISTS (SELECT 1 FROM events WHERE chat = chats.id AND seq = leaf)
          OR EXISTS (SELECT 1 FROM events WHERE chat = chats.id AND seq > leaf AND at > updated_at))
  `).run(JSON.stringify(unseen));
}
