import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder } from '../../computer/paths.ts';
import type { App } from '../../protocol/apps.ts';
import { messageOf } from '../../protocol/problem.ts';
import { holdsOnlyCards, quickApp } from '../../protocol/surfaces.ts';
import type { Apps } from '../apps.ts';
import { readDeclaration } from '../surfaces/declarations.ts';
import { type CardSource, cardConfig, cardsFolder } from './config.ts';

const mostCardsOfAnApp = 50;
const globalPrefix = 'global';

export function cardKey(app: string, id: string): string {
  return `${app === quickApp ? globalPrefix : app}/${id}`;
}

/** A key with no app is that of a global card. */
export function readCardKey(key: string): { app: string; id: string } {
  const [id = '', app = globalPrefix] = key.split('/').reverse();
  return { app: app === globalPrefix ? quickApp : app, id };
}

export function mayHaveCards({ id, permissions }: App): boolean {
  return id === quickApp || permissions.includes('desktopWidgets');
}

export function hasGlobalCardsOnly(apps: Apps, app: App): boolean {
  return holdsOnlyCards(app) && cardsIn(apps, app).length > 0;
}

/** The cards in an app's files. One whose `widget.json` cannot be read is listed with the reason. */
export function cardsIn(apps: Apps, app: App): (CardSource & { fault?: string })[] {
  const folder = apps.pathOf(app.id, cardsFolder);
  if (!app.enabled || !mayHaveCards(app) || !folder || !isFolder(folder)) return [];
  const ids = readdirSync(folder).filter((id) => existsSync(join(folder, id, 'widget.json')));
  return ids
    .sort()
    .slice(0, mostCardsOfAnApp)
    .map((id) => {
      try {
        return { app: app.id, id, config: readDeclaration(apps, app.id, `${cardsFolder}/${id}/widget.json`, cardConfig) };
      } catch (error) {
        return { app: app.id, id, config: cardConfig.parse({}), fault: messageOf(error) };
      }
    });
}
