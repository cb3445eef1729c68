import type { BrowserContext } from 'playwright-core';
import type { HeadlessBrowser } from '../../computer/browser/headless.ts';
import { writeFiles } from '../../computer/write-folder.ts';
import type { Places } from '../../guard/places.ts';
import type { AppCheck, Finding } from '../../protocol/app-check.ts';
import type { App, StorageEntry } from '../../protocol/apps.ts';
import { messageOf, Problem } from '../../protocol/problem.ts';
import { Apps } from '../apps.ts';
import { hasGlobalCardsOnly } from '../cards/catalogue.ts';
import { Pictures } from '../cards/pictures.ts';
import type { Libraries } from '../libraries.ts';
import { packageAt } from '../packages/sources.ts';
import { faultsInSource, type Reader, unfinishedPage, withSource } from './reading.ts';
import { parseScenarios, type Scenario, scenarioFile } from './scenarios.ts';
import { ScratchStore } from './scratch-store.ts';
import { Stage } from './stage.ts';
import { Trial, type Views, type Wishes } from './trial.ts';
import { Visit, wide } from './visit.ts';

export interface Bench {
  browser: HeadlessBrowser;
  places: Places;
  libraries: Libraries;
}

export interface Subject {
  apps: Apps;
  app: App;
  data: StorageEntry[];
  /** What its open frames have reported since it last changed. */
  inUse: Finding[];
}

export type Inspection = { check: AppCheck } & Partial<Views>;
export type Order = Wishes & { signal?: AbortSignal };

export async function inspect(bench: Bench, subject: Subject, order: Order): Promise<Inspection> {
  const { apps, app } = subject;
  const read: Reader = (file) => apps.fileOf(app.id, file) && apps.readText(app.id, file);
  const conclude = (findings: Finding[], rest: Partial<AppCheck> = {}): AppCheck => ({
    app: app.id,
    updatedAt: app.updatedAt,
    verdict: findings.length ? 'broken' : rest.problem ? 'untested' : 'tested',
    findings: findings.map((finding) => withSource(finding, read)),
    doubts: [],
    ...rest,
  });

  const html = read('index.html');
  if (app.problem) return { check: conclude([{ code: 'manifest', values: { detail: app.problem.message }, file: 'manifest.json' }]) };
  if (html === undefined && !hasGlobalCardsOnly(apps, app)) return { check: conclude([{ code: 'unwritten', values: { id: app.id } }]) };
  const unfinished = html === undefined ? [] : unfinishedPage(html);
  if (unfinished.length) return { check: conclude(unfinished) };
  const { scenarios, invalid } = scenariosOf(read);
  try {
    const { findings, views, summary } = await tryInBrowser(bench, subject, { scenarios, read }, order);
    return { check: conclude([...findings, ...invalid], summary), ...views };
  } catch (error) {
    order.signal?.throwIfAborted();
    const inSource = faultsInSource(read, bench.libraries.libraries());
    return {
      check: conclude([...(inSource.length ? inSource : subject.inUse), ...invalid].slice(0, 8), { problem: Problem.from(error).toJSON() }),
    };
  }
}

/** Checks a folder as the app that importing it would install, and installs nothing. */
export async function inspectFolder(bench: Bench, folder: string, order: Order): Promise<Inspection> {
  using store = new ScratchStore();
  const apps = new Apps(store);
  const { manifest, files, data } = await packageAt(folder, bench.places);
  await writeFiles(apps.folderOf(manifest.id), files);
  return await inspect(bench, { apps, app: apps.recordChange(manifest.id), data, inUse: [] }, order);
}

function tryInBrowser(
  { browser, places, libraries }: Bench,
  { apps, app, data }: Subject,
  { scenarios, read }: { scenarios: Scenario[]; read: Reader },
  order: Order,
) {
  const work = async (profile: BrowserContext) => {
    await using stage = new Stage(app.id, apps.folderOf(app.id), places, libraries, order.signal);
    stage.setData(data);
    const probe = new TextDecoder().decode(await libraries.read('/libs/check/probe.js'));
    const trial = new Trial(await Visit.start(profile, stage, probe), order);
    await trial.run(scenarios, read, new Pictures(browser, libraries));
    order.signal?.throwIfAborted();
    return { findings: stage.findings.list(), views: trial.views, summary: trial.summary() };
  };
  return browser.use({ viewport: wide, acceptDownloads: false }, work, order.signal);
}

function scenariosOf(read: Reader): { scenarios: Scenario[]; invalid: Finding[] } {
  try {
    return { scenarios: parseScenarios(read(scenarioFile) ?? '[]'), invalid: [] };
  } catch (error) {
    return { scenarios: [], invalid: [{ code: 'bad-file', values: { detail: messageOf(error).slice(0, 500) }, file: scenarioFile }] };
  }
}
