import { ChevronLeft, ChevronRight, Folder, LoaderCircle, PackageOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { isNewer, type Label, type Offer, type RegistryListing } from '../../../protocol/app-packages.ts';
import { describeProblem } from '../../../protocol/problem.ts';
import { Placeholder } from '../../parts/placeholder.tsx';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { translated, useApp } from '../../state/session.ts';
import { useLanguage, useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { useLoaded } from '../../state/use-loaded.ts';
import { AppIcon } from '../app-icon.tsx';
import { Waiting } from '../details/waiting.tsx';
import { install, OfferDialog } from './offer-dialog.tsx';

type RegistryFolder = RegistryListing['folders'][number];
type Place = { registry: string; folder: string };

/** One registry's folders and apps. */
export function Shelf({ registry }: { registry: string }): ReactNode {
  const t = useText();
  const [trail, setTrail] = useState<RegistryFolder[]>([]);
  const folder = trail.at(-1)?.path ?? '';
  return (
    <>
      {trail.length > 0 && (
        <div className="row">
          <button type="button" className="small" onClick={() => setTrail(trail.slice(0, -1))}>
            <ChevronLeft /> {t({ en: 'Back', zh: '返回' })}
          </button>
          <b className="ellipsis grow">{trail.map(({ name }) => name).join(' / ')}</b>
        </div>
      )}
      <Listing key={folder} place={{ registry, folder }} enter={(inner) => setTrail([...trail, inner])} />
    </>
  );
}

function Listing({ place, enter }: { place: Place; enter(folder: RegistryFolder): void }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const listing = useLoaded(async () => (await api.registries.listing.$get({ query: place })).json());
  if (!listing.value) return <Waiting on={listing} />;
  const { folders, apps } = listing.value;
  if (!folders.length && !apps.length)
    return <Placeholder icon={PackageOpen} title={t({ en: 'There are no apps here', zh: '这里没有应用' })} />;
  return (
    <ul className="shelf">
      {folders.map((folder) => (
        <li key={folder.path}>
          <button type="button" className="card app-label" onClick={() => enter(folder)}>
            <span className="app-icon">
              <Folder />
            </span>
            <span className="grow">
              <b>{folder.name}</b>
              <span className="muted">{folder.description}</span>
            </span>
            <ChevronRight />
          </button>
        </li>
      ))}
      {apps.map((listed) => (
        <li key={listed.folder} className="card" aria-label={'app' in listed ? translated(listed.app, language).name : listed.folder}>
          {'app' in listed ? (
            <Listed place={place} name={listed.folder} app={translated(listed.app, language)} />
          ) : (
            <p className="plain">
              <b>{listed.folder}</b> <span className="muted">{describeProblem(listed.problem, language)}</span>
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

function Listed({ place, name, app }: { place: Place; name: string; app: Label }): ReactNode {
  const t = useText();
  const installed = useApp(app.id);
  const [offer, setOffer] = useState<Offer>();
  const { busy, problem, run } = useAction();
  async function get(): Promise<void> {
    const found = await (await api.offers.registry.$post({ json: { ...place, app: name } })).json();
    if (found.replaces?.isUpdate && !found.asks.some(({ isNew }) => isNew)) await install(found);
    else setOffer(found);
  }
  return (
    <>
      <div className="app-label">
        <AppIcon app={app} />
        <span className="grow">
          <b>{app.name}</b>
          <span className="muted">{[app.version, app.description].filter(Boolean).join(' · ')}</span>
        </span>
        {installed && !isNewer(app.version, installed.version) ? (
          <Link href={`/apps/${app.id}`} className="btn-ghost small">
            {t({ en: 'Open', zh: '打开' })}
          </Link>
        ) : (
          <button type="button" className="btn-primary small" disabled={busy} onClick={() => run(get)}>
            {busy && <LoaderCircle className="spin" />}
            {t(installed ? { en: 'Update', zh: '更新' } : { en: 'Install', zh: '安装' })}
          </button>
        )}
      </div>
      <ProblemNote problem={problem} />
      {offer && <OfferDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </>
  );
}
