import type { BrowserContextOptions, Page } from 'playwright-core';
import * as z from 'zod';
import type { HeadlessBrowser } from '../../computer/browser/headless.ts';
import { type Card, type CardPage, cardSizes } from '../../protocol/cards.ts';
import type { ChartPage, WholeChart } from '../../protocol/displays.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Libraries } from '../libraries.ts';
import { clamped } from '../surfaces/declarations.ts';

const longestMs = 30_000;
const side = clamped(16, 1600, 480);
const scale = z
  .number()
  .catch(2)
  .transform((value) => Math.min(3, Math.max(1, value)));
const drawing = z.object({
  html: z.string().trim().min(1, 'renderHtml needs some HTML').max(8_000_000),
  options: z.object({ width: side, height: z.number().optional().catch(undefined), scale }).prefault({ width: 480, scale: 2 }),
});

type Work<Result> = (page: Page) => Promise<Result>;

export type DrawnCard = Pick<Card, 'key' | 'face' | 'size'>;

export interface PictureOptions {
  theme?: 'light' | 'dark' | undefined;
  scale?: number | undefined;
}

/** Pictures of cards, for cards and of charts, from the headless browser. */
export class Pictures {
  constructor(
    private readonly browser: HeadlessBrowser,
    private readonly libraries: Libraries,
  ) {}

  /** The card as a home screen shows it. */
  async ofCard({ key, face, size }: DrawnCard, { theme = 'light', scale = 2 }: PictureOptions, signal: AbortSignal): Promise<Uint8Array> {
    if (!face) throw new Problem('card-blank', { key });
    return this.onCardPage({ viewport: cardSizes[size], deviceScaleFactor: scale, colorScheme: theme }, signal, async (page) => {
      await page.addStyleTag({ content: await this.library('cards/page.css') });
      await page.evaluate((shown) => (window as unknown as CardPage).showCard(shown), face);
      return page.screenshot({ omitBackground: true });
    });
  }

  /** A card's `renderHtml`. The arguments come from its script. */
  ofHtml(markup: unknown, given: unknown, signal: AbortSignal): Promise<string> {
    const { html, options } = drawing.parse({ html: markup, options: given ?? undefined });
    const args: Parameters<CardPage['renderHtml']> = [html, options.width, side.parse(options.height ?? options.width / 2), options.scale];
    return this.onCardPage({}, signal, (page) => page.evaluate((all) => (window as unknown as CardPage).renderHtml(...all), args));
  }

  /** In the light colours of the default theme, as for paper. */
  ofChart(chart: WholeChart, signal: AbortSignal): Promise<Uint8Array> {
    return this.onPage(['chart.umd.min.js', 'charts/page.js'], { colorScheme: 'light' }, signal, async (page) => {
      await page.addStyleTag({ content: await this.library('jade.css') });
      return page.evaluate((json) => (window as unknown as ChartPage).drawChart(json), JSON.stringify(chart));
    });
  }

  private onCardPage<Result>(options: BrowserContextOptions, signal: AbortSignal, work: Work<Result>): Promise<Result> {
    return this.onPage(['cards/page.js'], options, signal, work).catch((error) =>
      Promise.reject(Problem.from(error).code === 'browser-missing' ? new Problem('card-needs-browser') : error),
    );
  }

  private onPage<Result>(scripts: string[], options: BrowserContextOptions, signal: AbortSignal, work: Work<Result>): Promise<Result> {
    return this.browser.use(
      { ...options, offline: true },
      async (profile) => {
        const page = await profile.newPage();
        await page.setContent('<!doctype html><body>');
        for (const script of scripts) await page.addScriptTag({ content: await this.library(script) });
        return work(page);
      },
      AbortSignal.any([signal, AbortSignal.timeout(longestMs)]),
    );
  }

  private async library(name: string): Promise<string> {
    return new TextDecoder().decode(await this.libraries.read(`/libs/${name}`));
  }
}
