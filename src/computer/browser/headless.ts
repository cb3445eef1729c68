import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { messageOf, Problem } from '../../protocol/problem.ts';
import type { Environment } from '../../store/home.ts';
import { variablesNamed } from '../variables.ts';
import { findBrowser } from './find.ts';

/** Chromium heeds only the last such list, so this repeats those of Playwright's that bear on input and on closing a profile. */
const featuresOff = ['PaintHolding', 'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'MediaRouter'];
/** These make requests that nobody asked for. */
const talkativeFeatures = [
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'OptimizationHints',
  'NetworkTimeServiceQuerying',
  'AutofillServerCommunication',
];
/** Each new profile would load its address bar's pop-ups, for a second of processor time, and keep a spare process. */
const costlyFeatures = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'SpareRendererForSitePerProcess'];

const commonArguments = [
  `--disable-features=${[...featuresOff, ...talkativeFeatures, ...costlyFeatures].join(',')}`,
  // A frame that spins must not take its host along.
  '--site-per-process',
  // It resolves no name but this computer's. Work that needs the web goes through a proxy.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost',
];
const offline = ['--no-proxy-server'];
export const launchArguments = [...commonArguments, ...offline];
/** What a browser needs of the environment. Keys stay out of it. */
const passedOn = /^(PATH|HOME|USER|LANG|LC_.*|TZ|TE?MP(DIR)?|XDG_.*|SYSTEM(ROOT|DRIVE)|WINDIR|(LOCAL)?APPDATA|USERPROFILE|PROGRAM.*)$/i;

/** Short enough that its memory is back within two minutes. */
export const idleMs = 90_000;

/** For when a browser has exited for being idle. Left alone, Bun keeps what it compiled of Playwright for ten minutes: about 15 MiB. */
export const giveMemoryBack = (): void => Bun.shrink();

/** The user's browser, with no window and none of their profiles. It starts on first use and exits when idle. */
export class HeadlessBrowser {
  private running: Promise<Browser> | undefined;
  private users = 0;
  private idleTimer: Timer | undefined;

  constructor(
    private readonly env: Environment,
    private readonly patienceMs = idleMs,
  ) {}

  /** Lends `work` an empty profile. Aborting closes the profile, which fails whatever `work` is waiting for. */
  async use<Result>(
    options: BrowserContextOptions,
    work: (profile: BrowserContext) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    this.users++;
    clearTimeout(this.idleTimer);
    let profile: BrowserContext | undefined;
    const closeProfile = (): void => void profile?.close().catch(() => {});
    signal?.addEventListener('abort', closeProfile);
    try {
      profile = await (await this.start()).newContext(options);
      signal?.throwIfAborted();
      return await work(profile);
    } finally {
      signal?.removeEventListener('abort', closeProfile);
      closeProfile();
      if (--this.users === 0) this.idleTimer = setTimeout(() => this.close().then(giveMemoryBack), this.patienceMs).unref();
    }
  }

  /** Starts the browser, to show that it can. */
  describe(): Promise<{ path: string; version: string }> {
    return this.use({}, async (profile) => ({ path: findBrowser(this.env) ?? '', version: profile.browser()?.version() ?? '' }));
  }

  async close(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    clearTimeout(this.idleTimer);
    await running?.then((browser) => browser.close()).catch(() => {});
  }

  private start(): Promise<Browser> {
    if (this.running) return this.running;
    const starting = launchBrowser(this.env, offline);
    const forget = (): void => {
      if (this.running === starting) this.running = undefined;
    };
    starting.then((browser) => browser.on('disconnected', forget), forget);
    this.running = starting;
    return starting;
  }
}

export async function launchBrowser(env: Environment, args: string[], downloadsPath?: string): Promise<Browser> {
  const executablePath = findBrowser(env);
  if (!executablePath) throw new Problem('browser-missing');
  const { chromium } = await import('playwright-core');
  try {
    return await chromium.launch({
      executablePath,
      args: [...commonArguments, ...args],
      downloadsPath,
      env: variablesNamed(env, passedOn),
      // Chromium has no sandbox for root.
      chromiumSandbox: process.getuid?.() !== 0,
      timeout: 60_000,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    throw new Problem('browser-failed', { path: executablePath, detail: messageOf(error).split('\n', 1)[0] ?? '' });
  }
}
