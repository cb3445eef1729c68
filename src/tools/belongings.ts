import type { Actions } from '../apps/actions/actions.ts';
import type { Apps } from '../apps/apps.ts';
import type { Grants } from '../guard/grants.ts';
import type { KnowledgeBase } from '../knowledge/base/knowledge-base.ts';
import { slotPrefix } from '../protocol/themes.ts';
import type { Settings } from '../store/settings.ts';

const mostNamed = 20;

interface Parts {
  apps: Apps;
  actions: Actions;
  grants: Grants;
  knowledge: KnowledgeBase;
  settings: Settings;
}

/** For a chat's first turn, so that the model knows where "my list" and "my documents" are. Of apps only ids, since a manifest's prose could instruct it. */
export function belongings({ apps, actions, grants, knowledge, settings }: Parts): string[] {
  const fact = (label: string, names: string[]): string[] => (names.length ? [`${label}: ${names.slice(0, mostNamed).join(', ')}`] : []);
  const folders = grants.all().flatMap((grant) => (grant.kind === 'file' && !grant.chat && !grant.isHeld ? grant.path : []));
  const { acting = [], others = [] } = Object.groupBy(
    apps.list().filter(({ id }) => !id.startsWith(slotPrefix)),
    (app) => (actions.list(app).length ? 'acting' : 'others'),
  );
  return [
    ...fact('allowed folders', settings.safety().off.includes('files') ? [] : [...new Set(folders)]),
    ...fact(
      'apps with actions (load app-data)',
      acting.map(({ id }) => id),
    ),
    ...fact(
      'apps',
      others.map(({ id }) => id),
    ),
    ...(knowledge.items.in(null, { limit: 1 }).length ? ['the user has a knowledge base (load knowledge)'] : []),
  ];
}
