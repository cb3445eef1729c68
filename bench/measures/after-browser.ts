import { call } from '../../testing/scripted-model.ts';
import { html, Site } from '../../testing/site.ts';
import { atRest, memoryOfTree, restFigures } from '../at-rest.ts';
import { defineMeasure, hasServer } from '../measure.ts';

const rows = Array.from({ length: 300 }, (_, n) => `<li><a href="/item/${n}">Item ${n}</a> is described in a few ordinary words.`);

export default defineMeasure({
  figures: {
    working: { label: 'Memory as a browser task ends', unit: 'MiB' },
    memory: { label: '  two minutes later', unit: 'MiB', target: { most: 1 / 2, peer: 'opencode' } },
    ...restFigures,
  },
  runs: 1,
  isLong: true,
  appliesTo: hasServer,
  async sample(installation, contender) {
    // The target is set against the peer's fresh server.
    if (contender.isPeer) {
      await using server = await installation.serve();
      await Bun.sleep(6000);
      return { working: NaN, memory: memoryOfTree(server.pid), helpers: NaN, cpu: NaN, wakeUps: NaN };
    }
    using site = new Site(({ url }) => html(`<h1>Page ${url.pathname}</h1><ul>${rows.join('')}</ul>`));
    const steps = [
      call('load', { name: 'browser' }),
      call('browser_open', { url: site.url }),
      call('browser_act', { action: 'click', target: '"Item 7"' }),
      call('browser_look', { view: 'markdown' }),
    ];
    return await atRest(contender, { steps, proofs: ['# Page /item/7'] }, 120);
  },
});
