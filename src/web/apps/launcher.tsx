import { FolderInput, LayoutGrid, Store } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { App } from '../../protocol/apps.ts';
import type { Phrase } from '../../protocol/language.ts';
import { holdsOnlyCards } from '../../protocol/surfaces.ts';
import { onDemand } from '../parts/on-demand.tsx';
import { Placeholder } from '../parts/placeholder.tsx';
import { useSession } from '../state/session.ts';
import { useLanguage, useText } from '../state/text.ts';
import { Slot } from '../themes/slot.tsx';
import { AppIcon } from './app-icon.tsx';
import { AppMenu } from './app-menu.tsx';
import { type Chosen, droppedFiles } from './packages/upload.ts';
import { useDropTarget } from './packages/use-drop-target.ts';

const ImportDialog = onDemand(async () => (await import('./packages/import-dialog.tsx')).ImportDialog);
const RequirementSummary = onDemand(async () => (await import('./details/requirement-summary.tsx')).RequirementSummary);

/** What runs an app is then loaded by the time of the click. A browser may remember a failure to load, so it is not tried offline. */
const prepareToOpen = (): unknown => useSession.getState().link === 'online' && import('./app-page.tsx').catch(() => {});

export function Launcher(): ReactNode {
  const t = useText();
  const apps = useSession((session) => session.apps).filter((app) => !holdsOnlyCards(app));
  const [importing, setImporting] = useState<{ dropped?: Promise<Chosen[]> }>();
  const [showsRequirements, setShowsRequirements] = useState(false);
  const dates = new Intl.DateTimeFormat(useLanguage(), { dateStyle: 'medium' });
  const dropTarget = useDropTarget((transfer) => setImporting({ dropped: droppedFiles(transfer) }));
  return (
    <div className="sheet" {...dropTarget}>
      <header className="row between">
        <h1>{t({ en: 'Apps', zh: '应用' })}</h1>
        <div className="row">
          <Link href="/registry" className="btn-ghost">
            <Store /> {t({ en: 'Get apps', zh: '获取应用' })}
          </Link>
          <button type="button" onClick={() => setImporting({})}>
            <FolderInput /> {t({ en: 'Import', zh: '导入' })}
          </button>
        </div>
      </header>
      <Slot name="services.above-list" />
      {apps.length ? (
        <>
          <div className="view-tabs">
            <button type="button" aria-pressed={!showsRequirements} onClick={() => setShowsRequirements(false)}>
              {t({ en: 'Installed', zh: '已安装' })}
            </button>
            <button type="button" aria-pressed={showsRequirements} onClick={() => setShowsRequirements(true)}>
              {t({ en: 'Requirements', zh: '需求' })}
            </button>
          </div>
          {showsRequirements ? (
            <RequirementSummary />
          ) : (
            <ul className="tiles" onPointerEnter={prepareToOpen} onFocus={prepareToOpen}>
              {apps.map((app) => (
                <Tile key={app.id} app={app} dates={dates} />
              ))}
            </ul>
          )}
        </>
      ) : (
        <Placeholder icon={LayoutGrid} title={t({ en: 'No apps yet', zh: '还没有应用' })}>
          <p>{t({ en: 'Say what you need in a chat, and the app appears here.', zh: '在对话中说出你的需要，应用就会出现在这里。' })}</p>
          <Link href="/" className="btn-primary">
            {t({ en: 'Describe an app', zh: '描述一个应用' })}
          </Link>
        </Placeholder>
      )}
      {importing && <ImportDialog dropped={importing.dropped} onClose={() => setImporting(undefined)} />}
    </div>
  );
}

function Tile({ app, dates }: { app: App; dates: Intl.DateTimeFormat }): ReactNode {
  const t = useText();
  const trouble = troubleOf(app);
  return (
    <li className="card tile" data-dimmed={Boolean(trouble)}>
      <AppIcon app={app} />
      <Link href={`/apps/${app.id}`} className="ellipsis">
        {app.name}
      </Link>
      <p className="muted ellipsis">{trouble ? t(trouble) : app.description || dates.format(app.updatedAt)}</p>
      <AppMenu app={app} />
    </li>
  );
}

function troubleOf({ problem, enabled, ready }: App): Phrase | undefined {
  if (problem) return { en: 'Needs mending', zh: '需要修复' };
  if (!enabled) return { en: 'Disabled', zh: '已停用' };
  return ready ? undefined : { en: 'Unfinished', zh: '未完成' };
}
