import * as z from 'zod';
import { runScript } from '../../computer/quickjs/run-script.ts';
import type { CardFace } from '../../protocol/cards.ts';
import { explainIssues } from '../../protocol/issues.ts';
import type { Language } from '../../protocol/language.ts';
import { quickApp } from '../../protocol/surfaces.ts';
import { type Host, scriptApi, scriptOpening } from '../actions/script-api.ts';
import type { Apps } from '../apps.ts';
import type { Bridge } from '../bridge.ts';
import { windowless } from '../modules/method.ts';
import { type CardSource, cardsFolder, faceOf, publication } from './config.ts';
import type { Pictures } from './pictures.ts';

/** Who wrote a change that a card made. */
export const cardWriter = 'card';

const limits = { seconds: 30, megabytes: 128 };

// The logic is the body of an async function, as in Amiba, where it ran in a window.
const source = `${scriptOpening}
globalThis.window = globalThis;
globalThis.desktopWidget = protean.desktopWidget;
export async function run(logic, language) {
  protean.language = language;
  await (async () => {}).constructor(logic)();
}
`;

/** Runs a card's `logic.js` in QuickJS, with the rights of its app. */
export class Logic {
  constructor(
    private readonly apps: Apps,
    private readonly bridge: Bridge,
    private readonly pictures: Pictures,
    readonly language: () => Language,
  ) {}

  /** The first `publish` ends the run. */
  async run(card: CardSource, outer: AbortSignal): Promise<CardFace> {
    const logic = this.apps.readText(card.app, `${cardsFolder}/${card.id}/logic.js`);
    const ending = new AbortController();
    const signal = AbortSignal.any([outer, ending.signal, AbortSignal.timeout((limits.seconds + 1) * 1000)]);
    const api = scriptApi(this.bridge, windowless(this.apps.get(card.app), signal), cardWriter);

    let published: unknown;
    const host: Host = {
      ...(card.app === quickApp ? withOwnStorage(api, `${card.id}/`) : api),
      'protean.desktopWidget.renderHtml': (html, options) => worded(() => this.pictures.ofHtml(html, options, signal)),
      'protean.desktopWidget.publish': (data) => {
        published ??= data ?? {};
        ending.abort();
      },
    };
    await runScript({ source, host, invoke: { name: 'run', args: [logic, this.language()] }, limits, signal }).catch((error) => {
      if (published === undefined) throw error;
    });
    if (published === undefined) throw new Error('logic.js ended without calling protean.desktopWidget.publish.');
    return worded(() => faceOf(this.apps, card, publication.parse(published)));
  }
}

function worded<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof z.ZodError ? new Error(explainIssues(error)) : error;
  }
}

/** Global cards share an app, but each has keys of its own, and reads a missing one as null. */
function withOwnStorage(api: Host, prefix: string): Host {
  const own: Host = { ...api };
  for (const [name, run] of Object.entries(api))
    if (name.startsWith('protean.storage.')) own[name] = (key, ...rest) => run(prefix + key, ...rest);
  return {
    ...own,
    'protean.storage.get': async (key) => (await own['protean.storage.get']?.(key)) ?? null,
    async 'protean.storage.keys'() {
      const all = (await api['protean.storage.keys']?.()) as string[];
      return all.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    },
  };
}
