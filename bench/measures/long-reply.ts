import { writeLongTurn, writeReply } from '../../testing/long-chat.ts';
import { Product } from '../../testing/product.ts';
import { ScriptedModel } from '../../testing/scripted-model.ts';
import { defineMeasure, isExecutable, median } from '../measure.ts';
import { openBenchTab, pageTime } from '../page-time.ts';
import { replyKinds, replyOf } from '../reply-texts.ts';

const sizes = [20, 200];
const openings = 3;
const replies = replyKinds.flatMap((kind) => sizes.map((size) => ({ kind, size, name: `${kind}${size}` })));

export default defineMeasure({
  figures: {
    ...Object.fromEntries(
      replies.map(({ kind, size, name }) => [name, { label: `Opening a reply of ${size} kB: ${kind}`, unit: 'CPU ms' }]),
    ),
    steps100: { label: 'Opening a turn of 100 steps', unit: 'CPU ms' },
    steps1000: { label: 'Opening a turn of 1,000 steps', unit: 'CPU ms' },
  },
  runs: 1,
  appliesTo: isExecutable,
  async sample() {
    using model = new ScriptedModel();
    await using product = new Product(model.env);
    const home = product.env.PROTEAN_HOME ?? '';
    const chats = [
      ...replies.map(({ kind, size, name }) => ({ name, id: writeReply(home, name, replyOf(kind, size * 1000)) })),
      ...[100, 1000].map((steps) => ({ name: `steps${steps}`, id: writeLongTurn(home, steps) })),
    ];
    await product.start();
    await using page = await openBenchTab(product.link());
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.locator('.chat-link').first().waitFor();

    // Playwright's own searches would be counted as the page's work.
    async function visit(path: string, sign: string): Promise<void> {
      await page.evaluate((href) => document.querySelector<HTMLElement>(`a[href="${href}"]`)?.click(), path);
      await page.waitForFunction((selector) => document.querySelector(selector), sign);
      await page.evaluate(async () => {
        for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      });
    }
    const values: Record<string, number> = {};
    for (const { name, id } of chats) {
      const times: number[] = [];
      while (times.length < openings) {
        await visit('/', '.greeting');
        times.push(await pageTime(page, () => visit(`/chats/${id}`, '.markdown')));
      }
      values[name] = median(times);
    }
    return values;
  },
});
