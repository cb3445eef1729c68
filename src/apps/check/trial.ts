import { type AppCheck, type Finding, ownEntries } from '../../protocol/app-check.ts';
import type { Survey } from '../../protocol/probe.ts';
import { holdsOnlyCards, type Widget, widgetAddress } from '../../protocol/surfaces.ts';
import type { Pictures } from '../cards/pictures.ts';
import { tryActions } from './actions.ts';
import { play } from './play.ts';
import type { Reader } from './reading.ts';
import type { SuppliedReplies } from './replies.ts';
import { Round } from './round.ts';
import type { Scenario } from './scenarios.ts';
import { trySurfaces } from './surfaces.ts';
import { Hang, phone, type Visit, wide } from './visit.ts';

const { first: firstEntry, second: secondEntry, inAction } = ownEntries;
const anyEntry = new RegExp(`${firstEntry}|${secondEntry}|${inAction}`, 'i');
const mostScreenshots = 6;

export interface Wishes {
  outline?: boolean;
  screenshots?: boolean;
}

export interface Views {
  outline?: string;
  screenshots: { name: string; data: Uint8Array }[];
}

/** All that is done to an app in the browser. What goes wrong is noted on its stage. */
export class Trial {
  readonly views: Views = { screenshots: [] };
  private readonly rounds: Round[] = [];
  private readonly passed: string[] = [];
  private readonly ownDoubts: Finding[] = [];

  constructor(
    private readonly visit: Visit,
    private readonly wishes: Wishes,
  ) {}

  async run(scenarios: Scenario[], read: Reader, pictures: Pictures): Promise<void> {
    const { stage } = this.visit;
    try {
      stage.replies.supply(allOf(scenarios.map(({ replies }) => replies)));
      if (!holdsOnlyCards(stage.app) && !(await this.explore())) return;
      await tryActions(stage, read);
      const { widgets, cards } = await trySurfaces(this.visit, pictures);
      for (const card of cards) await this.capture(`card-${card.key}`, () => pictures.ofCard(card, { scale: 1 }, stage.signal));
      for (const widget of widgets) await this.tryWidget(widget);
      if (scenarios.length) await this.visit.page.setViewportSize(wide);
      for (const scenario of scenarios) if (await play(this.visit, scenario)) this.passed.push(scenario.name);
    } catch (error) {
      if (!(error instanceof Hang)) throw error;
      stage.findings.add({ code: 'hang', values: {} });
    }
  }

  summary(): Pick<AppCheck, 'tried' | 'doubts'> {
    const all = (pick: (round: Round) => Iterable<string>): string[] => [...new Set(this.rounds.flatMap((round) => [...pick(round)]))];
    const unanswered = this.visit.stage.replies
      .unanswered()
      .filter((call) => !anyEntry.test(call))
      .slice(0, 3)
      .map((call): Finding => ({ code: 'unanswered', values: { call } }));
    return {
      tried: {
        fields: all(({ fields }) => fields).length,
        controls: all(({ pressed }) => pressed),
        scenarios: this.passed,
        files: [...this.visit.stage.ran],
      },
      doubts: [...this.rounds.flatMap(({ doubts }) => doubts).slice(0, 1), ...this.ownDoubts, ...unanswered],
    };
  }

  /** Returns false if the app does not start, when going on would only find the same fault in other guises. */
  private async explore(): Promise<boolean> {
    const { visit } = this;
    const { stage } = visit;
    const opened = await visit.open({ doing: 'opening' });
    if (stage.findings.has('error', 'rejection', 'unloaded', 'blocked-code', 'flood')) return false;
    const first = await this.round(opened, { text: firstEntry, width: wide.width, isPhone: false, mayDestroy: false });
    if (stage.findings.has('blank', 'template')) return false;
    if (this.wishes.outline) this.views.outline = await visit.patiently(visit.frame.locator('body').ariaSnapshot());
    await this.capture('wide');

    const holdsEntry = (): boolean => stage.data().some(([key, value]) => `${key}${value}`.includes(firstEntry));
    const wasSaved = holdsEntry();
    await visit.page.setViewportSize(phone);
    const reloaded = await visit.open({ doing: 'reloading' });
    await this.capture('phone');
    const second = await this.round(reloaded, { text: secondEntry, width: phone.width, isPhone: true, mayDestroy: true });

    const wasListed = first.surveys.at(-1)?.listed.toLowerCase().includes(firstEntry.toLowerCase());
    const cameBack = second.surveys.some(({ text, values }) => `${text}${values}`.toLowerCase().includes(firstEntry.toLowerCase()));
    if (wasListed && !cameBack && !stage.findings.has('error', 'rejection', 'blank', 'undeclared')) {
      // A page that saves nothing, such as a raffle, may mean to.
      if (wasSaved) stage.findings.add({ code: 'lost', values: {}, moment: undefined });
      else this.ownDoubts.push({ code: 'unsaved', values: {} });
    }
    return true;
  }

  private async tryWidget(widget: Widget): Promise<void> {
    const { page, width, height } = widget;
    const { visit } = this;
    visit.stage.ran.add(page);
    await visit.page.setViewportSize({ width, height });
    const opened = await visit.open({ doing: 'page', name: page }, { page: widgetAddress(widget), surface: 'widget' });
    await this.capture(`widget-${widget.id}`);
    await this.round(opened, { text: secondEntry, width, isPhone: false, mayDestroy: true });
  }

  private async round(start: Survey, plan: ConstructorParameters<typeof Round>[1]): Promise<Round> {
    const round = new Round(this.visit, plan, start);
    this.rounds.push(round);
    await round.run();
    return round;
  }

  private async capture(name: string, take = () => this.screenshot()): Promise<void> {
    const { screenshots } = this.views;
    if (this.wishes.screenshots && screenshots.length < mostScreenshots) screenshots.push({ name: `${name}.png`, data: await take() });
  }

  private async screenshot(): Promise<Uint8Array> {
    const { visit } = this;
    await visit.patiently(visit.frame.evaluate(() => scrollTo({ top: 0, behavior: 'instant' })));
    return visit.patiently(visit.page.screenshot({ caret: 'initial' }));
  }
}

/** While the check finds its own way, any scenario's reply will do. */
function allOf(replies: SuppliedReplies[]): SuppliedReplies {
  return {
    fetch: Object.assign({}, ...replies.map(({ fetch }) => fetch).reverse()),
    files: Object.assign({}, ...replies.map(({ files }) => files).reverse()),
    // Which of the model's replies fits which question is known only within a scenario.
    ai: [],
  };
}
