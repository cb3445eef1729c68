import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { forRelease } from '../../scripts/public.ts';
import { defineMeasure, type Figure, isExecutable } from '../measure.ts';
import { openBenchTab, pageTime } from '../page-time.ts';
import { replyOf } from '../reply-texts.ts';

const updates = 100;
const charactersAnUpdate = 24;
const peers = process.env.PROTEAN_BENCH_PEERS;
const hasStreamdown = peers && existsSync(join(peers, 'node_modules/streamdown'));
const blocks = ['code', 'list', 'table'] as const;

/** A page's script that can show a growing text. `folder` is where its imports are looked up. */
async function scriptFor(folder: string, importing: string, element: string): Promise<string> {
  const entry = resolve(folder, 'streaming-page.js');
  const source = `${importing}
    import { createElement } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    const root = createRoot(document.querySelector('main'));
    window.show = (text) => flushSync(() => root.render(${element}));`;
  const { outputs } = await Bun.build({ ...forRelease, target: 'browser', entrypoints: [entry], files: { [entry]: source } });
  return new Blob(outputs).text();
}

/** Script, style and layout for one update a frame, with the end of the text in view. */
async function updateMs(script: string, text: string, length: number): Promise<number> {
  await using page = await openBenchTab();
  const styles = await new Blob((await Bun.build({ entrypoints: ['src/web/styles/main.css'] })).outputs).text();
  await page.setContent(`<!doctype html><style>${styles}</style><main style="width: 740px; height: 700px; overflow: auto"></main>`);
  await page.addScriptTag({ content: script, type: 'module' });
  await page.waitForFunction('window.show');
  const stream = (from: number): Promise<number> =>
    page.evaluate(`(async () => {
      const view = document.querySelector('main');
      const before = view.textContent.length;
      for (let step = 0; step < ${updates}; step++) {
        // Inside the callback, since the browser does not count what follows an await as script.
        await new Promise((done) => requestAnimationFrame(() => {
          show(text.slice(0, ${from} + step * ${charactersAnUpdate}));
          done((view.scrollTop = view.scrollHeight));
        }));
      }
      return view.textContent.length - before;
    })()`);
  await page.evaluate((given) => Object.assign(window, { text: given }) && null, text);
  const span = updates * charactersAnUpdate;
  await stream(length - span * 1.5);
  let growth = 0;
  const spent = await pageTime(page, async () => (growth = await stream(length - span / 2)), ['Script', 'RecalcStyle', 'Layout']);
  if (growth < span / 3) throw new Error('The text did not appear.');
  return spent / updates;
}

const figures: Record<string, Figure> = {
  short: { label: 'Streaming update at 5 kB', unit: 'CPU ms' },
  long: { label: 'Streaming update at 50 kB', unit: 'CPU ms' },
  growth: { label: '  50 kB against 5 kB', unit: '×', target: { most: 1.5 } },
  ...Object.fromEntries(blocks.map((block) => [block, { label: `  the same within one ${block}`, unit: '×', target: { most: 1.5 } }])),
  ...(hasStreamdown && {
    peerShort: { label: "Streamdown's at 5 kB", unit: 'CPU ms' },
    peerLong: { label: "Streamdown's at 50 kB", unit: 'CPU ms' },
    shortShare: { label: '  ours against it at 5 kB', unit: '×', target: { most: 0.5 } },
    longShare: { label: '  ours against it at 50 kB', unit: '×', target: { most: 0.5 } },
  }),
};

export default defineMeasure({
  figures,
  runs: 3,
  appliesTo: isExecutable,
  async sample() {
    const atBothSizes = async (script: string, text: string) =>
      [await updateMs(script, text, 5000), await updateMs(script, text, 50_000)] as const;
    const ours = await scriptFor(
      '.',
      `import { Markdown } from './src/web/markdown/markdown.tsx';`,
      'createElement(Markdown, { text, isStreaming: true })',
    );
    const [short, long] = await atBothSizes(ours, replyOf('mixed', 60_000));
    const values: Record<string, number> = { short, long, growth: long / short };
    for (const block of blocks) values[block] = await atBothSizes(ours, replyOf(block, 60_000)).then(([early, late]) => late / early);
    if (!hasStreamdown) return values;

    // Without its plug-in, Streamdown does not highlight. Ours does.
    const theirs = await scriptFor(
      peers,
      `import { Streamdown } from 'streamdown';`,
      'createElement(Streamdown, { isAnimating: true }, text)',
    );
    const [peerShort, peerLong] = await atBothSizes(theirs, replyOf('mixed', 60_000));
    return { ...values, peerShort, peerLong, shortShare: short / peerShort, longShare: long / peerLong };
  },
});
