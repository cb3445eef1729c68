import { ChevronRight, History, RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeVersion, type Version, type VersionFile } from '../../../protocol/app-history.ts';
import type { App } from '../../../protocol/apps.ts';
import { describeSides, kinds } from '../../chat/changed-file.tsx';
import { Diff } from '../../parts/diff.tsx';
import { momentInWords } from '../../parts/format.ts';
import { Placeholder } from '../../parts/placeholder.tsx';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useLanguage, useText } from '../../state/text.ts';
import { useAction } from '../../state/use-action.ts';
import { useLoaded } from '../../state/use-loaded.ts';
import { Waiting } from './waiting.tsx';

const route = api.apps[':id'].versions;
const mostOpenAtFirst = 3;
const mostListed = 200;
type Param = { id: string; number: string };

export function VersionHistory({ app }: { app: App }): ReactNode {
  const t = useText();
  const versions = useLoaded(async () => (await route.$get({ param: { id: app.id } })).json(), app.updatedAt);
  if (versions.value?.length === 0) return <Placeholder icon={History} title={t({ en: 'No versions yet', zh: '还没有版本' })} />;
  return (
    <div className="details-body">
      <p className="muted">
        {t({
          en: 'Restoring makes a new version, so it can be taken back. A version keeps the data as it was when the next one replaced it.',
          zh: '恢复会产生一个新版本，因此可以再改回来。每个版本保留的是它被下一个版本取代时的数据。',
        })}
      </p>
      <Waiting on={versions} />
      <ol className="versions">
        {versions.value?.map((version, place) => (
          <VersionLine key={`${version.number} ${version.at}`} id={app.id} version={version} isCurrent={!place} />
        ))}
      </ol>
    </div>
  );
}

function VersionLine({ id, version, isCurrent }: { id: string; version: Version; isCurrent: boolean }): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(isCurrent);
  const { busy, problem, run } = useAction();
  const { number, at, hasData } = version;
  const param = { id, number: String(number) };
  const restore = (withData: boolean) => () => run(() => route[':number'].restore.$post({ param, json: { withData } }));
  const time = momentInWords(at, useLanguage());
  return (
    <li className="card" aria-label={t({ en: `Version ${number}`, zh: `版本 ${number}` })}>
      <div className="version-head">
        <button type="button" className="version-title" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight />
          <span>
            <b className="ellipsis">{t(describeVersion(version))}</b>
            <span className="muted">{t({ en: `Version ${number} · ${time}`, zh: `版本 ${number} · ${time}` })}</span>
          </span>
        </button>
        <div className="row">
          {isCurrent ? (
            <span className="tag">{t({ en: 'Current', zh: '当前' })}</span>
          ) : (
            <button type="button" className="small" disabled={busy} onClick={restore(false)}>
              <RotateCcw /> {t({ en: 'Restore', zh: '恢复' })}
            </button>
          )}
          {hasData && (
            <button type="button" className="small" disabled={busy} onClick={restore(true)}>
              {t({ en: 'Restore with data', zh: '连同数据恢复' })}
            </button>
          )}
        </div>
      </div>
      <ProblemNote problem={problem} />
      {isOpen && <ChangedFiles param={param} />}
    </li>
  );
}

function ChangedFiles({ param }: { param: Param }): ReactNode {
  const t = useText();
  const files = useLoaded(async () => (await route[':number'].$get({ param })).json());
  const count = files.value?.length;
  const more = (count ?? 0) - mostListed;
  return (
    <div className="changed-files">
      <Waiting on={files} />
      {count === 0 && <p className="muted">{t({ en: 'Only the data changed.', zh: '只有数据发生了变化。' })}</p>}
      {files.value?.slice(0, mostListed).map((file) => (
        <ChangedFile key={file.path} param={param} file={file} startsOpen={file.kind === 'changed' && Number(count) <= mostOpenAtFirst} />
      ))}
      {more > 0 && <p className="muted">{t({ en: `And ${more} more.`, zh: `另有 ${more} 个。` })}</p>}
    </div>
  );
}

function ChangedFile({ param, file: { path, kind }, startsOpen }: { param: Param; file: VersionFile; startsOpen: boolean }): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(startsOpen);
  const { icon: Icon, label } = kinds[kind];
  return (
    <details className="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon className={kind} role="img" aria-label={t(label)} />
        <span className="ellipsis">{path}</span>
        <ChevronRight className="chevron" />
      </summary>
      {isOpen && <FileDiff param={param} path={path} />}
    </details>
  );
}

function FileDiff({ param, path }: { param: Param; path: string }): ReactNode {
  const t = useText();
  const details = useLoaded(async () => (await route[':number'].diff.$get({ param, query: { path } })).json());
  if (!details.value) return <Waiting on={details} />;
  return details.value.diff ? <Diff text={details.value.diff} /> : <p>{t(describeSides(details.value))}</p>;
}
